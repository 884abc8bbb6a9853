"""Errors by kind: the steps that would turn a response into the key."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from corefviz.story import Chain, Chains, Mention, mention_order

MistakeKind: TypeAlias = Literal["merged", "split", "missing", "extra"]
KINDS: tuple[MistakeKind, ...] = get_args(MistakeKind)


@dataclass(frozen=True, slots=True)
class Mistake:
    kind: MistakeKind
    mention: Mention
    other: Mention | None = None
    """The mention that it is wrongly joined to, or wrongly kept from."""
    size: int = 1
    """How many mentions it puts in the wrong place."""


def mistakes(key: Chains, response: Chains) -> tuple[Mistake, ...]:
    """In the order of the text. A chain that mixes or is cut into n parts counts n - 1 times."""
    found = [
        *_disagreements(response, key, divided="merged", unmatched="extra"),
        *_disagreements(key, response, divided="split", unmatched="missing"),
    ]
    return tuple(sorted(found, key=lambda mistake: mention_order(mistake.mention)))


def _disagreements(
    chains: Chains, others: Chains, divided: MistakeKind, unmatched: MistakeKind
) -> Iterator[Mistake]:
    other_chain = {mention: index for index, chain in enumerate(others) for mention in chain}
    for chain in chains:
        yield from (Mistake(unmatched, mention) for mention in chain if mention not in other_chain)
        parts = sorted(_parts(chain, other_chain), key=len, reverse=True)
        for part in parts[1:]:
            yield Mistake(divided, part[0], parts[0][0], len(part))


def _parts(chain: Chain, other_chain: dict[Mention, int]) -> list[list[Mention]]:
    parts: dict[int, list[Mention]] = {}
    for mention in chain:
        if mention in other_chain:
            parts.setdefault(other_chain[mention], []).append(mention)
    return list(parts.values())
