"""Finds where paragraphs start, in text that may be hard-wrapped, or have one paragraph a line."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from corefviz.text.headings import is_title
from corefviz.text.tags import TAG_VERBS
from corefviz.text.tokens import Offsets

_LINE_END = re.compile(r"\r\r?\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
_PARAGRAPH_ENDS = frozenset("\x0c\u2029")
_ENDS_SENTENCE = re.compile(r"(?:[.!?:]+|\.\.\.|--)\W*")
# A line is full if the next word would end this near the margin, or past it.
_RAGGED = 3
# No text is wrapped this wide, so a longer line is a whole paragraph.
_WIDEST_WRAP = 160


class _Line(NamedTuple):
    start: int
    end: int
    length: int
    """In characters."""
    after_blank: bool
    indented: bool


def paragraph_starts(text: str, tokens: Sequence[Offsets], words: Sequence[str]) -> list[int]:
    """Token indices. A blank line starts a paragraph; a line end does so where that is the text's habit."""
    lines = _lines(text, tokens)
    run_on = [line for line in lines[1:] if not line.after_blank]
    wrapped = 4 * sum(words[line.start][0].islower() for line in run_on) > len(run_on)
    lengths = sorted(line.length for line in lines)
    width = lengths[len(lines) * 9 // 10] if wrapped else len(text)
    unwrapped = not wrapped and lengths[-1] > _WIDEST_WRAP

    starts, doubtful = {0}, set()
    for above, line in pairwise(lines):
        lower_case = words[line.start][0].islower()
        if line.after_blank:
            if not (lower_case and _goes_on(words, line.start)):
                starts.add(line.start)
            continue
        next_word = _first_word(text, tokens[line.start][0])
        full = above.length + len(next_word) + _RAGGED > width
        if lower_case or (full and not line.indented):
            continue
        if is_title(words[above.start : above.end]) and (above.start in starts or above.start in doubtful):
            starts.add(line.start)
        elif unwrapped or _ends_sentence(words[above.start : above.end]):
            doubtful.add(line.start)
    by_line = len(doubtful) >= sum(line.after_blank for line in lines)
    return sorted(starts | doubtful if by_line else starts)


def _lines(text: str, tokens: Sequence[Offsets]) -> list[_Line]:
    firsts = [(0, False, 0)]
    for index in range(1, len(tokens)):
        gap = text[tokens[index - 1][1] : tokens[index][0]]
        if gap and gap != " ":
            *ends, indent = _LINE_END.split(gap)
            if ends:
                after_blank = len(ends) > 1 or not _PARAGRAPH_ENDS.isdisjoint(gap)
                firsts.append((index, after_blank, len(indent.expandtabs())))
    margin = min(indent for _, _, indent in firsts[1:] or firsts)
    return [
        _Line(start, end, tokens[end - 1][1] - tokens[start][0], after_blank, indent > margin + 1)
        for (start, after_blank, indent), (end, _, _) in pairwise([*firsts, (len(tokens), False, 0)])
    ]


def _goes_on(words: Sequence[str], start: int) -> bool:
    """Whether a blank line falls inside a sentence: at a page break, or between a verse and its "said he"."""
    before = words[start - 1]
    return before.islower() or before == "," or not TAG_VERBS.isdisjoint(words[start : start + 2])


def _first_word(text: str, start: int) -> str:
    return text[start : start + 40].split()[0]


def _ends_sentence(line: Sequence[str]) -> bool:
    for word in reversed(line):
        if _ENDS_SENTENCE.fullmatch(word):
            return True
        if word[-1].isalnum() or word[0].isalnum() or word in ",;":
            break
    return False
