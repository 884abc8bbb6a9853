"""Which dialog is open. It is remembered, or any other run of the page would close it."""

from typing import NoReturn

import streamlit as st


def open_dialog(name: str) -> None:
    st.session_state.opened_dialog = name


def opened_dialog() -> str | None:
    name: str | None = st.session_state.get("opened_dialog")
    return name


def close_dialog() -> None:
    st.session_state.opened_dialog = None


def finish_dialog() -> NoReturn:
    close_dialog()
    st.rerun()
