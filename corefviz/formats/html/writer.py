"""Fills the page's template. Jinja escapes every value, so the story stays text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from corefviz.chain_names import chain_names
from corefviz.document import Document
from corefviz.formats.files import Written, counted
from corefviz.story import Mention, in_order
from corefviz.text.segment import printed_tokens

_GOLDEN_ANGLE = 137.5  # successive hues lie as far apart as they can


@dataclass(frozen=True, slots=True)
class _Chain:
    number: int
    name: str
    size: int
    members: list[str]

    @property
    def hue(self) -> int:
        return round(250 + self.number * _GOLDEN_ANGLE) % 360


class _Piece(NamedTuple):
    """Text in which no mention starts or ends. Cutting there lets mentions cross as well as nest."""

    text: str
    chains: list[_Chain]
    """Of the mentions that cover it, the innermost last."""
    suggested: bool
    ending: list[tuple[_Chain, int | None]]
    """Of the mentions that end with it, each with the number of its note."""


def write(documents: Sequence[Document]) -> Written:
    templates = Environment(
        loader=PackageLoader("corefviz.formats.html", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["counted"] = counted
    return Written(templates.get_template("page.html").render(stories=list(map(_View, documents))).encode())


class _View:
    def __init__(self, document: Document) -> None:
        self.document, self.story = document, document.story
        chains, names = document.chains or (), chain_names(document)
        index = {mention: number for number, chain in enumerate(chains) for mention in chain}
        members = {label.chain: [names[index[m]] for m in label.members] for label in document.labels}
        # Numbered by size, so that the main characters get the short labels and the most distinct colours.
        by_size = sorted(chains, key=len, reverse=True)
        self.chains = [
            _Chain(number, names[index[chain[0]]], len(chain), members.get(chain[0], []))
            for number, chain in enumerate(by_size, start=1)
        ]
        self.chain_of = {m: shown for chain, shown in zip(by_size, self.chains, strict=True) for m in chain}

    def who(self, mention: Mention | None) -> str:
        if mention is None:
            return ""
        return self.chain_of[mention].name if mention in self.chain_of else self.story.excerpt(mention)

    def paragraphs(self) -> Iterator[list[_Piece]]:
        story, words = self.story, printed_tokens(self.story)
        gaps = ["", *(story.text[a[1] : b[0]] for a, b in pairwise(story.tokens))]
        unconfirmed = set(self.document.unconfirmed)
        notes = {note.mention: number for number, note in enumerate(self.document.notes, start=1)}
        starting = defaultdict(list)
        for mention in in_order(self.chain_of):
            starting[mention.start].append(mention)
        breaks = {paragraph.start for paragraph in story.paragraphs}
        cuts = sorted(breaks.union([len(words)], *self.chain_of))
        covering: list[Mention] = []
        pieces: list[_Piece] = []

        def piece(text: str, ending: Sequence[Mention]) -> _Piece:
            chains = [self.chain_of[mention] for mention in covering]
            suggested = bool(covering) and covering[-1] in unconfirmed
            return _Piece(text, chains, suggested, [(self.chain_of[m], notes.get(m)) for m in ending])

        for start, end in pairwise(cuts):
            if start and start in breaks:
                yield pieces
                pieces = []
            elif any(map(str.isspace, gaps[start])):
                pieces.append(piece(" ", ()))
            covering += starting[start]
            rest = (" " * any(map(str.isspace, gaps[i])) + words[i] for i in range(start + 1, end))
            pieces.append(
                piece(words[start] + "".join(rest), [m for m in reversed(covering) if m.end == end])
            )
            covering = [mention for mention in covering if mention.end > end]
        yield pieces
