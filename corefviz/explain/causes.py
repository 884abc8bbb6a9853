"""Which instances, or which other flips, lie behind each flip. Read off the links, with no solving."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

import numpy as np

from corefviz.explain.links import Comparison
from corefviz.explain.outcome import Outcome
from corefviz.ilp.arrays import Mask
from corefviz.ilp.graph import UNDECIDED
from corefviz.ilp.objective import account, weigh
from corefviz.instances import Kind

# A cause further away than this many flips says little, and walking to it would not be linear in the text.
_LONGEST_WALK = 12
_STRETCH = 200


def _surroundings(comparison: Comparison, wanted: Mask) -> Mask:
    """Where to look for causes in a long text: around the wanted mentions and the flips that they follow."""
    stretch = np.arange(len(wanted)) // _STRETCH
    heads = comparison.heads[wanted]
    centres = np.unique(np.append(stretch[wanted], stretch[heads[comparison.relinked[heads]]]))
    return np.isin(stretch, [centres - 1, centres, centres + 1])


class Causes:
    def __init__(
        self, outcome: Outcome, comparison: Comparison, earlier_penalties: Mapping[str, float], wanted: Mask
    ) -> None:
        self._outcome, self._comparison = outcome, comparison
        self._heads, self._relinked = comparison.heads.tolist(), comparison.relinked.tolist()
        self._parents = comparison.old_parents.tolist(), comparison.parents.tolist()
        self._labels = comparison.old_labels.tolist(), comparison.labels.tolist()
        self._credit: dict[int, dict[int, float]] = defaultdict(dict)

        problem = outcome.problem
        was = account(problem, outcome.weights, comparison.old_labels).violated
        rise = outcome.weights.cost - weigh(problem, earlier_penalties, outcome.muted).cost
        # An instance is a cause if it came to hold as its cost rose, or ceased to as its cost fell.
        pressure = rise * (was.astype(int) - outcome.ledger.violated)
        around = _surroundings(comparison, wanted) | (len(problem.blocks) == 1)
        near = around[problem.table.mention] | around[problem.table.other]
        for k in np.flatnonzero((pressure > 0) & near).tolist():
            for i in self._flips_that_decide(k, holds_after=bool(was[k])):
                self._credit[i][k] = pressure[k]

    def is_confirmed(self, i: int) -> bool:
        return bool(self._outcome.confirmed[i] != UNDECIDED)

    def instances(self, i: int) -> tuple[int, ...]:
        return tuple(self._credit.get(i, ()))

    def constraints(self, i: int) -> tuple[str, ...]:
        """The weightiest first."""
        totals: dict[str, float] = defaultdict(float)
        problem = self._outcome.problem
        for k, amount in self._credit.get(i, {}).items():
            totals[problem.constraints[problem.table.constraint[k]]] += amount
        return tuple(sorted(totals, key=totals.__getitem__, reverse=True))

    def path(self, i: int) -> list[int]:
        """From the mention, through the flips that it follows from, to the one that needed no other."""
        path = [i]
        while len(path) <= _LONGEST_WALK:
            cause = next((j for j in self._suspects(path[-1]) if j not in path), None)
            if cause is None:
                break
            path.append(cause)
        return path

    def _suspects(self, i: int) -> Iterator[int]:
        if self._relinked[i] and (i in self._credit or self.is_confirmed(i)):
            return
        for j in (i, self._parents[0][i], self._parents[1][i]):
            if self._relinked[self._heads[j]]:
                yield self._heads[j]
        if not self._relinked[self._heads[i]]:
            yield from self._first_flips(i)

    def _flips_that_decide(self, k: int, holds_after: bool) -> list[int]:
        problem = self._outcome.problem
        instance, i = problem.listed[k], int(problem.table.mention[k])
        if instance.kind is Kind.VALUE:
            return [self._heads[i]] if self._relinked[self._heads[i]] else self._first_flips(i)[::-1][:1]
        if not instance.others:
            return [i]
        side = int(holds_after == (instance.kind is Kind.TOGETHER))  # the resolution that joins the pair
        labels = self._labels[side]
        chains = {labels[j]: j for j in map(problem.index.__getitem__, instance.mentions)}
        other = next(j for j in map(problem.index.__getitem__, instance.others) if labels[j] in chains)
        return self._bridges(chains[labels[other]], other, side)

    def _bridges(self, a: int, b: int, side: int) -> list[int]:
        """The flips on the path from a to b in one resolution, whose links span two chains of the other."""
        parents, elsewhere = self._parents[side], self._labels[1 - side]
        a, b = self._heads[a], self._heads[b]
        bridges = []
        for _ in range(_LONGEST_WALK):
            a, b = max(a, b), min(a, b)
            if a in (b, parents[a]):
                break
            if elsewhere[a] != elsewhere[parents[a]]:
                bridges.append(a)
            a = self._heads[parents[a]]
        return bridges

    def _first_flips(self, i: int) -> list[int]:
        """The first flip into the mention's chain and the first out of it, where there are such."""
        found = (self._first_by_chain[side].get(self._labels[side][i]) for side in (1, 0))
        return [j for j in found if j is not None]

    @cached_property
    def _first_by_chain(self) -> list[dict[int, int]]:
        flipped = np.flatnonzero(self._comparison.relinked)[::-1].tolist()
        return [{labels[i]: i for i in flipped} for labels in self._labels]
