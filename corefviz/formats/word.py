"""Word documents (.docx): the body's text, with tracked changes accepted."""

import io

import docx
from docx.oxml.ns import qn

from corefviz.document import Document
from corefviz.formats.archives import opened
from corefviz.formats.books import Block, whole

# Runs in deleted or moved text and in text boxes are no part of the story.
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"


def read(data: bytes, name: str) -> list[Document]:
    with opened(data, "a Word document"):
        body = docx.Document(io.BytesIO(data)).element.body
        texts = ["".join(run.text for run in paragraph.xpath(_RUNS)) for paragraph in body.iter(qn("w:p"))]
    return whole([Block(text.strip()) for text in texts if text.strip()], name)
