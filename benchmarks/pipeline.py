"""Text to chains through the Python API, and whether a novel's characters hold together."""

import resource
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import corefviz
from benchmarks.texts import SIZES, passage
from corefviz.document import Document

_CHARACTERS = ("Elizabeth", "Jane", "Mr. Bennet", "Mrs. Bennet", "Mr. Darcy", "Mr. Bingley")


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    corefviz.resolve("Ann met Tom, and she smiled at him.")  # loads the models
    for words in SIZES:
        text = passage(corpora, words)
        began = time.perf_counter()
        document = corefviz.resolve(text)
        seconds = time.perf_counter() - began
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        rate = len(text.split()) / seconds
        yield (
            f"Text to chains, {words:,} words",
            f"{seconds:.2f} s, {rate:,.0f} words a second, {peak:,.0f} MB",
        )
    yield from _characters(document)


def _characters(document: Document) -> Iterator[tuple[str, str]]:
    homes: dict[str, Counter[int]] = {name: Counter() for name in _CHARACTERS}
    for number, chain in enumerate(document.chains or ()):
        for words in map(document.story.excerpt, chain):
            if words in homes:
                homes[words][number] += 1
    for name, chains in homes.items():
        yield f"“{name}” in its largest chain", f"{max(chains.values())} of {chains.total()}"
    largest = {chains.most_common(1)[0][0] for chains in homes.values()}
    yield f"Different chains for those {len(homes)}", str(len(largest))
