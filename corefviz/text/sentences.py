"""Finds where sentences start, by rules that know dialogue."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from corefviz.text.marks import CLOSE, OPEN
from corefviz.text.tags import starts_with_tag

# Parsing and pairing mentions are not linear within a sentence, so a longer one is cut at a pause.
MAX_SENTENCE = 300

_CLOSERS = (CLOSE, ")", "]")
_OPENERS = (OPEN, "(", "[")
# Words that show, by their capital, that a full stop or an ellipsis before them ended a sentence.
_STARTERS = frozenset(
    ("The", "He", "She", "It", "They", "We", "You", "But", "And", "Then", "This", "There", "When")
)


def find_sentences(words: Sequence[str], paragraphs: Sequence[int]) -> list[int]:
    """Token indices into the normalised view. Every paragraph starts a sentence."""
    starts: list[int] = []
    for first, end in pairwise([*paragraphs, len(words)]):
        paragraph = words[first:end]
        for start, stop in pairwise([0, *_breaks(paragraph), len(paragraph)]):
            starts.extend(first + cut for cut in _pieces(paragraph, start, stop))
    return starts


def is_terminal(word: str) -> bool:
    return word == "." or word[0] in "!?"


def _breaks(words: Sequence[str]) -> Iterator[int]:
    for index, word in enumerate(words):
        if not (word[-1] in ".!?" or word == "--"):
            continue
        start = index + 1
        while start < len(words) and words[start] in _CLOSERS:
            start += 1
        if start < len(words) and _starts_sentence(words, index, start):
            yield start


def _starts_sentence(words: Sequence[str], stop: int, start: int) -> bool:
    """Whether `start` begins a sentence, after the punctuation at `stop` and any closing marks."""
    following, closed = words[start], start > stop + 1
    if following[0].islower():
        return words[stop] == "." and not closed
    if not (following in _OPENERS or following.lstrip("'")[:1].isalnum()):
        return False
    if closed:
        return words[stop] == "." or not starts_with_tag(words, start)
    if words[stop] == "--":
        return False
    return is_terminal(words[stop]) or following in _STARTERS


def _pieces(words: Sequence[str], start: int, end: int) -> Iterator[int]:
    yield start
    while end - start > MAX_SENTENCE:
        latest_first = range(start + MAX_SENTENCE, start + MAX_SENTENCE // 2, -1)
        pauses = (cut for pause in (";", ":", ",") for cut in latest_first if words[cut - 1] == pause)
        start = next(pauses, start + MAX_SENTENCE)
        yield start
