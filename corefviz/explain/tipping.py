"""The nearest penalties at which a link gives way to its alternative. Each is checked by really solving."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from corefviz.explain.outcome import Outcome
from corefviz.explain.reasons import Explanation
from corefviz.ilp.counterfactual import Link
from corefviz.progress import Progress, silent

# Penalties are tried in hundredths, as the sliders set them.
_STEPS = 100


@dataclass(frozen=True, slots=True)
class TippingPoint:
    constraint: str
    present: float
    penalty: float
    """With this penalty, and with one a step further, `solve` takes the alternative."""
    necessary: bool
    """It also does so with the constraint off."""

    @property
    def sentence(self) -> str:
        verb = "Lowering" if self.penalty < self.present else "Raising"
        need = " The link needs this constraint." if self.necessary else ""
        return f"{verb} {self.constraint} from {self.present:g} to {self.penalty:g} tips it.{need}"


def tipping_points(
    outcome: Outcome, explanation: Explanation, *, ceiling: float = 3.0, progress: Progress = silent
) -> tuple[TippingPoint, ...]:
    """One for each constraint that can tip the link alone, below `ceiling`; the smallest change first."""
    if explanation.finding not in ("margin", "near tie"):
        return ()
    link = Link(
        outcome.index(explanation.mention), outcome.index(explanation.alternative or explanation.mention)
    )
    shares = explanation.by_constraint()
    active = [name for name in outcome.problem.constraints if outcome.penalties.get(name, 0) > 0]
    # A long text takes seconds to solve, and a near tie can be tipped by anything at all.
    thorough = len(outcome.problem.blocks) == 1 and not explanation.near_tie
    names = [name for name in active if thorough or name in shares]
    points: list[TippingPoint] = []
    for done, name in enumerate(names):

        def tips(step: int, name: str = name, done: int = done) -> bool:
            def report(task: str, share: float) -> None:
                progress(f"Trying other penalties for {name}", done / len(names))

            return link.holds(outcome.labels_with(name, step / _STEPS, max(link), report))

        present, share = outcome.penalties[name], shares.get(name, 0.0)
        # The margin is linear in the penalty, which says where to look first.
        guess = present * (1 - explanation.margin / share) if abs(share) > 1e-9 else present / 2
        top = math.floor(ceiling * _STEPS) if present < guess < ceiling else 0
        far = next((step for step in (0, top) if tips(step)), None)
        if far is not None:
            step = _nearest(tips, present * _STEPS, far, guess * _STEPS)
            points.append(TippingPoint(name, present, step / _STEPS, necessary=far == 0))
    return tuple(sorted(points, key=lambda point: abs(point.penalty - point.present)))


def _nearest(tips: Callable[[int], bool], present: float, far: int, guess: float) -> int:
    """Bisects between the present step, which does not tip, and a far one that does."""
    away = 1 if far > present else -1
    near = math.floor(present + 1e-9) if away > 0 else math.ceil(present - 1e-9)
    end, hints = far, [math.floor(guess), math.floor(guess) + 1]
    while abs(far - near) > 1:
        step = next((hint for hint in hints if min(near, far) < hint < max(near, far)), (near + far) // 2)
        near, far = (near, step) if tips(step) else (step, far)
    # Right at the point two partitions tie, and the search may return either.
    while far != end and not (tips(far) and tips(far + away)):
        far += away
    return far
