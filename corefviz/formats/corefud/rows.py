"""The syntax of CoNLL-U lines, and the mentions that their `Entity` items mark."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from corefviz.formats.brackets import BracketReader, check_cell
from corefviz.formats.files import fault, quoted
from corefviz.formats.spans import Marked
from corefviz.story import Span
from corefviz.text.tokens import check_tokens

ID, FORM, HEAD, MISC = 0, 1, 6, 9
STANDARD_FIELDS = ("eid", "etype", "head", "other")

NEW_DOCUMENT = re.compile(r"#\s*newdoc\b(?:\s*id\s*=(.*))?")
NEW_PARAGRAPH = re.compile(r"#\s*newpar(?:\s|$)")
FIELDS = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
PROVENANCE = "# corefviz = "

_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")
_CHUNK = re.compile(r"\(([^()]+)(\)?)|(?<![^()])([^()]+)\)")
_PART = re.compile(r"(.+)\[(\d+)/\d+\]")


class Row(NamedTuple):
    line: int
    columns: list[str]
    token: int
    """Its index in the document; for a multiword line or an empty node, that of the next word."""

    @property
    def is_word(self) -> bool:
        return self.columns[ID].isdigit()

    @property
    def misc(self) -> list[str]:
        return [] if self.columns[MISC] == "_" else self.columns[MISC].split("|")

    def item(self, key: str) -> str:
        return next((item[len(key) + 1 :] for item in self.misc if item.startswith(f"{key}=")), "")


def parse(lines: Iterable[tuple[int, str]]) -> Iterator[Row | str]:
    """Comments and blank lines stay as they are."""
    token = 0
    for number, line in lines:
        if not line or line[0] == "#":
            yield line
            continue
        columns = line.split("\t")
        if len(columns) != 10:
            raise fault(number, f"CoNLL-U has 10 columns between tabs, but this line has {len(columns)}")
        if not _ID.fullmatch(columns[ID]) or not columns[FORM].strip():
            raise fault(number, f"expected a word's number and its form, found {quoted(line)}")
        row = Row(number, columns, token)
        token += row.is_word
        check_tokens(token)
        yield row


class Entities(NamedTuple):
    marks: list[Marked]
    attributes: list[dict[str, str]]
    """For each mark, by the names in `global.Entity`."""
    doubts: list[str]


def id_field(fields: tuple[str, ...]) -> str:
    """GUM's `GRP` is unique within a document, `eid` within a file."""
    return "GRP" if "GRP" in fields else "eid"


def entities(rows: Iterable[Row | str], fields: tuple[str, ...]) -> Entities:
    brackets, opened, key = BracketReader(), [], id_field(fields)
    for row in rows:
        if isinstance(row, str) or not (cell := row.item("Entity")):
            continue
        if key not in fields:
            raise fault(
                row.line, "`Entity` needs an earlier line like # global.Entity = eid-etype-head-other"
            )
        check_cell(cell, row.line)
        if _CHUNK.sub("", cell):
            raise fault(row.line, f"the brackets of {quoted(cell)} do not match")
        for opening, single, closing in _CHUNK.findall(cell):
            attributes = dict(zip(fields, (opening or closing).split("-", len(fields) - 1), strict=False))
            chain = attributes.get(key, closing) if opening or "-" in closing else closing
            if not chain:
                raise fault(row.line, f"{quoted(opening)} has no entity id")
            if opening:
                brackets.open(chain, row.token, row.line)
                opened.append(attributes)
            if single or closing:
                brackets.close(chain, row.token + row.is_word, row.line)
    return _continuous(brackets.marks(), opened)


def _continuous(marks: list[Marked], attributes: list[dict[str, str]]) -> Entities:
    """A mention here is one run of words: parts such as e1[2/2] are bridged, and zero mentions dropped."""
    kept = Entities([], [], [])
    latest: dict[str, int] = {}
    for mark, values in zip(marks, attributes, strict=True):
        part = _PART.fullmatch(str(mark.chain))
        if mark.mention.start == mark.mention.end:
            kept.doubts.append(f"line {mark.line}: a mention of an empty node is left out")
        elif part and part[2] != "1" and part[1] in latest:
            first = kept.marks[latest[part[1]]]
            kept.marks[latest[part[1]]] = first._replace(mention=Span(first.mention.start, mark.mention.end))
            kept.attributes[latest[part[1]]].pop("head", None)
            kept.doubts.append(f"line {mark.line}: a mention in several parts now covers the words between")
        else:
            if part:
                latest[part[1]] = len(kept.marks)
            kept.marks.append(mark._replace(chain=part[1]) if part else mark)
            kept.attributes.append(values)
    return kept


def declared_fields(lines: Iterable[str]) -> tuple[str, ...]:
    return next((tuple(found[1].split("-")) for found in map(FIELDS.match, lines) if found), ())
