"""The live solve: block by block, local search proposes partitions and HiGHS combines them."""

import time
from collections.abc import Callable, Mapping, Set
from functools import partial

import numpy as np

from corefviz.ilp.arrays import Ints, by_first, roots
from corefviz.ilp.corrections import UNCORRECTED, Corrected, correct
from corefviz.ilp.graph import UNDECIDED, restrict
from corefviz.ilp.objective import account, baseline_antecedents, resolution_of, weigh
from corefviz.ilp.optimise import FULL, QUICK, optimise
from corefviz.ilp.problem import Problem
from corefviz.progress import Progress, silent
from corefviz.resolution import Corrections, Resolution
from corefviz.story import Span

_NEARBY = 20


def solve(
    problem: Problem,
    penalties: Mapping[str, float],
    corrections: Corrections = UNCORRECTED,
    muted: Set[str] = frozenset(),
    progress: Progress = silent,
) -> Resolution:
    """The same arguments always give the same chains. With no penalties, they are the baseline's."""
    began = time.perf_counter()
    labels = labels_through(problem, penalties, corrections, muted, problem.size, progress)
    ledger = account(problem, weigh(problem, penalties, muted), labels)
    return resolution_of(problem, ledger, time.perf_counter() - began)


def labels_through(
    problem: Problem,
    penalties: Mapping[str, float],
    corrections: Corrections,
    muted: Set[str],
    last: int,
    progress: Progress,
) -> Ints:
    """The partition that `solve` gives, worked out only as far as the block of mention `last`."""
    weights = weigh(problem, penalties, muted)
    if not weights.cost.any() and corrections == UNCORRECTED:
        return roots(baseline_antecedents(problem))
    corrected = correct(problem, weights, corrections)
    labels = corrected.confirmed
    for done, block in enumerate(problem.blocks):
        if problem.starting_in(block).start <= last:
            report = partial(progress, "Solving", done / len(problem.blocks))
            report()
            labels = solve_block(problem, corrected, labels, block, pause=report)
    return labels


def solve_visible(
    problem: Problem,
    penalties: Mapping[str, float],
    previous: Resolution,
    visible: Span,
    corrections: Corrections = UNCORRECTED,
    muted: Set[str] = frozenset(),
) -> Resolution:
    """A provisional result: a quick search of the blocks in view, starting from `previous`.

    Elsewhere each unconfirmed mention follows the antecedent that it had in `previous`, whose mentions
    need not be the problem's.
    """
    weights = weigh(problem, penalties, muted)
    if not weights.cost.any() and corrections == UNCORRECTED:
        return solve(problem, penalties, corrections, muted)
    began = time.perf_counter()
    corrected = correct(problem, weights, corrections)
    parents = np.where(corrected.open, _carried_over(problem, previous), corrected.confirmed)
    for block in problem.blocks:
        if block.start < visible.end and visible.start < block.end:
            inside = problem.starting_in(block)
            start = roots(parents)
            labels = np.append(start[: inside.start], corrected.confirmed[inside.start :])
            solved = solve_block(problem, corrected, labels, block, start)
            parents[inside] = _anchors(solved, corrected)[inside]
    return resolution_of(problem, account(problem, weights, roots(parents)), time.perf_counter() - began)


def _anchors(labels: Ints, corrected: Corrected) -> Ints:
    """For each mention, the first confirmed mention of its chain, or else the first."""
    firsts = by_first(labels + 1)
    anchors = np.arange(len(labels))
    anchors[firsts[~corrected.open]] = corrected.confirmed[~corrected.open]
    return anchors[firsts]


def _carried_over(problem: Problem, previous: Resolution) -> Ints:
    """Each mention's previous antecedent, or the baseline's where there was none."""
    if previous.mentions == problem.mentions:
        return np.array(previous.antecedents, dtype=np.int64)
    antecedents = baseline_antecedents(problem)
    now = np.array([problem.index.get(mention, UNDECIDED) for mention in previous.mentions], dtype=np.int64)
    pointed = now[list(previous.antecedents)]
    kept = (now != UNDECIDED) & (pointed != UNDECIDED)
    antecedents[now[kept]] = pointed[kept]
    return antecedents


def solve_block(
    problem: Problem,
    corrected: Corrected,
    labels: Ints,
    block: Span,
    start: Ints | None = None,
    pause: Callable[[], None] = lambda: None,
) -> Ints:
    """From a `start`, which must agree with `labels` on the held mentions, the search is a quick one."""
    free = np.zeros(problem.size, dtype=bool)
    free[problem.starting_in(block)] = True
    free &= corrected.open
    if not free.any():
        return labels
    # Chains that no term ties to the block are left out, except for those held nearest to it.
    held = np.flatnonzero(labels != UNDECIDED)
    nearest = np.searchsorted(held, free.argmax())
    part = restrict(
        corrected.graph, labels, free, labels[held[max(nearest - _NEARBY, 0) : nearest + _NEARBY]]
    )
    starts, effort = ([], FULL) if start is None else ([start[part.nodes]], QUICK)
    return part.spread(optimise(part, labels[part.nodes] + 1, starts, effort, pause), labels)
