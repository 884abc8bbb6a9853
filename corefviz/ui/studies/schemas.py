"""The narrative schemas that a story evokes, as a card each."""

from html import escape

import streamlit as st

from corefviz.graphs.style import Cast
from corefviz.schemas.evoke import Casting, Evoked, evoked_schemas
from corefviz.schemas.store import event_of
from corefviz.ui.shell import Workspace, plain
from corefviz.ui.studies.parts import heading

_POSITIONS = {"s": "subject of", "o": "object of", "p": "recipient of"}


def draw_schemas(workspace: Workspace, cast: Cast) -> None:
    found = evoked_schemas(workspace.prepared.analysis, cast.chains)
    lede = (
        "Events that go together in folktales, with this story's marked. Click a character to read it there."
        if found
        else "This story evokes none: no character takes part in two events of one schema."
    )
    heading("Narrative schemas", lede)
    for first in range(0, len(found), 2):
        for number, column in zip(range(first, len(found)), st.columns(2), strict=False):
            with column, st.container(border=True, key=f"schema-{number}", height="stretch"):
                _card(workspace, cast, found[number], number)


def _card(workspace: Workspace, cast: Cast, evoked: Evoked, number: int) -> None:
    told = {event_of(slot) for casting in evoked.cast for slot in casting.slots}
    events = "".join(
        f"<span class='{'told' if event in told else ''}'>{escape(event.replace('_', ' '))}</span>"
        for event in evoked.schema.events
    )
    st.html(f"<div class='events'>{events}</div>")
    for casting in evoked.cast:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
            st.html(
                f"<span class='swatch' style='background: {cast.colours[casting.chain]}'></span>", width=12
            )
            name = plain(cast.names[casting.chain][:30])
            if st.button(f"**{name}**", f"role-{number}-{casting.chain}", type="tertiary", width=150):
                workspace.show(casting.mentions[0])
            st.html(f"<div class='role'>{escape(_role(casting))}</div>")


def _role(casting: Casting) -> str:
    verbs: dict[str, list[str]] = {}
    for slot in casting.slots:
        verbs.setdefault(_POSITIONS[slot[-1]], []).append(event_of(slot).replace("_", " "))
    usually = f" (often {', '.join(casting.role.heads[:2])})" if casting.role.heads else ""
    return "; ".join(f"{position} {', '.join(events)}" for position, events in verbs.items()) + usually
