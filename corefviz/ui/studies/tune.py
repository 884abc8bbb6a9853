"""The Tune page."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.evaluation.cases import Case
from corefviz.evaluation.sweep import PENALTIES, SWEPT_TOKENS, sweep
from corefviz.formats.files import counted
from corefviz.formats.plain import decode
from corefviz.graphs.results import sweep_figure
from corefviz.profiles import MAX_PENALTY, from_toml, to_toml
from corefviz.ui.shell import PAGES, Workspace, friendly_errors, page
from corefviz.ui.studies.parts import choose_view, clicked, computed, frame, heading, section
from corefviz.ui.studies.search import draw_search


def draw() -> None:
    workspace = page("Tune")
    rail, stage = frame()
    views = {"Sweep one penalty": _sweep, "Search for the best": draw_search}
    with rail:
        view = choose_view("tune", views)
        choices = st.container(gap="xsmall")
        _settings(workspace)
    with stage, friendly_errors():
        views[view](workspace, choices)


def _settings(workspace: Workspace) -> None:
    section("Two settings side by side")
    kept = workspace.session.settings.kept
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        st.button("Keep as A", on_click=workspace.keep_as_a, width="stretch")
        if st.button("A beside B", disabled=kept is None, width="stretch"):
            workspace.session.change(left="kept", right="ilp")
            workspace.go(PAGES["Compare"])
    if kept:
        a, b = kept.profile.penalties, workspace.profile.penalties
        changes = [f"{n} {a.get(n, 0):g} → {b.get(n, 0):g}" for n in CONSTRAINTS if a.get(n) != b.get(n)]
        more = f", and {len(changes) - 3} more" if changes[3:] else ""
        st.caption(
            f"From A to B: {', '.join(changes[:3])}{more}." if changes else "Now change a penalty to make B."
        )
    section("Profile")
    with st.container(horizontal=True, gap="xsmall", wrap=False):
        toml = to_toml(workspace.profile)
        st.download_button(
            "Save", toml, "profile.toml", on_click="ignore", icon=":material/download:", width="stretch"
        )
        if st.button("Load", icon=":material/upload:", width="stretch"):
            _load(workspace)


@st.dialog("Load a profile")
def _load(workspace: Workspace) -> None:
    upload = st.file_uploader(
        "A TOML file from this page, or from `corefviz tune`", "toml", max_upload_size=1
    )
    if upload:
        with friendly_errors():
            workspace.set_profile(from_toml(decode(upload.getvalue())))
            st.rerun()


def _sweep(workspace: Workspace, rail: DeltaGenerator) -> None:
    prepared, profile, annotation = workspace.prepared, workspace.profile, workspace.annotation
    instances = prepared.instance_counts
    with rail:
        section("Constraint")
        name = st.selectbox(
            "Constraint",
            list(CONSTRAINTS),
            key="swept",
            label_visibility="collapsed",
            persist_state="session",
        )
        present = profile.penalties.get(name, 0.0)
        typed = st.number_input(
            "Penalty", 0.0, MAX_PENALTY, float(present), 0.05, key=f"penalty-{name}-{present}"
        )
        st.caption(f"{counted(instances[name], 'instance')} in this story.")
    heading(f"Sweep of {name}", f"{CONSTRAINTS[name].description} Click the plot to set its penalty.")
    chosen = typed if typed != present else None
    if chosen is None and instances[name]:
        singletons = workspace.session.settings.counts_singletons
        case = Case.of(prepared, annotation.confirmed, singletons, annotation.is_partial)
        chosen = _plot(workspace, case, name)
    elif not instances[name]:
        st.info("This constraint has no instance in this story, so its penalty changes nothing here.")
    if chosen is not None:
        workspace.set_profile(replace(profile, penalties=profile.penalties | {name: round(chosen, 6)}))
        st.rerun()


def _plot(workspace: Workspace, case: Case, name: str) -> float | None:
    """Returns the penalty that was clicked, if one was."""
    profile = workspace.profile
    present = profile.penalties.get(name, 0.0)
    opening = case.opening(SWEPT_TOKENS)
    # A click lands on a swept penalty, and so asks the same question again.
    others = replace(profile, penalties={each: v for each, v in profile.penalties.items() if each != name})
    question = workspace.prepared, case.gold, case.singletons, others, name, {*PENALTIES, present}
    points = computed("sweep", question, "Sweeping", lambda progress: sweep(opening, profile, name, progress))
    if points is None:
        return None
    point = clicked(sweep_figure(points, present), "sweep", f"Sweep of {name}")
    notes = {
        f"This is the story's first {SWEPT_TOKENS:,} tokens.": len(case.story.tokens) > SWEPT_TOKENS,
        "Confirm some mentions on Annotate to see F1 and the links fixed.": not opening.gold,
        "Scored on the confirmed mentions only.": opening.gold and case.partial,
    }
    if any(notes.values()):
        st.caption(" ".join(note for note, holds in notes.items() if holds))
    return float(point[0]) if point else None
