"""What a file holds: a story and whatever annotations came with it."""

from dataclasses import dataclass, field
from typing import Any

from corefviz.story import Chains, Mention, Span, Story


@dataclass(frozen=True, slots=True)
class Attribution:
    """Who says a quotation, and to whom."""

    quotation: Span
    speaker: Mention | None
    listener: Mention | None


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
