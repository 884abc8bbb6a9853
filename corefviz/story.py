"""A story, its mentions and their chains: the values that every other module exchanges."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeAlias


class Span(NamedTuple):
    """Tokens `start` up to, but not including, `end`."""

    start: int
    end: int

    def contains(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end


def divide(starts: Iterable[int], length: int) -> tuple[Span, ...]:
    """The spans that begin at `starts` and cover `length` tokens."""
    return tuple(Span(*ends) for ends in pairwise(sorted({0, *starts, length})))


# A mention is identified by its span, so that adding one renumbers nothing.
Mention: TypeAlias = Span
Chain: TypeAlias = tuple[Mention, ...]
Chains: TypeAlias = tuple[Chain, ...]


def mention_order(mention: Mention) -> tuple[int, int]:
    """The one order of mentions: by start, the longer first."""
    return mention.start, -mention.end


def in_order(mentions: Iterable[Mention]) -> tuple[Mention, ...]:
    return tuple(sorted(set(mentions), key=mention_order))


def canonical(chains: Iterable[Iterable[Mention]]) -> Chains:
    """Each chain in order, and chains by first mention, so that equal partitions compare equal."""
    return tuple(sorted(filter(None, map(in_order, chains)), key=lambda chain: mention_order(chain[0])))


def chains_from_labels(mentions: Iterable[Mention], labels: Iterable[Hashable]) -> Chains:
    chains: dict[Hashable, list[Mention]] = {}
    for mention, label in zip(mentions, labels, strict=True):
        chains.setdefault(label, []).append(mention)
    return canonical(chains.values())


def mentions_of(chains: Chains) -> tuple[Mention, ...]:
    return in_order(mention for chain in chains for mention in chain)


def without_singletons(chains: Chains) -> Chains:
    return tuple(chain for chain in chains if len(chain) > 1)


@dataclass(frozen=True, slots=True)
class Story:
    """The user's text, untouched, and how it divides."""

    name: str
    text: str
    tokens: tuple[tuple[int, int], ...]
    """Each token's half-open character offsets into `text`. White space is never a token."""
    words: tuple[str, ...]
    """The normalised view, one word a token, that parser and scorers read in place of `text`.

    It is the same however the story was typed: every opening quotation mark is “ and every closing one ”,
    apostrophes are ', and treebank escapes are undone.
    """
    sentences: tuple[Span, ...]
    """They cover every token, in order."""
    paragraphs: tuple[Span, ...]
    """They cover every token, in order, and hold whole sentences."""

    def offsets(self, span: Span) -> tuple[int, int]:
        """Half-open character offsets into `text`."""
        return self.tokens[span.start][0], self.tokens[span.end - 1][1]

    def excerpt(self, span: Span) -> str:
        """The span as the user typed it, on one line."""
        start, end = self.offsets(span)
        return " ".join(self.text[start:end].split())
