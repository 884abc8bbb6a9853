"""Constraint instances: what the constraints find and the ILP weighs."""

from dataclasses import dataclass
from enum import StrEnum

from corefviz.story import Mention, Span


class Kind(StrEnum):
    TOGETHER = "together"
    """At least one of `mentions` shares a chain with one of `others`. Mostly there is one of each."""
    APART = "apart"
    """The one mention shares no chain with the one other."""
    NEW = "new"
    """The one mention is the first of its chain."""
    NOT_NEW = "not new"
    VALUE = "value"
    """The one mention has its chain's value.

    For each constraint of this kind, a chain takes the value that has most strength among its mentions.
    """


@dataclass(frozen=True, slots=True)
class Instance:
    constraint: str
    kind: Kind
    mentions: tuple[Mention, ...]
    others: tuple[Mention, ...] = ()
    evidence: str = ""
    """A clause for readers: “I” is in a quotation spoken by “the fox”."""
    cues: tuple[Span, ...] = ()
    """Other words that the evidence rests on, such as the verb of saying."""
    value: str = ""
    strength: float = 1.0
    """A violation costs this much times the constraint's penalty."""

    @property
    def key(self) -> str:
        """Names the instance by its spans, so that it survives other mentions coming and going."""
        return self.constraint + "".join(f":{start}-{end}" for start, end in self.mentions + self.others)
