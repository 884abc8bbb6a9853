"""What every page starts with: its session, and the header above it."""

from pathlib import Path

import streamlit as st

from corefviz.errors import CorefvizError
from corefviz.live.session import Session
from corefviz.ui.dialogs import exporting, modelling, opening
from corefviz.ui.dialogs.switch import close_dialog, open_dialog, opened_dialog
from corefviz.ui.notices import friendly_errors, plain, sentence
from corefviz.ui.state import address, catch_up, current_session, update_address
from corefviz.ui.workspace import Workspace

__all__ = ["Workspace", "friendly_errors", "page", "plain"]

PAGES = {
    "Compare": "app.py",
    "Annotate": "pages/1_Annotate.py",
    "Graph": "pages/2_Graph.py",
    "Tune": "pages/3_Tune.py",
    "Evaluate": "pages/4_Evaluate.py",
    "Library": "pages/5_Library.py",
}
_DIALOGS = {
    "open": ("Open a story", opening.draw),
    "model": ("Model", modelling.draw),
    "export": ("Export", exporting.draw),
}
# Our own, because the browser would fetch one of Streamlit's from the internet.
_ICON = Path(__file__).with_name("icon.svg").read_text(encoding="utf-8")
_STYLE = Path(__file__).with_name("shell.css")


def page(title: str, refresh: bool = True) -> Workspace:
    """`refresh` catches up with what other tabs have saved."""
    st.set_page_config(f"{title} · corefviz", _ICON, layout="wide")
    st.html(_STYLE)
    try:
        session = current_session()
        if refresh:
            with session.lock:
                catch_up(session)
    except CorefvizError as error:
        st.error(plain(sentence(str(error))))
        st.stop()
    update_address(session)
    _header(session, title)
    # The place is held even when it is empty, so that opening a dialog does not rebuild the page below.
    with st.container(key="dialog"):
        if name := opened_dialog():
            st.dialog(_DIALOGS[name][0], width="medium", on_dismiss=close_dialog)(_dialog)(session, name)
    return Workspace(session)


def _dialog(session: Session, name: str) -> None:
    with session.lock, friendly_errors():
        _DIALOGS[name][1](session)


def _header(session: Session, title: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header"):
        st.markdown("**coref**viz", width="content")
        for name, script in PAGES.items():
            with st.container(width="content", key="here" if name == title else None):
                st.page_link(script, label=name, query_params=address(session))
        st.space("stretch")
        model = session.model
        buttons = (
            ("open", session.story.name, ":material/menu_book:", "secondary"),
            ("model", f"Model: {model.scorer_name}", ":material/tune:", "secondary"),
            ("export", "Export", ":material/download:", "primary"),
        )
        for name, label, icon, kind in buttons:
            short = label if len(label) <= 34 else label[:33] + "…"
            st.button(
                plain(short),
                f"{name}-button",
                icon=icon,
                type="primary" if kind == "primary" else "secondary",
                on_click=open_dialog,
                args=(name,),
            )
