"""The best partition that can be put together from several, found by HiGHS on the chain-label formulation."""

from collections.abc import Sequence

import numpy as np

from corefviz.ilp.arrays import Ints, Mask, totals
from corefviz.ilp.formulation import Candidates, formulate
from corefviz.ilp.graph import Part, restrict
from corefviz.ilp.program import maximise


def aligned(labels: Ints, reference: Ints, held: Ints) -> Ints:
    """The same partition, each chain taking the label of the reference's chain that it overlaps most.

    A held mention has the same label in both. Chains left over get labels above the reference's.
    """
    share = np.ones(len(labels))
    share[held] = len(labels)
    own, theirs, overlap = totals(labels, reference, share)
    order = np.argsort(-overlap, kind="stable")
    renamed = np.arange(labels.max(initial=0) + 1) + reference.max(initial=0) + 1
    named, taken = set(), set()
    for label, name in zip(own[order].tolist(), theirs[order].tolist(), strict=True):
        if label not in named and name not in taken:
            renamed[label] = name
            named.add(label)
            taken.add(name)
    return renamed[labels]


def fuse(part: Part, best: Ints, others: Sequence[Ints]) -> Ints:
    """Lets each mention take its label from any of the partitions."""
    held = np.flatnonzero(~part.free)
    options = np.array([best, *(aligned(other, best, held) for other in others)])
    disputed = (options != best).any(axis=0)
    if not disputed.any():
        return best
    graph, nodes, _ = restrict(part.graph, best, disputed, options[:, disputed].ravel())
    mention = np.tile(np.arange(graph.size), len(options))
    mention, label, _ = totals(mention, options[:, nodes].ravel(), np.zeros(len(mention)))
    candidates = Candidates(mention, label, _openers(mention, label))
    solution = maximise(formulate(graph, candidates))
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
