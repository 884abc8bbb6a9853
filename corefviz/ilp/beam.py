"""The compiled beam search: mentions are labelled in order, and the best few hypotheses are kept.

Two hypotheses that agree on their last few decisions are merged, or the beam would fill with variations on
choices long past. A chain's votes are followed by Boyer and Moore's running majority, which is exact for two
values. The result is only a proposal, so neither shortcut can make an objective wrong.

numba's cache of this module does not notice a change in `moves`: touch this file after making one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corefviz.ilp.arrays import Floats, Ints
from corefviz.ilp.moves import CHOICES, EDGES, END, FOLLOWERS, FREE, NEW, POINTERS, VOTES, State, inner, outer

# Rows of `Beam.ints`. By hypothesis: its row of `Beam.chains`, and a hash of its last decisions.
ROW, HISTORY = range(2)
# By child of a hypothesis: its parent's row, the label that it gives the next mention, and its hash.
PARENT, CHAIN, CHILD_HISTORY = range(2, 5)
# By chain: when it was last listed among the OPTIONS, and when it last earned. By hash: a child.
# By row: the last mention at which a hypothesis took it.
LISTED, EARNED, OPTIONS, SLOT, CLAIMED = range(5, 10)
INT_ROWS = 10
# Rows of `Beam.floats`: by hypothesis, by child, and by chain.
SCORE, CHILD_SCORE, GAIN = range(3)
FLOAT_ROWS = 3
# The last axis of `Beam.chains`: a mention's label, and the latest record of the chain that it labels.
LABEL, RECORD = range(2)

CHILDREN = 8
HISTORY_BITS = 62
_HISTORY_MASK = 2**HISTORY_BITS - 1
# A hypothesis this far behind the best is dropped.
_SPREAD = 4.0
_LARGEST_CHOICE = 60


class Beam(NamedTuple):
    ints: Ints
    floats: Floats
    chains: NDArray[np.int32]
    """By row and mention; -1 where there is nothing yet."""
    rows: Ints
    """The memory of `chains` as flat rows, which are quicker to copy."""
    leader: NDArray[np.int32]
    """By record (mention * width + hypothesis) and attribute: the value that leads in its chain."""
    lead: NDArray[np.float32]


@inner
def _is_open(s: State, b: Beam, row: int, side: int) -> bool:
    """The choice that has this side is small enough to follow, and the hypothesis has not met it yet."""
    middle = side | 1
    if s.sides[middle + 1] - s.sides[middle - 1] > _LARGEST_CHOICE:
        return False
    for one in range(s.sides[middle - 1], s.sides[middle]):
        chain = b.chains[row, s.target[one], LABEL]
        for other in range(s.sides[middle], s.sides[middle + 1]):
            if chain >= 0 and b.chains[row, s.target[other], LABEL] == chain:
                return False
    return True


@inner
def _options(s: State, b: Beam, i: int, row: int, stamp: int) -> int:
    """Lists the labels that mention i might take in one hypothesis, with the gain of each."""
    ints, floats, runs, free = b.ints, b.floats, s.runs, s.ints[FREE, i]
    own = i if free else b.chains[row, i, LABEL]
    ints[OPTIONS, 0], ints[LISTED, own], floats[GAIN, own] = own, stamp, 0.0
    count = 1
    # A held mention's edges and choices were counted when their free mentions were labelled.
    for k in range(runs[i, POINTERS], runs[i, VOTES] if free else runs[i, FOLLOWERS]):
        low, high = k, k + 1
        if runs[i, FOLLOWERS] <= k < runs[i, EDGES]:
            continue
        if k >= runs[i, CHOICES]:
            if not _is_open(s, b, row, s.target[k]):
                continue
            low, high = s.sides[s.target[k]], s.sides[s.target[k] + 1]
        # A chain earns by its best pointer only, and once by each choice.
        term = stamp * len(s.target) + (k if k >= runs[i, EDGES] else runs[i, POINTERS])
        for entry in range(low, high):
            chain = b.chains[row, s.target[entry], LABEL]
            if chain >= 0 and free and ints[LISTED, chain] != stamp:
                ints[LISTED, chain], ints[OPTIONS, count], floats[GAIN, chain] = stamp, chain, 0.0
                count += 1
            if chain >= 0 and ints[EARNED, chain] != term:
                ints[EARNED, chain] = term
                floats[GAIN, chain] += s.weight[k]
    for c in range(count):
        chain = ints[OPTIONS, c]
        record = b.chains[row, chain, RECORD]
        if record < 0:
            floats[GAIN, chain] += s.floats[NEW, i]
            continue
        for k in range(runs[i, VOTES], runs[i, END]):
            attribute = s.attribute[s.target[k]]
            if b.leader[record, attribute] != s.target[k]:
                lead = b.lead[record, attribute]
                floats[GAIN, chain] -= lead if lead < s.weight[k] else s.weight[k]
    return count


@inner
def _extend(s: State, b: Beam, i: int, alive: int, shift: int) -> tuple[int, float]:
    """Lists the hypotheses' children, the best of each history. Returns their number and the best score."""
    ints, floats, width = b.ints, b.floats, len(b.chains)
    children, best = 0, -1e300
    for h in range(alive):
        row = ints[ROW, h]
        for c in range(_options(s, b, i, row, 1 + i * width + h)):
            chain = ints[OPTIONS, c]
            score = floats[SCORE, h] + floats[GAIN, chain]
            if score < best - _SPREAD or children >= CHILDREN * width:
                continue
            best = score if score > best else best
            # A decision is named by the mention that it follows, which does not depend on the labels.
            latest = b.chains[row, chain, RECORD] // width + 2
            history = ((ints[HISTORY, h] << shift) + latest * latest * 0x1E3779B97F4A7C15) & _HISTORY_MASK
            child = ints[SLOT, history % ints.shape[1]]
            if child >= children or ints[CHILD_HISTORY, child] != history:
                child = ints[SLOT, history % ints.shape[1]] = children
                children += 1
            elif floats[CHILD_SCORE, child] >= score:
                continue
            ints[PARENT, child], ints[CHAIN, child], ints[CHILD_HISTORY, child] = row, chain, history
            floats[CHILD_SCORE, child] = score
    return children, best


@inner
def _prune(b: Beam, i: int, children: int, best: float) -> int:
    """Makes the best children the hypotheses. A parent's first child takes its row, and others a copy."""
    ints, floats, width = b.ints, b.floats, len(b.chains)
    low, floor = best - _SPREAD, best if children > width else best - _SPREAD
    for _ in range(10 if children > width else 0):
        middle, above = (low + floor) / 2, 0
        for child in range(children):
            above += floats[CHILD_SCORE, child] >= middle
        low, floor = (middle, floor) if above > width else (low, middle)
    alive = 0
    for child in range(children):
        if floats[CHILD_SCORE, child] >= floor and alive < width:
            row = ints[PARENT, child]
            floats[SCORE, alive] = floats[CHILD_SCORE, child]
            ints[HISTORY, alive] = ints[CHILD_HISTORY, child]
            ints[PARENT, alive], ints[CHAIN, alive] = row, ints[CHAIN, child]
            ints[ROW, alive] = -1 if ints[CLAIMED, row] == i + 1 else row
            ints[CLAIMED, row] = i + 1
            alive += 1
    spare = 0
    for h in range(alive):
        if ints[ROW, h] < 0:
            while ints[CLAIMED, spare] == i + 1:
                spare += 1
            ints[ROW, h], ints[CLAIMED, spare], parent = spare, i + 1, ints[PARENT, h]
            source, copy = b.rows[parent], b.rows[spare]
            for j in range(len(copy)):
                copy[j] = source[j]
    return alive


@inner
def _record(s: State, b: Beam, i: int, h: int) -> None:
    """Gives mention i its label in one hypothesis, and counts its votes."""
    row, chain, record = b.ints[ROW, h], b.ints[CHAIN, h], i * len(b.chains) + h
    last = b.chains[row, chain, RECORD]
    b.chains[row, i, LABEL], b.chains[row, chain, RECORD] = chain, record
    for attribute in range(b.lead.shape[1]):
        b.leader[record, attribute] = b.leader[last, attribute] if last >= 0 else -1
        b.lead[record, attribute] = b.lead[last, attribute] if last >= 0 else 0.0
    for k in range(s.runs[i, VOTES], s.runs[i, END]):
        value, attribute = s.target[k], s.attribute[s.target[k]]
        lead = b.lead[record, attribute] + s.weight[k] * (1 if b.leader[record, attribute] == value else -1)
        if lead < 0:
            b.leader[record, attribute] = value
        b.lead[record, attribute] = abs(lead)


@outer
def sweep(s: State, b: Beam, shift: int) -> int:
    """Returns the row of the best hypothesis. Each decision takes `shift` bits of a history."""
    alive = int(len(s.runs) > 0)  # a literal 1 would compile `_extend` twice
    for i in range(len(s.runs)):
        children, best = _extend(s, b, i, alive, shift)
        alive = _prune(b, i, children, best)
        for h in range(alive):
            _record(s, b, i, h)
    top = 0
    for h in range(alive):
        top = h if b.floats[SCORE, h] > b.floats[SCORE, top] else top
    row: int = b.ints[ROW, top]
    return row
