"""Books as blocks of text under headings: whether one is a collection, and where its tales begin and end."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby

from corefviz.document import Document
from corefviz.text.segment import story_from_text


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph or a heading."""

    text: str
    level: int = 0
    """A heading's level, from 1; 0 for a paragraph."""


@dataclass(slots=True)
class _Section:
    name: str = ""
    is_chapter: bool = False
    paragraphs: list[str] = field(default_factory=list)


_COLLECTION = re.compile(r"\b(?:tales|fables|stories|legends|myths|folk-?lore|fairy book)\b", re.IGNORECASE)
_APPARATUS = re.compile(
    r"(?:table of )?contents|list of|illustrations|preface|foreword|introduct|dedicat|acknowledg|notice to"
    r"|(?:foot|end|transcriber.s )?notes?\b|appendix|index|glossary|bibliograph|copyright|to$",
    re.IGNORECASE,
)
_BACK_MATTER = re.compile(r"notes(?: and references)?|index", re.IGNORECASE)
_NUMBER = re.compile(r"(?:(?i:tale|fable|story|part|chapter) )?\(?(?:\d+|[IVXLC]+)(?:$|[.:)][-— .]*)")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]{2,}")
_FEWEST_TALES = 3
_SHORTEST_TALE = 20
_CAST = 3


def whole(blocks: Sequence[Block], name: str) -> list[Document]:
    return [Document(story_from_text("\n\n".join(block.text for block in blocks), name))]


def tales(blocks: Sequence[Block], title: str) -> list[Document]:
    """A collection's tales, each named by its heading; nothing for a book that is one story."""
    found = [
        section
        for section in _before_back_matter(_sections(blocks, title))
        if section.name and not _APPARATUS.match(section.name) and _is_prose(section.paragraphs)
    ]
    if len(found) < _FEWEST_TALES or 2 * sum(section.is_chapter for section in found) > len(found):
        return []
    texts = ["\n\n".join(section.paragraphs) for section in found]
    if not _COLLECTION.search(title) and _shares_a_cast(texts):
        return []
    return [Document(story_from_text(text, tale.name)) for text, tale in zip(texts, found, strict=True)]


def _sections(blocks: Sequence[Block], title: str) -> list[_Section]:
    """Cuts at the highest level of heading that is used for more than the title and a few parts."""
    levels = Counter(block.level for block in blocks if block.level)
    enough = [level for level, count in levels.items() if count >= max(_FEWEST_TALES, levels.total() / 10)]
    deepest = min(enough, default=0)
    sections = [_Section()]
    for is_heading, group in groupby(blocks, key=lambda block: block.level > 0):
        run = list(group)
        last = max((index for index, block in enumerate(run) if _cuts(block, deepest)), default=len(run))
        # The name may stand under a bare number, or under the book's title.
        names = (_name(block.text) for block in run[last:])
        name = next((name for name in names if name and not _is_title_of_book(name, title)), "")
        if is_heading and name:
            sections.append(_Section(name, any(_is_chapter(block.text) for block in run)))
        else:
            sections[-1].paragraphs.extend(block.text for block in run)
    return sections


def _cuts(block: Block, deepest: int) -> bool:
    return block.level > 0 and (
        block.level <= deepest or _BACK_MATTER.fullmatch(_name(block.text)) is not None
    )


def _is_title_of_book(name: str, title: str) -> bool:
    return len(title.split()) > 1 and name.lower().startswith(title.strip().lower())


def _is_chapter(heading: str) -> bool:
    return heading.strip("_ ").lower().startswith(("chapter", "stave"))


def _before_back_matter(sections: Sequence[_Section]) -> Sequence[_Section]:
    """Stops at a book's closing notes, which repeat its tales' titles, but not at each tale's own."""
    names = [section.name for section in sections]
    notes = [index for index, name in enumerate(names) if _BACK_MATTER.fullmatch(name)]
    return sections[: notes[0]] if 0 < len(notes) <= 2 and 3 * notes[0] > len(names) else sections


def _name(heading: str) -> str:
    """A heading without its number, footnote mark, italics and full stop, and not in capitals."""
    name = re.sub(r"_|\[[^\[\]]*\]", "", " ".join(heading.split())).strip()
    if number := _NUMBER.match(name):
        name = name[number.end() :]
    if name.isupper():
        name = re.sub(r"\w[\w'’]*", lambda word: word[0].capitalize(), name)
        name = re.sub(r"(?<= )(?:An?|And|At|For|In|Of|On|The|To|With)\b", lambda word: word[0].lower(), name)
    return name.rstrip(". ")


def _is_prose(paragraphs: Sequence[str]) -> bool:
    """Not a title page or a list of titles."""
    words = " ".join(paragraphs).split()
    return len(words) >= _SHORTEST_TALE and sum(word.islower() for word in words) > 0.6 * len(words)


def _shares_a_cast(texts: Sequence[str]) -> bool:
    """Whether one name is among the commonest in most sections, as a novel's hero is."""
    leads = Counter(name for text in texts for name, _ in Counter(_NAME.findall(text)).most_common(_CAST))
    return 2 * max(leads.values(), default=0) > len(texts)
