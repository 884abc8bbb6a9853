"""The neural scorer: an encoder of words, a detector of mentions and a linker of pairs."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import tee
from pathlib import Path

import msgspec
from cachetools import LRUCache

from corefviz.analysis.parse import joined, parse_in_parts
from corefviz.analysis.records import Analysis, Parse
from corefviz.links import FeatureWeight, LinkScores
from corefviz.progress import Progress, silent
from corefviz.scorers.linear.attributes import selection_of
from corefviz.scorers.linear.ranking import Recent, likely_pointers
from corefviz.scorers.neural.chains import Calibration, chain_odds
from corefviz.scorers.neural.detection import choose_mentions
from corefviz.scorers.neural.mentions import MentionTable, tabulate
from corefviz.scorers.neural.networks import Networks
from corefviz.scorers.neural.pairs import find_candidates
from corefviz.scorers.neural.reasons import weigh_features
from corefviz.scorers.neural.words import Array
from corefviz.scorers.protocol import Scope
from corefviz.story import Mention, Story

CALIBRATION = "calibration.json"
WORDS_REMEMBERED = 250_000  # about 200 MB of vectors


@dataclass(frozen=True, slots=True)
class _Reading:
    parse: Parse
    vectors: Array


@dataclass(frozen=True, slots=True)
class _Links:
    vectors: Array
    table: MentionTable
    candidates: Array


class NeuralScorer:
    name = "neural"

    def __init__(self, folder: Path) -> None:
        self.networks = Networks(folder)
        self._calibration = msgspec.json.decode((folder / CALIBRATION).read_bytes(), type=Calibration)
        self._readings: LRUCache[Story, _Reading] = LRUCache(
            WORDS_REMEMBERED, lambda reading: min(len(reading.vectors), WORDS_REMEMBERED)
        )
        self._lock = threading.Lock()
        self._links = Recent(self._prepare)

    def encode(self, story: Story, parse: Parse, progress: Progress = silent) -> Array:
        """The slow step. Its result is remembered, and does not depend on the mentions or the scope."""
        known = self._recall(story)
        if known is None or known.parse != parse:
            known = self._read(story, [parse], progress)
        return known.vectors

    def parse(self, story: Story, progress: Progress = silent) -> Parse:
        return (self._recall(story) or self._read(story, parse_in_parts(story, progress), progress)).parse

    def detect(self, story: Story, parse: Parse, scope: Scope) -> tuple[Mention, ...]:
        spans, logits = self.networks.detect(story, parse, self.encode(story, parse))
        return choose_mentions(story, parse, spans, logits, scope)

    def score(self, analysis: Analysis, scope: Scope) -> LinkScores:
        links = self._links(analysis, scope)
        logits = self.networks.link(links.vectors, links.table, links.candidates)
        selective = selection_of(analysis, scope) == "repeated"
        odds = chain_odds(links.table, links.candidates, logits, self._calibration, selective)
        return LinkScores(analysis.mentions, tuple(likely_pointers(*odds)))

    def reasons(
        self, analysis: Analysis, scope: Scope, anaphor: int, antecedent: int
    ) -> tuple[FeatureWeight, ...]:
        links = self._links(analysis, scope)
        return weigh_features(
            self.networks, links.vectors, links.table, links.candidates[anaphor], anaphor, antecedent
        )

    def _recall(self, story: Story) -> _Reading | None:
        with self._lock:
            return self._readings.get(story)

    def _read(self, story: Story, parts: Iterable[Parse], progress: Progress) -> _Reading:
        coming, kept = tee(parts)
        vectors = self.networks.encode(story, coming, progress)
        reading = _Reading(joined(kept), vectors)
        with self._lock:
            self._readings[story] = reading
        return reading

    def _prepare(self, analysis: Analysis, scope: Scope) -> _Links:
        table = tabulate(analysis)
        return _Links(self.encode(analysis.story, analysis.parse), table, find_candidates(table))
