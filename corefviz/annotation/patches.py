"""The difference between two annotations, which is all that the history stores of an edit.

A patch is as small as the edit: moving one mention of a thousand changes three links, and mending a word
changes that word, although every later span shifts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, filterfalse, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from corefviz.annotation.binding import by_first_mention, reordered
from corefviz.annotation.state import Annotation
from corefviz.document import Attribution, ChainLabel, Note, Source
from corefviz.story import Chain, Mention, Span, Story, canonical, mention_order

T = TypeVar("T")


class Splice(msgspec.Struct, Generic[T], array_like=True):
    """Items `start` to `end` of a sequence give way to `items`."""

    start: int
    end: int
    items: tuple[T, ...]

    def apply(self, old: Sequence[T]) -> tuple[T, ...]:
        return (*old[: self.start], *self.items, *old[self.end :])


def _splice(old: Sequence[T], new: Sequence[T]) -> Splice[T]:
    shortest = min(len(old), len(new))
    start = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - start) if old[-1 - i] != new[-1 - i]), shortest - start)
    return Splice(start, len(old) - tail, tuple(new[start : len(new) - tail]))


class StoryPatch(msgspec.Struct, array_like=True):
    """Offsets are taken as steps from one to the next, which a change elsewhere leaves alone."""

    text: Splice[str]
    tokens: Splice[int]
    words: Splice[str]
    sentences: Splice[int]
    paragraphs: Splice[int]


class Fact(NamedTuple):
    """One indivisible part of an annotation."""

    kind: str
    spans: tuple[Span | None, ...]
    text: str = ""


class Patch(msgspec.Struct, array_like=True):
    removed: tuple[Fact, ...]
    added: tuple[Fact, ...]
    story: StoryPatch | None
    source: tuple[str, Splice[str]] | None
    """The format, empty where there is no source, and the change to its lines."""


def both_ways(old: Annotation, new: Annotation) -> tuple[Patch, Patch]:
    """The patch that makes the edit, and the one that takes it back."""
    if old.story == new.story:  # nothing shifts, so what is in both needs no look
        chains, added = set(old.confirmed) ^ set(new.confirmed), set(old.added) ^ set(new.added)
        old, new = (_only(x, chains, added) for x in (old, new))
    before, after = set(_facts(old)), set(_facts(new))
    return _difference(old, new, before, after), _difference(new, old, after, before)


def _only(annotation: Annotation, chains: set[Chain], added: set[Mention]) -> Annotation:
    return replace(
        annotation,
        confirmed=tuple(filter(chains.__contains__, annotation.confirmed)),
        added=tuple(filter(added.__contains__, annotation.added)),
    )


def _difference(old: Annotation, new: Annotation, before: set[Fact], after: set[Fact]) -> Patch:
    story = None if old.story == new.story else _story_patch(old.story, new.story)
    source = None
    if old.source != new.source:
        source = (new.source.format if new.source else "", _splice(_lines(old), _lines(new)))
    before = _shifted(before, story)
    return Patch(
        tuple(sorted(before - after, key=repr)), tuple(sorted(after - before, key=repr)), story, source
    )


def apply(old: Annotation, patch: Patch) -> Annotation:
    if patch.story:
        return _applied(old, patch)
    # Nothing shifts, so the chains and mentions that the patch does not name are passed through.
    named = {span for fact in patch.removed + patch.added for span in fact.spans if span}
    chains = {chain for chain in old.confirmed if not named.isdisjoint(chain)}
    new = _applied(_only(old, chains, named), patch)
    return replace(
        new,
        confirmed=by_first_mention([*filterfalse(chains.__contains__, old.confirmed), *new.confirmed]),
        added=reordered(old.added, set(old.added).difference(named).union(new.added)),
    )


def _applied(old: Annotation, patch: Patch) -> Annotation:
    story = _patched_story(old.story, patch.story) if patch.story else old.story
    source = old.source
    if patch.source:
        format_name, lines = patch.source
        source = Source(format_name, lines.apply(_lines(old))) if format_name else None
    facts = _shifted(set(_facts(old)), patch.story).difference(patch.removed).union(patch.added)
    return _annotation(replace(old, story=story, source=source), facts)


def _lines(annotation: Annotation) -> tuple[str, ...]:
    return annotation.source.lines if annotation.source else ()


def _steps(spans: Sequence[tuple[int, int]]) -> list[int]:
    return [b - a for a, b in pairwise([0, *(end for span in spans for end in span)])]


def _story_patch(old: Story, new: Story) -> StoryPatch:
    return StoryPatch(
        _splice(old.text, new.text),
        _splice(_steps(old.tokens), _steps(new.tokens)),
        _splice(old.words, new.words),
        _splice(_steps(old.sentences), _steps(new.sentences)),
        _splice(_steps(old.paragraphs), _steps(new.paragraphs)),
    )


def _patched_story(old: Story, patch: StoryPatch) -> Story:
    def spans(before: Sequence[tuple[int, int]], splice: Splice[int]) -> tuple[tuple[int, int], ...]:
        ends = list(accumulate(splice.apply(_steps(before))))
        return tuple(zip(ends[::2], ends[1::2], strict=True))

    return Story(
        old.name,
        "".join(patch.text.apply(old.text)),
        spans(old.tokens, patch.tokens),
        patch.words.apply(old.words),
        tuple(map(Span._make, spans(old.sentences, patch.sentences))),
        tuple(map(Span._make, spans(old.paragraphs, patch.paragraphs))),
    )


def _shifted(facts: set[Fact], patch: StoryPatch | None) -> set[Fact]:
    """Moves what follows the changed words. Where that is not quite right, the patch's facts mend it."""
    growth = len(patch.words.items) - (patch.words.end - patch.words.start) if patch else 0
    if not patch or not growth:
        return facts
    edge = patch.words.end

    def shift(span: Span | None) -> Span | None:
        return span and Span(*(end + growth if end >= edge else end for end in span))

    return {Fact(kind, tuple(map(shift, spans)), text) for kind, spans, text in facts}


def _facts(annotation: Annotation) -> Iterator[Fact]:
    for chain in annotation.confirmed:
        yield from (Fact("link", link) for link in zip(chain, (None, *chain), strict=False))
    yield from (Fact("added", (mention,)) for mention in annotation.added)
    yield from (Fact("deleted", (mention,)) for mention in annotation.deleted)
    yield from (Fact("rejected", pair) for pair in annotation.rejected)
    yield from (Fact("label", (x.chain, *x.members), x.name) for x in annotation.labels)
    yield from (Fact("ambiguous" if x.ambiguous else "note", (x.mention,), x.text) for x in annotation.notes)
    yield from (Fact("speech", (x.quotation, x.speaker, x.listener)) for x in annotation.speech)


def _annotation(base: Annotation, facts: set[Fact]) -> Annotation:
    ordered: list[Any] = sorted(facts, key=lambda fact: [mention_order(span) for span in fact.spans if span])

    def of(*kinds: str) -> list[Any]:
        return [fact for fact in ordered if fact.kind in kinds]

    chain_of: dict[Mention, list[Mention]] = {}
    chains: list[list[Mention]] = []
    for _, (mention, previous), _ in of("link"):
        if previous is None:
            chains.append([])
        chain_of[mention] = chains[-1] if previous is None else chain_of[previous]
        chain_of[mention].append(mention)
    return replace(
        base,
        added=tuple(fact.spans[0] for fact in of("added")),
        deleted=tuple(fact.spans[0] for fact in of("deleted")),
        confirmed=canonical(chains),
        rejected=tuple(fact.spans for fact in of("rejected")),
        labels=tuple(ChainLabel(fact.spans[0], fact.text, fact.spans[1:]) for fact in of("label")),
        notes=tuple(Note(x.spans[0], x.text, x.kind == "ambiguous") for x in of("note", "ambiguous")),
        speech=tuple(Attribution(*fact.spans) for fact in of("speech")),
    )
