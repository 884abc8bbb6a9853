"""The Tune page's search for the best penalties."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.evaluation.search import Tuning, search
from corefviz.formats.files import counted
from corefviz.graphs.results import change_figure
from corefviz.profiles import Profile, to_toml
from corefviz.ui.shell import Workspace
from corefviz.ui.studies.gold import GoldSet, choose_gold, ready
from corefviz.ui.studies.parts import chart, computed, heading, jobs, section

_TRIALS = {"Quick": 24, "Normal": 80, "Thorough": 200}


@dataclass(frozen=True)
class _Request:
    """What was asked for when the button was pressed. Using the result then starts no new search."""

    basis: object
    start: Profile
    names: list[str]
    trials: int


def draw_search(workspace: Workspace, rail: DeltaGenerator) -> None:
    heading(
        "Search for the best penalties",
        "It starts from the present ones. Trust the held-out figure: the search did not see that gold.",
    )
    with rail:
        gold = choose_gold(workspace)
    if not gold.stories:
        st.info(gold.advice)
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        names = st.multiselect("Penalties to tune", list(CONSTRAINTS), placeholder="All of them")
        mentions = st.segmented_control(
            "Mentions",
            ["given", "predicted"],
            default="given",
            required=True,
            format_func=str.capitalize,
            key="search-mentions",
            persist_state="session",
        )
        effort = st.segmented_control("Effort", list(_TRIALS), default="Normal", required=True)
        model = workspace.session.model
        basis = gold.version, mentions, model.scorer, model.file, model.scope, model.reach
        if st.button("Search", type="primary", icon=":material/search:"):
            jobs().cancel("search")
            st.session_state.search = _Request(basis, workspace.profile, names, _TRIALS[effort or "Normal"])
    request: _Request | None = st.session_state.get("search")
    if request and request.basis == basis:
        _search(workspace, gold, mentions or "given", request)
    else:
        jobs().cancel("search")
        stories = "this story" if len(gold.stories) == 1 else f"each of {len(gold.stories):,} stories"
        st.caption(f"It solves {stories} about {_TRIALS[effort or 'Normal']} times, and can be cancelled.")


def _search(workspace: Workspace, gold: GoldSet, mentions: str, request: _Request) -> None:
    found = ready(workspace, gold, (mentions,), None)
    tuning = found and computed(
        "search",
        request,
        "Searching",
        lambda progress: search(
            found.cases[mentions],
            request.start,
            names=request.names or None,
            trials=request.trials,
            progress=progress,
        ),
    )
    if tuning:
        _scores(tuning)
        _changes(workspace, request.start, tuning.profile)


def _scores(tuning: Tuning) -> None:
    with st.container(horizontal=True):
        st.metric("CoNLL F1 at the start", f"{tuning.start:.2f}", border=True, height="stretch")
        st.metric("Tuned", f"{tuning.tuned:.2f}", f"{tuning.tuned - tuning.start:+.2f}", border=True)
        if tuning.held_out is None:
            st.metric("Held out", "Too little gold", border=True, height="stretch")
        else:
            folds = counted(tuning.folds, "passage" if tuning.by_passage else "fold")
            st.metric(
                f"Held out, in {folds}", f"{tuning.held_out:.2f}", str(tuning.held_out_gain), border=True
            )
    if tuning.by_passage:
        st.caption(
            "The story's passages are scored apart. They share characters, so other stories will gain less."
        )


def _changes(workspace: Workspace, start: Profile, tuned: Profile) -> None:
    def on(profile: Profile) -> dict[str, float]:
        return {name: penalty for name, penalty in profile.penalties.items() if penalty}

    if on(tuned) == on(start):
        st.info("No change scored better than the penalties that the search started from.")
        return
    in_use = on(workspace.profile) == on(tuned)
    with st.container(horizontal=True, vertical_alignment="center"):
        section("The penalties that moved")
        st.download_button(
            "Save as TOML", to_toml(tuned), "tuned.toml", on_click="ignore", icon=":material/download:"
        )
        if st.button("In use" if in_use else "Use these penalties", type="primary", disabled=in_use):
            workspace.set_profile(tuned)
            st.rerun()
    chart(change_figure(start.penalties, tuned.penalties), "The penalties that moved")
