"""What the three pages are built from."""

from collections.abc import Callable, Iterable
from concurrent.futures import CancelledError
from html import escape
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from corefviz.evaluation.mistakes import Mistake
from corefviz.evaluation.table import Cell, Table, cell_text
from corefviz.graphs.style import surroundings
from corefviz.live.jobs import Job, Jobs
from corefviz.progress import Progress
from corefviz.story import Story
from corefviz.ui.notices import plain

Result = TypeVar("Result")

_STYLE = Path(__file__).with_name("studies.css")
_CHART = {"displayModeBar": "hover", "modeBarButtons": [["resetScale2d", "toImage"]], "scrollZoom": False}


def frame() -> tuple[DeltaGenerator, DeltaGenerator]:
    """The rail, for choices, and the stage."""
    st.html(_STYLE)
    study = st.container(horizontal=True, wrap=False, key="study")
    return study.container(key="rail", width=270), study.container(key="stage")


def choose_view(page: str, views: Iterable[str]) -> str:
    with st.container(key="view"):
        view: str = st.radio(
            "View",
            list(views),
            key=f"{page}-view",
            label_visibility="collapsed",
            width="stretch",
            persist_state="session",
        )
    return view


def heading(title: str, lede: str) -> None:
    st.html(f"<h2>{escape(title)}</h2><p class='lede'>{escape(lede)}</p>")


def section(title: str) -> None:
    st.html(f"<h3>{escape(title)}</h3>")


def chart(figure: go.Figure, alt: str) -> None:
    st.plotly_chart(figure, key=alt, config=_CHART, alt=alt)


def clicked(figure: go.Figure, key: str, alt: str) -> list[Any] | None:
    """Fills the stage with the figure, and returns the custom data of a point that was just clicked."""
    # A new key after each click, or the selection would count as a click on every later run.
    turn = st.session_state.get("clicks", 0)
    event = st.plotly_chart(
        figure,
        key=f"filling-{key}-{turn}",
        on_select="rerun",
        selection_mode="points",
        height="stretch",
        config=_CHART,
        alt=alt,
    )
    for point in event["selection"]["points"]:
        if data := point.get("customdata"):
            st.session_state.clicks = turn + 1
            return list(data)
    return None


def static_table(table: Table) -> None:
    def cell(value: Any) -> str:
        return plain(cell_text(value))

    st.table(
        pd.DataFrame(table.rows, columns=table.columns, dtype=object).map(cell),
        border="horizontal",
        hide_index=True,
        alt=table.title,
    )
    if table.note:
        st.caption(table.note)


def opened_row(table: Table, key: str, height: int) -> int | None:
    """Draws a sortable table with a button on each row, and returns the row whose button was just pressed."""

    def remember() -> None:
        st.session_state[f"{key}-row"] = st.session_state[key]["row"]

    numbers = {name for row in table.rows for name, cell in row.items() if isinstance(cell, float)}
    columns: dict[str, Any] = {name: st.column_config.NumberColumn(format="%.2f") for name in numbers}
    columns["open"] = st.column_config.ButtonColumn("", width=70, type="tertiary", on_click=remember, key=key)
    rows = [{"open": "Open", **row} for row in table.rows]
    st.dataframe(rows, height=min(height, 35 * len(rows) + 38), column_config=columns, alt=table.title)
    row: int | None = st.session_state.pop(f"{key}-row", None)
    return row


def jobs() -> Jobs:
    """Apart from the open story's, since work on a corpus outlasts a look at one of its stories."""
    own: Jobs = st.session_state.setdefault("studies", Jobs())
    return own


def computed(slot: str, question: object, task: str, work: Callable[[Progress], Result]) -> Result | None:
    """Works once for each question, in the background, with progress. None if the user has cancelled."""
    job = jobs().ask(slot, question, task, work)
    place = st.empty()
    try:
        if job.cancelled and not job.done:
            raise CancelledError
        return job.result(None if job.done else _watch(job, slot, place))
    except CancelledError:
        with place.container(horizontal=True, vertical_alignment="center"):
            st.markdown("Cancelled.", width="content")
            st.button("Start again", f"again-{slot}", on_click=jobs().cancel, args=(slot,))
        return None
    finally:
        if not job.cancelled:
            place.empty()


def _watch(job: Job[Any], slot: str, place: DeltaGenerator) -> Progress:
    def cancel() -> None:
        job.cancelled = True

    with place.container(horizontal=True, vertical_alignment="bottom"):
        bar = st.progress(0.0, plain(job.task))
        st.button("Cancel", f"cancel-{slot}", on_click=cancel)

    def show(task: str, share: float) -> None:
        bar.progress(min(max(share, 0.0), 1.0), plain(task))

    return show


def mistake_row(story: Story, mistake: Mistake) -> dict[str, Cell]:
    before, mention, after = surroundings(story, mistake.mention)
    return {
        "kind": mistake.kind,
        "size": mistake.size,
        "mention": f"…{before} ⟦{mention[:40]}⟧ {after}…",
        "joined to, or parted from": story.excerpt(mistake.other)[:40] if mistake.other else "",
    }
