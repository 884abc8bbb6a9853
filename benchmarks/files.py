"""Each import and export by length, the cost of saving an edit, and every corpus file's round trips."""

import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.texts import SIZES, passage
from corefviz.annotation import edits
from corefviz.annotation.store import Library
from corefviz.document import Document
from corefviz.formats.table import FORMATS, read_bytes, read_path, write
from corefviz.story import Span, chains_from_labels
from corefviz.text.segment import story_from_text

EDITS = 20


def annotated(corpora: Path, words: int) -> Document:
    """Every fifth token is a mention, about as in a novel, and equal words are a chain."""
    story = story_from_text(passage(corpora, words))
    mentions = [Span(token, token + 1) for token in range(0, len(story.tokens), 5)]
    return Document(story, chains_from_labels(mentions, (story.words[start] for start, _ in mentions)))


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def by_size(times: list[float]) -> str:
    return " / ".join(f"{figure:,.0f}" for figure in times) + " ms"


def storage(document: Document) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        library = Library(Path(folder))
        story = library.add(document).id
        chains = document.chains or ()

        def move(number: int) -> None:
            saved = library.load(story)
            edited = edits.move(saved.annotation, chains, chains[number + 1][:1], chains[0][0])
            library.commit(story, saved.revision, edited.annotation, edited.message)

        def mend() -> None:
            saved = library.load(story)
            edited = edits.mend_text(saved.annotation, chains, Span(1, 2), "two words")
            library.commit(story, saved.revision, edited.annotation, edited.message)

        def undo() -> None:
            library.undo(story, library.load(story).revision)

        return {
            "move a mention and save it": median(milliseconds(partial(move, n)) for n in range(EDITS)),
            "undo a move": median(milliseconds(undo) for _ in range(EDITS)),
            "mend a typo and save it": milliseconds(mend),
        }


def round_trips(corpora: Path) -> Iterator[tuple[str, str]]:
    folders = (corpora, corpora.parent / "formats" / "samples")
    paths = [
        p
        for folder in folders
        for p in folder.rglob("*")
        if p.suffix in (".conll", ".conllu", ".ann", ".sty")
    ]
    both_ways = [name for name, entry in FORMATS.items() if entry.readable and entry.writable]
    same: Counter[str] = Counter()
    with warnings.catch_warnings(action="ignore"):
        for documents in map(read_path, paths):
            for name in both_ways:
                export = write(documents, name)
                again = read_bytes(export.data, export.filename)
                same[name] += [d.chains or () for d in again] == [d.chains or () for d in documents]
    for name in both_ways:
        yield f"files with identical chains after {name} and back", f"{same[name]} of {len(paths)}"


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    documents = [annotated(corpora, words) for words in SIZES]
    yield "words", " / ".join(f"{words:,}" for words in SIZES)
    texts = [document.story.text.encode() for document in documents]
    yield "read text", by_size([milliseconds(partial(read_bytes, text, "story.txt")) for text in texts])
    for name, entry in FORMATS.items():
        if entry.writable:
            exports = [write([document], name) for document in documents]  # also imports the writer
            yield f"write {name}", by_size([milliseconds(partial(write, [d], name)) for d in documents])
            if entry.readable:
                reads = [partial(read_bytes, export.data, export.filename) for export in exports]
                reads[0]()
                yield f"read {name}", by_size(list(map(milliseconds, reads)))
    costs = list(map(storage, documents))
    for what in costs[0]:
        yield what, by_size([cost[what] for cost in costs])
    yield from round_trips(corpora)
