"""The spans that the detector judges."""

from collections import defaultdict

import numpy as np

from corefviz.analysis.records import Parse
from corefviz.scorers.neural.words import Array
from corefviz.scorers.protocol import Scope
from corefviz.story import Mention, Span, in_order

WIDEST = 40
SCOPES: tuple[Scope, ...] = ("characters", "all")  # the detector's outputs, in order
SHAPES = 4
THRESHOLDS: dict[Scope, float] = {"characters": 0.0, "all": 0.0}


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


def choose_mentions(spans: Array, logits: Array, scope: Scope) -> tuple[Mention, ...]:
    """The spans above the threshold, the likeliest first, unless one crosses a span that is already taken."""
    scores = logits[:, SCOPES.index(scope)]
    starting: dict[int, list[int]] = defaultdict(list)
    ending: dict[int, list[int]] = defaultdict(list)
    chosen = []
    order = np.argsort(-scores, kind="stable")
    for first, last in spans[order[scores[order] > THRESHOLDS[scope]], :2].tolist():
        runs_out = any(end > last for word in range(first + 1, last + 1) for end in starting[word])
        runs_in = any(start < first for word in range(first, last) for start in ending[word])
        if not runs_out and not runs_in:
            starting[first].append(last)
            ending[last].append(first)
            chosen.append(Span(first, last + 1))
    return in_order(chosen)
