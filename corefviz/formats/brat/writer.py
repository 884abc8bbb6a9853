"""Writes brat."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from corefviz.document import Document
from corefviz.formats import native
from corefviz.formats.files import Written, encode_lines, safe_names
from corefviz.story import Span, Story, mentions_of

# brat has no tokens, sentences, provenance or other columns. We keep them in a third file, which it ignores.
LAYOUT = ".layout"

_CONFIGURATION = """[entities]
Mention
Quotation
[relations]
Coref\tArg1:Mention, Arg2:Mention, <REL-TYPE>:symmetric-transitive
Member\tArg1:Mention, Arg2:Mention
Speaker\tArg1:Quotation, Arg2:Mention
Listener\tArg1:Quotation, Arg2:Mention
<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>
[events]
[attributes]
Unconfirmed\tArg:Mention
Ambiguous\tArg:Mention
"""


def write(documents: Sequence[Document]) -> Written:
    files = {}
    for document, name in zip(documents, safe_names(d.story.name for d in documents), strict=True):
        files[f"{name}.txt"] = document.story.text.encode()
        files[f"{name}.ann"] = encode_lines(_lines(document))
        files[name + LAYOUT] = native.encode(
            Document(document.story, provenance=document.provenance, source=document.source)
        )
    return Written({**files, "annotation.conf": _CONFIGURATION.encode()})


def _lines(document: Document) -> Iterator[str]:
    story, chains = document.story, document.chains or ()
    ids = {mention: f"T{number}" for number, mention in enumerate(mentions_of(chains), start=1)}
    numbers = count(1)
    yield from (_text_bound(story, key, "Mention", mention) for mention, key in ids.items())
    yield from (f"*\tCoref {' '.join(ids[m] for m in chain)}" for chain in chains if len(chain) > 1)
    yield from (f"A{next(numbers)}\tUnconfirmed {ids[mention]}" for mention in document.unconfirmed)
    for note in document.notes:
        if note.mention in ids and note.ambiguous:
            yield f"A{next(numbers)}\tAmbiguous {ids[note.mention]}"
        if note.mention in ids and note.text:
            yield f"#{next(numbers)}\tAnnotatorNotes {ids[note.mention]}\t{' '.join(note.text.split())}"
    for label in document.labels:
        if label.name:
            yield f"#{next(numbers)}\tChainName {ids[label.chain]}\t{' '.join(label.name.split())}"
        yield from (f"R{next(numbers)}\tMember Arg1:{ids[label.chain]} Arg2:{ids[m]}" for m in label.members)
    for number, said in enumerate(document.speech, start=len(ids) + 1):
        yield _text_bound(story, f"T{number}", "Quotation", said.quotation)
        for role, mention in (("Speaker", said.speaker), ("Listener", said.listener)):
            if mention in ids:
                yield f"R{next(numbers)}\t{role} Arg1:T{number} Arg2:{ids[mention]}"


def _text_bound(story: Story, key: str, kind: str, span: Span) -> str:
    """An annotation is one line, so brat wants a fragment for each line of text that it covers."""
    pieces = list(re.compile(r"\S+(?: +\S+)*").finditer(story.text, *story.offsets(span)))
    offsets = ";".join(f"{piece.start()} {piece.end()}" for piece in pieces)
    return f"{key}\t{kind} {offsets}\t{' '.join(piece[0] for piece in pieces)}"
