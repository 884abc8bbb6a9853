"""Draws the workbench."""

from typing import Literal

import streamlit as st

from corefviz.ui.dialogs.switch import open_dialog
from corefviz.ui.notices import friendly_errors, progress_bar
from corefviz.ui.shell import page
from corefviz.ui.state import catch_up, update_address
from corefviz.ui.workbench import view
from corefviz.ui.workbench.component import workbench
from corefviz.ui.workbench.controller import Bench, receive
from corefviz.ui.workbench.direct import BENCHES


def draw(title: Literal["Compare", "Annotate"]) -> None:
    session = page(title, refresh=False).session
    bench: Bench = st.session_state.setdefault("bench", Bench(session))
    bench.mode, BENCHES[session.token] = title.lower(), bench
    with st.container(key="bench"):
        _exchange(bench)


# A fragment, so that a slider or a key does not draw the header again.
@st.fragment
def _exchange(bench: Bench) -> None:
    session, mode, opened = bench.session, bench.mode, bench.session.saved.id
    with session.lock, session.jobs.paused():
        # Edits come before catching up: one made on what another tab has since changed must be refused.
        requests = receive(bench, st.session_state.get(mode, {}).get("inbox"))
        catch_up(session)
        if requests.export:
            open_dialog("export")
        if requests.export or session.saved.id != opened:
            st.rerun()
        with friendly_errors():
            fault, bench.fault = bench.fault, None
            if fault:
                raise fault
            with progress_bar() as progress:
                data = view.build(bench, requests, progress)
            workbench()(key=mode, data=data, on_inbox_change=lambda: None)
    if not session.attention.dragging:
        update_address(session)
