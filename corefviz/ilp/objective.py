"""The objective, as a function of a partition. Every solver is held to it.

Each mention earns the probability of its best pointer into its own chain, or of "new" if it starts the chain.
Each violated instance costs its strength times its constraint's penalty (Do, Bethard and Moens 2015).
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corefviz.errors import CorefvizError
from corefviz.ilp.arrays import Floats, Ints, Mask, by_first, leads, sums
from corefviz.ilp.problem import Problem
from corefviz.instances import Kind
from corefviz.resolution import Resolution

# Beyond this, the pointers' probabilities would vanish in the solvers' tolerances.
_SOLVABLE_PENALTY = 1e6


class Weights(NamedTuple):
    """One entry an instance."""

    strength: Floats
    """Zero where the instance is muted."""
    cost: Floats
    """What a violation costs."""


@dataclass(frozen=True, slots=True, eq=False)
class Ledger:
    """A partition's objective, term by term."""

    labels: Ints
    antecedents: Ints
    earned: Floats
    """By each mention."""
    violated: Mask
    paid: Floats
    """By each instance."""

    @property
    def objective(self) -> float:
        return float(self.earned.sum() - self.paid.sum())


def weigh(problem: Problem, penalties: Mapping[str, float], muted: Set[str] = frozenset()) -> Weights:
    for name, penalty in penalties.items():
        if not 0 <= penalty <= _SOLVABLE_PENALTY:
            limits = f"from 0 to {_SOLVABLE_PENALTY:,.0f}"
            raise CorefvizError(f"The penalty of {name} must be {limits}, not {penalty}.")
    strength = problem.table.strength.copy()
    strength[problem.keyed(muted)] = 0
    by_constraint = np.array([penalties.get(name, 0) for name in problem.constraints], dtype=np.float64)
    return Weights(strength, strength * by_constraint[problem.table.constraint])


def account(problem: Problem, weights: Weights, labels: Ints) -> Ledger:
    """Scores the partition in which mentions with equal labels share a chain."""
    labels = by_first(labels)
    antecedents, earned = _pointers(problem, labels)
    violated = _violated(problem, weights, labels)
    return Ledger(labels, antecedents, earned, violated, weights.cost * violated)


def resolution_of(problem: Problem, ledger: Ledger, seconds: float = 0.0) -> Resolution:
    return Resolution(
        mentions=problem.mentions,
        labels=tuple(ledger.labels.tolist()),
        antecedents=tuple(ledger.antecedents.tolist()),
        objective=ledger.objective,
        violated=tuple(np.flatnonzero(ledger.violated).tolist()),
        seconds=seconds,
    )


def ledger_of(problem: Problem, weights: Weights, resolution: Resolution) -> Ledger:
    """As `account`, for a resolution of this problem, which already lists its violations."""
    labels, violated = np.array(resolution.labels, dtype=np.int64), np.zeros(len(weights.cost), dtype=bool)
    violated[list(resolution.violated)] = True
    return Ledger(labels, *_pointers(problem, labels), violated, weights.cost * violated)


def violations(problem: Problem, labels: Sequence[int]) -> tuple[int, ...]:
    """The indices of the instances that a partition violates. Labels are any numbers from 0 up."""
    ledger = account(problem, weigh(problem, {}), np.array(labels, dtype=np.int64))
    return tuple(np.flatnonzero(ledger.violated).tolist())


def baseline_antecedents(problem: Problem) -> Ints:
    """Each mention's best pointer."""
    return problem.pointers.antecedent[leads(problem.pointers.anaphor)]


def within_chain(problem: Problem, labels: Ints) -> Mask:
    """The pointers that agree with a partition whose labels are first mentions."""
    anaphor, antecedent, _ = problem.pointers
    mask: Mask = labels[anaphor] == np.where(antecedent == anaphor, anaphor, labels[antecedent])
    return mask


def _pointers(problem: Problem, labels: Ints) -> tuple[Ints, Floats]:
    # A mention with no pointer into its chain earns nothing, and is shown linked to the chain's latest.
    order = np.argsort(labels, kind="stable")
    antecedents = np.empty_like(labels)
    antecedents[order] = np.where(leads(labels[order]), order, np.roll(order, 1))
    anaphor, antecedent, probability = problem.pointers
    usable = np.flatnonzero(within_chain(problem, labels))
    best = usable[leads(anaphor[usable])]
    antecedents[anaphor[best]] = antecedent[best]
    return antecedents, sums(anaphor[best], probability[best], len(labels))


def _violated(problem: Problem, weights: Weights, labels: Ints) -> Mask:
    table, members = problem.table, problem.members
    together = labels[table.mention] == labels[table.other]
    keys = members.instance * len(labels) + labels[members.mention]
    together[np.intersect1d(keys[members.side == 0], keys[members.side == 1]) // max(len(labels), 1)] = True
    new = labels[table.mention] == table.mention
    violated: Mask = (
        (table.kinds[Kind.TOGETHER] & ~together)
        | (table.kinds[Kind.APART] & together)
        | (table.kinds[Kind.NEW] & ~new)
        | (table.kinds[Kind.NOT_NEW] & new)
    )
    votes = np.flatnonzero(table.kinds[Kind.VALUE])
    violated[votes] = _outvoted(
        problem, labels[table.mention[votes]], table.value[votes], weights.strength[votes]
    )
    return violated


def _outvoted(problem: Problem, chains: Ints, values: Ints, strengths: Floats) -> Mask:
    """Which votes differ from their chain's value. Of values with equal strength, the first found wins."""
    width = max(len(problem.attribute), 1)
    options, found, option = np.unique(chains * width + values, return_index=True, return_inverse=True)
    ballots = options // width * len(problem.constraints) + problem.attribute[options % width]
    ranked = np.lexsort((found, -sums(option, strengths, len(options)), ballots))
    lost = np.ones(len(options), dtype=bool)
    lost[ranked[leads(ballots[ranked])]] = False
    return lost[option]
