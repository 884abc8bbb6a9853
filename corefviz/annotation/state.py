"""Everything that the user has said of one story."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from corefviz.document import Attribution, ChainLabel, Note, Source
from corefviz.resolution import Corrections
from corefviz.story import Chain, Chains, Mention, Story, canonical, in_order


@dataclass(frozen=True)
class Annotation:
    """Suggestions are no part of it: they are solved for afresh, under `corrections`.

    Every tuple is in mention order, so that equal work compares equal.
    """

    story: Story
    given: bool = False
    """The mentions came with the file, so none are to be detected."""
    added: tuple[Mention, ...] = ()
    """Unconfirmed mentions that stay whatever is detected."""
    deleted: tuple[Mention, ...] = ()
    """Spans that are no mentions whatever is detected."""
    confirmed: Chains = ()
    rejected: tuple[tuple[Mention, Mention], ...] = ()
    """A mention, and one that stands for the chain that it is not in."""
    labels: tuple[ChainLabel, ...] = ()
    """Of confirmed chains, named by their first mentions."""
    notes: tuple[Note, ...] = ()
    speech: tuple[Attribution, ...] = ()
    provenance: dict[str, Any] = field(default_factory=dict, hash=False)
    source: Source | None = None

    @property
    def corrections(self) -> Corrections:
        return Corrections(self.confirmed, self.rejected)

    @cached_property
    def confirmed_mentions(self) -> frozenset[Mention]:
        return frozenset().union(*self.confirmed)

    @property
    def gold(self) -> Chains | None:
        """The imported or confirmed chains, if there are any."""
        return self.confirmed or None

    @property
    def is_partial(self) -> bool:
        """The gold leaves some mentions out."""
        return not self.given or bool(self.added)

    def mentions(self, detected: Iterable[Mention] = ()) -> tuple[Mention, ...]:
        """The mentions to resolve: those detected, with the user's additions and deletions."""
        return in_order(self.mention_set(detected))

    def mention_set(self, detected: Iterable[Mention] = ()) -> set[Mention]:
        kept = set() if self.given else set(detected).difference(self.deleted)
        return kept.union(self.added, self.confirmed_mentions)

    def judged(self, chains: Chains) -> Chains:
        """The part of a resolver's chains that `gold` can score: what nobody has looked at is not wrong."""
        if not self.is_partial:
            return chains
        seen = self.confirmed_mentions.union(self.deleted)
        return canonical(seen.intersection(chain) for chain in chains if not seen.isdisjoint(chain))

    def anchors(self, chains: Chains) -> tuple[Mention, ...]:
        """The mention to address each chain by: its first confirmed one, or else its first."""
        confirmed = self.confirmed_mentions

        def anchor(chain: Chain) -> Mention:
            return next((mention for mention in chain if mention in confirmed), chain[0])

        return tuple(map(anchor, chains))
