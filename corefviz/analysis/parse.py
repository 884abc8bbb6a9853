"""Runs spaCy over a story's own tokens and sentences."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields
from itertools import chain
from typing import TYPE_CHECKING

from threadpoolctl import ThreadpoolController

from corefviz.analysis.records import Parse
from corefviz.progress import Progress, silent
from corefviz.story import Span, Story

if TYPE_CHECKING:
    from spacy.language import Language

# The parser's cost grows faster than a sentence's length, so an endless one is read in pieces.
_LONGEST_PIECE = 250
_BATCH_TOKENS = 1000

# The model has read little but modern prose with straight quotation marks.
_MODERN = {"“": '"', "”": '"'} | dict(
    pair.split(":")
    for pair in """thou:you thee:you ye:you thy:your thine:your thyself:yourself hast:have hath:has
    hadst:had dost:do doth:does didst:did shalt:shall wilt:will canst:can couldst:could
    wouldst:would shouldst:should mayst:may mayest:may mightst:might wast:were wert:were
    quoth:said saith:says spake:spoke whilst:while to-day:today to-morrow:tomorrow
    to-night:tonight""".split()
)

_CLITICS = ("s", "t", "ll", "ve", "re", "d", "m")

# A spaCy pipeline shares its vocabulary and buffers between calls.
_parsing = threading.Lock()


def parse_story(story: Story, progress: Progress = silent) -> Parse:
    return joined(parse_in_parts(story, progress))


def parse_in_parts(story: Story, progress: Progress = silent) -> Iterator[Parse]:
    """Successive stretches of the story's parse. Their heads count from the story's first token."""
    from corefviz.analysis.model import load_model  # importing spaCy takes seconds; a stored parse needs none

    model = load_model(progress)
    words = _modernised(story.words)
    pools = ThreadpoolController()
    for batch in _batches(story.sentences):
        progress("Parsing", batch[0].start / len(words))
        # The matrices are small, and BLAS threads would spin on the cores that a scorer is using.
        with _parsing, pools.limit(limits=1, user_api="blas"):
            part = Parse(*zip(*_parse_pieces(model, words, batch), strict=True))
        yield part


def joined(parts: Iterable[Parse]) -> Parse:
    held = list(parts)
    return Parse(*(tuple(chain.from_iterable(getattr(p, f.name) for p in held)) for f in fields(Parse)))


def _modernised(words: Sequence[str]) -> list[str]:
    modern: list[str] = []
    for i, word in enumerate(words):
        lower = word.lower()
        if lower == "art" and "thou" in (near.lower() for near in words[max(i - 1, 0) : i + 2]):
            word = "are"
        elif lower.endswith("est") and len(lower) > 4 and i and words[i - 1].lower() == "thou":
            word = "do"  # any verb serves, where "knowest" would be read as an adjective
        elif lower in _CLITICS and i and words[i - 1] == "'":
            # Some corpora cut "king's" in three. The parser is spared the middle piece.
            modern[-1], word = "", "n't" if lower == "t" else "'" + lower
        elif lower in _MODERN:
            word = _MODERN[lower].capitalize() if word[0].isupper() else _MODERN[lower]
        modern.append(word)
    return modern


def _batches(sentences: Sequence[Span]) -> Iterator[list[Span]]:
    batch: list[Span] = []
    for sentence in sentences:
        for start in range(sentence.start, sentence.end, _LONGEST_PIECE):
            batch.append(Span(start, min(start + _LONGEST_PIECE, sentence.end)))
            if batch[-1].end - batch[0].start >= _BATCH_TOKENS:
                yield batch
                batch = []
    if batch:
        yield batch


def _parse_pieces(
    model: "Language", words: list[str], pieces: list[Span]
) -> Iterator[tuple[str, str, str, int, str]]:
    from spacy.tokens import Doc

    shown = [[token for token in range(*piece) if words[token]] or [piece.start] for piece in pieces]
    docs = [
        Doc(model.vocab, [words[t] or "'" for t in tokens], sent_starts=[t == tokens[0] for t in tokens])
        for tokens in shown
    ]
    docs = list(model.pipe(docs, disable=["ner"]))
    # Entity types take a third of the time and matter only to names, which most sentences lack.
    if model.has_pipe("ner"):
        named = [doc for doc in docs if any(token.tag_.startswith("NNP") for token in doc)]
        list(model.pipe(named, disable=[name for name in model.pipe_names if name != "ner"]))
    for piece, tokens, doc in zip(pieces, shown, docs, strict=True):
        rows = {
            index: (token.lemma_.lower(), token.tag_, token.dep_, tokens[token.head.i], token.ent_type_)
            for index, token in zip(tokens, doc, strict=True)
        }
        for index in range(*piece):
            yield rows.get(index) or ("'", "POS", "punct", min(index + 1, tokens[-1]), "")
