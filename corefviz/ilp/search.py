"""Local search: lays a graph out for the compiled moves, and runs them."""

import numpy as np

from corefviz.ilp import moves
from corefviz.ilp.arrays import Ints, by_first, starts
from corefviz.ilp.graph import Graph, Part


class Search:
    """Any number of runs over one part."""

    def __init__(self, part: Part) -> None:
        self._graph, self._free = part.graph, part.free
        graph = part.graph
        anaphor, antecedent, probability = graph.pointers
        left, right, weight = graph.edges
        choice, side, member = graph.members
        entries = [
            (moves.POINTERS, anaphor, antecedent, probability),
            (moves.FOLLOWERS, antecedent, anaphor, probability),
            (moves.EDGES, left, right, weight),
            (moves.EDGES, right, left, weight),
            (moves.CHOICES, member, 2 * choice + 1 - side, graph.choices[choice]),
            (moves.VOTES, *graph.votes),
        ]
        keys = np.concatenate([mention * moves.END + sort for sort, mention, _, _ in entries])
        order = np.argsort(keys, kind="stable")
        runs = np.arange(graph.size)[:, None] * moves.END + np.arange(moves.END + 1)
        self._runs = starts(keys[order], graph.size * moves.END)[runs]
        self._target = np.append(np.concatenate([entry[2] for entry in entries])[order], member)
        self._weight = np.concatenate([entry[3] for entry in entries])[order]
        self._sides = len(keys) + starts(2 * choice + side, 2 * len(graph.choices))
        self._values = starts(graph.attribute, graph.attribute.max(initial=-1) + 1)

    def run(self, labels: Ints, sweeps: int, heat: float, seed: int) -> tuple[Ints, float]:
        """The best partition met on the way from `labels`, and its worth."""
        state = self._state(self._graph, by_first(labels), seed)
        entries = self._runs[self._free, moves.END] - self._runs[self._free, moves.POINTERS]
        left, right, weight = self._graph.edges
        worth = float(weight[labels[left] == labels[right]].sum() + state.top.sum())
        worth += moves.anneal(state, sweeps * int((entries + 8).sum()), float(heat))
        return state.ints[moves.BEST, : len(labels)].copy(), worth

    def _state(self, graph: Graph, labels: Ints, seed: int) -> moves.State:
        size, attributes = graph.size, len(self._values) - 1
        width = max(size + 1, len(graph.choices), attributes)
        ints = np.zeros((moves.INT_ROWS, width), dtype=np.int64)
        ints[[moves.LABEL, moves.BEST], :size] = labels
        ints[moves.FREE, :size] = self._free
        ints[moves.SIZE] = np.bincount(labels, minlength=width)
        ints[moves.FIRST] = np.where(ints[moves.SIZE] > 0, np.arange(width), size)
        floats = np.zeros((moves.FLOAT_ROWS, width))
        floats[moves.NEW, :size] = graph.new
        floats[moves.WORTH, : len(graph.choices)] = graph.choices
        chain, value = labels[graph.votes.mention], graph.votes.value
        tally, top = np.zeros((size + 1, len(graph.attribute))), np.zeros((size + 1, attributes))
        np.add.at(tally, (chain, value), graph.votes.weight)
        np.maximum.at(top, (chain, graph.attribute[value]), tally[chain, value])
        counters = np.array([seed * 7919, 0, 0, 0], dtype=np.int64)
        return moves.State(
            self._runs,
            self._target,
            self._weight,
            self._sides,
            graph.attribute,
            self._values,
            ints,
            floats,
            counters,
            tally,
            top,
        )

    def beam(self, labels: Ints, width: int, shift: int, spread: float) -> Ints:
        from corefviz.ilp import beam

        size, attributes = self._graph.size, len(self._values) - 1
        held = np.flatnonzero(~self._free)
        chains = np.full((width, size, 2), -1, dtype=np.int32)
        chains[0, held, 0] = held[by_first(labels[held])]
        slots = max(size, beam.CHILDREN * width) * 2 + 1
        state = beam.Beam(
            np.zeros((beam.INT_ROWS, slots), dtype=np.int64),
            np.zeros((beam.FLOAT_ROWS, slots)),
            chains,
            np.empty((size * width, attributes), dtype=np.int32),
            np.empty((size * width, attributes), dtype=np.float32),
        )
        row = beam.sweep(self._state(self._graph, by_first(labels), 0), state, shift, float(spread))
        return chains[row, :, 0].astype(np.int64)
