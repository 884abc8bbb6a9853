"""What a solve is held to, and what it returns."""

from collections import defaultdict
from dataclasses import dataclass, field

from corefviz.story import Chains, Mention, mentions_of


@dataclass(frozen=True, slots=True)
class Corrections:
    """Hard constraints from the user."""

    confirmed: Chains = ()
    """Each stays whole and apart from the others; any unconfirmed mention may join one."""
    rejected: tuple[tuple[Mention, Mention], ...] = ()
    """Pairs that never share a chain, unless both are confirmed in it."""


@dataclass(frozen=True, slots=True)
class Resolution:
    mentions: tuple[Mention, ...]
    labels: tuple[int, ...]
    """For each mention, the index of its chain's first mention."""
    antecedents: tuple[int, ...]
    """For each mention, its most probable pointer into its chain; its own index where it starts the chain."""
    objective: float
    violated: tuple[int, ...]
    """Indices into the problem's instances, counted whether or not their constraint is on."""
    seconds: float = field(default=0.0, compare=False)

    @classmethod
    def of(cls, chains: Chains) -> "Resolution":
        """Chains that no solver made, such as gold: each mention points to the one before it."""
        mentions = mentions_of(chains)
        index = {mention: i for i, mention in enumerate(mentions)}
        links = {
            mention: (index[chain[0]], index[chain[max(place - 1, 0)]])
            for chain in chains
            for place, mention in enumerate(chain)
        }
        return cls(
            mentions, tuple(links[m][0] for m in mentions), tuple(links[m][1] for m in mentions), 0.0, ()
        )

    @property
    def chains(self) -> Chains:
        """Canonical without sorting, because the mentions are in order."""
        chains: dict[int, list[Mention]] = defaultdict(list)
        for mention, label in zip(self.mentions, self.labels, strict=True):
            chains[label].append(mention)
        return tuple(map(tuple, chains.values()))
