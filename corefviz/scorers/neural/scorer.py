"""The neural scorer: an encoder of words, a detector of mentions and a linker of pairs."""

import threading
from dataclasses import dataclass
from pathlib import Path

import msgspec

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
class _Links:
    vectors: Array
    table: MentionTable
    candidates: Array


class NeuralScorer:
    name = "neural"

    def __init__(self, folder: Path) -> None:
        self._networks = Networks(folder)
        self._calibration = msgspec.json.decode((folder / CALIBRATION).read_bytes(), type=Calibration)
        self._encoded: dict[tuple[tuple[str, ...], Parse], Array] = {}
        self._lock = threading.Lock()
        self._links = Recent(self._prepare)

    def encode(self, story: Story, parse: Parse, progress: Progress = silent) -> Array:
        """The slow step. Its result is remembered, and does not depend on the mentions or the scope."""
        key = story.words, parse
        with self._lock:
            vectors = self._encoded.get(key)
        if vectors is None:
            vectors = self._networks.encode(story, parse, progress)
        with self._lock:
            self._encoded.pop(key, None)
            while self._encoded and sum(map(len, self._encoded.values())) > WORDS_REMEMBERED:
                del self._encoded[next(iter(self._encoded))]
            self._encoded[key] = vectors
        return vectors

    def detect(self, story: Story, parse: Parse, scope: Scope) -> tuple[Mention, ...]:
        spans, logits = self._networks.detect(story, parse, self.encode(story, parse))
        return choose_mentions(story, parse, spans, logits, scope)

    def score(self, analysis: Analysis, scope: Scope) -> LinkScores:
        links = self._links(analysis, scope)
        logits = self._networks.link(links.vectors, links.table, links.candidates)
        selective = selection_of(analysis, scope) == "repeated"
        odds = chain_odds(links.table, links.candidates, logits, self._calibration, selective)
        return LinkScores(analysis.mentions, tuple(likely_pointers(*odds)))

    def reasons(
        self, analysis: Analysis, scope: Scope, anaphor: int, antecedent: int
    ) -> tuple[FeatureWeight, ...]:
        links = self._links(analysis, scope)
        return weigh_features(
            self._networks, links.vectors, links.table, links.candidates[anaphor], anaphor, antecedent
        )

    def _prepare(self, analysis: Analysis, scope: Scope) -> _Links:
        table = tabulate(analysis)
        return _Links(self.encode(analysis.story, analysis.parse), table, find_candidates(table))
