"""Reads brat."""

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import networkx as nx

from corefviz.document import Attribution, ChainLabel, Document, Note
from corefviz.errors import CorefvizError
from corefviz.formats import litbank, native
from corefviz.formats.brat.writer import LAYOUT
from corefviz.formats.files import fault, located, numbered_lines, quoted, warn_once
from corefviz.formats.plain import decode
from corefviz.formats.spans import Marked, gather_chains, tokens_within
from corefviz.limits import MAX_NESTING
from corefviz.story import Mention, Span, in_order
from corefviz.text.segment import story_with_spans

_TEXT_BOUND = re.compile(r"(T\S*)\s+(\S+) (\d{1,10} \d{1,10}(?:;\d{1,10} \d{1,10})*)(?:\s(.*))?")
_CHAIN_AS_TYPE = re.compile(r"-\d+$")  # LitBank's way: every mention of Alice has the type Alice-1
_OTHER_RELATIONS = re.compile(r"cop|appos|bridg|part|subset|split|member|speaker|listener", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Bound:
    line: int
    kind: str
    fragments: list[tuple[int, int]]
    words: str

    @property
    def offsets(self) -> tuple[int, int]:
        return min(start for start, _ in self.fragments), max(end for _, end in self.fragments)

    def agrees(self, text: str) -> bool:
        if not all(start < end <= len(text) for start, end in self.fragments):
            return False
        marked = " ".join(text[start:end] for start, end in self.fragments).split()
        return bool(marked) and self.words.split() in ([], marked)


@dataclass(slots=True)
class _Standoff:
    bounds: dict[str, _Bound] = field(default_factory=dict)
    statements: list[tuple[int, str, list[str], str]] = field(default_factory=list)
    """Every other line: its number, its type, the ids that it speaks of, and its text."""
    links: list[tuple[int, list[str]]] = field(default_factory=list)


def read(data: bytes, name: str, companions: Mapping[str, bytes]) -> list[Document]:
    if ".txt" not in companions:
        raise CorefvizError(f"its text is missing; open it together with {name}.txt")
    with located(f"{name}.txt"):
        text = decode(companions[".txt"])
    if litbank.is_litbank(data):
        return [litbank.document(data, text, name)]
    standoff = _parse(data)
    text, bounds = _agreeing(text, companions[".txt"].startswith(codecs.BOM_UTF8), standoff.bounds, name)
    base, spans = _story(text, bounds, companions.get(LAYOUT), name)
    mentions = {key: span for key, span in spans.items() if bounds[key].kind != "Quotation"}
    chains = gather_chains(base.story, _marks(standoff, mentions))
    return [_with_statements(replace(base, chains=chains), standoff, spans)]


def _marks(standoff: _Standoff, mentions: dict[str, Span]) -> list[Marked]:
    sets = nx.utils.UnionFind()
    for line, keys in standoff.links:
        if unknown := next((key for key in keys if key[:1] == "T" and key not in standoff.bounds), None):
            raise fault(line, f"{quoted(unknown)} is linked here, but no line defines it")
        sets.union(*keys)
    for key, bound in standoff.bounds.items():
        if _CHAIN_AS_TYPE.search(bound.kind):
            sets.union(key, (bound.kind,))
    linked = set(sets)
    # A span in a chain may be marked again, unlinked, only to give it an entity type.
    in_chains = {span for key, span in mentions.items() if key in linked}
    return [
        Marked(span, sets[key], standoff.bounds[key].line)
        for key, span in mentions.items()
        if key in linked or span not in in_chains
    ]


def _parse(data: bytes) -> _Standoff:
    standoff = _Standoff()
    for number, line in numbered_lines(data) if data.strip() else ():
        if not line.strip():
            continue
        if line[0] == "T":
            found = _TEXT_BOUND.fullmatch(line)
            if not found:
                raise fault(
                    number, f"expected an id, a type, two offsets and their text, found {quoted(line)}"
                )
            if found[1] in standoff.bounds:
                raise fault(number, f"{quoted(found[1])} is defined twice")
            ends = list(map(int, re.split("[ ;]", found[3])))
            fragments = list(zip(ends[::2], ends[1::2], strict=True))
            standoff.bounds[found[1]] = _Bound(number, found[2], fragments, found[4] or "")
            continue
        statement, _, text = "".join(line.split(None, 1)[1:]).partition("\t")
        if line[0] not in "*RAM#EN" or len(statement.split()) < (1 if line[0] == "E" else 2):
            raise fault(number, f"{quoted(line)} is no brat annotation")
        kind, *arguments = statement.split()
        keys = [argument.rpartition(":")[2] for argument in arguments]
        if line[0] in "*R" and not _OTHER_RELATIONS.match(kind):
            standoff.links.append((number, keys))
        elif keys:
            standoff.statements.append((number, kind, keys, text))
    return standoff


def _agreeing(
    text: str, had_mark: bool, bounds: dict[str, _Bound], name: str
) -> tuple[str, dict[str, _Bound]]:
    """The text as the offsets count it, which saving it on another system may since have changed."""
    # Before each mention's text is compared, which so much overlap would make quadratic.
    if sum(
        max(0, min(b, len(text)) - a) for x in bounds.values() for a, b in x.fragments
    ) > MAX_NESTING * len(text):
        raise CorefvizError(f"mentions are nested more than {MAX_NESTING} deep")
    unix = text.replace("\r\n", "\n").replace("\r", "\n")
    readings = [text, unix, unix.replace("\n", "\r\n")] + [f" {text}"] * had_mark
    text = max(readings, key=lambda reading: sum(bound.agrees(reading) for bound in bounds.values()))
    wrong = {key: bound for key, bound in bounds.items() if not bound.agrees(text)}
    doubts = [
        f"line {x.line}: {quoted(x.words)} disagrees with its offsets, "
        f"which mark {quoted(text[slice(*x.offsets)])}"
        for x in wrong.values()
    ]
    if wrong and len(wrong) == len(bounds):
        raise CorefvizError(f"{doubts[0]}; is {name}.txt the text that was annotated?")
    warn_once(name, [f"{doubt}, and is left out" for doubt in doubts])
    kept = {key: bound for key, bound in bounds.items() if key not in wrong}
    gapped = [
        x
        for x in kept.values()
        if len(x.fragments) > 1 and x.words.split() != text[slice(*x.offsets)].split()
    ]
    warn_once(
        name, [f"line {x.line}: a mention in several parts now covers the words between" for x in gapped]
    )
    return text, kept


def _story(
    text: str, bounds: dict[str, _Bound], layout: bytes | None, name: str
) -> tuple[Document, dict[str, Span]]:
    """With its exported tokens, unless the text has since changed or a new mention cuts one."""
    offsets = [bound.offsets for bound in bounds.values()]
    with located(name + LAYOUT):
        saved = native.read(layout, name)[0] if layout else None
    if saved and saved.story.text == text:
        spans = [tokens_within(saved.story, *ends) for ends in offsets]
        if all(span and saved.story.offsets(span) == ends for span, ends in zip(spans, offsets, strict=True)):
            base = Document(saved.story, provenance=saved.provenance, source=saved.source)
            return base, {key: span for key, span in zip(bounds, spans, strict=True) if span}
    mentions = {key: bound.offsets for key, bound in bounds.items() if bound.kind != "Quotation"}
    story, found = story_with_spans(text, list(mentions.values()), name)
    quotations = {k: tokens_within(story, *x.offsets) for k, x in bounds.items() if k not in mentions}
    every = {**dict(zip(mentions, found, strict=True)), **quotations}
    return Document(story), {key: span for key, span in every.items() if span}


def _with_statements(document: Document, standoff: _Standoff, spans: dict[str, Span]) -> Document:
    first = {mention: chain[0] for chain in document.chains or () for mention in chain}
    speech = {
        span: Attribution(span, None, None)
        for k, span in spans.items()
        if standoff.bounds[k].kind == "Quotation"
    }
    labels: dict[Mention, ChainLabel] = {}
    notes: dict[Mention, Note] = {}
    members: dict[Mention, list[Mention]] = {}
    unconfirmed = []
    for _, kind, keys, text in standoff.statements:
        subject, other = spans.get(keys[0]), spans.get(keys[-1])
        if subject is None or other not in first:
            continue
        if subject in speech and kind == "Speaker":
            speech[subject] = replace(speech[subject], speaker=other)
        elif subject in speech and kind == "Listener":
            speech[subject] = replace(speech[subject], listener=other)
        elif subject in first:
            note, label = (
                notes.get(subject, Note(subject)),
                labels.get(first[subject], ChainLabel(first[subject])),
            )
            if kind == "Unconfirmed":
                unconfirmed.append(subject)
            elif kind == "Ambiguous":
                notes[subject] = replace(note, ambiguous=True)
            elif kind == "AnnotatorNotes":
                notes[subject] = replace(note, text=text.strip())
            elif kind == "ChainName":
                labels[label.chain] = replace(label, name=text.strip())
            elif kind == "Member" and first[other] != label.chain:
                labels[label.chain] = label
                members.setdefault(label.chain, []).append(first[other])
    return replace(
        document,
        unconfirmed=in_order(unconfirmed),
        labels=tuple(replace(labels[c], members=in_order(members.get(c, ()))) for c in in_order(labels)),
        notes=tuple(notes[mention] for mention in in_order(notes)),
        speech=tuple(speech[quotation] for quotation in in_order(speech)),
    )
