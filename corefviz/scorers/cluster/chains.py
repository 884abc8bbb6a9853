"""The chains built so far, and how the next mention measures against each of them.

A chain keeps counts of its mentions' attributes, and a mention meets a bounded number of chains,
so a step costs the same on the last page of a novel as on the first.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice, repeat

import numpy as np
from numpy.typing import NDArray

from corefviz.analysis.records import Analysis
from corefviz.schemas.slots import fillings, roles_by_slot
from corefviz.schemas.store import Schema
from corefviz.scorers.cluster.attributes import ATTRIBUTES, ENTITY_TYPES
from corefviz.scorers.cluster.features import (
    COUNT_BOUNDS,
    LINK,
    NEW,
    NOT_APPLICABLE,
    RANKS,
    SCHEMA_RANKS,
    SHARES,
)
from corefviz.scorers.linear.attributes import Selection, tabulate
from corefviz.scorers.linear.relations import RELATIONS, Indices
from corefviz.scorers.linear.templates import Hashes

RECENT = 14
"""A mention meets this many of the latest chains, and as many of the latest with two mentions or more."""
NAMESAKES = 4
"""And this many of the latest that share its head, its noun or its speaker, however far back."""
_LOOKUPS = (("head", "head"), ("words", "noun"), ("voice", "voice"), ("head", "voice's head"))
_LOOKED_UP = {has for has, _ in _LOOKUPS}
MOST_CANDIDATES = 2 * RECENT + NAMESAKES * len(_LOOKUPS)
_FADING = 0.7  # of a chain's salience, with each sentence

# A mark says that a mention has some value of an attribute ("head=fox"), or any value ("head").
_MARKED = tuple(dict.fromkeys([*(share.has for share in SHARES.values()), "entity type"]))
_PROBES = tuple(dict.fromkeys((share.has, wanted) for share in SHARES.values() for wanted in share.wants))
_CONSTANT_PROBES = (
    *(f"entity type={kind}" for kind in ENTITY_TYPES),
    *dict.fromkeys(s.has for s in SHARES.values() if s.differ),
)


def _share_matrix() -> NDArray[np.float64]:
    """Turns a chain's counts of the probed marks into its count for each share."""
    matrix = np.zeros((len(_PROBES) + len(_CONSTANT_PROBES), len(SHARES)))
    for column, share in enumerate(SHARES.values()):
        for wanted in share.wants:
            matrix[_PROBES.index((share.has, wanted)), column] = -1 if share.differ else 1
        if share.differ:
            matrix[len(_PROBES) + _CONSTANT_PROBES.index(share.has), column] = 1
    return matrix


_SHARE_MATRIX = _share_matrix()
_AGREEMENT_COLUMNS = [list(SHARES).index(f"same {name}") for name in ("gender", "number", "animacy")]
_CLASH_COLUMNS = [list(SHARES).index(f"other {name}") for name in ("gender", "number", "animacy")]
_COUNT_BOUNDS = np.array(COUNT_BOUNDS)
_RELATIONS = [name for name in RELATIONS if name in LINK.pair_values]


@dataclass(eq=False, slots=True)
class Chain:
    latest: int
    size: int = 0
    salience: float = 0.0
    """As of the sentence of its latest mention."""
    marks: Counter[str] = field(default_factory=Counter)
    role_sets: Counter[frozenset[int]] = field(default_factory=Counter)
    """How many of its mentions fill each set of schema roles."""
    roles: Counter[int] = field(default_factory=Counter)
    main_roles: tuple[int, ...] = ()
    """The roles that most of its mentions fill, provided that two do."""


def predicates(counts: NDArray[np.float64], sizes: NDArray[np.float64]) -> NDArray[np.intp]:
    """0 where a test holds of none of a chain, 1 of under half, 2 of half or more but not all, 3 of all."""
    return (counts > 0).astype(np.intp) + (2 * counts >= sizes) + (counts >= sizes)


def _ranks(among: NDArray[np.bool_]) -> Indices:
    return np.where(among, np.minimum(among.cumsum(), len(RANKS)) - 1, len(RANKS))


def _schema_roles(analysis: Analysis, schemas: Sequence[Schema]) -> list[frozenset[int]]:
    by_slot = roles_by_slot(tuple(schemas))
    numbers = {role: number for number, role in enumerate(sorted({r for rs in by_slot.values() for r in rs}))}
    filled: dict[object, set[int]] = {}
    for slot, _, mention in fillings(analysis):
        filled.setdefault(mention, set()).update(numbers[role] for role in by_slot.get(slot, ()))
    return [frozenset(filled.get(mention, ())) for mention in analysis.mentions]


class Discourse:
    """Takes a story's mentions in order: `candidates`, `measure` and `slots` look, and `add` moves on."""

    def __init__(self, analysis: Analysis, selection: Selection, schemas: Sequence[Schema]) -> None:
        self.table = table = tabulate(analysis, selection, ATTRIBUTES)
        self.of_new = NEW.slots(NEW.parts(table)[0])
        self._anaphors, self._antecedents = LINK.parts(table)
        self._roles = _schema_roles(analysis, schemas)
        known = {name: np.array(list(map(bool, table.values[name])), np.bool_) for _, name in _PROBES}
        self._applies = np.ones((len(table), len(SHARES)), np.bool_)
        for column, share in enumerate(SHARES.values()):
            for wanted in share.wants:
                self._applies[:, column] &= known[wanted]
        # Dictionaries as sets in order of recency.
        self._chains: dict[Chain, None] = {}
        self._repeated: dict[Chain, None] = {}
        self._marked: dict[str, dict[Chain, None]] = {}

    def candidates(self, mention: int) -> list[Chain]:
        """The latest first."""
        found = {*islice(reversed(self._chains), RECENT), *islice(reversed(self._repeated), RECENT)}
        for has, wanted in _LOOKUPS:
            namesakes = self._marked.get(f"{has}={self.table.values[wanted][mention]}", {})
            found.update(islice(reversed(namesakes), NAMESAKES))
        return sorted(found, key=lambda chain: -chain.latest)

    def measure(self, mention: int, chains: list[Chain]) -> NDArray[np.float64]:
        """A row a chain, and a column for each of `LINK.pair_values`."""
        values = self.table.values
        probes = [f"{has}={values[wanted][mention]}" for has, wanted in _PROBES] + list(_CONSTANT_PROBES)
        found: list[int] = []
        for chain in chains:
            found += map(chain.marks.get, probes, repeat(0))
        counts = np.array(found, np.float64).reshape(len(chains), len(probes))
        sizes, salience = np.array([(chain.size, chain.salience) for chain in chains]).T
        latest = np.array([chain.latest for chain in chains])
        shares = np.where(
            self._applies[mention], predicates(counts @ _SHARE_MATRIX, sizes[:, None]), NOT_APPLICABLE
        )

        measures = dict(zip(SHARES, shares.T, strict=True))
        types = _COUNT_BOUNDS.searchsorted(counts[:, len(_PROBES) :], side="right")
        measures.update(zip(ENTITY_TYPES, types.T, strict=False))
        measures["size"] = _COUNT_BOUNDS.searchsorted(sizes, side="right")
        agrees = np.logical_and.reduce(shares[:, _CLASH_COLUMNS] <= shares[:, _AGREEMENT_COLUMNS], axis=1)
        measures["recency"] = _ranks(agrees)
        measures["namesake"] = _ranks(measures["head"] > 0)
        salience *= _FADING ** (self.table.sentences[mention] - self.table.sentences[latest])
        order = np.argsort(-salience, kind="stable")
        measures["salience"] = _ranks(agrees[order])[order.argsort()]
        measures.update(self._schema_measures(mention, chains, sizes))
        anaphor = np.array([mention])
        measures.update((name, RELATIONS[name].of(self.table, anaphor, latest)) for name in _RELATIONS)
        return np.array([measures[name] for name in LINK.pair_values], np.float64).T

    def _schema_measures(
        self, mention: int, chains: list[Chain], sizes: NDArray[np.float64]
    ) -> dict[str, Indices]:
        """The paper's SCHEMA_PAIR_MATCH, and its SCHEMA_CLUSTER_MATCH 1 to 3."""
        roles = self._roles[mention]
        shared = np.zeros(len(chains))
        main = np.zeros((SCHEMA_RANKS, len(chains)), np.intp)
        for row, chain in enumerate(chains if roles else ()):
            if chain.role_sets:
                shared[row] = sum(n for others, n in chain.role_sets.items() if not roles.isdisjoint(others))
                for rank, role in enumerate(chain.main_roles):
                    main[rank, row] = role in roles
        return {"schema pair": predicates(shared, sizes)} | {
            f"schema role {n}": row for n, row in enumerate(main)
        }

    def slots(self, mention: int, latest: Sequence[int], measures: NDArray[np.float64]) -> Hashes:
        """The features of joining each of the chains whose latest mentions and measures are given."""
        return LINK.slots(self._anaphors[mention] + self._antecedents[latest], measures)

    def add(self, mention: int, chain: Chain | None) -> Chain:
        """Puts the mention in `chain`, or in a new one."""
        table = self.table
        chain = chain or Chain(mention)
        chain.salience *= _FADING ** int(table.sentences[mention] - table.sentences[chain.latest])
        chain.salience += 2 if table.values["subject"][mention] else 1
        chain.latest, chain.size = mention, chain.size + 1
        lists = [self._chains, self._repeated] if chain.size > 1 else [self._chains]
        marks = []
        for name in _MARKED:
            if value := table.values[name][mention]:
                own = [f"{name}={part}" for part in value.split("\t")]
                marks += [name, *own]
                if name in _LOOKED_UP:
                    lists += [self._marked.setdefault(mark, {}) for mark in own]
        chain.marks.update(marks)
        for recent in lists:
            recent.pop(chain, None)
            recent[chain] = None
        if roles := self._roles[mention]:
            chain.role_sets[roles] += 1
            chain.roles.update(sorted(roles))
            chain.main_roles = tuple(role for role, n in chain.roles.most_common(SCHEMA_RANKS) if n > 1)
        return chain
