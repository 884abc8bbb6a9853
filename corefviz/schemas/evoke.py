"""Which schemas a story evokes, and which of its characters fills which role."""

from collections.abc import Sequence
from dataclasses import dataclass

from corefviz.analysis.records import Analysis
from corefviz.schemas.slots import Filling, fillings, roles_by_slot
from corefviz.schemas.store import Role, Schema, load_schemas
from corefviz.story import Chains, Mention, in_order


@dataclass(frozen=True, slots=True)
class Casting:
    role: Role
    chain: int
    """Index into the chains."""
    slots: tuple[str, ...]
    """Those of the role's slots that the chain fills, in the story's order."""
    mentions: tuple[Mention, ...]


@dataclass(frozen=True, slots=True)
class Evoked:
    schema: Schema
    score: int
    """How many of the schema's slots its cast fills."""
    verbs: tuple[int, ...]
    """The tokens of those slots' verbs."""
    cast: tuple[Casting, ...]


def _slots(filled: list[Filling]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filling.slot for filling in filled))


def _evoked(schema: Schema, contenders: dict[int, dict[int, list[Filling]]]) -> Evoked:
    """Casts each role with the chain that fills most of its slots. No chain takes two roles."""
    bids = [(role, chain, filled) for role, chains in contenders.items() for chain, filled in chains.items()]
    cast: dict[int, Casting] = {}
    verbs: set[int] = set()
    for role, chain, filled in sorted(bids, key=lambda bid: (-len(_slots(bid[2])), -len(bid[2]))):
        if role not in cast and all(casting.chain != chain for casting in cast.values()):
            mentions = in_order(filling.mention for filling in filled)
            cast[role] = Casting(schema.roles[role], chain, _slots(filled), mentions)
            verbs.update(filling.verb for filling in filled)
    score = sum(len(casting.slots) for casting in cast.values())
    return Evoked(schema, score, tuple(sorted(verbs)), tuple(cast.values()))


def evoked_schemas(
    analysis: Analysis, chains: Chains, schemas: Sequence[Schema] | None = None, limit: int = 10
) -> tuple[Evoked, ...]:
    """Best first. A schema is evoked when one chain fills at least two slots of one role."""
    schemas = load_schemas() if schemas is None else schemas
    roles = roles_by_slot(tuple(schemas))
    chain_of = {mention: number for number, chain in enumerate(chains) for mention in chain}
    contenders: dict[int, dict[int, dict[int, list[Filling]]]] = {}
    for filling in fillings(analysis):
        if filling.mention in chain_of:
            for schema, role in roles.get(filling.slot, ()):
                by_chain = contenders.setdefault(schema, {}).setdefault(role, {})
                by_chain.setdefault(chain_of[filling.mention], []).append(filling)
    found = [_evoked(schemas[schema], by_role) for schema, by_role in sorted(contenders.items())]
    found = [evoked for evoked in found if len(evoked.cast[0].slots) > 1]
    return tuple(sorted(found, key=lambda evoked: -evoked.score)[:limit])
