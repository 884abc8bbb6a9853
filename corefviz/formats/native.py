"""Our own JSON, which holds all of a document: a line each, with spans as character offsets into `text`."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import msgspec

from corefviz.document import Attribution, ChainLabel, Document, Note, Source
from corefviz.errors import CorefvizError
from corefviz.formats import jsonlines
from corefviz.formats.corefud import rows as conllu
from corefviz.formats.files import Written, encode_lines, fault, located
from corefviz.formats.records import check_depth, records, typed
from corefviz.formats.spans import Marked, gather_chains, tokens_within
from corefviz.story import Span, Story, divide, in_order
from corefviz.text.segment import story_from_offsets, story_with_spans
from corefviz.text.tokens import Offsets, check_tokens, check_words

VERSION = 1


class _Label(msgspec.Struct, omit_defaults=True):
    chain: Offsets
    name: str = ""
    members: tuple[Offsets, ...] = ()


class _Note(msgspec.Struct, omit_defaults=True):
    mention: Offsets
    text: str = ""
    ambiguous: bool = False


class _Speech(msgspec.Struct):
    quotation: Offsets
    speaker: Offsets | None = None
    listener: Offsets | None = None


class _Record(msgspec.Struct, omit_defaults=True):
    """Any other key is provenance."""

    text: str
    name: str = ""
    chains: tuple[tuple[Offsets, ...], ...] | None = None
    unconfirmed: tuple[Offsets, ...] = ()
    labels: tuple[_Label, ...] = ()
    notes: tuple[_Note, ...] = ()
    speech: tuple[_Speech, ...] = ()
    rejected: tuple[tuple[Offsets, Offsets], ...] = ()
    deleted: tuple[Offsets, ...] = ()
    tokens: tuple[Offsets, ...] = ()
    words: tuple[str, ...] = ()
    sentence_starts: tuple[int, ...] = ()
    paragraph_starts: tuple[int, ...] = ()
    source: Source | None = None


OWN_KEYS = frozenset({"corefviz_version", *_Record.__struct_fields__})


def read(data: bytes, name: str) -> list[Document]:
    """Reads jsonlines too, since both kinds of file go by both extensions."""
    documents = []
    for line, record in records(data):
        ours = "corefviz_version" in record or not jsonlines.KEYS & record.keys()
        documents.append(_document(record, name, line) if ours else jsonlines.document(record, name, line))
    if not documents:
        raise CorefvizError("there are no documents")
    return documents


def _document(fields: dict[str, Any], name: str, line: int) -> Document:
    with located(f"line {line}"):
        if typed(fields.get("corefviz_version", VERSION), int) > VERSION:
            raise CorefvizError("a newer corefviz wrote this; upgrade to read it")
        record = typed(fields, _Record)
        provenance = {key: value for key, value in fields.items() if key not in OWN_KEYS}
        check_depth(provenance)
        story = _story(record, record.name or name)
        if record.source:
            with located("`source` is damaged, and can be removed"):
                _check_source(record.source)

        def span(offsets: Offsets) -> Span:
            found = tokens_within(story, *offsets)
            if found is None or offsets[0] < 0 or offsets[1] > len(story.text):
                raise CorefvizError(f"{list(offsets)} marks no word of the text")
            return found

        marks = [Marked(span(m), n, line) for n, chain in enumerate(record.chains or ()) for m in chain]
        labels = [ChainLabel(span(x.chain), x.name, tuple(map(span, x.members))) for x in record.labels]
        notes = [Note(span(note.mention), note.text, note.ambiguous) for note in record.notes]
        speech = [
            Attribution(span(x.quotation), x.speaker and span(x.speaker), x.listener and span(x.listener))
            for x in record.speech
        ]
        unconfirmed = set(map(span, record.unconfirmed))
        rejected = [(span(mention), span(other)) for mention, other in record.rejected]
        deleted = set(map(span, record.deleted))
    chains = gather_chains(story, marks)
    first = {mention: chain[0] for chain in chains for mention in chain}
    named = [mention for label in labels for mention in (label.chain, *label.members)]
    named += [note.mention for note in notes] + [m for x in speech for m in (x.speaker, x.listener) if m]
    if stray := next((mention for mention in named if mention not in first), None):
        raise fault(line, f"{list(story.offsets(stray))} is labelled, noted or quoted, but is in no chain")
    return Document(
        story,
        None if record.chains is None else chains,
        in_order(unconfirmed.intersection(first)),
        tuple(ChainLabel(first[x.chain], x.name, tuple(first[m] for m in x.members)) for x in labels),
        tuple(notes),
        tuple(speech),
        provenance,
        record.source,
        # Where a script has changed the chains since, they are the later word.
        tuple((a, b) for a, b in rejected if a in first and b in first and first[a] != first[b]),
        in_order(deleted.difference(first)),
    )


def _check_source(source: Source) -> None:
    """Now, rather than when an export fails after hours of work."""
    if any("\n" in line or "\r" in line for line in source.lines):
        raise CorefvizError("a line holds a line break")
    if source.format == "corefud":
        conllu.entities(conllu.parse(enumerate(source.lines, start=1)), conllu.declared_fields(source.lines))
    elif source.format == "jsonl":
        list(records(encode_lines(source.lines)))


def _story(record: _Record, name: str) -> Story:
    """What a file written by another program leaves out is worked out from the text."""
    text, tokens = record.text, record.tokens
    if not tokens:
        spans = [mention for chain in record.chains or () for mention in chain]
        return story_with_spans(text, [(a, b) for a, b in spans if 0 <= a < b <= len(text)], name)[0]
    check_tokens(len(tokens))
    check_words(text)
    ends = [0, *(end for token in tokens for end in token), len(text)]
    if any(a > b for a, b in pairwise(ends)) or not all(text[a:b].strip() for a, b in tokens):
        raise CorefvizError("`tokens` must be offsets of words in `text`, in order and not overlapping")
    if not all(0 <= start < len(tokens) for start in record.sentence_starts + record.paragraph_starts):
        raise CorefvizError("`sentence_starts` and `paragraph_starts` must be indices into `tokens`")
    starts = sorted({0, *record.sentence_starts, *record.paragraph_starts})
    if not record.words:
        return story_from_offsets(text, tokens, name, starts if record.sentence_starts else None)
    if len(record.words) != len(tokens) or not all(record.words):
        raise CorefvizError("`words` must have one word for each of `tokens`")
    paragraphs = divide(record.paragraph_starts, len(tokens))
    return Story(name, text, tokens, record.words, divide(starts, len(tokens)), paragraphs)


def write(documents: Sequence[Document]) -> Written:
    return Written(b"".join(map(encode, documents)))


def encode(document: Document) -> bytes:
    return msgspec.json.encode(_fields(document)) + b"\n"


def _fields(document: Document) -> dict[str, Any]:
    story = document.story
    offsets: Callable[[Span], Offsets] = story.offsets
    record = _Record(
        story.text,
        story.name,
        None if document.chains is None else tuple(tuple(map(offsets, chain)) for chain in document.chains),
        tuple(map(offsets, document.unconfirmed)),
        tuple(_Label(offsets(x.chain), x.name, tuple(map(offsets, x.members))) for x in document.labels),
        tuple(_Note(offsets(note.mention), note.text, note.ambiguous) for note in document.notes),
        tuple(
            _Speech(
                offsets(x.quotation), x.speaker and offsets(x.speaker), x.listener and offsets(x.listener)
            )
            for x in document.speech
        ),
        tuple((offsets(mention), offsets(other)) for mention, other in document.rejected),
        tuple(map(offsets, document.deleted)),
        story.tokens,
        story.words,
        tuple(sentence.start for sentence in story.sentences),
        tuple(paragraph.start for paragraph in story.paragraphs),
        document.source,
    )
    provenance = {key: value for key, value in document.provenance.items() if key not in OWN_KEYS}
    own = {
        key: value for key, value in msgspec.structs.asdict(record).items() if value != () or key == "chains"
    }
    return {"corefviz_version": VERSION, **provenance, **own}
