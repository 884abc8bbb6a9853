"""The compiled inner loop of the local search: simulated annealing over cluster moves.

A move swaps a cluster of mentions between two chains. It starts at a mention that would rather be elsewhere,
and grows at random along the links that hold mentions together or apart, as in Wolff's algorithm.

New users wait for this module to compile, so it allocates nothing and calls nothing of NumPy's.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, TypeVar, cast

from numba import njit

from corefviz.ilp.arrays import TOLERANCE, Floats, Ints

# Columns of `State.runs`: where a mention's entries of each sort begin in `target` and `weight`.
POINTERS, FOLLOWERS, EDGES, CHOICES, VOTES, END = range(6)
# Rows of `State.ints`. By mention; MOVED, QUEUED and TUGGED hold the number of the last move that did so:
LABEL, FREE, NAME, BEST, ANTECEDENT, PROPOSED, MOVED, QUEUED, TUGGED = range(9)
# by chain:
SIZE, FIRST, MARK = range(9, 12)
# by choice, and by attribute:
MET, WOULD_MEET, CHECKED, COUNTED = range(12, 16)
# and lists of what the current move touches: mentions twice, choices, attributes.
CLUSTER, REPOINTED, RECHECKED, RECOUNTED = range(16, 20)
INT_ROWS = 20
# Rows of `State.floats`: by mention, by choice, and by attribute for each of the move's two chains.
NEW, EARNED, WOULD_EARN, RESISTANCE, WORTH, TOP_A, TOP_B = range(7)
FLOAT_ROWS = 7
# Entries of `State.counters`.
RANDOM, MOVE, WORK, CHECKS = range(4)
COUNTERS = 4


class State(NamedTuple):
    runs: Ints
    target: Ints
    weight: Floats
    sides: Ints
    """Choice c's sides are the runs of `target` that begin at `sides[2c]` and `sides[2c + 1]`."""
    attribute: Ints
    values: Ints
    """Attribute a has the values from `values[a]` up to `values[a + 1]`."""
    ints: Ints
    floats: Floats
    counters: Ints
    tally: Floats
    """By chain and value."""
    top: Floats
    """By chain and attribute: the tally of its best value."""


_Function = TypeVar("_Function", bound=Callable[..., object])
# Nothing here allocates, and counting references to the arrays would cost more than the work.
_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True, "error_model": "numpy"}


def inner(function: _Function) -> _Function:
    """Compiles a helper, which is cached within its callers and needs no entry from Python."""
    return cast(_Function, njit(function, no_cpython_wrapper=True, forceinline=True, **_OPTIONS))


def outer(function: _Function) -> _Function:
    return cast(_Function, njit(function, cache=True, nogil=True, **_OPTIONS))


@inner
def _uniform(counters: Ints) -> float:
    """A generator of our own gives the same numbers in every thread and every version."""
    state: int = (counters[RANDOM] * 1103515245 + 12345) & 0x7FFFFFFF
    counters[RANDOM] = state
    return (state + 0.5) / 0x80000000


@inner
def _grievance(s: State, i: int) -> tuple[float, int]:
    """Draws something that mention i loses where it is: its weight, and the mention concerned.

    That is one to join if it lies in another chain, and otherwise one to leave. Now and then it is
    anyone, so that no partition is out of reach.
    """
    ints, runs, own = s.ints, s.runs, s.ints[LABEL, i]
    largest, other = 0.0, i
    # Some of the time, a weak pointer is a grievance if the one in use is weak too.
    relative = _uniform(s.counters) < 0.4
    if ints[FIRST, own] != i:
        largest = s.floats[NEW, i] * _uniform(s.counters)
        other = ints[ANTECEDENT, i]
    elif s.floats[NEW, i] < 0:
        # Any earlier chain will do for a mention that must not be new.
        largest, other = (
            -2 * s.floats[NEW, i] * _uniform(s.counters),
            int(i * math.sqrt(_uniform(s.counters))),
        )
    if _uniform(s.counters) < 0.01:
        return 1.0, int(len(runs) * _uniform(s.counters))
    for k in range(runs[i, POINTERS], runs[i, END]):
        j, lost = s.target[k], s.weight[k]
        if k >= runs[i, VOTES]:
            if s.tally[own, j] > s.top[own, s.attribute[j]] - TOLERANCE:
                continue
            j = ints[ANTECEDENT, i]
        elif k >= runs[i, CHOICES]:
            if ints[MET, j >> 1]:
                continue
            j = s.target[s.sides[j] + int((s.sides[j + 1] - s.sides[j]) * _uniform(s.counters))]
        elif ints[LABEL, j] == own:
            lost = -lost
        elif relative and k < runs[i, FOLLOWERS]:
            lost /= lost + abs(s.floats[EARNED, i]) + 0.01
        if lost > 0:
            lost = math.sqrt(lost) * _uniform(s.counters)
            if lost > largest:
                largest, other = lost, j
    s.counters[WORK] += 4 + runs[i, END] - runs[i, POINTERS]
    return largest, other


@inner
def _attachment(s: State, i: int, before: int) -> float:
    """The weight of mention i's pointer, and of its edges to those of its chain that come before `before`."""
    total: float = abs(s.floats[EARNED, i])
    for k in range(s.runs[i, EDGES], s.runs[i, CHOICES]):
        if s.weight[k] > 0 and s.target[k] < before and s.ints[LABEL, s.target[k]] == s.ints[LABEL, i]:
            total += s.weight[k]
    return total


@inner
def _grow(s: State, seed: int, barred: int, a: int, b: int) -> int:
    """Lists a cluster around the seed, and returns its size.

    Half the clusters grow only forwards. In half, each link holds by chance; in the others, a mention
    follows once a certain share of its attachment has gone, so that weak links do not leak.
    """
    ints, runs, move = s.ints, s.runs, s.counters[MOVE]
    forwards, by_chance = _uniform(s.counters) < 0.5, _uniform(s.counters) < 0.5
    grip, share = 0.3 * math.exp(3 * _uniform(s.counters)), 0.05 + 0.6 * _uniform(s.counters)
    ints[CLUSTER, 0], ints[MOVED, seed] = seed, move
    done, count = 0, 1
    while done < count:
        i = ints[CLUSTER, done]
        done += 1
        own = ints[LABEL, i]
        for k in range(runs[i, POINTERS], runs[i, CHOICES]):
            j, hold = s.target[k], s.weight[k]
            if ints[MOVED, j] == move or (forwards and j < seed):
                continue
            if k < runs[i, EDGES] and ints[ANTECEDENT, i] != j and ints[ANTECEDENT, j] != i:
                continue
            if ints[LABEL, j] != own:
                hold = -hold if ints[LABEL, j] == a + b - own else 0.0
            if hold <= 0 or j == barred or not ints[FREE, j]:
                continue
            if by_chance:
                s.floats[RESISTANCE, j] = grip * _uniform(s.counters)
            elif ints[TUGGED, j] != move:
                ints[TUGGED, j] = move
                s.floats[RESISTANCE, j] = share * _attachment(s, j, j if forwards else len(runs))
            s.floats[RESISTANCE, j] -= hold
            if s.floats[RESISTANCE, j] < 0:
                ints[CLUSTER, count], ints[MOVED, j] = j, move
                count += 1
        s.counters[WORK] += 8 + 2 * (runs[i, END] - runs[i, POINTERS])
    return count


@inner
def _flip(s: State, count: int, a: int, b: int) -> None:
    """Moves each mention of the cluster to the other chain. Doing so twice changes nothing."""
    ints = s.ints
    for c in range(count):
        i = ints[CLUSTER, c]
        old = ints[LABEL, i]
        new = a + b - old
        ints[LABEL, i] = new
        ints[SIZE, old] -= 1
        ints[SIZE, new] += 1
        if i < ints[FIRST, new]:
            ints[FIRST, new] = i
        for k in range(s.runs[i, VOTES], s.runs[i, END]):
            s.tally[old, s.target[k]] -= s.weight[k]
            s.tally[new, s.target[k]] += s.weight[k]


@inner
def _repoint(s: State, i: int) -> float:
    """Notes mention i's best pointer under the present labels, and returns what that would gain."""
    ints, own = s.ints, s.ints[LABEL, i]
    antecedent, earned = i, 0.0
    if ints[FIRST, own] == i:
        earned = s.floats[NEW, i]
    else:
        for k in range(s.runs[i, POINTERS], s.runs[i, FOLLOWERS]):
            if ints[LABEL, s.target[k]] == own:
                antecedent, earned = s.target[k], s.weight[k]
                break
    ints[PROPOSED, i], s.floats[WOULD_EARN, i] = antecedent, earned
    gain: float = earned - s.floats[EARNED, i]
    return gain


@inner
def _recheck(s: State, choice: int) -> float:
    """Notes whether the choice is met under the present labels, and returns what that would gain."""
    ints, sides = s.ints, s.sides
    s.counters[CHECKS] += 1
    s.counters[WORK] += sides[2 * choice + 2] - sides[2 * choice]
    met = 0
    for k in range(sides[2 * choice], sides[2 * choice + 2]):
        chain = ints[LABEL, s.target[k]]
        if k < sides[2 * choice + 1]:
            ints[MARK, chain] = s.counters[CHECKS]
        elif ints[MARK, chain] == s.counters[CHECKS]:
            met = 1
            break
    ints[WOULD_MEET, choice] = met
    gain: float = (met - ints[MET, choice]) * s.floats[WORTH, choice]
    return gain


@inner
def _try(s: State, count: int, a: int, b: int, floor: float) -> float:
    """Swaps the cluster between chains a and b if that gains more than `floor`, and returns the gain."""
    ints, floats, runs, move = s.ints, s.floats, s.runs, s.counters[MOVE]
    size = len(runs)
    first_a, first_b = ints[FIRST, a], ints[FIRST, b]
    _flip(s, count, a, b)
    gain = 0.0
    mentions = choices = attributes = 0
    for chain in (a, b):
        first = ints[FIRST, chain] if ints[SIZE, chain] else size
        while first < size and ints[LABEL, first] != chain:
            first += 1
        ints[FIRST, chain] = first
    for i in (first_a, first_b, ints[FIRST, a], ints[FIRST, b]):
        if i < size and ints[QUEUED, i] != move and ints[MOVED, i] != move:
            ints[QUEUED, i], ints[REPOINTED, mentions] = move, i
            mentions += 1
    for c in range(count):
        i = ints[CLUSTER, c]
        own = ints[LABEL, i]
        ints[REPOINTED, mentions] = i
        mentions += 1
        for k in range(runs[i, FOLLOWERS], runs[i, CHOICES]):
            j = s.target[k]
            sign = (ints[LABEL, j] == own) - (ints[LABEL, j] == a + b - own)
            if sign == 0 or ints[MOVED, j] == move:
                continue
            if k >= runs[i, EDGES]:
                gain += sign * s.weight[k]
            elif ints[QUEUED, j] != move:
                ints[QUEUED, j], ints[REPOINTED, mentions] = move, j
                mentions += 1
        for k in range(runs[i, CHOICES], runs[i, VOTES]):
            choice = s.target[k] >> 1
            if ints[CHECKED, choice] != move:
                ints[CHECKED, choice], ints[RECHECKED, choices] = move, choice
                choices += 1
                gain += _recheck(s, choice)
        for k in range(runs[i, VOTES], runs[i, END]):
            attribute = s.attribute[s.target[k]]
            if ints[COUNTED, attribute] != move:
                ints[COUNTED, attribute], ints[RECOUNTED, attributes] = move, attribute
                attributes += 1
                top_a = top_b = 0.0
                for value in range(s.values[attribute], s.values[attribute + 1]):
                    top_a = s.tally[a, value] if s.tally[a, value] > top_a else top_a
                    top_b = s.tally[b, value] if s.tally[b, value] > top_b else top_b
                floats[TOP_A, attribute], floats[TOP_B, attribute] = top_a, top_b
                gain += top_a + top_b - s.top[a, attribute] - s.top[b, attribute]
    for c in range(mentions):
        gain += _repoint(s, ints[REPOINTED, c])

    if gain <= floor:
        _flip(s, count, a, b)
        ints[FIRST, a], ints[FIRST, b] = first_a, first_b
        return 0.0
    for c in range(mentions):
        i = ints[REPOINTED, c]
        ints[ANTECEDENT, i], floats[EARNED, i] = ints[PROPOSED, i], floats[WOULD_EARN, i]
    for c in range(choices):
        ints[MET, ints[RECHECKED, c]] = ints[WOULD_MEET, ints[RECHECKED, c]]
    for c in range(attributes):
        attribute = ints[RECOUNTED, c]
        s.top[a, attribute], s.top[b, attribute] = floats[TOP_A, attribute], floats[TOP_B, attribute]
    return gain


@outer
def anneal(s: State, budget: int, heat: float, seed: int) -> float:
    """Cools from `heat` to nothing over `budget` steps of work. Leaves the best labels met in row BEST.

    Returns their worth, less that of the first labels' edges and votes.
    There must be a label more than there are mentions.
    """
    ints, size = s.ints, len(s.runs)
    gained = 0.0
    for i in range(size):
        gained += _repoint(s, i)
        ints[ANTECEDENT, i], s.floats[EARNED, i] = ints[PROPOSED, i], s.floats[WOULD_EARN, i]
    for choice in range(len(s.sides) // 2):
        gained += _recheck(s, choice)
        ints[MET, choice] = ints[WOULD_MEET, choice]
    best = gained
    spare, visit = 0, -1
    while s.counters[WORK] < budget:
        visit += 1
        i = visit % size
        s.counters[WORK] += 1
        if not ints[FREE, i]:
            continue
        # Each visit has random numbers of its own, so that a change in one place leaves the search
        # elsewhere as it was, and unrelated links do not flicker as a slider moves.
        mixed = ((seed * 7919 + visit // size) * 1000003 + ints[NAME, i]) * 48271 % 0x7FFFFFFF
        s.counters[RANDOM] = (mixed ^ (mixed >> 13)) * 69621 % 0x7FFFFFFF
        grievance, other = _grievance(s, i)
        if grievance < 0.5 * _uniform(s.counters):
            continue
        a, b = ints[LABEL, i], ints[LABEL, other]
        if a == b:
            while ints[SIZE, spare]:
                spare = spare + 1 if spare < size else 0
            b = spare
        s.counters[MOVE] += 1
        count = _grow(s, i, other, a, b)
        temperature = heat * (0.9 - s.counters[WORK] / budget)
        floor = temperature * math.log(_uniform(s.counters)) if temperature > 0 else TOLERANCE
        gained += _try(s, count, a, b, floor)
        if gained > best + TOLERANCE:
            best = gained
            for j in range(size):
                ints[BEST, j] = ints[LABEL, j]
    return best
