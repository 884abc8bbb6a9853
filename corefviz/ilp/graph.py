"""The objective at given penalties, as the weighted graph that the search and the ILP both read.

A partition's worth here differs from its objective by a constant: what a violation would cost is
counted as a reward for avoiding it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corefviz.ilp.arrays import Floats, Ints, Mask, by_first, distinct, leads, stacked, sums, taken, totals
from corefviz.ilp.objective import Weights
from corefviz.ilp.problem import Members, Pointers, Problem
from corefviz.instances import Kind

# The label of a mention whose block has not been reached: terms that involve it are left out.
UNDECIDED = -1
# Added to the baseline's pointers, so that a link does not flip for nothing.
_TIE_BREAK = 4e-9


class Edges(NamedTuple):
    """Pairs that earn `weight` by sharing a chain. It is negative for pairs that should be apart."""

    left: Ints
    right: Ints
    weight: Floats


class Votes(NamedTuple):
    """For each attribute, a chain earns the weight of the votes for its best value."""

    mention: Ints
    value: Ints
    weight: Floats


class Graph(NamedTuple):
    new: Floats
    """What each mention earns by starting a chain."""
    pointers: Pointers
    """Those to earlier mentions."""
    edges: Edges
    members: Members
    choices: Floats
    """What each instance of `members` earns if some chain meets both its sides."""
    votes: Votes
    attribute: Ints
    """Of each value, in ascending order."""
    offset: float = 0.0
    """A partition's objective less its worth here. Known only for the graph of a whole story."""

    @property
    def size(self) -> int:
        return len(self.new)

    @property
    def ceiling(self) -> float:
        """The worth of having every term at its best."""
        earned = self.new.clip(min=0)
        np.maximum.at(earned, self.pointers.anaphor, self.pointers.probability)
        return sum(
            float(terms.clip(min=0).sum())
            for terms in (earned, self.edges.weight, self.choices, self.votes.weight)
        )

    @property
    def insistence(self) -> float:
        """A weight that no gain elsewhere can make up for."""
        terms = (self.new, self.pointers.probability, self.edges.weight, self.choices, self.votes.weight)
        return 1 + sum(float(np.abs(weights).sum()) for weights in terms)


class Part(NamedTuple):
    """The terms that some mentions' chains can change while the other mentions are held."""

    graph: Graph
    nodes: Ints
    """The whole's index of each mention here."""
    free: Mask

    def spread(self, found: Ints, labels: Ints) -> Ints:
        """The whole's labels, given a partition of this part. Only held chains keep their labels."""
        found = by_first(found)
        names = labels.max() + 1 + np.arange(len(found))
        names[found[~self.free]] = labels[self.nodes[~self.free]]
        labels = labels.copy()
        labels[self.nodes] = names[found]
        return labels


def fold(problem: Problem, weights: Weights) -> Graph:
    table, cost = problem.table, weights.cost
    anaphor, antecedent, probability = problem.pointers
    probability = probability + _TIE_BREAK * leads(anaphor)
    back = anaphor != antecedent
    new = sums(anaphor[~back], probability[~back], problem.size)
    for kind, sign in ((Kind.NEW, 1), (Kind.NOT_NEW, -1)):
        new += sign * sums(table.mention[table.kinds[kind]], cost[table.kinds[kind]], problem.size)
    apart = table.kinds[Kind.APART]
    pairs = (apart | table.kinds[Kind.TOGETHER] & ~table.choice) & (cost > 0)
    votes = table.kinds[Kind.VALUE] & (cost > 0)
    listed = cost[problem.members.instance] > 0
    instances, choice = np.unique(problem.members.instance[listed], return_inverse=True)
    return Graph(
        new,
        Pointers(anaphor[back], antecedent[back], probability[back]),
        Edges(table.mention[pairs], table.other[pairs], np.where(apart, -cost, cost)[pairs]),
        Members(choice, problem.members.side[listed], problem.members.mention[listed]),
        cost[instances],
        Votes(table.mention[votes], table.value[votes], cost[votes]),
        problem.attribute,
        -float(cost[table.kinds[Kind.TOGETHER] | table.kinds[Kind.NEW] | table.kinds[Kind.VALUE]].sum()),
    )


def with_edges(graph: Graph, pairs: Sequence[tuple[int, int]], weight: float) -> Graph:
    left, right = np.array(pairs, dtype=np.int64).reshape(-1, 2).T
    return graph._replace(edges=stacked(graph.edges, Edges(left, right, np.full(len(pairs), weight))))


def restrict(graph: Graph, labels: Ints, free: Mask, offered: Ints) -> Part:
    """Holds every mention but the free ones in the chain of its label.

    A held chain shrinks to its first mention, plus any that point to a free one. It is left out unless a
    term ties it to a free mention, or its label is among those `offered`.
    """
    held = np.flatnonzero(~free & (labels != UNDECIDED))
    first = np.full(max(labels.max(initial=0), offered.max(initial=0)) + 1, graph.size)
    np.minimum.at(first, labels[held], held)
    # Who stands in for each mention; `graph.size` where nobody does.
    proxy = np.where(free, np.arange(graph.size), graph.size)
    proxy[held] = first[labels[held]]
    known = proxy < graph.size

    anaphor, antecedent, probability = graph.pointers
    choosing = free.copy()
    choosing[anaphor[free[antecedent]]] = True
    choosing &= known
    pointers = np.flatnonzero(choosing[anaphor])
    pointers = pointers[known[antecedent[pointers]]]
    left, right, weight = graph.edges
    edges = np.flatnonzero(free[left] | free[right])
    edges = edges[known[left[edges]] & known[right[edges]]]
    members, choices = open_choices(graph, free, proxy)

    present = np.append(choosing, False)
    for mentions in (choosing, antecedent[pointers], left[edges], right[edges], members.mention):
        present[proxy[mentions]] = True
    present[first[offered]] = True
    present[-1] = False
    nodes = np.flatnonzero(present)
    local = np.cumsum(present) - 1

    ends = local[proxy[left[edges]]], local[proxy[right[edges]]]
    votes = np.flatnonzero(present[proxy][graph.votes.mention])
    values, value = np.unique(graph.votes.value[votes], return_inverse=True)
    part = Graph(
        graph.new[nodes],
        Pointers(local[anaphor[pointers]], local[proxy[antecedent[pointers]]], probability[pointers]),
        merged(*ends, weight[edges]),
        members._replace(mention=local[members.mention]),
        choices,
        Votes(*totals(local[proxy[graph.votes.mention[votes]]], value, graph.votes.weight[votes])),
        np.unique(graph.attribute[values], return_inverse=True)[1],
    )
    return Part(part, nodes, free[nodes])


def section(graph: Graph, start: int, stop: int) -> tuple[Graph, Ints]:
    """The terms whose last mention lies from `start` up to `stop`, and the index of each mention in them."""

    def inside(mentions: Ints) -> Mask:
        return (start <= mentions) & (mentions < stop)

    last = np.zeros(len(graph.choices), dtype=np.int64)
    np.maximum.at(last, graph.members.instance, graph.members.mention)
    anaphor, antecedent, probability = taken(graph.pointers, inside(graph.pointers.anaphor))
    left, right, weight = taken(graph.edges, inside(np.maximum(graph.edges.left, graph.edges.right)))
    choice, side, member = taken(graph.members, inside(last)[graph.members.instance])
    voter, value, strength = taken(graph.votes, inside(graph.votes.mention))
    nodes = np.unique(
        np.concatenate([np.arange(start, min(stop, graph.size)), antecedent, left, right, member])
    )
    local = nodes.searchsorted
    return Graph(
        graph.new[nodes] * inside(nodes),
        Pointers(local(anaphor), local(antecedent), probability),
        Edges(local(left), local(right), weight),
        Members(np.cumsum(inside(last))[choice] - 1, side, local(member)),
        graph.choices[inside(last)],
        Votes(local(voter), value, strength),
        graph.attribute,
    ), nodes


def merged(left: Ints, right: Ints, weight: Floats) -> Edges:
    left, right, weight = totals(np.minimum(left, right), np.maximum(left, right), weight)
    kept = (left != right) & (weight != 0)
    return Edges(left[kept], right[kept], weight[kept])


def open_choices(graph: Graph, free: Mask, proxy: Ints) -> tuple[Members, Floats]:
    """The choices that depend on free mentions, with proxies for members; and the worth of each."""
    instance, side, mention = graph.members
    depends = np.zeros(len(graph.choices), dtype=bool)
    depends[instance[free[mention]]] = True
    depends[instance[proxy[mention] == graph.size]] = False
    rows = depends[instance]
    sides, mention = distinct(2 * instance[rows] + side[rows], proxy[mention[rows]])
    instance, side = np.divmod(sides, 2)
    keys = np.sort(instance * graph.size + mention)
    depends[keys[1:][keys[1:] == keys[:-1]] // max(graph.size, 1)] = False  # one proxy is on both sides
    rows = depends[instance]
    return Members(np.cumsum(depends)[instance[rows]] - 1, side[rows], mention[rows]), graph.choices[depends]
