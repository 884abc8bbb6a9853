"""What the analysis knows of a story, as plain values that need no spaCy to read."""

from dataclasses import dataclass
from typing import Literal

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


@dataclass(frozen=True, slots=True)
class Quotation:
    """One turn of direct speech."""

    parts: tuple[Span, ...]
    """Marks included. There are several where "said he" or a new paragraph interrupts."""
    verb: int | None
    speaker: Mention | None
    listener: Mention | None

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
