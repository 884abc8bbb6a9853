"""Back-pointer probabilities: what a scorer gives and the ILP takes."""

from dataclasses import dataclass
from typing import NamedTuple

from corefviz.story import Mention


class Pointer(NamedTuple):
    antecedent: int
    """Index of an earlier mention, or the mention's own index for "new"."""
    probability: float


@dataclass(frozen=True, slots=True)
class LinkScores:
    mentions: tuple[Mention, ...]
    """In mention order."""
    pointers: tuple[tuple[Pointer, ...], ...]
    """Each mention's likely pointers, best first, "new" always among them. Any other has probability 0."""


class FeatureWeight(NamedTuple):
    """One reason behind a pointer's score, in words, and how much it added."""

    description: str
    weight: float
