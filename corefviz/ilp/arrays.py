"""Array types, and the few idioms for grouped rows that the solver shares."""

from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Mask: TypeAlias = NDArray[np.bool_]
# A named tuple of arrays.
_Table = TypeVar("_Table", bound=tuple[NDArray[Any], ...])

# Objectives closer than this are equal: the difference is rounding.
TOLERANCE = 1e-9


def taken(table: _Table, rows: Ints | Mask) -> _Table:
    columns: Any = [column[rows] for column in table]
    return type(table)(*columns)


def stacked(*tables: _Table) -> _Table:
    """The rows of one table after another."""
    columns: Any = [np.concatenate(parts) for parts in zip(*tables, strict=True)]
    return type(tables[0])(*columns)


def starts(keys: Ints, size: int) -> Ints:
    """For sorted keys below `size`: key k is at positions `starts[k]` up to `starts[k + 1]`."""
    return np.searchsorted(keys, np.arange(size + 1))


def leads(keys: Ints) -> Mask:
    """Where each run of equal keys begins."""
    mask = np.ones(len(keys), dtype=bool)
    mask[1:] = keys[1:] != keys[:-1]
    return mask


def join(keys: Ints, sorted_keys: Ints) -> tuple[Ints, Ints]:
    """Every pair of positions, one in each array, that hold the same key."""
    low = np.searchsorted(sorted_keys, keys)
    counts = np.searchsorted(sorted_keys, keys, side="right") - low
    left = np.repeat(np.arange(len(keys)), counts)
    return left, np.arange(len(left)) + (low + counts - np.cumsum(counts))[left]


def sums(keys: Ints, amounts: Floats, size: int) -> Floats:
    """The total amount of each key below `size`."""
    return np.bincount(keys, amounts, size).astype(np.float64, copy=False)


def totals(major: Ints, minor: Ints, amounts: Floats) -> tuple[Ints, Ints, Floats]:
    """The distinct pairs of keys, sorted, each with its total amount."""
    width = minor.max(initial=0) + 1
    keys, inverse = np.unique(major * width + minor, return_inverse=True)
    return keys // width, keys % width, sums(inverse, amounts, len(keys))


def by_first(labels: Ints) -> Ints:
    """The same partition, each chain labelled by the position of its first mention."""
    first = np.full(labels.max(initial=0) + 1, len(labels))
    np.minimum.at(first, labels, np.arange(len(labels)))
    return first[labels]


def roots(parents: Ints) -> Ints:
    """The root of each node of a forest, in which a root is its own parent."""
    while not np.array_equal(parents, further := parents[parents]):
        parents = further
    return further


def aligned(labels: Ints, reference: Ints, held: Mask | None = None) -> Ints:
    """The same partition, each chain taking the label of the reference's chain that it overlaps most.

    Held mentions keep the reference's labels. Chains left over get labels above those.
    """
    # A character is known by how it was introduced, so chains that begin alike count as overlapping more.
    first = by_first(labels)
    share = 1.0 + 2 * (first == by_first(reference)) * (1 + (first == np.arange(len(labels))))
    own, theirs, overlap = totals(
        labels, reference, share if held is None else share + 5 * len(labels) * held
    )
    renamed: Ints = np.arange(labels.max(initial=0) + 1) + reference.max(initial=0) + 1
    alone = (np.bincount(own)[own] == 1) & (np.bincount(theirs)[theirs] == 1)
    renamed[own[alone]] = theirs[alone]
    order = np.flatnonzero(~alone)[np.argsort(-overlap[~alone], kind="stable")]
    named, taken = set(), set()
    for label, name in zip(own[order].tolist(), theirs[order].tolist(), strict=True):
        if label not in named and name not in taken:
            renamed[label] = name
            named.add(label)
            taken.add(name)
    return renamed[labels]


def distinct(major: Ints, minor: Ints) -> tuple[Ints, Ints]:
    """The distinct pairs of keys, sorted."""
    return totals(major, minor, np.zeros(len(major)))[:2]
