"""Lays a part out for the compiled beam and moves, and runs them."""

from typing import NamedTuple

import numpy as np

from corefviz.ilp import beam, moves
from corefviz.ilp.arrays import Ints, by_first, starts
from corefviz.ilp.graph import Part

# A tiny graph can afford more than its share of work.
_LEAST_SWEEP = 500


class BeamSettings(NamedTuple):
    width: int
    memory: int
    """Hypotheses that share this many last decisions are merged."""
    novelty: float = 0.0
    """Added to the worth of starting a chain."""
    trust: float = 1.0
    """Scales the pointers."""


class Found(NamedTuple):
    labels: Ints
    worth: float


class Search:
    """Any number of searches over one part. In each, `labels` says at least where the held mentions are."""

    def __init__(self, part: Part) -> None:
        self._part = part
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
        self._is_pointer = keys[order] % moves.END == moves.POINTERS
        self._sides = len(keys) + starts(2 * choice + side, 2 * len(graph.choices))
        self._values = starts(graph.attribute, graph.attribute.max(initial=-1) + 1)
        self._sweep = int(
            (self._runs[part.free, moves.END] - self._runs[part.free, moves.POINTERS] + 8).sum()
        )

    def run(self, labels: Ints, sweeps: int, heat: float, seed: int) -> Found:
        """The best partition that annealing meets, for the work of reading the graph `sweeps` times."""
        state = self._state(by_first(labels))
        left, right, weight = self._part.graph.edges
        worth = float(weight[labels[left] == labels[right]].sum() + state.top.sum())
        worth += moves.anneal(state, sweeps * max(self._sweep, _LEAST_SWEEP), float(heat), seed)
        return Found(state.ints[moves.BEST, : len(labels)].copy(), worth)

    def beam(self, labels: Ints, settings: BeamSettings) -> Ints:
        width, memory, novelty, trust = settings
        state = self._state(by_first(labels))
        state.floats[moves.NEW] += novelty
        state = state._replace(weight=np.where(self._is_pointer, trust * self._weight, self._weight))
        size, attributes = len(labels), len(self._values) - 1
        held = np.flatnonzero(~self._part.free)
        chains = np.full((width, size, 2), -1, dtype=np.int32)
        chains[0, held, beam.LABEL] = held[by_first(labels[held])]
        slots = 2 * max(size, beam.CHILDREN * width) + 1
        hypotheses = beam.Beam(
            np.zeros((beam.INT_ROWS, slots), dtype=np.int64),
            np.zeros((beam.FLOAT_ROWS, slots)),
            chains,
            chains.view(np.int64).reshape(width, size),
            np.empty((size * width, attributes), dtype=np.int32),
            np.empty((size * width, attributes), dtype=np.float32),
        )
        row = beam.sweep(state, hypotheses, beam.HISTORY_BITS // memory)
        return chains[row, :, beam.LABEL].astype(np.int64)

    def _state(self, labels: Ints) -> moves.State:
        graph, nodes, free = self._part
        size, attributes = graph.size, len(self._values) - 1
        width = max(size + 1, len(graph.choices), attributes)
        ints = np.zeros((moves.INT_ROWS, width), dtype=np.int64)
        ints[[moves.LABEL, moves.BEST, moves.FREE, moves.NAME], :size] = labels, labels, free, nodes
        ints[moves.SIZE] = np.bincount(labels, minlength=width)
        ints[moves.FIRST] = np.where(ints[moves.SIZE] > 0, np.arange(width), size)
        floats = np.zeros((moves.FLOAT_ROWS, width))
        floats[moves.NEW, :size] = graph.new
        floats[moves.WORTH, : len(graph.choices)] = graph.choices
        chain, value = labels[graph.votes.mention], graph.votes.value
        tally, top = np.zeros((size + 1, len(graph.attribute))), np.zeros((size + 1, attributes))
        np.add.at(tally.ravel(), chain * len(graph.attribute) + value, graph.votes.weight)
        np.maximum.at(top.ravel(), chain * attributes + graph.attribute[value], tally[chain, value])
        layout = self._runs, self._target, self._weight, self._sides, graph.attribute, self._values
        return moves.State(*layout, ints, floats, np.zeros(moves.COUNTERS, dtype=np.int64), tally, top)
