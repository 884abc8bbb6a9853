"""The second half of induction: Chambers and Jurafsky's (2009) growing of schemas from slot counts.

    sim(e, f, a)   = discounted pmi(e, f) + λ log freq(e, f, a)       slots e and f, filled by head word a
    chainsim(C, f) = max over a of score(C, a) + Σ sim(e, f, a)       over the slots e of role C
    narsim(N, v)   = Σ max(β, best chainsim among N's roles)          over the slots of verb v

score(C, a) sums sim over the pairs in C. Here chainsim is what f adds to C's best score, so that it
can be held against β, the worth of starting a new role.
"""

from collections import Counter
from collections.abc import Iterable
from math import log

import numpy as np
from numpy.typing import NDArray

from corefviz.errors import CorefvizError
from corefviz.progress import Progress, silent
from corefviz.schemas.count import SlotCounts
from corefviz.schemas.store import Role, Schema, event_of

TYPE_WEIGHT = 0.08  # λ
NEW_ROLE = 0.2  # β
MOST_EVENTS = 600
"""Only the commonest verbs take part: the PMI of rare ones is chance."""
LEAST_CHAINS = 2
MOST_SCHEMAS_A_VERB = 3
"""Without a limit, "go" and "take" crowd into nearly every schema."""
TYPICAL_HEADS = 6
_SHORTLIST = 8  # verbs, ranked by PMI alone, whose typed score is worked out


class Associations:
    """How strongly each two slots go together, and through which head words."""

    def __init__(self, counts: Iterable[SlotCounts]) -> None:
        merged: dict[str, dict[str, int]] = {}
        for story in counts:
            for pair, heads in story.pairs.items():
                known = merged.setdefault(pair, {})
                for head, count in heads.items():
                    known[head] = known.get(head, 0) + count
        self._heads = merged

        totals: Counter[str] = Counter()
        for pair, heads in merged.items():
            for slot in pair.split():
                totals[slot] += sum(heads.values())
        frequency: Counter[str] = Counter()
        for slot, total in totals.items():
            frequency[event_of(slot)] += total
        self.events = sorted(frequency, key=lambda event: (-frequency[event], event))[:MOST_EVENTS]
        self.slots = [f"{event}-{position}" for event in self.events for position in "sop"]
        """Slot 3v + p is position p of event v."""

        index = {slot: number for number, slot in enumerate(self.slots)}
        joint = np.zeros((len(index), len(index)))
        for pair, heads in merged.items():
            first, second = pair.split()
            if first in index and second in index:
                joint[index[first], index[second]] = sum(heads.values())
        joint += joint.T
        alone = np.array([max(totals[slot], 1) for slot in self.slots], dtype=float)
        pmi = np.log(np.maximum(joint * totals.total() / np.outer(alone, alone), 1))
        # Pantel and Ravichandran's discount, against PMI's liking for the rare.
        rarer = np.minimum.outer(alone, alone)
        self.pmi = pmi * joint / (joint + 1) * rarer / (rarer + 1) * (joint >= LEAST_CHAINS)

    def typed(self, role: list[int], slot: int) -> dict[str, float]:
        """What each head word adds to the slot's similarity with a role."""
        gains: dict[str, float] = {}
        for other in role:
            pair = " ".join(sorted((self.slots[other], self.slots[slot])))
            for head, count in self._heads.get(pair, {}).items():
                if head and count > 1:
                    gains[head] = gains.get(head, 0.0) + TYPE_WEIGHT * log(count)
        return gains


class _Growing:
    """A schema as it grows from one verb."""

    def __init__(self, associations: Associations, seed: int) -> None:
        self._associations = associations
        self.scores = {seed: 0.0}
        """Each event, and its slots' similarity with the rest of their roles."""
        self._roles = [[slot] for slot in range(3 * seed, 3 * seed + 3)]
        self._types: list[dict[str, float]] = [{} for _ in self._roles]

    def _chainsim(self, role: int, slot: int) -> float:
        types, gains = self._types[role], self._associations.typed(self._roles[role], slot)
        best = max(types.values(), default=0.0)
        typed = max([best, *(types.get(head, 0.0) + gain for head, gain in gains.items())]) - best
        return float(self._associations.pmi[slot, self._roles[role]].sum()) + typed

    def _placing(self, event: int) -> tuple[float, dict[int, int]]:
        """narsim, and the role that each slot joins. One verb's slots never share a role."""
        options = [
            (self._chainsim(role, slot), role, slot)
            for slot in range(3 * event, 3 * event + 3)
            for role in range(len(self._roles))
        ]
        narsim, placed = 3 * NEW_ROLE, dict[int, int]()
        for similarity, role, slot in sorted(options, reverse=True):
            if similarity > NEW_ROLE and slot not in placed and role not in placed.values():
                placed[slot] = role
                narsim += similarity - NEW_ROLE
        return narsim, placed

    def grow(self, spent: NDArray[np.bool_]) -> bool:
        """Adds the verb that fits best, if any fits that is not `spent`."""
        pmi = self._associations.pmi
        rough = np.max([pmi[role].sum(axis=0) for role in self._roles], axis=0).reshape(-1, 3).sum(axis=1)
        rough[list(self.scores)] = rough[spent] = 0
        shortlist = [int(event) for event in np.argsort(-rough, kind="stable")[:_SHORTLIST] if rough[event]]
        placings = {event: self._placing(event) for event in shortlist}
        event = max(placings, key=lambda event: placings[event][0], default=None)
        if event is None or not placings[event][1]:
            return False
        self.scores[event] = 0.0
        for slot in range(3 * event, 3 * event + 3):
            role = placings[event][1].get(slot)
            if role is None:
                self._roles.append([slot])
                self._types.append({})
            else:
                self._join(role, slot)
        return True

    def _join(self, role: int, slot: int) -> None:
        slots, types = self._roles[role], self._types[role]
        for head, gain in self._associations.typed(slots, slot).items():
            types[head] = types.get(head, 0.0) + gain
        for other in slots:
            for event in (other // 3, slot // 3):
                self.scores[event] += float(self._associations.pmi[other, slot])
        slots.append(slot)

    def schema(self) -> Schema:
        roles = []
        for slots, types in sorted(
            zip(self._roles, self._types, strict=True), key=lambda role: -len(role[0])
        ):
            if len(slots) > 1:
                heads = sorted(types, key=lambda head: (-types[head], head))[:TYPICAL_HEADS]
                names = tuple(self._associations.slots[slot] for slot in slots)
                roles.append(Role(names, tuple(heads), tuple(round(types[head], 3) for head in heads)))
        events = sorted(self.scores, key=lambda event: -self.scores[event])
        return Schema(
            tuple(self._associations.events[event] for event in events),
            tuple(round(self.scores[event], 3) for event in events),
            tuple(roles),
            round(sum(self.scores.values()) / 2, 3),
        )


def induce_schemas(
    counts: Iterable[SlotCounts], size: int = 12, limit: int = 200, progress: Progress = silent
) -> tuple[Schema, ...]:
    """Up to `limit` schemas of up to `size` verbs, best first. The commonest unused verb seeds each."""
    if size < 2 or limit < 1:
        raise CorefvizError("Ask for at least one schema, of at least two verbs.")
    associations = Associations(counts)
    schemas: list[Schema] = []
    uses = np.zeros(len(associations.events), int)
    for seed in range(len(uses)):
        progress("Growing schemas", seed / len(uses))
        if uses[seed]:
            continue
        growing = _Growing(associations, seed)
        while len(growing.scores) < size and growing.grow(uses >= MOST_SCHEMAS_A_VERB):
            pass
        schema = growing.schema()
        events = set(schema.events)
        # Different seeds may grow into much the same schema.
        if schema.roles and all(2 * len(events.intersection(s.events)) <= len(events) for s in schemas):
            schemas.append(schema)
            uses[list(growing.scores)] += 1
        if len(schemas) == limit:
            break
    if not schemas:
        raise CorefvizError("No two verbs share a participant often enough to form a schema. Give more text.")
    return tuple(sorted(schemas, key=lambda schema: -schema.score))
