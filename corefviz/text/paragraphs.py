"""Finds where paragraphs start, in text that may be hard-wrapped, or have one paragraph a line."""

import re
from collections.abc import Sequence

from corefviz.text.headings import is_title
from corefviz.text.tokens import Offsets

_LINE_END = re.compile(r"\r*\n|[\r\x0b\x85\u2028]")
_PARAGRAPH_END = re.compile(r"[\x0c\u2029]")
_ENDS_SENTENCE = re.compile(r"(?:[.!?:]+|\.\.\.|--)\W*")


def paragraph_starts(text: str, tokens: Sequence[Offsets], words: Sequence[str]) -> list[int]:
    """Token indices. A blank line starts a paragraph; a line end does so where that is the text's habit."""
    lines, blank = _line_starts(text, tokens)
    ends = [*lines[1:], len(tokens)]
    lengths = [tokens[end - 1][1] - tokens[start][0] for start, end in zip(lines, ends, strict=True)]
    breaks = [start for start in lines[1:] if start not in blank]
    wrapped = 4 * sum(words[start][0].islower() for start in breaks) > len(breaks)
    width = sorted(lengths)[len(lengths) * 9 // 10] if wrapped else len(text)

    starts, doubtful = {0}, []
    for first, start, length in zip(lines, lines[1:], lengths, strict=False):
        if start in blank:
            # A page break, or double spacing, may fall inside a sentence.
            if not (words[start - 1].islower() and words[start][0].islower()):
                starts.add(start)
            continue
        full = length + 1 + _first_word_length(text, tokens[start][0]) > width - 2
        if full or words[start][0].islower():
            continue
        if _ends_sentence(words[first:start]):
            doubtful.append(start)
        elif is_title(words[first:start]) and (first in starts or first in doubtful[-1:]):
            starts.add(start)
    if len(doubtful) >= len(starts) - 1:
        starts.update(doubtful)
    return sorted(starts)


def _line_starts(text: str, tokens: Sequence[Offsets]) -> tuple[list[int], set[int]]:
    """The tokens that start lines, and those of them that follow a blank line."""
    lines, blank = [0], set()
    for index in range(1, len(tokens)):
        gap = text[tokens[index - 1][1] : tokens[index][0]]
        if gap and gap != " ":
            count = len(_LINE_END.findall(gap)) + 2 * len(_PARAGRAPH_END.findall(gap))
            if count:
                lines.append(index)
            if count > 1:
                blank.add(index)
    return lines, blank


def _first_word_length(text: str, start: int) -> int:
    return len(text[start : start + 40].split()[0])


def _ends_sentence(line: Sequence[str]) -> bool:
    for word in reversed(line):
        if _ENDS_SENTENCE.fullmatch(word):
            return True
        if word[-1].isalnum() or word[0].isalnum() or word in ",;":
            break
    return False
