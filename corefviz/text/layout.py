"""Sets supplied tokens as a readable text: spaces as in print, and a paragraph for each turn of speech."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from corefviz.text.marks import APOSTROPHE, CLITICS, CLOSE, OPEN
from corefviz.text.sentences import is_terminal
from corefviz.text.tags import TAG_VERBS, starts_with_tag
from corefviz.text.tokens import Offsets

_LONG_PARAGRAPH = 150
_NO_SPACE_BEFORE = frozenset((CLOSE, *",.;:!?)]}%", "n't", *(APOSTROPHE + clitic for clitic in CLITICS)))
_NO_SPACE_AFTER = frozenset((OPEN, *"([{$£"))


def turn_starts(words: Sequence[str], sentences: Sequence[int]) -> list[int]:
    """Where paragraphs start: after the plain end of a turn of speech, or when one has grown long."""
    starts, depth = [0], 0
    bounds = list(pairwise([*sentences, len(words)]))
    for (previous, start), (_, end) in pairwise(bounds):
        for word in words[previous:start]:
            depth = max(depth + (word == OPEN) - (word == CLOSE), 0)
        first = words[start]
        if first == OPEN and depth:
            # The repeated mark of a long quotation, unless it opens one inside it.
            if _closings(words, start) <= 1:
                starts.append(start)
                depth = 0
        elif not depth and (first == OPEN or first[0].isupper()):
            after_speech = words[start - 1] == CLOSE and is_terminal(words[start - 2])
            if (
                (after_speech and not starts_with_tag(words, start))
                or (first == OPEN and _has_tag(words[previous:start]) and _has_tag(words[start:end]))
                or (first != OPEN and start - starts[-1] > _LONG_PARAGRAPH)
            ):
                starts.append(start)
    return starts


def _closings(words: Sequence[str], start: int) -> int:
    """How many quotations close after the mark at `start`, before another opens."""
    count = 0
    for index in range(start + 1, len(words)):
        if words[index] == OPEN:
            break
        count += words[index] == CLOSE
    return count


def _has_tag(sentence: Sequence[str]) -> bool:
    return CLOSE in sentence and not TAG_VERBS.isdisjoint(sentence[sentence.index(CLOSE) :][:5])


def set_text(
    tokens: Sequence[str], words: Sequence[str], paragraphs: Collection[int]
) -> tuple[str, list[Offsets]]:
    """The text, which holds each token exactly as it was supplied, and the tokens' offsets."""
    pieces: list[str] = []
    offsets, position = [], 0
    for index, token in enumerate(tokens):
        gap = "" if index == 0 else "\n\n" if index in paragraphs else "" if _is_glued(words, index) else " "
        # Two apostrophes and a third would read as other marks.
        if index and not gap and token[0] in "'`" and token[0] == tokens[index - 1][-1]:
            gap = " "
        position += len(gap)
        offsets.append((position, position + len(token)))
        position += len(token)
        pieces += (gap, token)
    return "".join(pieces), offsets


def _is_glued(words: Sequence[str], index: int) -> bool:
    before, word = words[index - 1], words[index].lower()
    if word == APOSTROPHE or "-" in (before, word):
        return before[-1].isalnum() or word[0].isalnum()
    return word in _NO_SPACE_BEFORE or before in _NO_SPACE_AFTER or (before == APOSTROPHE and word in CLITICS)
