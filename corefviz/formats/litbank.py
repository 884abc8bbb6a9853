"""LitBank's own .ann tables, which count sentences and tokens in a text of one sentence a line."""

import re
from itertools import accumulate

from corefviz.document import Document
from corefviz.formats.files import fault, numbered_lines, quoted, warn_once
from corefviz.formats.plain import decode
from corefviz.formats.spans import Marked, gather_chains
from corefviz.story import Span
from corefviz.text.segment import story_from_tokens

_MENTION = re.compile(r"MENTION\t(\S+)" + r"\t(\d{1,9})" * 4 + r"\t([^\t]*)")


def is_litbank(data: bytes) -> bool:
    return decode(data).lstrip().startswith(("MENTION\t", "COREF\t", "QUOTE\t", "ATTRIB\t"))


def document(data: bytes, text: str, name: str) -> Document:
    sentences = [line.split() for line in text.split("\n")]
    story = story_from_tokens(sentences, name)
    starts = [0, *accumulate(map(len, sentences))]
    mentions: dict[str, tuple[Span, int]] = {}
    chains: dict[str, str] = {}
    quotations = []
    for number, line in numbered_lines(data):
        columns = line.strip().split("\t")
        if found := _MENTION.match(line):
            first, start, last, end = map(int, found.group(2, 3, 4, 5))
            span = (
                Span(starts[first] + start, starts[last] + end + 1) if first <= last < len(starts) else None
            )
            marked = story.tokens[span.start : span.end] if span and span.end <= len(story.tokens) else ()
            if not span or not marked or [story.text[a:b] for a, b in marked] != found[6].split():
                raise fault(number, f"{quoted(found[6])} is not at that place in {name}.txt")
            mentions[found[1]] = span, number
        elif columns[0] == "COREF" and len(columns) == 3:
            chains[columns[1]] = columns[2]
        elif columns[0] == "QUOTE":
            quotations.append(
                f"line {number}: a quotation is left out, since this file marks no speaker's mention"
            )
        elif columns[0] not in ("", "COP", "APPOS", "ATTRIB"):
            raise fault(number, f"{quoted(line)} is no LitBank annotation")
    warn_once(name, quotations)
    # Predicates and appositions are marked as mentions too, but are in no chain; LitBank's CoNLL omits them.
    marks = [Marked(span, chains[key], line) for key, (span, line) in mentions.items() if key in chains]
    return Document(story, gather_chains(story, marks) if mentions else None)
