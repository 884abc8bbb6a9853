"""A change to a story's text, and where each span goes."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from corefviz.annotation.state import Annotation
from corefviz.document import Source
from corefviz.errors import CorefvizError
from corefviz.formats import table
from corefviz.story import Span, Story
from corefviz.text.segment import story_from_offsets, story_from_text

MAX_MENDED_TOKENS = 500  # aligning old words with new is quadratic


class Respelt(NamedTuple):
    story: Story
    source: Source | None
    moved: Callable[[Span], Span]
    """A span whose words are all gone becomes empty."""


def respell(annotation: Annotation, span: Span, text: str) -> Respelt:
    story = annotation.story
    start, end = story.offsets(span)
    pieces = _tokens(text, whole=annotation.given and span.end - span.start == 1)
    if max(len(pieces), span.end - span.start) > MAX_MENDED_TOKENS:
        raise CorefvizError(f"mend at most {MAX_MENDED_TOKENS} words at a time")
    if not text and story.text[start - 1 : start] == " " and not story.text[end : end + 1].isalnum():
        start -= 1  # a word that is removed takes one space with it
    growth = len(text) - (end - start)
    tokens = (
        *story.tokens[: span.start],
        *((start + a, start + b) for a, b in pieces),
        *((a + growth, b + growth) for a, b in story.tokens[span.end :]),
    )
    if not tokens:
        raise CorefvizError("that would leave the story empty")

    old = [story.text[a:b] for a, b in story.tokens[span.start : span.end]]
    new = [text[a:b] for a, b in pieces]
    places = _align(old, new)

    def place(token: int) -> Span:
        if token < span.start:
            return Span(token, token + 1)
        if token >= span.end:
            return Span(token + len(new) - len(old), token + len(new) - len(old) + 1)
        return Span(*(span.start + index for index in places[token - span.start]))

    def moved(old_span: Span) -> Span:
        return Span(place(old_span.start).start, place(old_span.end - 1).end)

    # A file's sentences are kept. Ours are found again, since the mend may be a full stop.
    starts = (
        sorted({0, *(moved(s).start for s in story.sentences)} - {len(tokens)}) if annotation.given else None
    )
    mended = story_from_offsets(story.text[:start] + text + story.text[end:], tokens, story.name, starts)
    source = None
    if annotation.source and len(new) == len(old):
        changed = {span.start + i: word for i, word in enumerate(new) if word != old[i]}
        source = table.respell(annotation.source, changed)
    return Respelt(mended, source, moved)


def _tokens(text: str, whole: bool) -> Sequence[tuple[int, int]]:
    """`whole` keeps a file's one token, such as "Mary-Jane", as one."""
    if not text.strip():
        return ()
    if whole and text.split() == [text]:
        return [(0, len(text))]
    return story_from_text(text).tokens


def _align(old: Sequence[str], new: Sequence[str]) -> list[Span]:
    """For each old token, the new ones that stand in its place."""
    places = []
    for _, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        places += [Span(i, i + 1) for i in range(c, d)] if b - a == d - c else [Span(c, d)] * (b - a)
    return places
