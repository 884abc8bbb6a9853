"""The formulation that Do, Bethard and Moens print, on the same HiGHS, against the live solve.

There is a pointer u[i,j] and a same-chain v[i,j] for each two mentions at most 40 apart, and two
transitivity rows for each three. The comparison favours it: the time to build it is not counted, and terms
that reach beyond its window are left out. The paper has no values, so a row keeps each two that differ apart.
"""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks.tales import everything_on, tales
from corefviz.ilp.arrays import Ints, join
from corefviz.ilp.graph import Graph, fold
from corefviz.ilp.objective import weigh
from corefviz.ilp.program import Builder, Program, load, make_integer, optimum
from corefviz.ilp.solve import solve

WINDOW = 40
# The printed formulation is stopped after this many times the live solve's time.
CAP = 1500


def printed(graph: Graph) -> Program:
    program = Builder()
    back = np.arange(graph.size)[:, None] - np.arange(graph.size)
    near = (back > 0) & (back <= WINDOW)
    i, j = np.nonzero(near)
    u, v = np.full((2, graph.size, graph.size), -1)
    u[i, j] = program.columns(np.zeros(len(i)), integer=True)
    v[i, j] = v[j, i] = program.columns(np.zeros(len(i)), integer=True)
    new = program.columns(graph.new, integer=True)

    def at_most(limit: int, *terms: tuple[Ints, int]) -> None:
        rows = program.rows(len(terms[0][0]), limit)
        for columns, sign in terms:
            program.add(rows, columns, sign)

    rows = program.rows(graph.size, 1, equal=True)
    program.add(rows, new, 1)
    program.add(rows[i], u[i, j], 1)
    at_most(1, (new[i], 1), (v[i, j], 1))
    program.at_most(u[i, j], v[i, j])
    one, other = join(i, i)
    i, j, k = i[one[one != other]], j[one[one != other]], j[other[one != other]]
    for sign in (1, -1):
        at_most(1, (u[i, j], 1), (v[j, k], sign), (v[i, k], -sign))

    for variables, (a, b, weight) in ((u, graph.pointers), (v, graph.edges)):
        columns = variables[a, b]
        program.reward(columns[columns >= 0], weight[columns >= 0])

    choice, side, mention = graph.members
    one, other = join(choice, choice)
    pairs = v[mention[one], mention[other]]
    offered = (side[one] < side[other]) & (pairs >= 0)
    rows = program.rows(len(graph.choices), 0)
    program.add(rows, program.columns(graph.choices, integer=True), 1)
    program.add(rows[choice[one[offered]]], pairs[offered], -1)

    voter, value, weight = graph.votes
    kept, attribute = program.columns(weight, integer=True), graph.attribute[value]
    one, other = np.nonzero(
        near[np.ix_(voter, voter)] & (attribute[:, None] == attribute) & (value[:, None] != value)
    )
    at_most(2, (kept[one], 1), (kept[other], 1), (v[voter[one], voter[other]], 1))
    return program.build()


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    everything, penalties = tales(corpora), everything_on()
    middle = len(everything) // 2
    for tale in everything[middle - 1 : middle + 1]:
        problem = tale.problem
        live = median(solve(problem, penalties).seconds for _ in range(7))
        program = printed(fold(problem, weigh(problem, penalties)))
        highs = load(program)
        make_integer(highs, program)
        highs.setOptionValue("time_limit", CAP * live)
        began = time.perf_counter()
        solved = optimum(highs) is not None
        seconds = time.perf_counter() - began if solved else CAP * live
        ending = "solved in" if solved else "stopped unsolved at"
        what = f"a tale of middle size, {problem.size} mentions"
        yield f"{what}: live", f"{1000 * live:.0f} ms"
        yield (
            f"{what}: as printed, {len(program.rows.limit):,} rows",
            f"{ending} {seconds:.0f} s, {seconds / live:,.0f} times as long",
        )
