"""A row for each quotation: who said what, and to whom."""

from collections.abc import Iterator, Sequence

from corefviz.chain_names import chain_names
from corefviz.document import Document
from corefviz.formats.files import Written
from corefviz.formats.sheets.cells import encode_csv
from corefviz.story import Mention

HEADER = (
    *("document", "speaker", "speaker_chain", "speaker_mention"),
    *("listener", "listener_chain", "listener_mention", "quotation", "start_char", "end_char"),
)


def write(documents: Sequence[Document]) -> Written:
    rows = [row for document in documents for row in _rows(document)]
    return Written(encode_csv([HEADER, *rows]), ["the chains themselves"])


def _rows(document: Document) -> Iterator[Sequence[object]]:
    story, names = document.story, chain_names(document)
    index = {mention: n for n, chain in enumerate(document.chains or ()) for mention in chain}

    def who(mention: Mention | None) -> tuple[object, ...]:
        words = story.excerpt(mention) if mention else ""
        return (names[index[mention]], index[mention] + 1, words) if mention in index else (words, "", words)

    for said in document.speech:
        quotation = (story.excerpt(said.quotation), *story.offsets(said.quotation))
        yield (story.name, *who(said.speaker), *who(said.listener), *quotation)
