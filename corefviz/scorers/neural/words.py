"""What the encoder reads: word pieces, with each word's grammar beside them."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from corefviz.analysis.records import Parse
from corefviz.story import Span, Story
from corefviz.text.quotes import quoted_spans

Array: TypeAlias = NDArray[Any]

WINDOW = 480  # pieces that the encoder reads at once
WIDTH = 384  # of the vector that it gives each word
MOST_PIECES = 6  # of one word: the rest of a long one says nothing about reference
GRAMMAR_BUCKETS = 2048  # labels are hashed, so that any spaCy model's will do
UNKNOWN = 100  # BERT's [UNK]; a tokenizer of bytes never needs it

# The encoder was pretrained on straight marks; the grammar says which side of them a word is on.
STRAIGHT = {"“": '"', "”": '"'}
CUT_CLITIC = ("'", "s")
UNSPACED = (*".,;:!?)”'", "n't")  # what follows the word before it directly


@dataclass(frozen=True, slots=True)
class Pieces:
    ids: Array
    grammar: Array
    """Each word's hashed tag, dependency, capitalisation and depth of quotation."""
    starts: Array
    """Each word's first piece, and then the number of pieces."""
    frame: list[int]
    """The pieces that open and close every window."""

    def mark(self, part: Parse, start: int = 0) -> int:
        """Fills in the tags and dependencies of the words from `start`. Returns where the part ends."""
        end = start + len(part.tags)
        self.grammar[start:end, 0] = _hashed("tag", part.tags)
        self.grammar[start:end, 1] = _hashed("dep", part.deps)
        return end

    def window(self, words: Span) -> dict[str, Array]:
        """The encoder's inputs for these words."""
        first, last = self.starts[words.start], self.starts[words.end]
        lengths = np.diff(self.starts[words.start : words.end + 1])
        grammar = self.grammar[words.start : words.end].repeat(lengths, axis=0)
        return {
            "ids": np.concatenate([self.frame[:1], self.ids[first:last], self.frame[1:]]),
            "grammar": np.pad(grammar, ((1, 1), (0, 0))),
            "firsts": self.starts[words.start : words.end] - first + 1,
        }

    def without(self, spans: Iterable[Span]) -> "Pieces":
        """The same words and grammar, those in the spans having no pieces."""
        kept = np.ones(len(self.starts) - 1, dtype=bool)
        for start, end in spans:
            kept[start:end] = False
        lengths = np.diff(self.starts)
        starts = np.concatenate([[0], np.cumsum(lengths * kept)])
        return replace(self, ids=self.ids[kept.repeat(lengths)], starts=starts)

    def word_at(self, piece: int) -> int:
        """The first word that starts at or after a piece; past the last, the number of words."""
        return int(np.searchsorted(self.starts[:-1], piece))


def cut_into_pieces(tokenizer: Tokenizer, story: Story) -> Pieces:
    """They are ready to be read once they have been marked with the parse."""
    words = list(story.words)
    # Some files cut 's into two tokens. Read as one, both get the vector that the networks know.
    for i, pair in enumerate(pairwise(story.words)):
        if pair == CUT_CLITIC:
            words[i : i + 2] = "", "'s"
    spelled = {word: _spell(tokenizer, word) for word in set(words)}
    lengths = np.array([len(spelled[word]) for word in words], dtype=np.int64)
    return Pieces(
        ids=np.array([piece for word in words for piece in spelled[word]], dtype=np.int64),
        grammar=_unparsed_grammar(story),
        starts=np.concatenate([[0], np.cumsum(lengths)]),
        frame=tokenizer.encode("").ids,
    )


def _spell(tokenizer: Tokenizer, word: str) -> list[int]:
    space = " " if word and not word.startswith(UNSPACED) else ""
    ids: list[int] = tokenizer.encode(space + STRAIGHT.get(word, word), add_special_tokens=False).ids
    return ids[:MOST_PIECES] or [UNKNOWN] * bool(word)


def _unparsed_grammar(story: Story) -> Array:
    depths = np.zeros(len(story.words), dtype=np.int64)
    for start, end in quoted_spans(story):
        depths[start:end] += 1
    grammar = np.zeros((len(story.words), 4), dtype=np.int64)
    grammar[:, 2] = _hashed("capital", (word[:1].isupper() for word in story.words))
    grammar[:, 3] = _hashed("quoted", np.minimum(depths, 2).tolist())
    return grammar


def _hashed(feature: str, values: Iterable[object]) -> list[int]:
    return [zlib.crc32(f"{feature} {value}".encode()) % GRAMMAR_BUCKETS for value in values]
