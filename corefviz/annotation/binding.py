"""Holds a resolver's chains to the user's corrections. Only the chains that disagree are taken apart."""

from collections.abc import Iterable, Set
from itertools import count

from corefviz.annotation.state import Annotation
from corefviz.story import Chain, Chains, Mention, chains_from_labels, mention_order


def bound(annotation: Annotation, chains: Chains) -> Chains:
    """The chains may be stale, or solved without the corrections: where they differ, the annotation wins."""
    confirmed, added = annotation.confirmed_mentions, set(annotation.added)
    gone = (set().union(*chains) if annotation.given else set(annotation.deleted)) - added - confirmed
    home = holders(chains, set().union(*annotation.rejected))
    faulty = gone.union(a for a, b in annotation.rejected if home.get(a) is home.get(b))
    watched, unmet = faulty | confirmed, set(annotation.confirmed)
    sound, unsound = [], []
    for chain in chains:
        if watched.isdisjoint(chain):
            sound.append(chain)
        elif faulty.isdisjoint(chain) and (held := tuple(filter(confirmed.__contains__, chain))) in unmet:
            unmet.remove(held)
            sound.append(chain)
        else:
            unsound.append(chain)
    missing = added.difference(*chains) if added else added
    if not (unsound or unmet or missing):
        return chains
    return by_first_mention([*sound, *_mended(annotation, [*unsound, *zip(missing)], unmet, gone)])


def _mended(annotation: Annotation, chains: list[Chain], confirmed: set[Chain], gone: Set[Mention]) -> Chains:
    """A suggestion goes with the last confirmed mention before it in its chain, or else with the first."""
    held = {mention: number for number, chain in enumerate(confirmed) for mention in chain}
    chain_of, numbers = dict(held), count(len(confirmed))
    for chain in chains:
        number = next((held[mention] for mention in chain if mention in held), next(numbers))
        for mention in chain:
            if mention not in gone:
                number = chain_of[mention] = held.get(mention, number)
    for mention, other in annotation.rejected:
        if mention in chain_of and chain_of[mention] == chain_of.get(other):
            chain_of[other if mention in held else mention] = next(numbers)
    return chains_from_labels(chain_of, chain_of.values())


def holders(chains: Chains, mentions: Set[Mention]) -> dict[Mention, Chain]:
    """The chain of each of these mentions that has one."""
    wanted = set(mentions)
    found = (chain for chain in chains if not wanted.isdisjoint(chain)) if wanted else ()
    return {mention: chain for chain in found for mention in wanted.intersection(chain)}


def by_first_mention(chains: Iterable[Chain]) -> Chains:
    """As `canonical`, for chains that are each in order already."""
    return tuple(sorted(chains, key=lambda chain: mention_order(chain[0])))


def reordered(old: tuple[Mention, ...], new: Set[Mention]) -> tuple[Mention, ...]:
    """As `in_order(new)`, but quicker where it differs little from `old`, which is in order."""
    kept, more = tuple(filter(new.__contains__, old)), set(new).difference(old)
    return tuple(sorted((*kept, *more), key=mention_order)) if more else kept
