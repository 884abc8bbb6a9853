"""From the spans that a file marks to chains that the rest of the package can trust."""

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterable, Sequence
from heapq import heappop, heappush
from itertools import accumulate
from typing import NamedTuple

from corefviz.errors import CorefvizError
from corefviz.formats.files import quoted, warn_once
from corefviz.limits import MAX_NESTING
from corefviz.story import Chains, Mention, Span, Story, chains_from_labels, in_order
from corefviz.text.segment import story_from_offsets


class Marked(NamedTuple):
    """A mention as a file gives it."""

    mention: Mention
    chain: Hashable
    line: int


def gather_chains(story: Story, marks: Iterable[Marked]) -> Chains:
    """A span that is marked twice stays in the chain that marks it first."""
    kept: dict[Mention, Marked] = {}
    repeats = []
    for mark in marks:
        if mark.mention in kept:
            repeats.append(mark)
        else:
            kept[mark.mention] = mark
    if (deepest := too_deep(kept)) is not None:
        raise CorefvizError(f"line {kept[deepest].line}: mentions are nested more than {MAX_NESTING} deep")
    if repeats:
        words = quoted(story.excerpt(repeats[0].mention))
        doubt = f"line {repeats[0].line}: {words} is marked twice, and stays in the chain that marks it first"
        warn_once(story.name, [doubt] * len(repeats))
    return chains_from_labels(kept, (mark.chain for mark in kept.values()))


def too_deep(mentions: Iterable[Mention]) -> Mention | None:
    """The first mention that starts inside more of the others than the limit allows."""
    ends: list[int] = []
    for mention in in_order(mentions):
        while ends and ends[0] <= mention.start:
            heappop(ends)
        heappush(ends, mention.end)
        if len(ends) > MAX_NESTING:
            return mention
    return None


def tokens_within(story: Story, start: int, end: int) -> Span | None:
    """The tokens that the characters `start` to `end` touch; None if they are all white space."""
    first = bisect_right(story.tokens, start, key=lambda token: token[1])
    last = bisect_left(story.tokens, end, key=lambda token: token[0])
    return Span(first, last) if first < last and start < end else None


def token_texts(story: Story) -> list[str]:
    """Each token as typed, on one line."""
    return [" ".join(story.text[start:end].split()) for start, end in story.tokens]


def story_from_spacing(words: Sequence[str], gaps: Sequence[str], name: str, starts: Sequence[int]) -> Story:
    """For a file that says what stands before each token, and which tokens start sentences."""
    pieces = [piece for pair in zip(["", *gaps[1:]], words, strict=False) for piece in pair]
    ends = list(accumulate(map(len, pieces)))
    return story_from_offsets("".join(pieces), list(zip(ends[::2], ends[1::2], strict=True)), name, starts)
