"""Errors, warnings and progress on a page, always as plain text."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import monotonic
from typing import Any

import streamlit as st

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.progress import Progress

_QUIET_SECONDS = 0.4

# `warnings.catch_warnings` swaps process-wide state, so one tab would get another's warnings.
_heard: ContextVar[list[str] | None] = ContextVar("heard", default=None)
_show_elsewhere = warnings.showwarning


def _show_warning(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
    heard = _heard.get()
    if heard is not None and issubclass(category, CorefvizWarning):
        heard.append(str(message))
    else:
        _show_elsewhere(message, category, *where, **more)


@contextmanager
def listening() -> Iterator[list[str]]:
    """Collects this tab's warnings."""
    warnings.showwarning = _show_warning
    warnings.simplefilter("always", CorefvizWarning)
    heard: list[str] = []
    token = _heard.set(heard)
    try:
        yield heard
    finally:
        _heard.reset(token)


def plain(text: str) -> str:
    """For wherever Streamlit reads Markdown."""
    # Streamlit finds emoji codes, arrows and addresses in spite of escapes; a word joiner breaks them up.
    text = re.sub(r"(?<=[:@<>-])(?=[\w/<>=-])|(?<=www)(?=\.)", "\u2060", " ".join(text.split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def sentence(text: str) -> str:
    """A message that was worded to follow a file's name, made to stand alone."""
    first = text.split(" ", 1)[0]
    return (text[:1].upper() + text[1:] if first.isalpha() else text).removesuffix(".") + "."


@contextmanager
def friendly_errors() -> Iterator[None]:
    with listening() as heard:
        try:
            yield
        except CorefvizError as error:
            st.error(plain(sentence(str(error))))
    for warning in dict.fromkeys(heard):
        st.warning(plain(warning))


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Appears only once the work has proved slow."""
    place, began = st.empty(), monotonic()
    shown = False

    def report(task: str, share: float) -> None:
        nonlocal shown
        if monotonic() - began > _QUIET_SECONDS:
            shown = True
            place.progress(min(max(share, 0.0), 1.0), plain(task))

    try:
        yield report
    finally:
        if shown:
            place.empty()
