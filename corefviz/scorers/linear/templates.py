"""Feature templates, and the hashing that finds each feature's slot among the weights.

A slot is a fixed pseudo-random linear function of the values that a template reads. It splits into
the anaphor's part, the antecedent's and the pair's, and the first two are computed once a mention.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2s
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from corefviz.links import FeatureWeight
from corefviz.scorers.linear.attributes import Attribute, MentionTable
from corefviz.scorers.linear.weights import SLOT_BITS

Hashes: TypeAlias = NDArray[np.uint32]

# A value with an empty phrase holds of nearly every link, so its weight is only a share of the bias.
_UNREMARKABLE = "the usual odds for a mention of its kind"


class Reads(NamedTuple):
    """Names of the values that make up a feature."""

    anaphor: tuple[str, ...] = ()
    antecedent: tuple[str, ...] = ()
    pair: tuple[str, ...] = ()


class Template(NamedTuple):
    feature: Reads
    conjoined: Reads = Reads()
    """Context that gives the feature a weight of its own, and that explanations leave unsaid."""
    block: str = ""


def conjoin(features: Iterable[Reads], contexts: Sequence[Reads], block: str = "") -> list[Template]:
    return [Template(feature, context, block) for feature in features for context in contexts]


def _salt(*names: object) -> int:
    return int.from_bytes(blake2s(repr(names).encode(), digest_size=4).digest()) | 1


class Hasher:
    """Gives each of a list of templates its slot. `purpose` keeps apart lists that share a template."""

    def __init__(self, purpose: str, templates: Sequence[Template]) -> None:
        self.templates = tuple(templates)
        keys = [(purpose, *map(tuple, template[:2])) for template in templates]
        self._constants = np.array([_salt(key) for key in keys], dtype=np.uint32)
        self._salts: list[dict[str, Hashes]] = []
        for side in range(len(Reads._fields)):
            salts: dict[str, Hashes] = {}
            for column, (template, key) in enumerate(zip(templates, keys, strict=True)):
                for name in template.feature[side] + template.conjoined[side]:
                    salts.setdefault(name, np.zeros(len(keys), np.uint32))[column] = _salt(key, side, name)
            self._salts.append(salts)
        self.pair_values = tuple(self._salts[2])
        """The order in which `slots` takes a pair's values."""
        self._pair_salts = np.array(list(self._salts[2].values()), np.float64).reshape(-1, len(keys))

    def parts(self, table: MentionTable) -> tuple[Hashes, Hashes]:
        """Each mention's part of every template's hash, as the anaphor and as the antecedent."""
        anaphors = np.tile(self._constants, (len(table), 1))
        antecedents = np.zeros_like(anaphors)
        for part, salts in zip((anaphors, antecedents), self._salts, strict=False):
            for name, salt in salts.items():
                part += table.hashes[name][:, None] * salt
        return anaphors, antecedents

    def slots(self, parts: Hashes, pairs: NDArray[np.float64] | None = None) -> Hashes:
        """A row of slots for each row of summed `parts` and of `pair_values`."""
        if pairs is not None:
            # Small whole numbers multiply exactly as floats, and far faster than as integers.
            parts = parts + (pairs @ self._pair_salts).astype(np.int64).astype(np.uint32)
        return parts >> np.uint32(32 - SLOT_BITS)


def describe(
    templates: Sequence[Template],
    weights: NDArray[np.float32],
    attributes: Mapping[str, Attribute],
    table: MentionTable,
    link: tuple[int, int],
    pair_phrases: Mapping[str, str],
) -> tuple[FeatureWeight, ...]:
    """One link's features in words, each with the sum of its conjunctions' weights, largest first."""

    def clauses(subject: str, mention: int, names: tuple[str, ...]) -> list[str]:
        phrases = (attributes[name].phrase.format(table.values[name][mention]) for name in names)
        said = list(filter(None, phrases))
        return [f"{subject} {' and '.join(said)}"] if said else []

    totals: dict[str, float] = {}
    for (feature, _, _), weight in zip(templates, weights.tolist(), strict=True):
        description = "; ".join(
            clauses("the mention", link[0], feature.anaphor)
            + clauses("the antecedent", link[1], feature.antecedent)
            + [pair_phrases[name] for name in feature.pair if pair_phrases[name]]
        )
        description = description or _UNREMARKABLE
        totals[description] = totals.get(description, 0.0) + weight
    reasons = [FeatureWeight(*total) for total in totals.items() if total[1]]
    return tuple(sorted(reasons, key=lambda reason: -abs(reason.weight)))
