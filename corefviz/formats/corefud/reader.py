"""Reads CorefUD, and plain CoNLL-U as a text without annotations."""

from collections.abc import Iterator, Sequence
from typing import Any

from corefviz.document import ChainLabel, Document, Source
from corefviz.errors import CorefvizError
from corefviz.formats.corefud import rows as conllu
from corefviz.formats.corefud.rows import FORM, ID, Row
from corefviz.formats.files import located, numbered_lines, warn_once
from corefviz.formats.records import provenance_from
from corefviz.formats.spans import Marked, gather_chains, story_from_spacing
from corefviz.story import Chains, Mention, Story, in_order


def read(data: bytes, name: str) -> list[Document]:
    documents = []
    fields: tuple[str, ...] = ()
    for lines in _parts(data):
        declared = conllu.declared_fields(line for _, line in lines)
        if fields and not declared:  # a file may declare them once, but each document may be exported alone
            lines.insert(1, (lines[0][0], f"# global.Entity = {'-'.join(fields)}"))
        fields = declared or fields
        documents.append(_document(lines, fields, name))
    if not documents:
        raise CorefvizError("there are no word lines")
    return documents


def _parts(data: bytes) -> Iterator[list[tuple[int, str]]]:
    lines: list[tuple[int, str]] = []
    has_words = False
    for number, typed in numbered_lines(data):
        line = typed.strip()
        if has_words and conllu.NEW_DOCUMENT.match(line):
            yield lines
            lines, has_words = [], False
        if line or (lines and lines[-1][1]):
            lines.append((number, line))
            has_words = has_words or (bool(line) and line[0] != "#")
    if has_words:
        yield lines


def _document(lines: Sequence[tuple[int, str]], fields: tuple[str, ...], name: str) -> Document:
    provenance: dict[str, Any] = {}
    for number, line in lines:
        if line.startswith(conllu.PROVENANCE):
            with located(f"line {number}"):
                provenance = provenance_from(line.removeprefix(conllu.PROVENANCE))
        elif (header := conllu.NEW_DOCUMENT.match(line)) and header[1]:
            name = header[1].strip()
    rows = list(conllu.parse(lines))
    story = _story(rows, name)
    marks, _, doubts = conllu.entities(rows, fields)
    warn_once(name, doubts)
    chains = gather_chains(story, marks)
    source = Source("corefud", tuple(line for _, line in lines if not line.startswith(conllu.PROVENANCE)))
    labels = _groups(rows, marks, chains)
    return Document(story, chains if fields else None, labels=labels, provenance=provenance, source=source)


def _story(rows: Sequence[Row | str], name: str) -> Story:
    words: list[str] = []
    gaps, starts = [""], [0]
    multiword, rest = None, ""
    for row in rows:
        if isinstance(row, str):
            starts.append(len(words))
            if conllu.NEW_PARAGRAPH.match(row):
                gaps[-1] = "\n\n"
        elif "-" in row.columns[ID]:
            multiword, rest = row, row.columns[FORM]
        elif row.is_word:
            words.append(row.columns[FORM].strip())
            glued = row.item("SpaceAfter") == "No"
            if multiword and multiword.columns[ID].endswith(f"-{row.columns[ID]}"):
                glued, multiword = multiword.item("SpaceAfter") == "No", None
            elif multiword:  # "do" and "n't" spell their token; "de" and "le" do not spell "du"
                glued, rest = rest.startswith(words[-1]), rest.removeprefix(words[-1])
            gaps.append("" if glued else " ")
    return story_from_spacing(words, gaps, name, starts)


def _groups(rows: Sequence[Row | str], marks: Sequence[Marked], chains: Chains) -> tuple[ChainLabel, ...]:
    first = {mention: chain[0] for chain in chains for mention in chain}
    chain_of = {mark.chain: first[mark.mention] for mark in marks}
    groups: dict[Mention, set[Mention]] = {}
    for row in rows:
        if isinstance(row, Row) and "Split" in row.columns[conllu.MISC]:
            for link in (row.item("SplitAnte") or row.item("Split")).split(","):
                member, _, group = link.partition("<")
                if member in chain_of and group in chain_of and chain_of[member] != chain_of[group]:
                    groups.setdefault(chain_of[group], set()).add(chain_of[member])
    return tuple(ChainLabel(group, members=in_order(groups[group])) for group in in_order(groups))
