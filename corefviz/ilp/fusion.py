"""The best partition that can be put together from several, found by HiGHS on the chain-label formulation."""

from collections.abc import Sequence

import numpy as np

from corefviz.ilp.arrays import Ints, Mask, aligned, distinct
from corefviz.ilp.formulation import Candidates, formulate
from corefviz.ilp.graph import Part, restrict
from corefviz.ilp.program import maximise

# Earned by keeping a label, so that nothing moves without a reason.
_INERTIA = 2e-6


def fuse(part: Part, best: Ints, others: Sequence[Ints], *, exactly: bool) -> Ints:
    """Lets each mention take its label from any of the partitions."""
    options = np.array([best, *(aligned(other, best, ~part.free) for other in others)])
    disputed = (options != best).any(axis=0)
    if not disputed.any():
        return best
    graph, nodes, _ = restrict(part.graph, best, disputed, options[:, disputed].ravel())
    mention = np.tile(np.arange(graph.size), len(options))
    mention, label = distinct(mention, options[:, nodes].ravel())
    candidates = Candidates(mention, label, _openers(mention, label))
    program = formulate(graph, candidates)
    program.gain[: len(label)] += _INERTIA * (label == best[nodes][mention])
    solution = maximise(program, exactly=exactly)
    fused = best.copy()
    if solution is not None:
        fused[nodes] = candidates.chosen(solution)
    return fused


def _openers(mention: Ints, label: Ints) -> Mask:
    """Anyone may start a chain, up to the first mention that has no other label to take."""
    certain = np.bincount(mention)[mention] == 1
    latest = np.full(label.max() + 1, mention.max())
    np.minimum.at(latest, label[certain], mention[certain])
    return mention <= latest[label]
