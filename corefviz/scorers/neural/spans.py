"""The spans that the detector judges."""

import numpy as np

from corefviz.analysis.records import Parse
from corefviz.scorers.neural.words import Array
from corefviz.scorers.protocol import Scope
from corefviz.story import Span

WIDEST = 40
SCOPES: tuple[Scope, ...] = ("characters", "all")  # the detector's outputs, in order
SHAPES = 4


def candidate_spans(parse: Parse, sentence_of: Array, starts: Span) -> Array:
    """Rows of (first word, last word, head, shape) for spans that start in `starts` and stay in a sentence.

    The shape is 0 for a whole subtree of the parse, and otherwise the number of trees that the span
    falls into, up to 3.
    """
    end = min(starts.end + WIDEST, len(parse.heads))
    words = np.arange(starts.start, end)
    parents = np.array(parse.heads[starts.start : end])
    children = np.bincount(
        parents[(parents >= starts.start) & (parents < end) & (parents != words)] - starts.start,
        minlength=len(words),
    )
    rows = []
    for width in range(1, min(WIDEST, len(words)) + 1):
        first = np.arange(starts.start, min(starts.end, end - width + 1))
        first = first[sentence_of[first] == sentence_of[first + width - 1]]
        inside = first[:, None] + np.arange(width)
        parent = parents[inside - starts.start]
        is_root = (parent < inside[:, :1]) | (parent > inside[:, -1:]) | (parent == inside)
        roots, dependents = is_root.sum(axis=1), children[inside - starts.start]
        head = first + np.where(is_root, dependents, -1).argmax(axis=1)
        whole = (roots == 1) & (dependents.sum(axis=1) == width - 1)
        shape = np.where(whole, 0, np.minimum(roots, SHAPES - 1))
        rows.append(np.stack([first, first + width - 1, head, shape], axis=1))
    return np.concatenate(rows)


def sentence_numbers(sentences: tuple[Span, ...]) -> Array:
    """Each word's sentence."""
    return np.repeat(np.arange(len(sentences)), [end - start for start, end in sentences])
