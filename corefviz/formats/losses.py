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
    REFUSALS = auto()
    """Rejected links and deleted mentions."""
    PROVENANCE = auto()
    LAYOUT = auto()
    """The text itself, and not only its tokens."""
    SOURCE = auto()
    """The other columns of a file that was imported in any format."""


def losses(documents: Sequence[Document], format_name: str, holds: Holds) -> list[str]:
    """Only what these documents have, each as the object of "cannot hold"."""
    labels = [label for document in documents for label in document.labels]
    counts = (
        (Holds.NAMES, "{}", "chain name", sum(bool(label.name) for label in labels)),
        (Holds.GROUPS, "the members of {}", "group", sum(bool(label.members) for label in labels)),
        (Holds.NOTES, "the notes and flags on {}", "mention", sum(len(d.notes) for d in documents)),
        (Holds.SPEECH, "the speakers of {}", "quotation", sum(len(d.speech) for d in documents)),
        (Holds.STATUS, "the “unconfirmed” mark on {}", "mention", sum(len(d.unconfirmed) for d in documents)),
        (Holds.REFUSALS, "the record of {}", "rejected link", sum(len(d.rejected) for d in documents)),
        (Holds.REFUSALS, "the record of {}", "deleted mention", sum(len(d.deleted) for d in documents)),
    )
    lost = [phrase.format(counted(n, noun)) for part, phrase, noun, n in counts if n and part not in holds]
    if Holds.PROVENANCE not in holds and any(document.provenance for document in documents):
        lost.append("the scorer and settings")
    origins = {document.source.format if document.source else "" for document in documents}
    if Holds.LAYOUT not in holds and not origins <= {"conll", "jsonl", format_name}:
        lost.append("the text's own spacing and line breaks")
    if Holds.SOURCE not in holds and origins & {"conll", "corefud"} - {format_name}:
        lost.append("the imported file's headers and other columns")
    return lost
