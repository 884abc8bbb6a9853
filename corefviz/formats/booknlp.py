"""BookNLP's output: an .entities table of mentions, over the tokens of a .tokens table."""

from collections.abc import Iterator, Mapping

from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.files import fault, located, numbered_lines, quoted
from corefviz.formats.spans import Marked, gather_chains, story_from_spacing
from corefviz.story import Span, Story


def read(data: bytes, name: str, companions: Mapping[str, bytes]) -> list[Document]:
    if ".tokens" not in companions:
        raise CorefvizError(f"its words are missing; open it together with {name}.tokens")
    with located(f"{name}.tokens"):
        story = _story(companions[".tokens"], name)
    marks = []
    for line, (chain, first, last) in _rows(data, "COREF", "start_token", "end_token"):
        start, end = _number(first, line), _number(last, line) + 1
        if not start < end <= len(story.tokens):
            raise fault(line, f"tokens {first} to {last} are no span of the {len(story.tokens):,} tokens")
        marks.append(Marked(Span(start, end), chain if chain != "-1" else line, line))
    return [Document(story, gather_chains(story, marks))]


def _story(data: bytes, name: str) -> Story:
    words: list[str] = []
    gaps, starts = [], []
    before = ["", "", ""]
    columns = ("paragraph_ID", "sentence_ID", "word", "byte_onset", "byte_offset")
    for _, (paragraph, sentence, word, onset, offset) in _rows(data, *columns):
        if sentence != before[1]:
            starts.append(len(words))
        gaps.append("\n\n" if paragraph != before[0] else "" if onset == before[2] else " ")
        words.append(word.strip())
        before = [paragraph, sentence, offset]
    return story_from_spacing(words, gaps, name, starts)


def _rows(data: bytes, *wanted: str) -> Iterator[tuple[int, list[str]]]:
    """Split at tabs, not read as CSV: quotation marks in these tables are just words."""
    lines = ((number, line.split("\t")) for number, line in numbered_lines(data) if line.strip())
    number, header = next(lines, (1, []))
    if missing := [column for column in wanted if column not in header]:
        raise fault(number, f"the header has no column {missing[0]}")
    places = [header.index(column) for column in wanted]
    for number, cells in lines:
        if len(cells) <= max(places):
            raise fault(number, f"expected {len(header)} columns, found {len(cells)}")
        yield number, [cells[place] for place in places]


def _number(cell: str, line: int) -> int:
    if not cell.isdecimal() or len(cell) > 9:
        raise fault(line, f"{quoted(cell)} is no token number")
    return int(cell)
