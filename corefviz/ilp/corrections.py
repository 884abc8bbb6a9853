"""The user's corrections, as held labels and as edges too heavy to cross."""

from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from corefviz.ilp.arrays import Ints, Mask, by_first
from corefviz.ilp.graph import UNDECIDED, Graph, fold, with_edges
from corefviz.ilp.objective import Weights
from corefviz.ilp.problem import Problem
from corefviz.resolution import Corrections
from corefviz.story import Chains

UNCORRECTED = Corrections()


class Corrected(NamedTuple):
    graph: Graph
    confirmed: Ints
    """Each confirmed mention's label, which is the index of its first confirmed fellow; else UNDECIDED."""
    insistence: float
    """A weight that outweighs the whole objective, but not a rejected pair."""

    @property
    def open(self) -> Mask:
        mask: Mask = self.confirmed == UNDECIDED
        return mask

    def allows(self, labels: Ints) -> bool:
        """No rejected pair shares a chain."""
        left, right, weight = self.graph.edges
        return not ((labels[left] == labels[right]) & (weight < -self.insistence)).any()


def confirmed_labels(problem: Problem, chains: Chains) -> Ints:
    """As `Corrected.confirmed`. A mention that is listed twice stays in its first chain."""
    listed = np.fromiter(map(problem.index.get, chain.from_iterable(chains), repeat(UNDECIDED)), np.int64)
    numbers = np.repeat(np.arange(len(chains)), np.fromiter(map(len, chains), np.int64))
    members, first = np.unique(listed, return_index=True)
    members, first = members[members != UNDECIDED], first[members != UNDECIDED]
    confirmed = np.full(problem.size, UNDECIDED)
    confirmed[members] = members[by_first(numbers[first])]
    return confirmed


def correct(problem: Problem, weights: Weights, corrections: Corrections) -> Corrected:
    """Corrections of spans that are not mentions of this problem are passed over."""
    index, confirmed = problem.index, confirmed_labels(problem, corrections.confirmed)
    pairs = [(index[a], index[b]) for a, b in corrections.rejected if a != b and a in index and b in index]
    # An unconfirmed mention can always stand alone, so these can all be kept apart.
    rejected = [pair for pair in pairs if UNDECIDED in (confirmed[pair[0]], confirmed[pair[1]])]
    graph = fold(problem, weights)
    insistence = graph.insistence
    return Corrected(with_edges(graph, rejected, -2 * insistence), confirmed, insistence)
