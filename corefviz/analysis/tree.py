"""A story's parse as a tree that can be walked both ways."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from corefviz.analysis.records import Parse
from corefviz.story import Span, Story


class Tree:
    def __init__(self, story: Story, parse: Parse) -> None:
        self.story = story
        self.words = story.words
        self.lower = [word.lower() for word in story.words]
        self.lemmas = parse.lemmas
        self.tags = parse.tags
        self.deps = parse.deps
        self.heads = parse.heads
        self.entities = parse.entities
        self.sentence_of = owners(story.sentences)
        self.paragraph_of = owners(story.paragraphs)
        self._marks = list(accumulate(word in ("“", "”") for word in story.words))
        self._children: list[list[int]] = [[] for _ in story.words]
        for token, head in enumerate(parse.heads):
            if head != token:
                self._children[head].append(token)

    def word(self, token: int) -> str:
        """In lower case; empty beyond either end of the story."""
        return self.lower[token] if 0 <= token < len(self.lower) else ""

    def tag(self, token: int) -> str:
        return self.tags[token] if 0 <= token < len(self.tags) else ""

    def children(self, token: int, *deps: str) -> list[int]:
        """In order; only those with one of `deps`, if any is given."""
        children = self._children[token]
        return [child for child in children if self.deps[child] in deps] if deps else children

    def child(self, token: int, *deps: str) -> int | None:
        return next((child for child in self._children[token] if self.deps[child] in deps), None)

    def subtree(self, token: int) -> Iterator[int]:
        stack = [token]
        while stack:
            token = stack.pop()
            yield token
            stack += self._children[token]

    def one_voice(self, a: int, b: int) -> bool:
        """Whether two tokens are both narration or both speech. The parser often joins the two."""
        return (self._marks[a] - self._marks[b]) % 2 == 0

    def is_genitive(self, token: int) -> bool:
        """Whether the token is 's, or a piece of one that a file has cut in two."""
        word = self.word(token)
        return word in ("'s", "'") or (word == "s" and self.word(token - 1) == "'")

    def is_verb(self, token: int) -> bool:
        return self.tag(token).startswith("VB")

    def is_noun(self, token: int) -> bool:
        return self.tag(token).startswith("NN")

    def is_word(self, token: int) -> bool:
        """As against punctuation."""
        word = self.word(token)
        return word[:1].isalnum() or any(map(str.isalnum, word))


def owners(spans: Sequence[Span]) -> list[int]:
    """For each token, which of the spans, that cover the story in order, holds it."""
    return [index for index, (start, end) in enumerate(spans) for _ in range(start, end)]
