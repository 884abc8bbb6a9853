"""The chain-label formulation, written once, as the arrays of a linear program.

x[i,e] says that mention i is in the chain labelled e. Only these are integers, and transitivity comes free.

    one label        sum_e x[i,e] = 1
    first mention    started[i,e] = started[previous,e] + first[i,e];   x[i,e] <= started[i,e]
    pointers         y[i,j,e] <= x[j,e];   first[i,e] + sum_j y[i,j,e] <= x[i,e]
    together         z[e] <= x[i,e];   z[e] <= x[j,e]
    apart            c[e] >= x[i,e] + x[j,e] - used[e]
    one of           z[e] <= sum of x[.,e] over each side;   sum_e z[e] <= 1
    value            r[i,e] <= x[i,e];   r[i,e] <= v[e, i's value];   sum over values of v[e,.] <= used[e]
"""

from typing import NamedTuple

import numpy as np

from corefviz.ilp.arrays import Floats, Ints, Mask, join, leads
from corefviz.ilp.graph import Graph
from corefviz.ilp.program import Builder, Program


class Candidates(NamedTuple):
    """The labels that each mention may take: one row for each x, sorted by mention and then label."""

    mention: Ints
    label: Ints
    opens: Mask
    """The mention may be the first to bear the label. The earliest candidate of each label must."""

    def chosen(self, solution: Floats) -> Ints:
        """Each mention's label in a solution of the program."""
        ranked = np.lexsort((-solution[: len(self.label)], self.mention))
        return self.label[ranked[leads(self.mention[ranked])]]

    def find(self, mention: Ints, label: Ints) -> tuple[Ints, Ints]:
        """Which of these pairs are candidates, and the x of each."""
        width = self.label.max(initial=0) + 1
        return join(mention * width + label, self.mention * width + self.label)

    def shared(self, left: Ints, right: Ints) -> tuple[Ints, Ints, Ints]:
        """For each label open to both mentions of a pair: the pair, and the two x."""
        pair, left_x = join(left, self.mention)
        found, right_x = self.find(right[pair], self.label[left_x])
        return pair[found], left_x[found], right_x


def formulate(graph: Graph, candidates: Candidates) -> Program:
    """The first columns are the candidates' x. Votes must be sorted by mention, as `restrict` leaves them."""
    program = Builder()
    x = program.columns(np.zeros(len(candidates.label)), integer=True)
    program.add(program.rows(graph.size, 1, equal=True)[candidates.mention], x, 1)
    one_pointer = program.rows(len(x), 0)
    program.add(one_pointer, x, -1)
    used = _first_mentions(program, graph, candidates, one_pointer)
    _pointers(program, graph, candidates, one_pointer)
    _edges(program, graph, candidates, used)
    _choices(program, graph, candidates)
    _values(program, graph, candidates, used)
    return program.build()


def _first_mentions(program: Builder, graph: Graph, candidates: Candidates, one_pointer: Ints) -> Ints:
    """Returns, for each x, the column that says whether anyone bears its label."""
    x = np.argsort(candidates.label, kind="stable")
    openers = x[candidates.opens[x]]
    first = program.columns(graph.new[candidates.mention[openers]])
    program.add(one_pointer[openers], first, 1)

    later = np.flatnonzero(~leads(candidates.label[openers]))
    started = first.copy()
    started[later] = program.columns(np.zeros(len(later)))
    running = program.rows(len(later), 0, equal=True)
    program.add(running, started[later], 1)
    program.add(running, started[later - 1], -1)
    program.add(running, first[later], -1)
    program.at_most(x, started[np.cumsum(candidates.opens[x]) - 1])
    used: Ints = started[np.searchsorted(candidates.label[openers], candidates.label, side="right") - 1]
    return used


def _pointers(program: Builder, graph: Graph, candidates: Candidates, one_pointer: Ints) -> None:
    pointer, anaphor, antecedent = candidates.shared(graph.pointers.anaphor, graph.pointers.antecedent)
    y = program.columns(graph.pointers.probability[pointer])
    program.at_most(y, antecedent)
    program.add(one_pointer[anaphor], y, 1)


def _edges(program: Builder, graph: Graph, candidates: Candidates, used: Ints) -> None:
    edge, left, right = candidates.shared(graph.edges.left, graph.edges.right)
    both = program.columns(graph.edges.weight[edge])
    together = graph.edges.weight[edge] > 0
    program.at_most(both[together], left[together])
    program.at_most(both[together], right[together])
    apart = np.flatnonzero(~together)
    rows = program.rows(len(apart), 0)
    for columns, sign in ((left, 1), (right, 1), (used[left], -1), (both, -1)):
        program.add(rows, columns[apart], sign)


def _choices(program: Builder, graph: Graph, candidates: Candidates) -> None:
    member, x = join(graph.members.mention, candidates.mention)
    width = candidates.label.max(initial=0) + 1
    keys, side = graph.members.instance[member] * width + candidates.label[x], graph.members.side[member]
    meetings = np.intersect1d(keys[side == 0], keys[side == 1])
    z = program.columns(graph.choices[meetings // width])
    program.add(program.rows(len(graph.choices), 1)[meetings // width], z, 1)
    rows = program.rows(2 * len(z), 0)
    program.add(rows, np.repeat(z, 2), 1)
    found, meeting = join(keys, meetings)
    program.add(rows[2 * meeting + side[found]], x[found], -1)


def _values(program: Builder, graph: Graph, candidates: Candidates, used: Ints) -> None:
    vote, x = join(graph.votes.mention, candidates.mention)
    width = max(len(graph.attribute), 1)
    options, option = np.unique(candidates.label[x] * width + graph.votes.value[vote], return_inverse=True)
    ballots, ballot, rivals = np.unique(
        options // width * width + graph.attribute[options % width], return_inverse=True, return_counts=True
    )
    # Where a label has only one value to choose from, its votes need no variables.
    contested = rivals[ballot] > 1
    sure = ~contested[option]
    program.reward(x[sure], graph.votes.weight[vote[sure]])
    v = np.zeros(len(options), dtype=np.int64)
    v[contested] = program.columns(np.zeros(contested.sum()))
    r = program.columns(graph.votes.weight[vote[~sure]])
    program.at_most(r, x[~sure])
    program.at_most(r, v[option[~sure]])
    voter = np.zeros(len(ballots), dtype=np.int64)
    voter[ballot[option]] = x
    rows = program.rows((rivals > 1).sum(), 0)
    program.add(rows[np.cumsum(rivals > 1)[ballot[contested]] - 1], v[contested], 1)
    program.add(rows, used[voter[rivals > 1]], -1)
