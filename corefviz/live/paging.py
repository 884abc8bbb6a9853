"""Cuts a long story into pages, so that only what is near the view is drawn."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import pairwise

from corefviz.chain_names import chain_names
from corefviz.digest import digest
from corefviz.document import Document
from corefviz.ilp.problem import BLOCK_TOKENS, TALE_TOKENS
from corefviz.story import Chain, Span, Story
from corefviz.text.headings import chapters
from corefviz.text.segment import printed_tokens

_CHAINS_REMEMBERED = 2000


@dataclass(frozen=True, eq=False)
class Book:
    story: Story = field(repr=False)

    @cached_property
    def key(self) -> str:
        story = self.story
        return digest(story.text, story.tokens, story.words, story.sentences, story.paragraphs)

    @cached_property
    def chapters(self) -> tuple[tuple[str, Span], ...]:
        return chapters(self.story)

    @cached_property
    def pages(self) -> tuple[Span, ...]:
        """A tale is one page. Otherwise a page ends with a chapter, a paragraph or at worst a sentence."""
        story, end = self.story, len(self.story.words)
        if end <= TALE_TOKENS:
            return (Span(0, end),)
        headings = {span.start for _, span in self.chapters}
        paragraphs = {span.start for span in story.paragraphs}
        starts = [0]
        for start, _ in story.sentences[1:]:
            length = start - starts[-1]
            if start in headings or length >= BLOCK_TOKENS * (1 if start in paragraphs else 1.5):
                starts.append(start)
        return tuple(Span(*bounds) for bounds in pairwise([*starts, end]))

    @property
    def opening(self) -> int:
        """Where the first few pages end: enough to read while the rest is worked on."""
        return self.pages[self.page_number(BLOCK_TOKENS // 2)].end

    def page_number(self, token: int) -> int:
        return max(bisect_right(self.pages, token, key=lambda page: page.start) - 1, 0)

    def paragraphs(self, page: Span) -> list[Span]:
        every = self.story.paragraphs
        first = bisect_right(every, page.start, key=lambda span: span.end)
        inside = every[first : bisect_left(every, page.end, key=lambda span: span.start)]
        return [Span(max(start, page.start), min(end, page.end)) for start, end in inside]

    def words(self, page: Span) -> list[str]:
        story, inside = self.story, slice(*page)
        return printed_tokens(replace(story, tokens=story.tokens[inside], words=story.words[inside]))

    def gaps(self, page: Span) -> list[str]:
        """What follows each token, with any white space as one space."""
        tokens, text = self.story.tokens[page.start : page.end + 1], self.story.text
        gaps = [text[end:start] for (_, end), (start, _) in pairwise(tokens)]
        return [gap if gap in ("", " ") else re.sub(r"\s+", " ", gap) for gap in gaps] + [""]

    @cached_property
    def wording(self) -> Callable[[Chain], str]:
        """What the text calls a chain. Remembered, because few chains change between two repaints."""
        story = self.story
        return lru_cache(_CHAINS_REMEMBERED)(lambda chain: chain_names(Document(story, (chain,)))[0])
