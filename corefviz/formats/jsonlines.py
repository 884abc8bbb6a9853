"""The jsonlines of e2e-coref and Maverick (tokens, inclusive ends); fastcoref's output (exclusive ends)."""

from collections.abc import Sequence
from typing import Any

import msgspec

from corefviz.document import Document, Source
from corefviz.errors import CorefvizError
from corefviz.formats.files import Written, located, warn_once
from corefviz.formats.records import check_depth, records, typed
from corefviz.formats.spans import Marked, gather_chains, token_texts
from corefviz.story import Span, Story
from corefviz.text.segment import keeping_whole, story_from_tokens, story_with_spans

KEYS = frozenset({"clusters", "predicted_clusters", "sentences"})

Clusters = list[list[tuple[int, int] | None]]


class _Record(msgspec.Struct):
    doc_key: str | int | None = None
    sentences: list[list[str]] | None = None
    text: str | list[str] | None = None
    clusters: Clusters | None = None
    predicted_clusters: Clusters | None = None
    """What e2e-coref's predict.py adds, beside `clusters` that are then empty."""
    provenance: dict[str, Any] = {}


def document(fields: dict[str, Any], name: str, line: int) -> Document:
    with located(f"line {line}"):
        if "subtoken_map" in fields:
            raise CorefvizError(
                "these offsets count word pieces (`subtoken_map`); convert them to words first"
            )
        record = typed(fields, _Record)
        check_depth({key: value for key, value in fields.items() if key not in KEYS})
        clusters = record.clusters or record.predicted_clusters or []
        marked = [(span, number) for number, cluster in enumerate(clusters) for span in cluster]
        name = name if record.doc_key in (None, "") else str(record.doc_key)
        story, spans = _story(record, [span for span, _ in marked if span], name)
    numbers = [number for span, number in marked if span]
    marks = [Marked(span, number, line) for span, number in zip(spans, numbers, strict=True) if span]
    warn_once(
        name, [f"line {line}: a mention that is null or blank is left out"] * (len(marked) - len(marks))
    )
    annotated = record.clusters is not None or record.predicted_clusters is not None
    chains = gather_chains(story, marks) if annotated else None
    others = {key: value for key, value in fields.items() if key not in _Record.__struct_fields__}
    source = None if record.sentences is None else Source("jsonl", (msgspec.json.encode(others).decode(),))
    return Document(story, chains, provenance=record.provenance, source=source)


def _story(record: _Record, spans: list[tuple[int, int]], name: str) -> tuple[Story, Sequence[Span | None]]:
    if record.sentences is not None:
        words = [word for sentence in record.sentences for word in sentence]
        _check(words, spans, "token", inclusive=True)
        story = story_from_tokens([sentence for sentence in record.sentences if sentence], name)
        return story, [Span(start, last + 1) for start, last in spans]
    if isinstance(record.text, list):
        _check(record.text, spans, "token", inclusive=False)
        mentions = [Span(*span) for span in spans]
        return keeping_whole(story_from_tokens([record.text], name, split_sentences=True), mentions), mentions
    if record.text is None:
        raise CorefvizError("a document needs `sentences` or `text`")
    _check(record.text, spans, "character", inclusive=False)
    return story_with_spans(record.text, spans, name)


def _check(units: Sequence[str], spans: list[tuple[int, int]], unit: str, *, inclusive: bool) -> None:
    if unit == "token":
        for index, word in enumerate(units):
            if not word.strip():
                raise CorefvizError(f"token {index} is blank")
    for start, end in spans:
        if not 0 <= start < end + inclusive <= len(units):
            ends = "inclusive" if inclusive else "exclusive"
            raise CorefvizError(
                f"[{start}, {end}] is no span of the {len(units):,} {unit}s (ends are {ends})"
            )


def write(documents: Sequence[Document]) -> Written:
    return Written(b"".join(msgspec.json.encode(_fields(document)) + b"\n" for document in documents))


def _fields(document: Document) -> dict[str, Any]:
    story, words = document.story, token_texts(document.story)
    source = document.source
    others = source.lines if source and source.format == "jsonl" else ()
    return {
        "doc_key": story.name,
        "sentences": [words[start:end] for start, end in story.sentences],
        "speakers": [["-"] * (end - start) for start, end in story.sentences],  # e2e-coref requires them
        **{
            key: value for line in others for _, kept in records(line.encode()) for key, value in kept.items()
        },
        "clusters": [[(start, end - 1) for start, end in chain] for chain in document.chains or ()],
        "provenance": document.provenance,
    }


def respell(source: Source, words: dict[int, str]) -> Source:
    """The source is only the record's other keys, such as `speakers`, and so holds no words."""
    return source
