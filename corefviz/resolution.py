"""What a solve is held to, and what it returns."""

from dataclasses import dataclass, field

from corefviz.story import Chains, Mention, chains_from_labels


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

    @property
    def chains(self) -> Chains:
        return chains_from_labels(self.mentions, self.labels)
