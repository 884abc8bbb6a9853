"""Opening a story: a file, pasted text, a sample, or one from the library."""

from collections.abc import Sequence
from dataclasses import replace

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from corefviz.annotation.store import Saved
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.table import FORMATS, read_bytes, read_files
from corefviz.limits import MAX_FILE_MB
from corefviz.live.preparation import preload
from corefviz.live.session import Message, Session
from corefviz.ui.dialogs.switch import finish_dialog
from corefviz.ui.notices import friendly_errors, listening, plain, progress_bar
from corefviz.ui.state import samples

_RECENT = 8


def draw(session: Session) -> None:
    preload(session.model.scorer)
    upload, paste, sample, recent = st.tabs(["Upload", "Paste", "Samples", "Recent"])
    with upload, friendly_errors():
        _upload(session)
    with paste, friendly_errors():
        _paste(session)
    with sample:
        st.caption("Retellings written for corefviz. Their gold chains are model-labelled.")
        for number, document in enumerate(samples()):
            if _row(document.story.name, f"{len(document.story.text.split()):,} words", f"sample-{number}"):
                _open(session, session.library.add(document))
    with recent:
        for entry in session.library.entries()[:_RECENT]:
            if _row(entry.name, f"{entry.progress:.0%} confirmed", f"recent-{entry.id}"):
                _open(session, session.library.load(entry.id))


def _row(name: str, detail: str, key: str) -> bool:
    return st.button(f"{plain(name)} :gray[· {detail}]", key, type="tertiary", icon=":material/menu_book:")


def _upload(session: Session) -> None:
    titles = ", ".join(entry.title for entry in FORMATS.values() if entry.readable)
    files = st.file_uploader(
        "A text, or an annotated file", accept_multiple_files=True, max_upload_size=MAX_FILE_MB
    )
    st.caption(f"{titles}. For brat, choose the .ann together with its .txt.")
    if not files:
        return
    documents, doubts = _read(tuple(file.file_id for file in files), files)
    if len(documents) == 1:
        _open(session, session.library.add(documents[0]), doubts)
    for doubt in doubts:
        st.warning(plain(doubt))
    chosen = st.selectbox(
        f"There are {len(documents):,} stories here",
        range(len(documents)),
        format_func=lambda number: f"{number + 1}. {documents[number].story.name}",
    )
    with st.container(horizontal=True):
        one, every = st.button("Open this one", type="primary"), st.button("Add them all to the library")
    if every:
        with progress_bar() as progress:
            for done, document in enumerate(documents):
                progress("Storing", done / len(documents))
                session.library.add(document)
    if one or every:
        _open(session, session.library.add(documents[chosen]))


@st.cache_resource(max_entries=1, scope="session", show_spinner="Reading")
def _read(ids: tuple[str, ...], _files: Sequence[UploadedFile]) -> tuple[list[Document], list[str]]:
    with listening() as doubts:
        return read_files({file.name: file.getvalue() for file in _files}), doubts


def _paste(session: Session) -> None:
    with st.form("paste", border=False, enter_to_submit=False):
        text = st.text_area("Story", height=220, placeholder="Once upon a time…")
        title = st.text_input("Title", placeholder="Its first words, if you leave this empty")
        submitted = st.form_submit_button("Open", type="primary")
    if not submitted:
        return
    if not text.strip():
        raise CorefvizError("There is no text to open: paste a story first.")
    with listening() as doubts:
        documents = read_bytes(text.encode("utf-8-sig", errors="replace"), "Pasted text.txt")
    stored = [
        session.library.add(_titled(document, title) if len(documents) == 1 else document)
        for document in documents
    ]
    _open(session, stored[0], doubts)


def _titled(document: Document, title: str) -> Document:
    name = title.strip() or " ".join(document.story.text.split(maxsplit=5)[:5])[:60]
    return replace(document, story=replace(document.story, name=name))


def _open(session: Session, saved: Saved, doubts: Sequence[str] = ()) -> None:
    session.open(saved)
    if doubts:
        session.message = Message(" ".join([*doubts, saved.notice]).strip(), error=True)
    finish_dialog()
