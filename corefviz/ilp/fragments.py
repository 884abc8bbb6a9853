"""A coarser graph, whose nodes are fragments of chains that several partitions agree on.

A tale has a fifth as many fragments as mentions, so moving one is cheap and an ILP over them is small.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefviz.ilp.arrays import Ints, roots, totals
from corefviz.ilp.graph import Graph, Part, Votes, merged, open_choices
from corefviz.ilp.problem import Pointers


class Grain(NamedTuple):
    """The least weight of a link that holds a fragment together."""

    pointer: float
    edge: float


class Coarse(NamedTuple):
    part: Part
    firsts: Ints
    """Each fragment's first mention."""
    fragment: Ints
    """Each mention's fragment."""


def coarsen(part: Part, partitions: Sequence[Ints], grain: Grain) -> Coarse:
    """Worths in the coarse graph are close to the true ones, but for a constant; they are not exact."""
    graph = part.graph
    firsts, fragment = np.unique(_first_mentions(graph, np.array(partitions), grain), return_inverse=True)
    anaphor, antecedent, probability = graph.pointers
    source, target = fragment[anaphor], fragment[antecedent]
    best = np.zeros(len(anaphor), dtype=bool)
    best[np.unique(anaphor * graph.size + target, return_index=True)[1]] = True
    # A fragment points as its first mention does. A later mention's pointer counts as an edge, for as much
    # as it beats those within the fragment.
    leading = best & (firsts[source] == anaphor)
    assured = np.zeros(graph.size)
    assured[anaphor[best & (source == target)]] = probability[best & (source == target)]
    extra = probability - assured[anaphor]
    outward = best & ~leading & (extra > 0)
    left, right, weight = graph.edges
    coarse = Graph(
        graph.new[firsts],
        Pointers(source[leading], target[leading], probability[leading]),
        merged(
            np.append(fragment[left], source[outward]),
            np.append(fragment[right], target[outward]),
            np.append(weight, extra[outward]),
        ),
        *open_choices(graph, part.free, fragment),
        Votes(*totals(fragment[graph.votes.mention], graph.votes.value, graph.votes.weight)),
        graph.attribute,
    )
    free = np.ones(len(firsts), dtype=bool)
    free[fragment[~part.free]] = False
    return Coarse(Part(coarse, part.nodes[firsts], free), firsts, fragment)


def _first_mentions(graph: Graph, partitions: Ints, grain: Grain) -> Ints:
    pointers, edges = graph.pointers.probability >= grain.pointer, graph.edges.weight >= grain.edge
    earlier = np.append(graph.pointers.antecedent[pointers], graph.edges.left[edges])
    later = np.append(graph.pointers.anaphor[pointers], graph.edges.right[edges])
    agreed = (partitions[:, earlier] == partitions[:, later]).all(axis=0)
    parents = np.arange(graph.size)
    np.minimum.at(parents, later[agreed], earlier[agreed])
    return roots(parents)
