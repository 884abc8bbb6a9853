"""Finding words in a story, to add all the hits to a chain."""

import re
from collections.abc import Iterable

from corefviz.formats.spans import tokens_within
from corefviz.story import Mention, Span, Story, in_order

_ALIKE = ("'’‘`", '"“”«»')
_MOST_MODIFIERS = 3


def find(
    story: Story, query: str, mentions: Iterable[Mention] = (), match_case: bool = False
) -> tuple[Span, ...]:
    """Whole words only, however spaces and quotation marks were typed.

    A hit that is no mention but ends a short one stands for it: "fox" finds "the old fox".
    """
    if not query.strip():
        return ()
    words = ("".join(map(_pattern, word)) for word in query.split())
    pattern = re.compile(r"\s+".join(words), re.NOFLAG if match_case else re.IGNORECASE)
    known = set(mentions)
    hits = []
    position = 0
    while match := pattern.search(story.text, position):
        span = tokens_within(story, *match.span())
        if span is None or story.offsets(span) != match.span():
            position = match.start() + 1
            continue
        wider = (Span(span.start - extra, span.end) for extra in range(_MOST_MODIFIERS + 1))
        hits.append(next((mention for mention in wider if mention in known), span))
        position = match.end()
    return in_order(hits)


def _pattern(character: str) -> str:
    return next((f"[{marks}]" for marks in _ALIKE if character in marks), re.escape(character))
