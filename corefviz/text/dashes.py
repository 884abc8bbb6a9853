"""Finds speech that is set with a dash in place of quotation marks.

A paragraph opens with a dash. Its tag stands between two more (— Yes, — he said. — I will.) or is not marked
at all (—Yes, he said. I will.).
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from corefviz.story import Span, Story, divide
from corefviz.text.marks import CLOSE, OPEN
from corefviz.text.sentences import is_terminal
from corefviz.text.tags import TAG_VERBS
from corefviz.text.tokens import spell

DASHES = ("--", "-")
_LONGEST_SUBJECT = 4
_SUBJECTS = frozenset("he she they we the a an his her their my one".split())
_AFTER_VERB = frozenset("to him her them me us with in at again".split())


def mark_speech(words: Sequence[str], starts: Sequence[int]) -> list[str]:
    """The view with “ and ” for the dashes around speech, if the story has that habit and not just a list.

    `starts` are those of the paragraphs.
    """
    view = list(words)
    paragraphs = divide(starts, len(words))
    turns = [turn for turn in paragraphs if words[turn.start] in DASHES and turn.end - turn.start > 2]
    spans = [span for turn in turns for span in spoken(words, turn)]
    ends = {turn.end for turn in turns}
    tagged = any(span.end not in ends or words[span.end - 1][0] in "!?" for span in spans)
    if tagged and len(turns) > sum(words[start] == OPEN for start in starts):
        for start, end in spans:
            if words[start] in DASHES:
                view[start] = OPEN
            if words[end - 1] in DASHES and end not in ends:
                view[end - 1] = CLOSE
    return view


def unmarked(story: Story) -> list[str]:
    """The view with those dashes put back."""
    return [
        typed if word in (OPEN, CLOSE) and (typed := spell(story.text[start:end])) in DASHES else word
        for word, (start, end) in zip(story.words, story.tokens, strict=True)
    ]


def spoken(words: Sequence[str], turn: Span) -> Iterator[Span]:
    """The speech in a paragraph that opens with a dash, dashes included."""
    turn_words = words[turn.start : turn.end]
    start: int | None = 0
    dashed = interrupted = False
    depth = 0
    for at, word in enumerate(turn_words[:-1]):
        depth = max(depth + (word == OPEN) - (word == CLOSE), 0)
        if depth or not at:
            continue
        if start is None:
            start = _resumed_at_dash(turn_words, at) if dashed else _resumed(turn_words, at)
        elif at > start and _ends_speech(turn_words, at, interrupted):
            yield Span(turn.start + start, turn.start + at + 1)
            start, dashed, interrupted = None, word in DASHES, True
    if start is not None and start < len(turn_words):
        yield Span(turn.start + start, turn.end)


def _ends_speech(words: Sequence[str], at: int, interrupted: bool) -> bool:
    word, following = words[at], words[at + 1]
    if word in DASHES:
        return _is_pause(words[at - 1]) or _is_tag(words, at + 1)
    if interrupted or not _is_pause(word) or word == "." or following in DASHES:
        return False
    return _is_tag(words, at + 1) and (
        word == "," or following.islower() or following.lower() not in _SUBJECTS
    )


def _resumed_at_dash(words: Sequence[str], at: int) -> int | None:
    if words[at] not in DASHES:
        return None
    if _is_pause(words[at + 1]):  # —Yes —he said—. I will.
        return at + 2
    return at if _is_pause(words[at - 1]) or words[at - 1] == ":" or _is_tag(words, at - 2) else None


def _resumed(words: Sequence[str], at: int) -> int | None:
    speaks = words[at] == "," and not {"I", "you", "we"}.isdisjoint(words[at + 1 : at + 3])
    return at + 1 if speaks or is_terminal(words[at]) or words[at] == ":" else None


def _is_pause(word: str) -> bool:
    return word in (",", "...") or is_terminal(word)


def _is_tag(words: Sequence[str], start: int) -> bool:
    """Whether "said the fox" or "the fox said" begins here, and not "he said that"."""
    clause = [*words[start : start + _LONGEST_SUBJECT + 2], ".", "."]
    if clause[0] in TAG_VERBS:
        return clause[1] in _SUBJECTS or clause[1][0].isupper()
    if clause[0] not in _SUBJECTS and not clause[0][0].isupper():
        return False
    for word, after in pairwise(clause[1:]):
        if word in TAG_VERBS:
            return not after[0].isalpha() or after in _AFTER_VERB or after.endswith("ly")
        if not word[0].isalpha():
            break
    return False
