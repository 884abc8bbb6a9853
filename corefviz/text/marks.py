"""Tells opening quotation marks from closing ones, and both from apostrophes.

No mark can be judged alone: a straight one has no direction, corpora turn treebank marks the wrong way, and
"boys'" may or may not end a quotation. So each reading of a mark has a cost, from its shape, spacing and
neighbours; so has each fault of nesting; and the Viterbi algorithm finds the cheapest reading of the whole
story. Its states are the stacks of open quotations.
"""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from corefviz.text.tags import TAG_VERBS

OPEN, CLOSE, APOSTROPHE = "“", "”", "'"

# Each mark's family, and the way that its shape points: 1 opens, -1 closes.
_MARKS = {
    **dict.fromkeys(('"', "＂", "″"), ("double", 0)),
    **dict.fromkeys(("“", "„", "‟", "``"), ("double", 1)),
    **dict.fromkeys(("”", "''"), ("double", -1)),
    **dict.fromkeys(("'", "ʼ", "´"), ("single", 0)),
    **dict.fromkeys(("‘", "‚", "`"), ("single", 1)),
    "’": ("single", -1),
    **dict.fromkeys(("«", "「"), ("angle", 1)),
    **dict.fromkeys(("»", "」"), ("angle", -1)),
    **dict.fromkeys(("‹", "『"), ("single angle", 1)),
    **dict.fromkeys(("›", "』"), ("single angle", -1)),
}
# Corpora hold pairs of marks that were never split.
_FUSED = {"“‘": "“", "’”": "”"}
CLITICS = frozenset(("s", "t", "d", "m", "ll", "re", "ve", "clock"))
_CLIPPED = frozenset(("o", "an", "ha", "wi", "th", "d", "y"))
_STOPS = frozenset(",.;:!?)]")

_MAX_DEPTH = 4
_UNMATCHED = 5.0  # a quotation that never closes, or never opened
_RUN_ON = 1.5  # each paragraph that a quotation enters without repeating its mark
_SAME_FAMILY = 3.5  # a quotation directly inside one with the same marks
_BEAM = 12.0

_Stack: TypeAlias = tuple[str, ...]
_Path: TypeAlias = "tuple[str, _Path] | None"


@dataclass(frozen=True, slots=True)
class _Mark:
    family: str
    lean: float
    """The evidence that it opens; negative where it closes."""
    apostrophe: float | None
    """The cost of reading it as an apostrophe."""
    repeat: float | None
    """The cost of reading it as the mark that a long quotation repeats at each paragraph."""
    paragraphs: int
    """How many began since the mark before."""


def orient(
    words: Sequence[str], glued: Sequence[bool], paragraphs: Sequence[int], sentences: Collection[int]
) -> list[str]:
    """The words, with every mark made “, ” or '.

    `glued[i]` says that no space precedes word i; `paragraphs` and `sentences` are the starts known so far.
    """
    view = [_FUSED.get(word, word) for word in words]
    places = [index for index, word in enumerate(view) if word in _MARKS]
    readings = _cheapest(_Evidence(view, glued, paragraphs, sentences).marks(places))
    for place, reading in zip(places, readings, strict=True):
        view[place] = reading
    return view


class _Evidence:
    def __init__(
        self,
        words: Sequence[str],
        glued: Sequence[bool],
        paragraphs: Sequence[int],
        sentences: Collection[int],
    ) -> None:
        self.words = [*words, ""]  # so that there is nothing before the first word, and after the last
        self.glued = [*glued, False]
        self.spaced = any(glued)
        self.paragraphs = paragraphs
        self.paragraph_edges = {0, *paragraphs, len(words)}
        self.sentence_edges = set(sentences)
        self.reversed = _reversed_shapes(words)

    def marks(self, places: Sequence[int]) -> Iterator[_Mark]:
        paragraph, previous, repeat = 0, -2, None
        for place in places:
            if place in self.paragraph_edges:
                repeat = 0.5
            elif place in self.sentence_edges and not self.spaced:
                repeat = 3.0
            elif place != previous + 1:
                repeat = None
            before, paragraph = paragraph, bisect_right(self.paragraphs, place)
            family = _MARKS[self.words[place]][0]
            apostrophe = self._apostrophe(place) if family == "single" else None
            yield _Mark(family, self._lean(place), apostrophe, repeat, paragraph - before)
            previous = place

    def _lean(self, place: int) -> float:
        before, mark, after = self.words[place - 1], self.words[place], self.words[place + 1]
        left, right = self.glued[place], self.glued[place + 1]
        if mark == "``" and place in self.sentence_edges and not self.spaced:
            # Tools that split sentences first make this of a closing mark, when they split in front of it.
            return 0.0
        lean = 4.0 * _MARKS[mark][1] * (-1 if mark in self.reversed else 1) + 6 * (right - left)
        if left and right:
            lean += 3 * (after[:1].isalnum() - (before[-1:].isalnum() or before in _STOPS))
        lean += 8 * ((place in self.paragraph_edges) - (place + 1 in self.paragraph_edges))
        lean += 2 * ((place in self.sentence_edges) - (place + 1 in self.sentence_edges))
        if after in _STOPS:
            lean -= 4
        elif after in TAG_VERBS or (after in ("he", "she") and self.words[place + 2] in TAG_VERBS):
            lean -= 3
        elif before == ":" or before in TAG_VERBS or (before == "," and after[:1].isupper()):
            lean += 1
        return lean

    def _apostrophe(self, place: int) -> float:
        before, mark, after = self.words[place - 1], self.words[place], self.words[place + 1]
        follows = before[-1:].isalnum() and (self.glued[place] or not self.spaced)
        precedes = after[:1].isalnum() and (self.glued[place + 1] or not self.spaced)
        if follows and precedes and after.lower() in CLITICS:
            return -_UNMATCHED
        if follows and (before.lower().endswith(("s", "in")) or before.lower() in _CLIPPED):
            return 1.0 if self.spaced else -0.25
        if follows or (precedes and self.spaced and not after[0].isupper()):
            return 3.0
        return 4.5 if precedes and _MARKS[mark][1] < 1 and place not in self.paragraph_edges else 12.0


def _reversed_shapes(words: Sequence[str]) -> set[str]:
    """The marks that point the other way in this story, as in „German“ and »Danish« books."""
    present = set(words)
    reversed_shapes = {closer for opener, closer in ("„“", "‚‘") if opener in present}
    for pair in ("«»", "‹›"):
        if present.issuperset(pair) and words.index(pair[1]) < words.index(pair[0]):
            reversed_shapes.update(pair)
    return reversed_shapes


def _cheapest(marks: Iterator[_Mark]) -> list[str]:
    states: dict[_Stack, tuple[float, _Path]] = {(): (0.0, None)}
    for mark in marks:
        reached: dict[_Stack, tuple[float, _Path]] = {}
        for stack, (cost, path) in states.items():
            for reading, following, price in _readings(mark, stack):
                if following not in reached or cost + price < reached[following][0]:
                    reached[following] = (cost + price, (reading, path))
        best = min(cost for cost, _ in reached.values())
        states = {stack: state for stack, state in reached.items() if state[0] <= best + _BEAM}
    path = states[min(states, key=lambda stack: states[stack][0] + _UNMATCHED * len(stack))][1]
    readings = []
    while path is not None:
        reading, path = path
        readings.append(reading)
    return readings[::-1]


def _readings(mark: _Mark, stack: _Stack) -> Iterator[tuple[str, _Stack, float]]:
    """Each way to read the mark: what it is, which quotations are open after it, and the cost."""
    opening, closing = max(-mark.lean, 0), max(mark.lean, 0)
    run_on = min(_RUN_ON * mark.paragraphs, _UNMATCHED + 1) if stack else 0
    abandoned = _UNMATCHED * len(stack)
    if mark.family in stack:
        depth = len(stack) - 1 - stack[::-1].index(mark.family)
        yield CLOSE, stack[:depth], closing + run_on + _UNMATCHED * (len(stack) - 1 - depth)
        if mark.repeat is not None:
            yield OPEN, stack, opening + mark.repeat + max(run_on - _RUN_ON, 0)
    else:
        yield CLOSE, stack, closing + run_on + _UNMATCHED
    if len(stack) < _MAX_DEPTH:
        yield OPEN, (*stack, mark.family), opening + run_on + _SAME_FAMILY * (stack[-1:] == (mark.family,))
    if stack:
        yield OPEN, (mark.family,), opening + abandoned
    if mark.apostrophe is not None:
        yield APOSTROPHE, stack, mark.apostrophe + run_on
        if stack and mark.paragraphs:
            yield APOSTROPHE, (), mark.apostrophe + abandoned
