"""The openings of folktales, which have no annotations."""

from collections.abc import Iterator
from pathlib import Path
from random import Random

from corefviz.errors import CorefvizError
from corefviz.formats.table import read_path
from corefviz.schemas.count import tales
from corefviz.story import Span, Story
from corefviz.text.headings import headings
from corefviz.text.segment import story_from_text

TALES = "tales"
SHORTEST, LONGEST = 150, 1100  # words; a longer tale is cut, since errors pile up in long chains
NARRATIVE_WORDS = frozenset({"he", "she", "him", "her", "they", "said"})
LEAST_NARRATIVE = 0.03  # share of those words; prefaces and notes have fewer


def read_openings(corpora: Path) -> list[Story]:
    """The tales' openings, shuffled, and from each book in turn."""
    random = Random(0)
    books = []
    for path in sorted((corpora / TALES).glob("*.txt")):
        found = (tale for document in read_path(path) for tale in tales(document.story))
        openings = [opening for tale in found for opening in _opening(tale)]
        books.append(random.sample(openings, len(openings)))
    if not books:
        raise CorefvizError(f"Training needs the books of folktales, and {corpora / TALES} has none.")
    return [book[place] for place in range(max(map(len, books))) for book in books if place < len(book)]


def _opening(tale: Story) -> Iterator[Story]:
    end = max((paragraph.end for paragraph in tale.paragraphs if paragraph.end <= LONGEST), default=0)
    start = max((heading.end for heading in headings(tale) if heading.end < end), default=0)
    narrative = sum(word.lower() in NARRATIVE_WORDS for word in tale.words[start:end])
    if end - start >= SHORTEST and narrative >= LEAST_NARRATIVE * (end - start):
        yield story_from_text(tale.text[slice(*tale.offsets(Span(start, end)))], tale.name)
