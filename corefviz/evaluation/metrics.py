"""MUC, B³, CEAF and BLANC as in the CoNLL reference scorer (v8.01), and LEA (Moosavi and Strube 2016).

All are functions of the chains' sizes and of the overlaps |K ∩ R| of key and response chains. So scoring
takes time linear in the mentions, apart from CEAF's matching, which is sparse.
"""

import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from math import comb
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from corefviz.errors import CorefvizWarning
from corefviz.story import Chains, Mention, without_singletons

METRIC_TITLES = {
    "muc": "MUC",
    "bcub": "B³",
    "ceafe": "CEAF-e",
    "ceafm": "CEAF-m",
    "blanc": "BLANC",
    "lea": "LEA",
}


@dataclass(frozen=True, slots=True)
class Score:
    """In percent."""

    precision: float
    recall: float
    f1: float


@dataclass(frozen=True, slots=True)
class Scores:
    muc: Score
    bcub: Score
    ceafe: Score
    ceafm: Score
    blanc: Score
    lea: Score

    @property
    def conll(self) -> float:
        return (self.muc.f1 + self.bcub.f1 + self.ceafe.f1) / 3

    def as_dict(self) -> dict[str, Any]:
        return {**asdict(self), "conll": self.conll}


class Tally(NamedTuple):
    """Recall is `recalled / key`, and precision is `precise / response`."""

    recalled: float = 0.0
    key: float = 0.0
    precise: float = 0.0
    response: float = 0.0

    def score(self) -> Score:
        precision = 100 * self.precise / self.response if self.response else 0.0
        recall = 100 * self.recalled / self.key if self.key else 0.0
        return Score(
            precision, recall, 2 * precision * recall / (precision + recall) if precision + recall else 0.0
        )


_NOTHING = Tally()


@dataclass(frozen=True, slots=True)
class Counts:
    """What the scores are ratios of. A corpus is scored by adding up its documents' counts."""

    muc: Tally = _NOTHING
    bcub: Tally = _NOTHING
    ceafe: Tally = _NOTHING
    ceafm: Tally = _NOTHING
    lea: Tally = _NOTHING
    links: Tally = _NOTHING
    non_links: Tally = _NOTHING

    def __add__(self, other: "Counts") -> "Counts":
        return Counts.from_vector([a + b for a, b in zip(self.as_vector(), other.as_vector(), strict=True)])

    def as_vector(self) -> tuple[float, ...]:
        return (*self.muc, *self.bcub, *self.ceafe, *self.ceafm, *self.lea, *self.links, *self.non_links)

    @staticmethod
    def from_vector(vector: Iterable[float]) -> "Counts":
        values, width = list(map(float, vector)), len(Tally._fields)
        return Counts(*(Tally(*values[start : start + width]) for start in range(0, len(values), width)))

    def scores(self) -> Scores:
        return Scores(
            self.muc.score(),
            self.bcub.score(),
            self.ceafe.score(),
            self.ceafm.score(),
            self._blanc(),
            self.lea.score(),
        )

    def _blanc(self) -> Score:
        """The mean over links and non-links; a kind that the key lacks is left out (Luo et al. 2014)."""
        halves = [tally.score() for tally in (self.links, self.non_links) if tally.key] or [_NOTHING.score()]
        return Score(
            sum(half.precision for half in halves) / len(halves),
            sum(half.recall for half in halves) / len(halves),
            sum(half.f1 for half in halves) / len(halves),
        )


def score(pairs: Iterable[tuple[Chains, Chains]], singletons: bool = True) -> Scores:
    """A corpus's scores, from each document's key and response."""
    return sum((count(key, response, singletons) for key, response in pairs), Counts()).scores()


def count(key: Chains, response: Chains, singletons: bool = True) -> Counts:
    """Without `singletons`, chains of one mention are dropped from both sides first."""
    key_of, keys = _partition(key, singletons, "key")
    response_of, responses = _partition(response, singletons, "response")
    overlaps = Counter(
        (chain, response_of[mention]) for mention, chain in key_of.items() if mention in response_of
    )
    # Each overlap n, with the sizes k and r of its two chains.
    cells = [(n, keys[row], responses[column]) for (row, column), n in overlaps.items()]
    in_key, in_response = len(key_of), len(response_of)

    joined = sum(n - 1 for n, _, _ in cells)
    entities = _best_matching(overlaps, [2 * n / (k + r) for n, k, r in cells])
    mentions = _best_matching(overlaps, [n for n, _, _ in cells])
    links, key_links, response_links = _pairs(overlaps.values()), _pairs(keys), _pairs(responses)
    rows: Counter[int] = Counter()
    columns: Counter[int] = Counter()
    for (row, column), n in overlaps.items():
        rows[row] += n
        columns[column] += n
    non_links = comb(overlaps.total(), 2) - _pairs(rows.values()) - _pairs(columns.values()) + links
    return Counts(
        muc=Tally(joined, in_key - len(keys), joined, in_response - len(responses)),
        bcub=Tally(
            sum(n * n / k for n, k, _ in cells), in_key, sum(n * n / r for n, _, r in cells), in_response
        ),
        ceafe=Tally(entities, len(keys), entities, len(responses)),
        ceafm=Tally(mentions, in_key, mentions, in_response),
        lea=Tally(
            sum(_resolved(n, k, r) for n, k, r in cells),
            in_key,
            sum(_resolved(n, r, k) for n, k, r in cells),
            in_response,
        ),
        links=Tally(links, key_links, links, response_links),
        non_links=Tally(
            non_links, comb(in_key, 2) - key_links, non_links, comb(in_response, 2) - response_links
        ),
    )


def _partition(chains: Chains, singletons: bool, side: str) -> tuple[dict[Mention, int], list[int]]:
    """Each mention's chain, and the chains' sizes. A repeated span counts only in its first chain."""
    chain_of = {mention: index for index in reversed(range(len(chains))) for mention in chains[index]}
    repeats = sum(map(len, chains)) - len(chain_of)
    if repeats:
        warnings.warn(
            f"The {side} repeats {repeats} span(s). Each counts once, in the first chain that holds it.",
            CorefvizWarning,
            stacklevel=3,
        )
        chains = tuple(
            tuple(mention for mention in dict.fromkeys(chain) if chain_of[mention] == index)
            for index, chain in enumerate(chains)
        )
    kept = [chain for chain in chains if chain] if singletons else without_singletons(chains)
    return {mention: index for index, chain in enumerate(kept) for mention in chain}, [
        len(chain) for chain in kept
    ]


def _pairs(sizes: Iterable[int]) -> int:
    return sum(comb(size, 2) for size in sizes)


def _resolved(overlap: int, size: int, other: int) -> float:
    """LEA: a chain's size times the share of its links in the overlap. A singleton links to itself."""
    return float(other == 1) if size == 1 else overlap * (overlap - 1) / (size - 1)


def _best_matching(overlaps: Iterable[tuple[int, int]], similarities: Sequence[float]) -> float:
    """The greatest total similarity of a one-to-one matching of key chains to response chains."""
    if not similarities:
        return 0.0
    rows, columns = (np.unique(side, return_inverse=True)[1] for side in np.array(list(overlaps)).T)
    height, width = rows.max() + 1, columns.max() + 1
    # SciPy matches every row and takes no zero weight: give each row a spare column, and add 1 throughout.
    spare = np.arange(height)
    weights = csr_array(
        (
            np.r_[np.add(similarities, 1.0), np.ones(height)],
            (np.r_[rows, spare], np.r_[columns, width + spare]),
        )
    )
    return float((weights[min_weight_full_bipartite_matching(weights, maximize=True)] - 1).sum())
