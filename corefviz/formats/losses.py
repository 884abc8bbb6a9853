"""What a format can hold beside chains, and so what an export leaves out."""

from collections.abc import Sequence
from enum import Flag, auto

from corefviz.document import Document
from corefviz.formats.files import counted


class Holds(Flag):
    CHAINS = 0
    NAMES = auto()
    GROUPS = auto()
    NOTES = auto()
    SPEECH = auto()
    STATUS = auto()
    """Which mentions are unconfirmed."""
    PROVENANCE = auto()


def losses(documents: Sequence[Document], holds: Holds) -> list[str]:
    """Only what these documents have, each as the object of "cannot hold"."""
    labels = [label for document in documents for label in document.labels]
    counts = (
        (Holds.NAMES, "the {}", "chain name", sum(bool(label.name) for label in labels)),
        (Holds.GROUPS, "the members of {}", "group", sum(bool(label.members) for label in labels)),
        (Holds.NOTES, "the notes and flags on {}", "mention", sum(len(d.notes) for d in documents)),
        (Holds.SPEECH, "the speakers of {}", "quotation", sum(len(d.speech) for d in documents)),
        (Holds.STATUS, "the “unconfirmed” mark on {}", "mention", sum(len(d.unconfirmed) for d in documents)),
    )
    lost = [phrase.format(counted(n, noun)) for part, phrase, noun, n in counts if n and part not in holds]
    if Holds.PROVENANCE not in holds and any(document.provenance for document in documents):
        lost.append("the scorer and settings")
    return lost
