"""Solving for one tab. A tale is solved at once; a long story in view first, and whole in the background."""

from dataclasses import dataclass, field
from functools import cached_property

from corefviz.explain.outcome import Outcome
from corefviz.ilp.solve import solve, solve_visible
from corefviz.live.jobs import Job, Jobs
from corefviz.live.preparation import Preparation
from corefviz.pipeline import Prepared
from corefviz.profiles import Profile
from corefviz.progress import Progress
from corefviz.resolution import Corrections, Resolution
from corefviz.story import Chains, Span


@dataclass(frozen=True, eq=False)
class Solved:
    prepared: Prepared = field(repr=False)
    profile: Profile
    corrections: Corrections = field(repr=False)
    resolution: Resolution = field(repr=False)
    waiting: Job[Prepared] | Job[Resolution] | None = None
    """The work that will replace this result, which is provisional until then."""

    @cached_property
    def outcome(self) -> Outcome:
        penalties, muted = self.profile.penalties, self.profile.muted
        return Outcome(self.prepared.problem, self.resolution, penalties, self.corrections, muted)

    @cached_property
    def chains(self) -> Chains:
        return self.resolution.chains


class Solver:
    """Remembers each slot's last answer, so that a repaint which changes nothing solves nothing."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._last: dict[str, tuple[object, Solved]] = {}
        self._stand_ins: dict[str, tuple[object, Prepared]] = {}

    def solved(
        self,
        slot: str,
        preparation: Preparation,
        profile: Profile,
        corrections: Corrections,
        visible: Span,
        opening: int,
        progress: Progress,
    ) -> Solved:
        """`opening` is how many tokens to work on first, in a long story that has not been prepared."""
        prepared, job = self._prepared(preparation, opening, progress)
        question = prepared, profile, corrections
        asked, last = self._last.get(slot, (None, None))
        penalties, muted, problem = profile.penalties, profile.muted, prepared.problem
        waiting: Job[Prepared] | Job[Resolution] | None = job
        if (
            last
            and asked == (question, job, last.waiting and visible)
            and not (last.waiting and last.waiting.done)
        ):
            return last
        if not penalties and corrections == Corrections():
            resolution = prepared.baseline
        elif len(problem.blocks) == 1:
            resolution = prepared.resolve(profile, corrections)
        elif (whole := self._jobs.find(f"solve {slot}", question)) and whole.done:
            resolution = whole.result()
        else:
            # The visible part goes first, so that it does not share the cores with the rest.
            previous = last.resolution if last else prepared.baseline
            resolution = solve_visible(problem, penalties, previous, visible, corrections, muted)
            waiting = job or self._jobs.ask(
                f"solve {slot}",
                question,
                "Solving",
                lambda p: solve(problem, penalties, corrections, muted, p),
            )
        solved = Solved(prepared, profile, corrections, resolution, waiting)
        self._last[slot] = (question, job, waiting and visible), solved
        return solved

    def _prepared(
        self, preparation: Preparation, opening: int, progress: Progress
    ) -> tuple[Prepared, Job[Prepared] | None]:
        """With a job comes a stand-in: the story before its mentions were edited, or its opening."""
        model = preparation.model
        slot = f"prepare {model.scorer_name}"
        standing_for = preparation.text_key, model.file, model.scope
        has_stand_in = self._stand_ins.get(slot, (None,))[0] == standing_for
        prepared = preparation.ready()
        if prepared is None and not (has_stand_in or preparation.is_long):
            prepared = preparation.run(progress)
        if prepared is not None:
            self._stand_ins[slot] = standing_for, prepared
            return prepared, None
        if not has_stand_in:
            self._stand_ins[slot] = standing_for, preparation.opening(opening, progress)
        job = self._jobs.ask(slot, preparation.key, "Reading the story", preparation.run)
        if job.done:
            self._jobs.cancel(slot)  # so that after a fault the next repaint tries again
            job.result()
            return self._prepared(preparation, opening, progress)
        return self._stand_ins[slot][1], job
