"""Downloading the open story's chains, or its ILP."""

from collections.abc import Sequence

import streamlit as st

from corefviz.document import Document
from corefviz.formats.files import counted, safe_names
from corefviz.formats.table import FORMATS, write
from corefviz.live.exports import CHOICES, exported, lp_model
from corefviz.live.session import Session
from corefviz.story import mentions_of
from corefviz.ui.notices import plain, progress_bar


def draw(session: Session) -> None:
    left, right = st.columns(2)
    choice = left.radio("Chains", list(CHOICES), format_func=CHOICES.__getitem__)
    with right:
        format_name = choose_format()
        singletons = st.checkbox("Write singletons", value=True)
    with progress_bar() as progress:
        document = exported(session, choice, format_name, singletons, progress)
    download([document], format_name)
    solved = session.settled(corrected=choice in ("corrected", "confirmed"))
    if len(solved.problem.blocks) > 1:
        return  # a long text is a sequence of programs
    st.download_button(
        "The ILP itself, as an LP file",
        lambda: lp_model(solved),
        f"{safe_names([session.story.name])[0]}.lp",
        type="tertiary",
        icon=":material/download:",
        on_click="ignore",
    )


def choose_format() -> str:
    names = [name for name, entry in FORMATS.items() if entry.writable]
    return st.selectbox("Format", names, format_func=lambda name: FORMATS[name].title)


def download(documents: Sequence[Document], format_name: str) -> None:
    total = sum(len(mentions_of(document.chains or ())) for document in documents)
    unconfirmed = sum(len(document.unconfirmed) for document in documents)
    place = f" in {len(documents):,} stories" if len(documents) > 1 else ""
    status = f"of which {unconfirmed:,} still unconfirmed" if unconfirmed else "all confirmed"
    st.text(f"{counted(total, 'mention')}{place}, {status}." if total else "There are no mentions to write.")
    export = write(documents, format_name)
    st.download_button(
        plain(f"Download {export.filename}"),
        export.data,
        export.filename,
        export.mime,
        type="primary",
        icon=":material/download:",
        on_click="ignore",
    )
    if export.left_out:  # below the button, which then stays in place from format to format
        st.info(plain(f"{export.format_title} cannot hold {'; '.join(export.left_out)}."))
