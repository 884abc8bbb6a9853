"""A row for each mention, in reading order."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from corefviz.chain_names import chain_names
from corefviz.document import Document, Note
from corefviz.formats.files import Written
from corefviz.formats.sheets.cells import encode_csv
from corefviz.story import in_order

HEADER = (
    *("document", "chain", "chain_name", "mention", "sentence", "start_token", "end_token"),
    *("start_char", "end_char", "status", "group_of", "ambiguous", "note"),
)


def write(documents: Sequence[Document]) -> Written:
    return Written(encode_csv([HEADER, *(row for document in documents for row in _rows(document))]))


def _rows(document: Document) -> Iterator[Sequence[object]]:
    story, names = document.story, chain_names(document)
    number = {mention: n for n, chain in enumerate(document.chains or (), start=1) for mention in chain}
    groups = {number[x.chain]: " ".join(str(number[m]) for m in x.members) for x in document.labels}
    notes = {note.mention: note for note in document.notes}
    unconfirmed = set(document.unconfirmed)
    sentences = [sentence.start for sentence in story.sentences]
    for mention in in_order(number):
        chain, note = number[mention], notes.get(mention, Note(mention))
        yield (
            *(story.name, chain, names[chain - 1], story.excerpt(mention)),
            *(bisect_right(sentences, mention.start), *mention, *story.offsets(mention)),
            "suggested" if mention in unconfirmed else "confirmed",
            *(groups.get(chain, ""), "yes" if note.ambiguous else "", note.text),
        )
