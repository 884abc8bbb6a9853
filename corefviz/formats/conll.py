"""CoNLL-2012, with the variants of LitBank, FantasyCoref and GUM: a token a line, coreference last."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from corefviz.document import Document, Source
from corefviz.errors import CorefvizError
from corefviz.formats.brackets import Bracket, BracketReader, brackets_by_token, check_cell
from corefviz.formats.files import Written, encode_lines, fault, numbered_lines, quoted, safe_names, warn_once
from corefviz.formats.spans import gather_chains, token_texts
from corefviz.story import Story, mentions_of
from corefviz.text.segment import keeping_whole, story_from_tokens
from corefviz.text.tokens import check_tokens

BEGIN = re.compile(r"#\s*begin document\b(.*)")
END = re.compile(r"#\s*end document\b")
NAME_AND_PART = re.compile(r"\((.*)\);?(?: part (\d{1,9}))?")
BRACKET = re.compile(r"\(([^()|*\s]+)(\)?)|(?<![^()|*\s])([^()|*\s]+)\)")
EMPTY_CELLS = ("-", "_", "")


def read(data: bytes, name: str) -> list[Document]:
    documents = [_document(lines, name) for lines in _parts(data, name)]
    if not documents:
        raise CorefvizError("there are no token lines")
    return documents


def _parts(data: bytes, name: str) -> Iterator[list[tuple[int, str]]]:
    """Each document's lines from its header to its end line, less the comments."""
    lines: list[tuple[int, str]] = []
    for number, line in numbered_lines(data):
        if not line.strip():
            if lines and lines[-1][1]:
                lines.append((number, ""))
        elif BEGIN.match(line.lstrip()):
            if lines:
                yield lines
            lines = [(number, line.lstrip())]
        elif END.match(line.lstrip()):
            if lines:
                yield [*lines, (number, line.lstrip())]
            lines = []
        elif not line.startswith("#") or "\t" in line.rstrip():
            lines.append((number, line))
    if lines:
        if BEGIN.match(lines[0][1]):
            warn_once(
                name, [f"line {lines[0][0]}: this document has no end line, so the file may be cut short"]
            )
        yield lines


def _document(lines: Sequence[tuple[int, str]], name: str) -> Document:
    sentences: list[list[str]] = [[]]
    brackets = BracketReader()
    token = 0
    for number, line in lines:
        if not line:
            sentences.append([])
        elif _is_token(line):
            columns = _columns(line)
            if len(columns) < 2:
                raise fault(number, f"expected a word and a coreference column, found {quoted(line)}")
            check_tokens(token)
            # GUM has a few tokens with no word. They count as tokens, to the reference scorer too.
            sentences[-1].append(columns[_word_column(columns)] or "_")
            if columns[-1] not in EMPTY_CELLS:
                _read_cell(brackets, columns[-1], token, number)
            token += 1
    if not token:
        raise fault(lines[0][0], "the document has no tokens")
    marks = brackets.marks()
    sentences = [sentence for sentence in sentences if sentence]
    unbroken = len(sentences) == 1 and len(_columns(next(x for _, x in lines if _is_token(x)))) <= 3  # GUM
    story = story_from_tokens(sentences, _name(lines[0][1]) or name, split_sentences=unbroken)
    chains = gather_chains(story, marks)
    if unbroken:
        story = keeping_whole(story, mentions_of(chains))
    return Document(story, chains, source=Source("conll", tuple(line for _, line in lines)))


def _read_cell(brackets: BracketReader, cell: str, token: int, line: int) -> None:
    check_cell(cell, line)
    if not _is_cell(cell):
        raise fault(line, f"the last column should be like (3, 3), (3) or -, but is {quoted(cell)}")
    found = BRACKET.findall(cell)
    # Like the reference scorer, open before closing, so that the order within a cell means nothing.
    for opened, single, _ in found:
        if opened:
            brackets.open(opened, token, line)
        if single:
            brackets.close(opened, token + 1, line)
    for _, _, closed in found:
        if closed:
            brackets.close(closed, token + 1, line)


def _is_cell(column: str) -> bool:
    return column in EMPTY_CELLS or not BRACKET.sub("", column).strip("|")


def _is_token(line: str) -> bool:
    return bool(line) and not (line[0] == "#" and (BEGIN.match(line) or END.match(line)))


def _columns(line: str) -> list[str]:
    if "\t" not in line.strip():
        return line.split()
    columns = [column.strip() for column in line.split("\t")]
    if not columns[-1]:
        # LitBank's empty cell is the empty string, after a column of "_". Other last tabs are strays.
        filled = [column.strip() for column in line.rstrip().split("\t")]
        if _is_cell(filled[-1]):
            return columns if filled[-1] == "_" and len(filled) > 3 else filled
    return columns


def _word_column(columns: Sequence[str]) -> int:
    """The fourth, or in files with fewer columns the one before the last."""
    return min(3, len(columns) - 2)


def _name(header: str) -> str:
    begin = BEGIN.match(header)
    title = begin[1].strip() if begin else ""
    parts = NAME_AND_PART.fullmatch(title)
    if not parts:
        return title
    return f"{parts[1]} part {int(parts[2])}" if int(parts[2] or 0) else parts[1]


def write(documents: Sequence[Document]) -> Written:
    """Tabs, digits and no comments: all that the reference scorer reads."""
    lines: list[str] = []
    losses: list[str] = []
    headers: set[str] = set()
    parts: Counter[str] = Counter()
    for document in documents:
        story, source = document.story, document.source
        body = list(source.lines) if source and source.format == "conll" else []
        if sum(map(_is_token, body)) != len(story.tokens):
            body = _blank_lines(story)
        header = body.pop(0) if BEGIN.match(body[0]) else ""
        while not header or header in headers:  # the scorer tells documents apart by their headers alone
            header = f"#begin document ({' '.join(story.name.split())}); part {parts[story.name]:03}"
            parts[story.name] += 1
        headers.add(header)
        cells, lost = brackets_by_token(story, document.chains or ())
        losses += lost
        lines += [header, *_filled(body, cells)]
        if not END.match(body[-1]):
            lines.append("#end document")
    return Written(encode_lines(lines), losses)


def _blank_lines(story: Story) -> list[str]:
    """The twelve columns that OntoNotes readers expect."""
    name, words = safe_names([story.name])[0], token_texts(story)
    lines = []
    for start, end in story.sentences:
        lines += [
            f"{name}\t0\t{i}\t{word}\t-\t-\t-\t-\t-\t-\t*\t-" for i, word in enumerate(words[start:end])
        ]
        lines.append("")
    return lines


def _filled(lines: Sequence[str], cells: dict[int, list[Bracket]]) -> Iterator[str]:
    token = 0
    for line in lines:
        if not _is_token(line):
            yield line
            continue
        *columns, old = _columns(line)
        cell = "|".join(f"{'(' * b.opens}{b.chain}{')' * b.closes}" for b in cells.get(token, ()))
        yield "\t".join([*columns, cell or (old if old in EMPTY_CELLS else "-")])
        token += 1


def respell(source: Source, words: dict[int, str]) -> Source:
    """The same lines with new words for some tokens."""
    lines = list(source.lines)
    rows = [index for index, line in enumerate(lines) if _is_token(line)]
    for token, row in enumerate(rows):
        if token in words:
            columns = _columns(lines[row])
            columns[_word_column(columns)] = words[token]
            lines[row] = "\t".join(columns)
    return Source(source.format, tuple(lines))
