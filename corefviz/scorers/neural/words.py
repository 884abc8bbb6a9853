"""What the encoder reads: word pieces, with each word's grammar beside them."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from corefviz.analysis.records import Parse
from corefviz.story import Span, Story
from corefviz.text.quotes import quoted_spans

Array: TypeAlias = NDArray[Any]

WINDOW = 320  # pieces that the encoder reads at once
WIDTH = 384  # of the vector that it gives each word
MOST_PIECES = 6  # of one word: the rest of a long one says nothing about reference
GRAMMAR_BUCKETS = 2048  # labels are hashed, so that any spaCy model's will do
UNKNOWN, OPENING, CLOSING = 100, 101, 102  # BERT's [UNK], [CLS] and [SEP]

# The encoder was pretrained on straight marks; the grammar says which side of them a word is on.
STRAIGHT = {"“": '"', "”": '"'}
CUT_CLITIC = ("'", "s")


@dataclass(frozen=True, slots=True)
class Pieces:
    ids: Array
    grammar: Array
    """For each piece, its word's hashed tag, dependency, capitalisation and depth of quotation."""
    starts: Array
    """Each word's first piece, and then the number of pieces."""

    def window(self, words: Span) -> dict[str, Array]:
        """The encoder's inputs for these words."""
        first, last = self.starts[words.start], self.starts[words.end]
        return {
            "ids": np.concatenate([[OPENING], self.ids[first:last], [CLOSING]]),
            "grammar": np.pad(self.grammar[first:last], ((1, 1), (0, 0))),
            "firsts": self.starts[words.start : words.end] - first + 1,
        }

    def without(self, spans: Iterable[Span]) -> "Pieces":
        """The same words, those in the spans having no pieces."""
        kept = np.ones(len(self.starts) - 1, dtype=bool)
        for start, end in spans:
            kept[start:end] = False
        lengths = np.diff(self.starts)
        pieces = np.repeat(kept, lengths)
        return Pieces(
            self.ids[pieces], self.grammar[pieces], np.concatenate([[0], np.cumsum(lengths * kept)])
        )

    def word_at(self, piece: int) -> int:
        """The first word that starts at or after a piece; past the last, the number of words."""
        return int(np.searchsorted(self.starts[:-1], piece))


def cut_into_pieces(tokenizer: Tokenizer, story: Story, parse: Parse) -> Pieces:
    words = list(story.words)
    # Some files cut 's into two tokens. Read as one, both get the vector that the networks know.
    for i, pair in enumerate(pairwise(story.words)):
        if pair == CUT_CLITIC:
            words[i : i + 2] = "", "'s"
    spelled = {word: _spell(tokenizer, word) for word in set(words)}
    lengths = np.array([len(spelled[word]) for word in words], dtype=np.int64)
    return Pieces(
        ids=np.array([piece for word in words for piece in spelled[word]], dtype=np.int64),
        grammar=np.repeat(_grammar(story, parse), lengths, axis=0),
        starts=np.concatenate([[0], np.cumsum(lengths)]),
    )


def _spell(tokenizer: Tokenizer, word: str) -> list[int]:
    ids: list[int] = tokenizer.encode(STRAIGHT.get(word, word), add_special_tokens=False).ids
    return ids[:MOST_PIECES] or [UNKNOWN] * bool(word)


def _grammar(story: Story, parse: Parse) -> Array:
    depths = np.zeros(len(story.words), dtype=np.int64)
    for start, end in quoted_spans(story):
        depths[start:end] += 1
    columns = (
        [f"tag {tag}" for tag in parse.tags],
        [f"dep {dep}" for dep in parse.deps],
        [f"capital {word[:1].isupper()}" for word in story.words],
        [f"quoted {depth}" for depth in np.minimum(depths, 2).tolist()],
    )
    hashed = [[zlib.crc32(label.encode()) % GRAMMAR_BUCKETS for label in column] for column in columns]
    return np.array(hashed, dtype=np.int64).T
