"""What a ranker knows of a mention and a candidate antecedent together."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from corefviz.scorers.linear.attributes import MentionTable

Indices: TypeAlias = NDArray[np.intp]
# Given anaphors and their antecedents, the index of the phrase that holds for each pair.
Measure: TypeAlias = Callable[[MentionTable, Indices, Indices], NDArray[Any]]


class Relation(NamedTuple):
    phrases: tuple[str, ...]
    """Each value in words; empty for one that goes without saying."""
    of: Measure


def same(attribute: str) -> Measure:
    return lambda table, i, j: table.hashes[attribute][i] == table.hashes[attribute][j]


def _distance(unit: str, bounds: tuple[int, ...], gap: Measure) -> Relation:
    """A gap in buckets, each of which starts at one of `bounds`."""
    spans = [str(low) if high == low + 1 else f"{low} to {high - 1}" for low, high in pairwise(bounds)]
    phrases = tuple(f"the distance in {unit} is {span}" for span in [*spans, f"{bounds[-1]} or more"])
    starts = np.array(bounds[1:])
    return Relation(phrases, lambda table, i, j: starts.searchsorted(gap(table, i, j), side="right"))


def _head_within(table: MentionTable, i: Indices, j: Indices) -> NDArray[Any]:
    return np.asarray((table.words[j] == table.hashes["head"][i, None]).any(axis=-1))


def sentence_gap(table: MentionTable, i: Indices, j: Indices) -> Indices:
    return table.sentences[i] - table.sentences[j]


RELATIONS = {
    "sentences": _distance("sentences", (0, 1, 2, 3, 4, 5, 7, 10, 20), sentence_gap),
    "mentions": _distance("mentions", (1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 30, 50), lambda table, i, j: i - j),
    "same text": Relation(("their words differ", "they have the same words"), same("text")),
    "same head": Relation(("their heads differ", "they have the same head"), same("head")),
    "head in antecedent": Relation(
        ("the antecedent lacks the mention's head", "the antecedent holds the mention's head"), _head_within
    ),
    "head in anaphor": Relation(
        ("the mention lacks the antecedent's head", "the mention holds the antecedent's head"),
        lambda table, i, j: _head_within(table, j, i),
    ),
    "nested": Relation(
        ("", "the mention is inside the antecedent"),
        lambda table, i, j: table.ends[i] <= table.ends[j],
    ),
}
