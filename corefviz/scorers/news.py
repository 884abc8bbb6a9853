"""Durrett and Klein's (2013) log-linear mention ranker, trained on non-fiction: the baseline.

P(a_i = j) is a softmax over mention i's candidates j, of which j = i means "new".
"""

from bisect import bisect_left
from functools import cache
from pathlib import Path

import numpy as np

from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.records import Analysis, Parse
from corefviz.links import FeatureWeight, LinkScores, Pointer
from corefviz.scorers.linear.attributes import ATTRIBUTES, MentionTable, selection_of, tabulate
from corefviz.scorers.linear.ranking import Recent, likely_pointers
from corefviz.scorers.linear.relations import RELATIONS, Indices
from corefviz.scorers.linear.templates import Hasher, Hashes, Reads, conjoin, describe
from corefviz.scorers.linear.weights import MODELS, Weights, load_weights
from corefviz.scorers.protocol import Scope
from corefviz.story import Mention, Story

WEIGHTS = MODELS / "news.npz"
WINDOW = 40
"""How many of the preceding mentions are candidates."""
SAME_HEAD = 4
"""How many mentions with the same head are candidates, from before the window."""
_BATCH = 128  # anaphors scored at once, which bounds the memory

_WORDS = ("head", "first", "last", "before", "after")
_SHAPE = ("head tag", "first tag", "tag before", "tag after", "length", "ancestry", "determiner")
_ALONE, _TYPE, _TYPES = Reads(), Reads(("type",)), Reads(("type",), ("type",))
_FORM, _FORMS = Reads(("form",)), Reads(("form",), ("form",))
_SELECTED_FORM = Reads(("selection", "form"))

NEW = Hasher(
    "new",
    conjoin([_TYPE], [_ALONE, Reads(("selection",))])
    + conjoin([Reads((name,)) for name in _WORDS + _SHAPE], [_ALONE, _TYPE, _SELECTED_FORM]),
)
LINK = Hasher(
    "link",
    conjoin([_TYPES], [_ALONE])
    + conjoin([Reads(antecedent=(name,)) for name in _WORDS + _SHAPE], [_ALONE, _FORMS])
    + conjoin([Reads(pair=(name,)) for name in RELATIONS], [_SELECTED_FORM, _FORMS, _TYPE, _TYPES])
    + conjoin([Reads((name,), (name,)) for name in ("gender", "number")], [_ALONE, _FORMS, _TYPE]),
)


def candidates_of(table: MentionTable) -> Indices:
    """A row a mention: itself, then its candidate antecedents, nearest first, padded with -1."""
    candidates: Indices = np.arange(len(table))[:, None] - np.arange(1 + WINDOW + SAME_HEAD)
    candidates[:, 1 + WINDOW :] = -1
    earlier: dict[str, list[int]] = {}
    for mention, head in enumerate(table.values["head"]):
        namesakes = earlier.setdefault(head, [])
        if beyond := bisect_left(namesakes, mention - WINDOW):
            far = namesakes[max(0, beyond - SAME_HEAD) : beyond][::-1]
            candidates[mention, 1 + WINDOW : 1 + WINDOW + len(far)] = far
        namesakes.append(mention)
    return np.maximum(candidates, -1)


class Features:
    """The feature slots of one story's pointers."""

    def __init__(self, table: MentionTable) -> None:
        self.table = table
        self.of_new = NEW.slots(NEW.parts(table)[0])
        self._anaphors, self._antecedents = LINK.parts(table)

    def of_links(self, anaphors: Indices, antecedents: Indices) -> Hashes:
        pairs = [RELATIONS[name].of(self.table, anaphors, antecedents) for name in LINK.pair_values]
        parts = self._anaphors[anaphors] + self._antecedents[antecedents]
        return LINK.slots(parts, np.array(pairs, np.float64).T)


def _features(analysis: Analysis, scope: Scope) -> Features:
    selection = selection_of(analysis, scope)
    # Non-fiction has no lists of characters alone. Like every phrase, they include singletons.
    return Features(
        tabulate(analysis, "every phrase" if selection == "characters" else selection, ATTRIBUTES)
    )


class NewsScorer:
    name = "news"

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._features = Recent(_features)

    def detect(self, story: Story, parse: Parse, scope: Scope) -> tuple[Mention, ...]:
        return find_mentions(story, parse, scope)

    def score(self, analysis: Analysis, scope: Scope) -> LinkScores:
        features = self._features(analysis, scope)
        candidates = candidates_of(features.table)
        pointers: list[tuple[Pointer, ...]] = []
        for first in range(0, len(candidates), _BATCH):
            batch = candidates[first : first + _BATCH]
            rows, columns = np.nonzero(batch[:, 1:] >= 0)
            links = features.of_links(first + rows, batch[rows, 1 + columns])
            scores = np.full(batch.shape, -np.inf)
            scores[:, 0] = self._weights.take(features.of_new[first : first + _BATCH]).sum(axis=1)
            scores[rows, 1 + columns] = self._weights.take(links).sum(axis=1)
            pointers += likely_pointers(batch, scores)
        return LinkScores(analysis.mentions, tuple(pointers))

    def reasons(
        self, analysis: Analysis, scope: Scope, anaphor: int, antecedent: int
    ) -> tuple[FeatureWeight, ...]:
        features = self._features(analysis, scope)
        table, link = features.table, (anaphor, antecedent)
        if anaphor == antecedent:
            return describe(
                NEW.templates, self._weights[features.of_new[anaphor]], ATTRIBUTES, table, link, {}
            )
        i, j = np.array([anaphor]), np.array([antecedent])
        phrases = {name: phrases[int(of(table, i, j)[0])] for name, (phrases, of) in RELATIONS.items()}
        weights = self._weights[features.of_links(i, j)[0]]
        return describe(LINK.templates, weights, ATTRIBUTES, table, link, phrases)


@cache
def load(path: Path | None = None) -> NewsScorer:
    """The shipped ranker, or one whose weights `corefviz train` wrote to `path`."""
    return NewsScorer(load_weights(path or WEIGHTS))
