"""The verb slots that a story's mentions fill."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from corefviz.analysis.records import Analysis
from corefviz.schemas.store import Schema
from corefviz.story import Mention

# They go with everything, and say nothing of what happened.
_LIGHT_VERBS = frozenset({"be", "have", "do"})


class Filling(NamedTuple):
    slot: str
    verb: int
    mention: Mention


def fillings(analysis: Analysis) -> list[Filling]:
    """In the order of the verbs. A verb's particle is part of its event: "give_up"."""
    parse = analysis.parse
    particles = {
        parse.heads[token]: parse.lemmas[token] for token, dep in enumerate(parse.deps) if dep == "prt"
    }
    found = []
    for frame in sorted(analysis.frames, key=lambda frame: frame.verb):
        words = [frame.lemma, particles[frame.verb]] if frame.verb in particles else [frame.lemma]
        if frame.lemma in _LIGHT_VERBS or not "".join(words).isalpha():
            continue
        event = "_".join(words).lower()
        for position, mention in zip("sop", (frame.subject, frame.object, frame.recipient), strict=True):
            if mention is not None:
                found.append(Filling(f"{event}-{position}", frame.verb, mention))
    return found


class RoleId(NamedTuple):
    schema: int
    role: int


@lru_cache(maxsize=4)
def roles_by_slot(schemas: tuple[Schema, ...]) -> Mapping[str, Sequence[RoleId]]:
    roles: dict[str, list[RoleId]] = {}
    for number, schema in enumerate(schemas):
        for place, role in enumerate(schema.roles):
            for slot in role.slots:
                roles.setdefault(slot, []).append(RoleId(number, place))
    return roles
