"""Every flip in the Grimm dev tales, explained; and the time that explaining takes on 2,000 words."""

import math
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.tales import everything_on, tales
from benchmarks.texts import passage
from corefviz.explain.flips import find_flips, relinked
from corefviz.explain.outcome import Outcome
from corefviz.explain.reasons import Explanation, explain
from corefviz.explain.tipping import TippingPoint, tipping_points
from corefviz.ilp.solve import solve
from corefviz.pipeline import Prepared, prepare
from corefviz.scorers.catalogue import DEFAULT_SCORER, load_scorer
from corefviz.text.segment import story_from_text

# Tipping points take dozens of solves, so they are found for an even sample of the flips.
TIPPING_SAMPLE = 30


def outcome_of(prepared: Prepared) -> Outcome:
    penalties = everything_on()
    return Outcome(prepared.problem, solve(prepared.problem, penalties), penalties)


def flips_back(outcome: Outcome, explanation: Explanation, point: TippingPoint, past: float) -> bool:
    penalty = max(point.penalty + math.copysign(past, point.penalty - point.present), 0)
    resolution = solve(outcome.problem, {**outcome.penalties, point.constraint: penalty})
    i = outcome.index(explanation.mention)
    return outcome.target(i, resolution.antecedents[i]) == explanation.alternative


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    explained: list[tuple[Outcome, Explanation]] = []
    for tale in tales(corpora):
        outcome = outcome_of(tale)
        explained += [
            (outcome, explain(outcome, each)) for each in relinked(tale.baseline, outcome.resolution)
        ]
    error = max(abs(sum(item.amount for item in each.items) - each.margin) for _, each in explained)
    yield f"largest difference of the items' sum from the margin, in {len(explained):,} flips", f"{error:.0e}"
    ties = sum(each.near_tie for _, each in explained)
    yield "near ties", f"{ties} ({ties / len(explained):.1%})"

    sample = explained[:: math.ceil(len(explained) / TIPPING_SAMPLE)]
    points = [(*flip, point) for flip in sample for point in tipping_points(*flip)]
    tippable = len({id(explanation) for _, explanation, _ in points})
    yield "sampled flips that one slider can undo", f"{tippable} of {len(sample)}"
    for past in (0, 0.005, 0.01, 0.05):
        where = f"{past} past" if past else "at"
        undone = sum(flips_back(*point, past) for point in points)
        yield f"links that flip back {where} their tipping point", f"{undone} of {len(points)}"

    story = prepare(story_from_text(passage(corpora, 2000)), load_scorer(DEFAULT_SCORER))
    outcome, baseline = outcome_of(story), story.baseline
    flipped = relinked(baseline, outcome.resolution)
    for what, times in (
        ("the table of flips", [seconds(partial(find_flips, baseline, outcome)) for _ in range(5)]),
        ("an explanation", [seconds(partial(explain, outcome, each)) for each in flipped[::3]]),
        (
            "tipping points",
            [
                seconds(partial(tipping_points, outcome, explain(outcome, m)))
                for m in flipped[:: len(flipped) // 4]
            ],
        ),
    ):
        yield f"2,000 words: {what}, median", f"{1000 * median(times):,.0f} ms"
