"""Finds this tab's session, and keeps the page's address in step with it so that a reload loses nothing."""

from pathlib import Path

import streamlit as st

from corefviz.annotation.database import data_folder
from corefviz.annotation.store import Library, MissingStoryError, Saved
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.table import read_path
from corefviz.live import settings
from corefviz.live.session import Message, Session
from corefviz.site_files import SAMPLES


@st.cache_resource(show_spinner=False)
def samples() -> list[Document]:
    return [document for path in sorted(SAMPLES.glob("*.json")) for document in read_path(path)]


@st.cache_resource(show_spinner=False)
def _library(folder: Path) -> Library:
    return Library(folder)


def current_session() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = _from_address(_library(data_folder()))
    session: Session = st.session_state.session
    return session


def catch_up(session: Session) -> None:
    try:
        session.refresh()
    except MissingStoryError:
        session.open(_first_sample(session.library))
        session.message = Message("The story that was open has been deleted, so this is a sample.")


def address(session: Session) -> dict[str, str]:
    parameters = {"story": str(session.saved.id), "settings": settings.encode(session.settings)}
    if session.page.start:
        parameters["at"] = str(session.page.start)
    return {name: value for name, value in parameters.items() if value}


def update_address(session: Session) -> None:
    if (wanted := address(session)) != st.query_params.to_dict():
        st.query_params.from_dict(wanted)


def _from_address(library: Library) -> Session:
    try:
        saved = library.load(story) if (story := _number("story")) else _first_sample(library)
        session = Session(library, saved, settings.decode(st.query_params.get("settings", "")))
        session.attention.position = _number("at")
    except CorefvizError as error:
        session = Session(library, _first_sample(library), settings.Settings())
        session.message = Message(f"{error} This is a sample instead.", error=True)
    return session


def _number(parameter: str) -> int:
    value = st.query_params.get(parameter, "")
    return int(value[:15]) if value.isdecimal() else 0


def _first_sample(library: Library) -> Saved:
    return library.add(samples()[0])
