"""A program over pairs of mentions that every partition satisfies, so that its optimum is an upper bound.

v[a,b] says that two mentions share a chain, for the pairs that some term names; u[i,j] that i points to j;
n[i] that i is new; kept[k] that vote k is for its chain's value.

    one pointer      n[i] + sum_j u[i,j] <= 1;   u[i,j] <= v[i,j]
    best pointer     v[i,j] <= u[i,j] + sum of u[i,q] over the q that i prefers to j
    one of           the same, with a u for each of the choice's pairs, of which the first that holds is taken

Transitivity and the rest are too many to list; `cuts` finds those that a solution breaks.
"""

from typing import NamedTuple

import numpy as np

from corefviz.ilp.arrays import Ints, Mask, by_first, join, stacked, taken
from corefviz.ilp.graph import UNDECIDED, Graph
from corefviz.ilp.problem import Pointers
from corefviz.ilp.program import Builder, Program

# A choice among more pairs than this is taken as met, which can only raise the bound.
_MAX_PAIRS = 400


class Rivals(NamedTuple):
    """Every two options, q and r, that join one mention to two others, where q is taken if both hold."""

    q: Ints
    r: Ints
    v_q: Ints
    v_r: Ints
    u_r: Ints


class Relaxation(NamedTuple):
    graph: Graph
    program: Program
    pairs: Ints
    """The sorted `pair_keys` of the first columns, which are the v."""
    rivals: Rivals
    new: Ints
    kept: Ints


def pair_keys(graph: Graph, a: Ints, b: Ints) -> Ints:
    keys: Ints = np.minimum(a, b) * graph.size + np.maximum(a, b)
    return keys


def relax(graph: Graph, confirmed: Ints, watched: Mask) -> Relaxation:
    """`confirmed` holds the labels of confirmed mentions.

    A mention may take no pointer and yet not be new, as if there were always a harmless chain to hide in.
    The `watched` ones may not: they are given a pointer to every earlier mention, and must choose.
    """
    graph = _with_every_pointer(graph, watched)
    anaphor, antecedent, probability = graph.pointers
    choice, one, other = _choice_pairs(graph)
    *settled, together = _settled_pairs(confirmed)
    sorts = ((anaphor, antecedent), graph.edges[:2], (one, other), settled)
    named = [pair_keys(graph, *ends) for ends in sorts]
    pairs = np.unique(np.concatenate(named))
    shares, weighted, offered, fixed = (np.searchsorted(pairs, keys) for keys in named)

    program = Builder()
    program.columns(np.zeros(len(pairs)), integer=True)
    program.reward(weighted, graph.edges.weight)
    points = program.columns(probability, integer=True)
    new = program.columns(graph.new, integer=True)
    kept = program.columns(graph.votes.weight, integer=True)
    witnesses = program.columns(graph.choices[choice], integer=True)

    rows = program.rows(graph.size, 1, equal=watched)
    program.add(rows[anaphor], points, 1)
    program.add(rows, new, 1)
    program.add(program.rows(len(fixed), together.astype(float), equal=True), fixed, 1)
    program.at_most(points, shares)

    better, worse = _ordered_pairs(anaphor)
    rows = program.rows(len(points), 0)
    program.add(rows, shares, 1)
    program.add(rows, points, -1)
    program.add(rows[worse], points[better], -1)

    program.add(program.rows(len(graph.choices), 1)[choice], witnesses, 1)
    program.at_most(witnesses, offered)
    unlisted = np.setdiff1d(np.arange(len(graph.choices)), choice)
    program.columns(graph.choices[unlisted])

    rivals = stacked(
        _rivals(anaphor, antecedent, shares, points),
        _rivals(choice * graph.size + one, other, offered, witnesses),
        _rivals(choice * graph.size + other, one, offered, witnesses),
    )
    return Relaxation(graph, program.build(), pairs, rivals, new, kept)


def _with_every_pointer(graph: Graph, watched: Mask) -> Graph:
    row, antecedent = np.nonzero(np.arange(graph.size) < np.flatnonzero(watched)[:, None])
    anaphor = np.flatnonzero(watched)[row]
    new = ~np.isin(pair_keys(graph, anaphor, antecedent), pair_keys(graph, *graph.pointers[:2]))
    pointers = stacked(graph.pointers, Pointers(anaphor[new], antecedent[new], np.zeros(new.sum())))
    return graph._replace(pointers=taken(pointers, np.argsort(pointers.anaphor, kind="stable")))


def _settled_pairs(confirmed: Ints) -> tuple[Ints, Ints, Ints]:
    """Enough pairs to fix the confirmed chains, and 1 for those that are together."""
    mentions = np.flatnonzero(confirmed != UNDECIDED)
    first = mentions[by_first(confirmed[mentions])]
    firsts, later = np.unique(first), mentions != first
    one, other = np.triu_indices(len(firsts), 1)
    one, other = np.append(first[later], firsts[one]), np.append(mentions[later], firsts[other])
    return one, other, (confirmed[one] == confirmed[other]).astype(np.int64)


def _ordered_pairs(keys: Ints) -> tuple[Ints, Ints]:
    """Every two positions with the same key, the earlier and the later."""
    order = np.argsort(keys, kind="stable")
    earlier, later = join(keys[order], keys[order])
    return order[earlier[earlier < later]], order[later[earlier < later]]


def _rivals(hub: Ints, end: Ints, v: Ints, u: Ints) -> Rivals:
    q, r = _ordered_pairs(hub)
    return Rivals(end[q], end[r], v[q], v[r], u[r])


def _choice_pairs(graph: Graph) -> tuple[Ints, Ints, Ints]:
    choice, side, mention = graph.members
    counts = [np.bincount(choice[side == each], minlength=len(graph.choices)) for each in (0, 1)]
    small = (counts[0] * counts[1] <= _MAX_PAIRS)[choice]
    ones, others = np.flatnonzero(small & (side == 0)), np.flatnonzero(small & (side == 1))
    one, other = join(choice[ones], choice[others])
    return choice[ones[one]], mention[ones[one]], mention[others[other]]
