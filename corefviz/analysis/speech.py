"""Finds the quoted passages that are speech, each with its tag and the narration around it."""

from collections.abc import Iterable
from dataclasses import dataclass

from corefviz.analysis.lexicon import PRONOUNS, words
from corefviz.analysis.tags import Tag, is_saying, tag_after, tag_before
from corefviz.analysis.tree import Tree
from corefviz.story import Span, in_order
from corefviz.text.quotes import quoted_spans

_STOPS = words(". ! ? ...")
_LONGEST_TITLE = 12


@dataclass(slots=True)
class Passage:
    """Speech up to a full stop in the narration: “Yes,” said he, “I will.”"""

    parts: list[Span]
    tag: Tag | None
    before: Span
    """The narration since the previous passage."""
    after: Span
    """The narration up to the next."""
    previous: int | None
    """Index of the passage before, at the same depth of quotation."""


def find_passages(tree: Tree, declared: Iterable[Span]) -> list[Passage]:
    """In order, each before those that it quotes. What the user has `declared` speech needs no marks."""
    spans = [span for span in quoted_spans(tree.story) if _is_speech(tree, span)]
    taken = bytearray(len(tree.words))
    for start, end in spans:
        taken[start:end] = b"x" * (end - start)
    for start, end in declared:
        if not any(taken[start:end]):
            taken[start:end] = b"x" * (end - start)
            spans.append(Span(start, end))
    within: dict[Span | None, list[Span]] = {}
    around: list[Span] = []
    for span in in_order(spans):
        while around and not around[-1].contains(span):
            around.pop()
        within.setdefault(around[-1] if around else None, []).append(span)
        around.append(span)
    passages: list[Passage] = []
    _collect(tree, within, None, passages)
    return passages


def _collect(
    tree: Tree, within: dict[Span | None, list[Span]], outer: Span | None, passages: list[Passage]
) -> None:
    spans = within.get(outer, [])
    first, last = (outer.start + 1, outer.end) if outer else (0, len(tree.words))
    gaps = list(map(Span, [first] + [s.end for s in spans], [s.start for s in spans] + [last]))
    previous: int | None = None
    trailing: Tag | None = None
    for span, before, after in zip(spans, gaps, gaps[1:], strict=False):
        interrupting, trailing = trailing, tag_after(tree, span, after)
        leading = tag_before(tree, before)
        if previous is not None and interrupting and _resumes(tree, before, interrupting, leading):
            passages[previous].parts.append(span)
            passages[previous].after = after
        else:
            passages.append(Passage([span], trailing or leading, before, after, previous))
            previous = len(passages) - 1
        _collect(tree, within, span, passages)


def _is_speech(tree: Tree, span: Span) -> bool:
    """As against a title or a word in scare quotes."""
    before = span.start - 1
    if not tree.is_word(before) or tree.sentence_of[before] != tree.sentence_of[span.start]:
        return True
    if is_saying(tree, before) and tree.lower[before] != "called":
        return True
    if span.end - span.start > _LONGEST_TITLE or tree.lower[span.end - 2] in ("!", "?"):
        return True
    if tree.lower[span.end - 2] == "," and (is_saying(tree, span.end) or is_saying(tree, span.end + 1)):
        return True
    return any(word in PRONOUNS and PRONOUNS[word].person < 3 for word in tree.lower[span.start : span.end])


def _resumes(tree: Tree, gap: Span, interrupting: Tag, leading: Tag | None) -> bool:
    if leading and leading.verb != interrupting.verb and leading.speaker != interrupting.speaker:
        return False
    return not _STOPS.intersection(tree.lower[gap.start : gap.end])
