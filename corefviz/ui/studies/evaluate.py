"""The Evaluate page."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import streamlit as st

from corefviz.evaluation.comparison import Ablation, StoryResult, ablate, compare, overall
from corefviz.evaluation.report import (
    ablation_tables,
    main_table,
    mistake_table,
    precision_table,
    report,
    story_table,
)
from corefviz.evaluation.table import Table
from corefviz.formats.files import counted
from corefviz.graphs.results import gain_figure, precision_figure
from corefviz.profiles import Profile
from corefviz.ui.shell import PAGES, Workspace, friendly_errors, page
from corefviz.ui.studies.agreement import draw_agreement
from corefviz.ui.studies.gold import Ready, choose_gold, ready
from corefviz.ui.studies.parts import (
    chart,
    choose_view,
    computed,
    frame,
    heading,
    jobs,
    mistake_row,
    opened_row,
    section,
    static_table,
)

_MENTIONS = {"Both": ("given", "predicted"), "Given": ("given",), "Predicted": ("predicted",)}
_SINGLETONS = {"Auto": None, "Keep": True, "Drop": False}
_MOST_MISTAKES = 500


@dataclass(frozen=True)
class _Study:
    workspace: Workspace
    ready: Ready
    profile: Profile
    conditions: Mapping[str, Sequence[StoryResult]]

    @property
    def mentions(self) -> str:
        """The condition that the details are of."""
        return next(iter(self.conditions))

    def open(self, story: int, mentions: str) -> None:
        """With the mentions that its row was scored on."""
        session = self.workspace.session
        session.open(self.ready.stories[story].saved(session.library))
        session.change(model=replace(session.model, given=mentions == "given"))


def draw() -> None:
    workspace = page("Evaluate")
    rail, stage = frame()
    views = {
        "Baseline against ILP": _overview,
        "Ablations": _ablations,
        "Precision": _precision,
        "Errors": _errors,
    }
    with rail:
        view = choose_view("evaluate", [*views, "Agreement"])
    if view not in views:
        draw_agreement(workspace, rail, stage)
        return
    gold = None
    with rail, friendly_errors():
        gold = choose_gold(workspace)
        conditions = _MENTIONS[_choose("Mentions", list(_MENTIONS), None)]
        advice = "Auto keeps them, unless mentions are predicted and the gold marks none."
        singletons = _SINGLETONS[_choose("Singletons", list(_SINGLETONS), advice)]
    with stage, friendly_errors():
        if not (gold and gold.stories):
            heading("Evaluate on gold", gold.advice if gold else "Choose other files, on the left.")
            return
        found, profile = ready(workspace, gold, conditions, singletons), workspace.profile
        if found is None:
            return
        results = computed(
            "comparison",
            (found, profile),
            "Solving",
            lambda progress: {
                name: compare(cases, profile, progress=progress) for name, cases in found.cases.items()
            },
        )
        if results:
            study = _Study(workspace, found, profile, results)
            views[view](study)
            with rail:
                _download(study)


def _choose(label: str, options: list[str], advice: str | None) -> str:
    chosen = st.segmented_control(
        label,
        options,
        default=options[0],
        required=True,
        key=f"evaluate-{label}",
        help=advice,
        width="stretch",
        persist_state="session",
    )
    return chosen or options[0]


def _download(study: _Study) -> None:
    job = jobs().find("ablation", (study.ready, study.profile))
    ablation = job.result() if job and job.done and not job.cancelled else None
    st.download_button(
        "Download the tables",
        lambda: "\n".join(table.markdown() for table in report(study.conditions, ablation)),
        "evaluation.md",
        "text/markdown",
        on_click="ignore",
        icon=":material/download:",
        width="stretch",
    )


def _overview(study: _Study) -> None:
    stories = study.ready.stories
    on = stories[0].name if len(stories) == 1 else f"{len(stories):,} stories"
    partial = any(case.partial for case in study.ready.cases[study.mentions])
    heading(
        f"The baseline against the ILP, on {on}",
        f"CoNLL F1 of the {study.workspace.session.model.scorer_name} scorer, without and with the penalties."
        + (" Partial gold is scored on its confirmed mentions only." if partial else ""),
    )
    with st.container(horizontal=True):
        for mentions, results in study.conditions.items():
            baseline, ilp = overall(results)
            st.metric(
                f"Baseline, {mentions} mentions",
                f"{baseline.scores.conll:.2f}",
                border=True,
                height="stretch",
            )
            st.metric(f"ILP, {mentions} mentions", f"{ilp.scores.conll:.2f}", str(ilp.gain), border=True)
    section("Table 1")
    static_table(main_table(study.conditions))
    section("Story by story")
    row = opened_row(story_table(study.conditions), "story-rows", 420)
    if row is not None:
        study.open(row % len(stories), list(study.conditions)[row // len(stories)])
        study.workspace.go(PAGES["Compare"])


def _ablations(study: _Study) -> None:
    heading(
        "What each constraint adds",
        "A point is filled where its 95% interval is clear of zero.",
    )
    cases, profile = study.ready.cases[study.mentions], study.profile
    if not profile.penalties:
        st.info("Every constraint is off. Turn some on, on Compare or Tune.")
        return
    ablation: Ablation | None = computed(
        "ablation",
        (study.ready, profile),
        "Ablating",
        lambda progress: ablate(cases, profile, progress=progress),
    )
    if ablation:
        parts = ablation.alone, ablation.left_out
        for table, rows in zip(ablation_tables(ablation, study.mentions), parts, strict=True):
            section(table.title)
            figures, picture = st.columns([3, 2], gap="medium")
            with figures:
                static_table(table)
            with picture:
                chart(gain_figure(rows), table.title)


def _precision(study: _Study) -> None:
    table = precision_table(study.conditions[study.mentions])
    heading("How often gold agrees with each constraint", f"{table.note} With {study.mentions} mentions.")
    chart(precision_figure(table), table.title)
    if absent := [str(row["constraint"]) for row in table.rows if not row["instances"]]:
        st.caption(f"No instances to judge: {', '.join(absent)}.")


def _errors(study: _Study) -> None:
    heading("Errors by kind", "What separates each system's chains from gold.")
    static_table(mistake_table(study.conditions))
    cases = study.ready.cases[study.mentions]
    found = [
        (n, mistake)
        for n, result in enumerate(study.conditions[study.mentions])
        for mistake in result.ilp.mistakes
    ]
    largest = sorted(found, key=lambda pair: -pair[1].size)[:_MOST_MISTAKES]
    if not largest:
        return
    section(f"The ILP's {counted(len(found), 'error')} with {study.mentions} mentions, the largest first")
    rows = [{**mistake_row(cases[n].story, mistake), "story": cases[n].story.name} for n, mistake in largest]
    row = opened_row(Table("The ILP's errors", rows), "mistake-rows", 350)
    if row is not None:
        story, mistake = largest[row]
        study.open(story, study.mentions)
        study.workspace.show(mistake.mention)
