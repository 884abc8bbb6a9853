"""The compiled beam search: mentions are labelled in order, and the best few partial partitions are kept.

Two hypotheses that agree on their last few decisions are merged, or the beam would fill with variations on
choices long past. A chain's votes are followed by Boyer and Moore's running majority, which is exact for two
values. The result is only a proposal, so neither shortcut can make an objective wrong.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefviz.ilp.arrays import Floats, Ints
from corefviz.ilp.moves import CHOICES, EDGES, END, FOLLOWERS, FREE, NEW, POINTERS, VOTES, State, inner, outer

# Rows of `Beam.ints`. By hypothesis:
ROW, HISTORY = range(2)
# by child of a hypothesis:
PARENT, CHAIN, CHILD_HISTORY = range(2, 5)
# by chain, by slot of the table of histories, and by row:
SEEN, POINTED, MARK, OPTIONS, SLOT, CLAIMED, PARENT_ROW, LATEST = range(5, 13)
INT_ROWS = 13
# Rows of `Beam.floats`: by hypothesis, by child, and by chain.
SCORE, CHILD_SCORE, GAIN = range(3)
FLOAT_ROWS = 3
CHILDREN = 8
HISTORY_BITS = 62
_SPREAD = 4.0
_LARGEST_CHOICE = 60


class Beam(NamedTuple):
    ints: Ints
    floats: Floats
    chains: NDArray[np.int32]
    """By row and mention: its label, or -1; then, for a label, its latest record, or -1."""
    leader: NDArray[np.int32]
    """By record (mention * width + hypothesis) and attribute: the value that leads in its chain."""
    lead: NDArray[np.float32]


@inner
def _options(s: State, b: Beam, i: int, row: int, stamp: int) -> int:
    """Lists the labels that mention i might take in one hypothesis, with the gain of each."""
    ints, gain, runs, chains = b.ints, b.floats[GAIN], s.runs, b.chains
    free = s.ints[FREE, i]
    own = i if free else chains[row, i, 0]
    ints[OPTIONS, 0], ints[SEEN, own], gain[own] = own, stamp, 0.0
    count = 1
    for k in range(runs[i, POINTERS], runs[i, VOTES]):
        if runs[i, FOLLOWERS] <= k < runs[i, EDGES]:
            continue
        j = s.target[k]
        low, high = k, k + 1
        if k >= runs[i, CHOICES]:
            low, high = s.sides[j], s.sides[j + 1]
            if high - low + s.sides[(j ^ 1) + 1] - s.sides[j ^ 1] > _LARGEST_CHOICE:
                continue
            for one in range(s.sides[j ^ 1], s.sides[(j ^ 1) + 1]):
                chain = chains[row, s.target[one], 0]
                for other in range(low, high if chain >= 0 else low):
                    if chains[row, s.target[other], 0] == chain:
                        high = low
        elif k >= runs[i, EDGES] and not free:
            continue
        for entry in range(low, high):
            chain = chains[row, s.target[entry], 0]
            if chain < 0:
                continue
            if ints[SEEN, chain] != stamp:
                if not free:
                    continue
                ints[SEEN, chain], ints[OPTIONS, count], gain[chain] = stamp, chain, 0.0
                count += 1
            # A chain earns by its best pointer only, and once by each choice.
            once = stamp * 4096 + (k - runs[i, POINTERS] if k >= runs[i, EDGES] else 0)
            if ints[POINTED, chain] != once:
                ints[POINTED, chain] = once
                gain[chain] += s.weight[k]
    for c in range(count):
        chain = ints[OPTIONS, c]
        record = chains[row, chain, 1]
        if record < 0:
            gain[chain] += s.floats[NEW, i]
            continue
        for k in range(runs[i, VOTES], runs[i, END]):
            attribute = s.attribute[s.target[k]]
            if b.leader[record, attribute] != s.target[k]:
                lead = b.lead[record, attribute]
                gain[chain] -= lead if lead < s.weight[k] else s.weight[k]
    return count


@outer
def sweep(s: State, b: Beam, shift: int) -> int:
    ints, floats, chains, size = b.ints, b.floats, b.chains, len(s.runs)
    width, slots = len(chains), ints.shape[1]
    alive, stamp = 1, 0
    for i in range(size):
        children, best = 0, -1e300
        for h in range(alive):
            stamp += 1
            row = ints[ROW, h]
            for c in range(_options(s, b, i, row, stamp)):
                chain = ints[OPTIONS, c]
                score = floats[SCORE, h] + floats[GAIN, chain]
                if score < best - _SPREAD or children >= CHILDREN * width:
                    continue
                best = score if score > best else best
                latest = chains[row, chain, 1] // width + 2
                history = (
                    (ints[HISTORY, h] << shift) + latest * latest * 0x1E3779B97F4A7C15
                ) & 0x3FFFFFFFFFFFFFFF
                slot = history % slots
                child = ints[SLOT, slot]
                if child >= children or ints[CHILD_HISTORY, child] != history:
                    child = ints[SLOT, slot] = children
                    children += 1
                elif floats[CHILD_SCORE, child] >= score:
                    continue
                ints[PARENT, child], ints[CHAIN, child], ints[CHILD_HISTORY, child] = row, chain, history
                floats[CHILD_SCORE, child] = score

        low, high = best - _SPREAD, best
        for _ in range(10 if children > width else 0):
            middle, above = (low + high) / 2, 0
            for child in range(children):
                above += floats[CHILD_SCORE, child] >= middle
            if above > width:
                low = middle
            else:
                high = middle
        floor = high if children > width else low
        alive = 0
        for child in range(children):
            if floats[CHILD_SCORE, child] >= floor and alive < width:
                row = ints[PARENT, child]
                floats[SCORE, alive], ints[HISTORY, alive] = (
                    floats[CHILD_SCORE, child],
                    ints[CHILD_HISTORY, child],
                )
                ints[ROW, alive] = -1 if ints[CLAIMED, row] == i + 1 else row
                ints[CLAIMED, row] = i + 1
                ints[PARENT, alive], ints[CHAIN, alive] = row, ints[CHAIN, child]
                alive += 1
        spare = 0
        for h in range(alive):
            if ints[ROW, h] < 0:
                while ints[CLAIMED, spare] == i + 1:
                    spare += 1
                ints[ROW, h], ints[CLAIMED, spare] = spare, i + 1
                parent = ints[PARENT, h]
                for j in range(size):
                    chains[spare, j, 0], chains[spare, j, 1] = chains[parent, j, 0], chains[parent, j, 1]
        for h in range(alive):
            row, chain, record = ints[ROW, h], ints[CHAIN, h], i * width + h
            last = chains[row, chain, 1]
            chains[row, i, 0], chains[row, chain, 1] = chain, record
            for attribute in range(b.lead.shape[1]):
                b.leader[record, attribute] = b.leader[last, attribute] if last >= 0 else -1
                b.lead[record, attribute] = b.lead[last, attribute] if last >= 0 else 0.0
            for k in range(s.runs[i, VOTES], s.runs[i, END]):
                value, attribute = s.target[k], s.attribute[s.target[k]]
                lead = b.lead[record, attribute] + (
                    s.weight[k] if b.leader[record, attribute] == value else -s.weight[k]
                )
                if lead < 0:
                    b.leader[record, attribute], lead = value, -lead
                b.lead[record, attribute] = lead
    top = 0
    for h in range(alive):
        top = h if floats[SCORE, h] > floats[SCORE, top] else top
    found: int = ints[ROW, top]
    return found
