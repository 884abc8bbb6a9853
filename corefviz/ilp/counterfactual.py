"""What the best partition would be if one link were forced.

Two independent searches can differ by more than the margin in question. So search only proposes labels, and
one neighbourhood of the result is then solved exactly twice, free and forced, with everything else held.
"""

from typing import NamedTuple

import numpy as np

from corefviz.ilp.arrays import Ints, Mask
from corefviz.ilp.corrections import Corrected
from corefviz.ilp.fusion import fuse
from corefviz.ilp.graph import Graph, Part, restrict, with_edges
from corefviz.ilp.optimise import optimise

# The neighbourhood: mentions this close to either end of the link, and so many more from those ends' chains.
_NEAR = 25
_FROM_CHAINS = 250


class Link(NamedTuple):
    anaphor: int
    antecedent: int
    """Any other mention, or the anaphor itself for "new"."""

    @property
    def is_new(self) -> bool:
        return self.anaphor == self.antecedent

    def holds(self, labels: Ints) -> bool:
        if self.is_new:
            return labels[self.anaphor] not in labels[: self.anaphor]
        return bool(labels[self.anaphor] == labels[self.antecedent])


def free_and_forced(corrected: Corrected, labels: Ints, link: Link) -> tuple[Ints, Ints]:
    """The link holds in the second partition unless the user's corrections forbid it."""
    free = _neighbourhood(labels, link) & corrected.open
    if not free.any():
        return labels, labels
    # Both ends are set free for `restrict`, so that neither is replaced by its chain's first mention.
    ends = np.isin(np.arange(len(labels)), link)
    graph, nodes, _ = restrict(corrected.graph, labels, free | ends, labels[ends])
    part = Part(graph, nodes, free[nodes])
    local = Link(*np.searchsorted(nodes, link))
    forced = part._replace(graph=_force(graph, local, corrected.insistence))
    start = labels[nodes]
    proposal = optimise(forced, start, [start])
    unforced, changed = (fuse(version, start, [proposal], exactly=True) for version in (part, forced))
    # HiGHS changes nothing if it cannot prove an optimum within its count of branchings.
    changed = changed if local.holds(changed) else proposal
    return part.spread(unforced, labels), part.spread(changed, labels)


def _neighbourhood(labels: Ints, link: Link) -> Mask:
    distance = np.abs(np.arange(len(labels))[:, None] - np.array(link)).min(axis=1)
    near: Mask = distance <= _NEAR
    fellows = np.flatnonzero(np.isin(labels, labels[list(link)]) & ~near)
    near[fellows[np.argsort(distance[fellows], kind="stable")[:_FROM_CHAINS]]] = True
    return near


def _force(graph: Graph, link: Link, weight: float) -> Graph:
    if not link.is_new:
        return with_edges(graph, [link], weight)
    return graph._replace(new=graph.new + weight * (np.arange(graph.size) == link.anaphor))
