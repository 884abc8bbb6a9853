"""A story as its words run together, which no tokeniser changes: the way to compare two tokenisations."""

from bisect import bisect_left, bisect_right
from itertools import accumulate

from corefviz.story import Span, Story
from corefviz.text.dashes import unmarked


def letters(story: Story) -> str:
    # Which way a straight quotation mark faces is a guess that depends on the spacing around it.
    return "".join(unmarked(story)).replace("“", "'").replace("”", "'")


def token_edges(story: Story) -> tuple[int, ...]:
    """Where each token starts among the letters, and where the last ends."""
    return tuple(accumulate(map(len, unmarked(story)), initial=0))


def covering_tokens(edges: tuple[int, ...], span: Span) -> Span:
    """The tokens that cover a span of letters."""
    return Span(bisect_right(edges, span.start) - 1, bisect_left(edges, span.end))
