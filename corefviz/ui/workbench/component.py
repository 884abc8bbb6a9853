"""Registers the component, whose script and styles are the files in static/."""

import re
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

_STATIC = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^import .* from "\./(.+)";\n', re.MULTILINE)


@cache
def workbench() -> ComponentRenderer:
    styles = "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in ("workbench.css", "text.css"))
    return st.components.v2.component(
        "corefviz_workbench", js="\n".join(_modules("main.js", {}).values()), css=styles
    )


def _modules(name: str, joined: dict[str, str]) -> dict[str, str]:
    """Streamlit takes one script, so each module is put after those that it imports."""
    if name not in joined:
        source = (_STATIC / name).read_text(encoding="utf-8")
        for imported in _IMPORT.findall(source):
            _modules(imported, joined)
        joined[name] = _IMPORT.sub("", source)
    return joined
