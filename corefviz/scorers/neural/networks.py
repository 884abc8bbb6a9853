"""Runs the trained networks, which are ONNX files, over a story of any length."""

import os
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from onnxruntime import InferenceSession, SessionOptions
from tokenizers import Tokenizer

from corefviz.analysis.records import Parse
from corefviz.progress import Progress, silent
from corefviz.scorers.neural.mentions import NONE, MentionTable
from corefviz.scorers.neural.pairs import linker_inputs
from corefviz.scorers.neural.spans import WIDEST, candidate_spans, sentence_numbers
from corefviz.scorers.neural.words import WIDTH, WINDOW, Array, Pieces, cut_into_pieces
from corefviz.story import Span, Story
from corefviz.text.headings import headings

MARGIN = 32  # pieces at each end of a window that are read only as context
MOST_THREADS = 8
WORDS_AT_ONCE = 1000
ANAPHORS_AT_ONCE = 64
LEAST_LOGIT = -3.0  # of a span worth keeping


class Networks:
    def __init__(self, folder: Path) -> None:
        options = SessionOptions()
        # Batches are shared among threads instead, which is faster and the same on any number of cores.
        options.intra_op_num_threads = 1
        self._encoder, self._detector, self._linker = (
            InferenceSession(folder / f"{name}.onnx", options, providers=["CPUExecutionProvider"])
            for name in ("encoder", "detector", "linker")
        )
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))

    def encode(self, story: Story, parts: Iterable[Parse], progress: Progress = silent) -> Array:
        """A vector for each word. A window is read as soon as the parts of the parse have reached its end."""
        pieces = cut_into_pieces(self._tokenizer, story)
        titles = headings(story)
        body = pieces.without(titles)
        vectors = np.empty((len(story.words), WIDTH), dtype=np.float16)

        def read(job: tuple[Pieces, Span, Span]) -> tuple[Span, Array]:
            source, window, kept = job
            found: Array = self._encoder.run(None, source.window(window))[0]
            return kept, found[kept.start - window.start : kept.end - window.start].astype(np.float16)

        # Headings are read apart, so that they do not sway the story.
        jobs = [(body, *window) for window in windows(body)] + [(pieces, title, title) for title in titles]

        def parsed_jobs() -> Iterator[tuple[Pieces, Span, Span]]:
            coming, parsed = iter(parts), 0
            for source, window, kept in jobs:
                while parsed < window.end:
                    parsed = pieces.mark(next(coming), parsed)
                yield source, window, kept

        with _threads() as pool:
            for done, (kept, found) in enumerate(pool.map(read, parsed_jobs())):
                progress("Encoding the text", done / len(jobs))
                vectors[kept.start : kept.end] = found
        return vectors

    def detect(self, story: Story, parse: Parse, vectors: Array) -> tuple[Array, Array]:
        """The spans that may be mentions, as `candidate_spans` gives them, and their logits in each scope."""
        sentence_of = sentence_numbers(story.sentences)
        titles = [word for title in headings(story) for word in range(*title)]

        def judge(start: int) -> tuple[Array, Array]:
            spans = candidate_spans(parse, sentence_of, Span(start, min(start + WORDS_AT_ONCE, len(vectors))))
            near = vectors[start : start + WORDS_AT_ONCE + WIDEST]
            scores = self.run_detector(near, spans - [start, start, start, 0])
            possible = (scores.max(axis=1) > LEAST_LOGIT) & ~np.isin(spans[:, 0], titles)
            return spans[possible], scores[possible]

        with _threads() as pool:
            found, logits = zip(*pool.map(judge, range(0, len(vectors), WORDS_AT_ONCE)), strict=True)
        return np.concatenate(found), np.concatenate(logits)

    def link(self, vectors: Array, table: MentionTable, candidates: Array) -> Array:
        """For each candidate, the logit of pointing to it; "new" has 0."""
        logits = np.empty(candidates.shape, dtype=np.float32)

        def fill(first: int) -> None:
            anaphors = np.arange(first, min(first + ANAPHORS_AT_ONCE, len(table)))
            logits[anaphors] = self.run_linker(vectors, *linker_inputs(table, anaphors, candidates[anaphors]))

        with _threads() as pool:
            list(pool.map(fill, range(0, len(table), ANAPHORS_AT_ONCE)))
        logits[candidates == NONE] = -np.inf
        return logits

    def run_detector(self, vectors: Array, spans: Array) -> Array:
        logits: Array = self._detector.run(None, {"vectors": vectors.astype(np.float32), "spans": spans})[0]
        return logits

    def run_linker(self, vectors: Array, words: Array, inputs: dict[str, Array]) -> Array:
        logits: Array = self._linker.run(None, {"vectors": vectors[words].astype(np.float32), **inputs})[0]
        return logits[..., 0]  # the other output serves only in training


@contextmanager
def _threads() -> Iterator[ThreadPoolExecutor]:
    """A pool that drops its waiting work when the caller gives up."""
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_THREADS))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def windows(pieces: Pieces) -> Iterator[tuple[Span, Span]]:
    """Overlapping windows of words, each with the words whose vectors it supplies."""
    total = len(pieces.ids)
    count = max(1, -(-(total - 2 * MARGIN) // (WINDOW - 2 * MARGIN)))
    inner = [MARGIN + number * (total - 2 * MARGIN) // count for number in range(1, count)]
    for start, end in zip([0, *inner], [*inner, total], strict=True):
        window = Span(pieces.word_at(start - MARGIN), pieces.word_at(end + MARGIN))
        yield window, Span(pieces.word_at(start), pieces.word_at(end))
