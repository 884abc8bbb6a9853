"""What a file holds: a story and whatever annotations came with it."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any

from corefviz.story import Chains, Mention, Span, Story, mentions_of, without_singletons


@dataclass(frozen=True, slots=True)
class Attribution:
    """Who says a quotation, and to whom."""

    quotation: Span
    speaker: Mention | None
    listener: Mention | None

    def among(self, mentions: Container[Mention | None]) -> "Attribution":
        """Without a speaker or listener who is not one of the mentions."""
        speaker, listener = (role if role in mentions else None for role in (self.speaker, self.listener))
        return Attribution(self.quotation, speaker, listener)


@dataclass(frozen=True, slots=True)
class ChainLabel:
    """What the user has said of a whole chain. Chains are named here by their first mentions."""

    chain: Mention
    name: str = ""
    members: tuple[Mention, ...] = ()
    """The chains that this one is a group of: "they" is Hansel and Gretel."""


@dataclass(frozen=True, slots=True)
class Note:
    mention: Mention
    text: str = ""
    ambiguous: bool = False


@dataclass(frozen=True, slots=True)
class Source:
    """The imported file's own lines, so that writing its format again keeps headers and other columns."""

    format: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Document:
    story: Story
    chains: Chains | None = None
    """In canonical order; None for a text that has no annotations at all."""
    unconfirmed: tuple[Mention, ...] = ()
    """The mentions in `chains` that a resolver suggested and nobody has confirmed."""
    labels: tuple[ChainLabel, ...] = ()
    notes: tuple[Note, ...] = ()
    speech: tuple[Attribution, ...] = ()
    provenance: dict[str, Any] = field(default_factory=dict)
    """Plain JSON values that say where the chains came from: scorer, penalties, objective."""
    source: Source | None = None
    rejected: tuple[tuple[Mention, Mention], ...] = ()
    """The user's "not this one": a mention, and one that stands for a chain that it is not in."""
    deleted: tuple[Span, ...] = ()
    """The spans that the user has said are no mentions."""

    def without_singletons(self) -> "Document":
        """What was said of a mention that is alone in its chain goes with it."""
        if self.chains is None:
            return self
        chains = without_singletons(self.chains)
        kept = set(mentions_of(chains))
        return replace(
            self,
            chains=chains,
            unconfirmed=tuple(mention for mention in self.unconfirmed if mention in kept),
            labels=tuple(
                replace(label, members=tuple(member for member in label.members if member in kept))
                for label in self.labels
                if label.chain in kept
            ),
            notes=tuple(note for note in self.notes if note.mention in kept),
            speech=tuple(said.among(kept) for said in self.speech),
            rejected=tuple(pair for pair in self.rejected if kept.issuperset(pair)),
        )
