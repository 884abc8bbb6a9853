"""Each mention in turn ranks the chains built so far, and a null chain that means "new".

A softmax turns the scores into probabilities, and a chain's goes to its latest mention.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.records import Analysis, Parse
from corefviz.links import FeatureWeight, LinkScores
from corefviz.schemas.store import Schema, load_schemas
from corefviz.scorers.cluster.attributes import ATTRIBUTES
from corefviz.scorers.cluster.chains import MOST_CANDIDATES, Discourse
from corefviz.scorers.cluster.features import LINK, NEW, PHRASES
from corefviz.scorers.linear.attributes import selection_of
from corefviz.scorers.linear.ranking import Recent, likely_pointers
from corefviz.scorers.linear.relations import Indices
from corefviz.scorers.linear.templates import describe
from corefviz.scorers.linear.weights import MODELS, Weights, load_weights
from corefviz.scorers.protocol import Scope
from corefviz.story import Mention, Story

WEIGHTS = MODELS / "cluster.npz"


@dataclass(frozen=True, slots=True)
class Ranking:
    discourse: Discourse
    candidates: Indices
    """A row a mention: itself, then the latest mention of each chain that it met, padded with -1."""
    scores: NDArray[np.float64]
    measures: dict[int, NDArray[np.uint8]]
    """What each mention measured of those chains, which have grown since."""

    def link_scores(self, mentions: tuple[Mention, ...]) -> LinkScores:
        return LinkScores(mentions, tuple(likely_pointers(self.candidates, self.scores)))


def rank(discourse: Discourse, weights: Weights) -> Ranking:
    shape = len(discourse.table), 1 + MOST_CANDIDATES
    candidates, scores, measured = np.full(shape, -1), np.full(shape, -np.inf), {}
    candidates[:, 0] = np.arange(shape[0])
    scores[:, 0] = weights.take(discourse.of_new).sum(axis=1)
    for mention in range(shape[0]):
        if chains := discourse.candidates(mention):
            latest, measures = [chain.latest for chain in chains], discourse.measure(mention, chains)
            slots = discourse.slots(mention, latest, measures)
            candidates[mention, 1 : 1 + len(chains)] = latest
            scores[mention, 1 : 1 + len(chains)] = weights.take(slots).sum(axis=1)
            measured[mention] = measures.astype(np.uint8)
        discourse.add(mention, [None, *chains][scores[mention].argmax()])
    return Ranking(discourse, candidates, scores, measured)


class ClusterScorer:
    name = "cluster"

    def __init__(self, weights: Weights, schemas: Sequence[Schema]) -> None:
        self._weights = weights
        self._ranking = Recent(
            lambda analysis, scope: rank(Discourse(analysis, selection_of(analysis, scope), schemas), weights)
        )

    def detect(self, story: Story, parse: Parse, scope: Scope) -> tuple[Mention, ...]:
        return find_mentions(story, parse, scope)

    def score(self, analysis: Analysis, scope: Scope) -> LinkScores:
        return self._ranking(analysis, scope).link_scores(analysis.mentions)

    def reasons(
        self, analysis: Analysis, scope: Scope, anaphor: int, antecedent: int
    ) -> tuple[FeatureWeight, ...]:
        """Empty for an antecedent that was not the latest mention of a chain that the anaphor met."""
        ranking = self._ranking(analysis, scope)
        discourse, link = ranking.discourse, (anaphor, antecedent)
        if anaphor == antecedent:
            weights = self._weights[discourse.of_new[anaphor]]
            return describe(NEW.templates, weights, ATTRIBUTES, discourse.table, link, {})
        rows = np.flatnonzero(ranking.candidates[anaphor, 1:] == antecedent)
        if not rows.size:
            return ()
        measures = ranking.measures[anaphor][rows]
        phrases = {
            name: PHRASES[name][value] for name, value in zip(LINK.pair_values, measures[0], strict=True)
        }
        weights = self._weights[discourse.slots(anaphor, [antecedent], measures.astype(np.float64))[0]]
        return describe(LINK.templates, weights, ATTRIBUTES, discourse.table, link, phrases)


@cache
def load(path: Path | None = None) -> ClusterScorer:
    """The shipped ranker, or one whose weights `corefviz train` wrote to `path`."""
    return ClusterScorer(load_weights(path or WEIGHTS), load_schemas())
