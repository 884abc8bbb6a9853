"""What the analysis knows of a story, as plain values that need no spaCy to read."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from corefviz.story import Mention, Span, Story


@dataclass(frozen=True, slots=True)
class Parse:
    """spaCy's reading of `Story.words`, one entry a token."""

    lemmas: tuple[str, ...]
    tags: tuple[str, ...]
    """Penn Treebank tags."""
    deps: tuple[str, ...]
    heads: tuple[int, ...]
    """Token indices; a root is its own head."""
    entities: tuple[str, ...]
    """Named-entity types, empty outside a name."""


@dataclass(frozen=True, slots=True)
class Traits:
    """One mention's grammar. None means unknown."""

    head: int
    form: Literal["pronoun", "name", "nominal"]
    determiner: Literal["definite", "indefinite", "demonstrative", "possessive"] | None
    gender: Literal["male", "female", "neuter"] | None
    number: Literal["singular", "plural"] | None
    person: Literal[1, 2, 3]
    animate: bool | None
    entity_type: str
    nominative: str
    """A pronoun's subject form ("him" is "he", "thy" is "you"); empty for other mentions."""
    sentence: int
    quotation: int | None
    """Index into `Analysis.quotations` of the innermost quotation around the mention."""


@dataclass(frozen=True, slots=True)
class Frame:
    """A verb with its semantic roles: a passive's subject is its `object`."""

    verb: int
    lemma: str
    subject: Mention | None
    object: Mention | None
    recipient: Mention | None


# How a speaker or listener is known: from the user; from a tag ("said the fox to the hen"); from a name
# called out; from whose turn it is; or from who last acted in the narration.
Basis: TypeAlias = Literal["user", "tag", "vocative", "turn", "narration"]


@dataclass(frozen=True, slots=True)
class Quotation:
    """One turn of direct speech."""

    parts: tuple[Span, ...]
    """Marks included. There are several where "said he" or a new paragraph interrupts."""
    verb: int | None
    speaker: Mention | None
    listener: Mention | None
    speaker_basis: Basis = "tag"
    listener_basis: Basis = "tag"
    vocatives: tuple[Mention, ...] = ()
    """What the listener is called: "Come in, little brother"."""
    follows: int | None = None
    """Index of the turn before this one, if both belong to one conversation."""

    @property
    def span(self) -> Span:
        return Span(self.parts[0].start, self.parts[-1].end)


@dataclass(frozen=True, slots=True)
class Analysis:
    story: Story
    parse: Parse
    mentions: tuple[Mention, ...]
    """In mention order."""
    traits: tuple[Traits, ...]
    """One for each mention."""
    frames: tuple[Frame, ...]
    quotations: tuple[Quotation, ...]
