"""Pairs the quotation marks of a story's view."""

from collections.abc import Sequence

from corefviz.limits import MAX_NESTING
from corefviz.story import Span, Story, in_order
from corefviz.text import dashes
from corefviz.text.marks import CLOSE, OPEN


def quoted_spans(story: Story) -> tuple[Span, ...]:
    """Every quotation, marks included, in mention order; those inside others too.

    One that runs over several paragraphs is one span, whether or not it repeats its mark at each. One that
    never closes ends with its paragraph. A closing mark that closes nothing is passed over. Speech that
    is set with dashes counts too, and may end without a mark.
    """
    words = dashes.unmarked(story)
    closes_later = _closes_later(words, story.paragraphs)
    turns = [turn for turn in story.paragraphs if story.words[turn.start] == OPEN != words[turn.start]]
    spans = [span for turn in turns for span in dashes.spoken(words, turn)]
    opened: list[int] = []
    edges = {edge for turn in turns for edge in turn}
    for paragraph in story.paragraphs:
        if paragraph.start in edges:  # no quotation runs into a turn, or out of one
            spans.extend(Span(start, paragraph.start) for start in opened)
            opened.clear()
        repeated = 0
        while (
            repeated < min(len(opened), paragraph.end - paragraph.start)
            and words[paragraph.start + repeated] == OPEN
        ):
            repeated += 1
        if opened and (repeated or not closes_later[paragraph.start]):
            spans.extend(Span(start, paragraph.start) for start in opened[repeated:])
            del opened[repeated:]
        for index in range(paragraph.start + repeated, paragraph.end):
            if words[index] == OPEN and len(opened) < MAX_NESTING:
                opened.append(index)
            elif words[index] == CLOSE and opened:
                spans.append(Span(opened.pop(), index + 1))
    spans.extend(Span(start, len(words)) for start in opened)
    return in_order(spans)


def _closes_later(words: Sequence[str], paragraphs: Sequence[Span]) -> dict[int, bool]:
    """For each paragraph's start, whether a closing mark that has no partner lies ahead."""
    answers, waiting = {}, 0
    for paragraph in reversed(paragraphs):
        for word in reversed(words[paragraph.start : paragraph.end]):
            waiting = max(waiting + (word == CLOSE) - (word == OPEN), 0)
        answers[paragraph.start] = waiting > 0
        # A stray mark far below must not hold a quotation open across other people's speech.
        if words[paragraph.start] == OPEN:
            waiting = 0
    return answers
