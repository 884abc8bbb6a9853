"""The Library page: every stored story, with its progress."""

from datetime import date

import streamlit as st

from corefviz.annotation.backups import EXTENSION
from corefviz.annotation.store import Entry, Library
from corefviz.document import Document
from corefviz.formats.files import counted
from corefviz.limits import MAX_BACKUP_BYTES
from corefviz.live.exports import exported
from corefviz.live.session import Session
from corefviz.live.settings import Settings
from corefviz.ui.dialogs.exporting import choose_format, download
from corefviz.ui.notices import friendly_errors, plain, progress_bar
from corefviz.ui.shell import PAGES, page
from corefviz.ui.workspace import Workspace

_MOST_ROWS = 40


def draw() -> None:
    workspace = page("Library")
    stories, tools = st.columns([5, 2], gap="medium")
    with tools:
        with st.container(border=True), friendly_errors():
            _export_all(workspace.session)
        with st.container(border=True), friendly_errors():
            _backups(workspace.library)
    with stories, friendly_errors():
        _stories(workspace)


def _stories(workspace: Workspace) -> None:
    query = st.text_input("Find", placeholder="Find a story by name", label_visibility="collapsed")
    entries = [entry for entry in workspace.library.entries() if query.casefold() in entry.name.casefold()]
    for entry in entries[:_MOST_ROWS]:
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"story-{entry.id}"):
            when = entry.updated.astimezone()
            facts = (
                f"{counted(entry.words, 'token')} · {counted(entry.edits, 'edit')} · {when:%d %b %Y, %H:%M}"
            )
            st.markdown(f"**{plain(entry.name)}**  \n:gray[{facts}]")
            st.space("stretch")
            done = (
                f"{entry.confirmed:,} of {entry.mentions:,} confirmed"
                if entry.mentions
                else "Not resolved yet"
            )
            st.progress(entry.progress, done, width=170)
            if st.button("Open", f"open-{entry.id}"):
                workspace.open_saved(entry.id, PAGES["Annotate"])
            if st.button("Rename", f"rename-{entry.id}", type="tertiary"):
                _rename(workspace.library, entry)
            if st.button("Delete", f"delete-{entry.id}", type="tertiary"):
                _delete(workspace.library, entry)
    if not entries:
        st.caption("No story has that in its name.")
    elif len(entries) > _MOST_ROWS:
        st.caption(f"The latest {_MOST_ROWS} of {len(entries):,} are listed. Find the others by name.")


@st.dialog("Rename")
def _rename(library: Library, entry: Entry) -> None:
    with st.form("rename", border=False), friendly_errors():
        name = st.text_input("Name", entry.name)
        if st.form_submit_button("Save", type="primary"):
            library.rename(entry.id, name)
            st.rerun()


@st.dialog("Delete this story?")
def _delete(library: Library, entry: Entry) -> None:
    st.markdown(
        plain(
            f"“{entry.name}” goes for good, with its {counted(entry.edits, 'edit')}. This cannot be undone."
        )
    )
    with st.container(horizontal=True), friendly_errors():
        if st.button("Delete for good", type="primary"):
            library.delete(entry.id)
            st.rerun()
        if st.button("Keep it"):
            st.rerun()


def _export_all(session: Session) -> None:
    st.markdown("**Export every story**")
    format_name = choose_format()
    confirmed_only = st.checkbox("Confirmed mentions only", help="A story that has none is left out.")
    if not st.button("Prepare the export"):
        return
    entries = [entry for entry in session.library.entries() if entry.confirmed or not confirmed_only]
    settings = Settings(session.model.for_another_text())
    documents: list[Document] = []
    with progress_bar() as progress:
        for entry in sorted(entries, key=lambda entry: entry.id):

            def report(task: str, share: float, name: str = entry.name) -> None:
                progress(f"{name}: {task}", len(documents) / len(entries))

            report("opening", 0.0)
            other = Session(session.library, session.library.load(entry.id), settings)
            documents.append(
                exported(other, "confirmed" if confirmed_only else "corrected", format_name, True, report)
            )
    download(documents, format_name)


def _backups(library: Library) -> None:
    st.markdown("**Back up and restore**")
    st.download_button(
        "Download a backup",
        library.backup,
        f"library-{date.today()}{EXTENSION}",
        icon=":material/save:",
        on_click="ignore",
    )
    if library.path.stat().st_size > MAX_BACKUP_BYTES:
        st.warning(f"A backup holds at most {MAX_BACKUP_BYTES >> 20:,} MB. If it fails, copy the file below.")
    upload = st.file_uploader("Restore a backup, beside the stories that are here")
    if upload and st.button("Restore"):
        added = library.restore(upload.getvalue())
        stories = "story" if added == 1 else "stories"
        st.success(f"Added {added:,} {stories}." if added else "Every story in it was here already.")
    st.caption(plain(f"Stored in {library.path}"))
