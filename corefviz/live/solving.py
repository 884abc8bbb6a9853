"""Solving for one tab: at once where that is quick, or else what is in view first and the whole behind it."""

from dataclasses import dataclass, field
from functools import cached_property

from corefviz.explain.outcome import Outcome
from corefviz.ilp.problem import Problem
from corefviz.ilp.solve import solve, solve_visible
from corefviz.live.jobs import Job, Jobs
from corefviz.live.preparation import Preparation
from corefviz.live.scored import Scored
from corefviz.profiles import Profile
from corefviz.progress import Progress
from corefviz.resolution import Corrections, Resolution
from corefviz.story import Chains, Span

# The most mentions that a repaint waits to have solved in full: after a key or a click, and during a drag.
AT_ONCE, AT_ONCE_IN_A_DRAG = 750, 350


@dataclass(frozen=True, eq=False)
class Solved:
    scored: Scored = field(repr=False)
    profile: Profile
    corrections: Corrections = field(repr=False)
    resolution: Resolution = field(repr=False)
    part: Span | None = None
    """What was in view, if only that has been solved."""
    waiting: Job[Scored] | Job[Resolution] | None = None
    """The work that will replace this result, which is provisional until then."""

    @property
    def problem(self) -> Problem:
        return self.scored.problem

    @cached_property
    def outcome(self) -> Outcome:
        penalties, muted = self.profile.penalties, self.profile.muted
        return Outcome(self.problem, self.resolution, penalties, self.corrections, muted)

    @cached_property
    def chains(self) -> Chains:
        return self.resolution.chains


class Solver:
    """Remembers each slot's last answer, so that a repaint which changes nothing solves nothing."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._last: dict[str, Solved] = {}
        self._stand_ins: dict[str, tuple[object, Scored]] = {}

    def solved(
        self,
        slot: str,
        preparation: Preparation,
        profile: Profile,
        corrections: Corrections,
        visible: Span,
        opening: int,
        dragging: bool,
        progress: Progress,
    ) -> Solved:
        """`opening` is how many tokens to work on first, in a long story that has not been prepared."""
        scored, job = self._scored(preparation, opening, progress)
        problem, penalties, muted = scored.problem, profile.penalties, profile.muted
        question, last = (scored, profile, corrections), self._last.get(slot)
        known = last if last and (last.scored, last.profile, last.corrections) == question else None
        whole, part = self._jobs.find(f"solve {slot}", question), None
        at_once = not last or problem.size <= (AT_ONCE_IN_A_DRAG if dragging else AT_ONCE)
        if known and known.part is None:
            resolution = known.resolution
        elif not penalties and corrections == Corrections():
            resolution = scored.baseline
        elif whole and whole.done:
            resolution = whole.result()
        elif len(problem.blocks) == 1 and at_once:
            self._jobs.cancel(f"solve {slot}")
            resolution = solve(problem, penalties, corrections, muted)
        elif known and known.part == visible:
            resolution, part = known.resolution, visible
        else:
            previous = last.resolution if last else scored.baseline
            resolution, part = (
                solve_visible(problem, penalties, previous, visible, corrections, muted),
                visible,
            )
        waiting: Job[Scored] | Job[Resolution] | None = job
        if part and not job:
            waiting = self._jobs.ask(
                f"solve {slot}",
                question,
                "Solving",
                lambda p: solve(problem, penalties, corrections, muted, p),
            )
        if not (known and known.resolution is resolution and known.waiting is waiting):
            self._last[slot] = Solved(scored, profile, corrections, resolution, part, waiting)
        return self._last[slot]

    def _scored(
        self, preparation: Preparation, opening: int, progress: Progress
    ) -> tuple[Scored, Job[Scored] | None]:
        """With a job comes a stand-in: the story before its mentions were edited, or its opening."""
        model = preparation.model
        slot = f"prepare {model.scorer_name}"
        standing_for = preparation.text_key, model.file, model.scope
        has_stand_in = self._stand_ins.get(slot, (None,))[0] == standing_for
        scored = preparation.ready()
        if scored is None and not (has_stand_in or preparation.is_long):
            scored = preparation.run(progress)
        if scored is not None:
            self._stand_ins[slot] = standing_for, scored
            return scored, None
        if not has_stand_in:
            self._stand_ins[slot] = standing_for, preparation.opening(opening, progress)
        job = self._jobs.ask(slot, preparation.key, "Reading the story", preparation.run)
        if job.done:
            self._jobs.cancel(slot)  # so that after a fault the next repaint tries again
            job.result()
            return self._scored(preparation, opening, progress)
        return self._stand_ins[slot][1], job
