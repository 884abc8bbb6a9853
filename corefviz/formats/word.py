"""Word documents (.docx): the body's text, with tracked changes accepted."""

import io
import re

import docx
from docx.oxml.ns import qn

from corefviz.document import Document
from corefviz.formats.archives import opened
from corefviz.formats.books import Block, whole

# Runs that are hidden, deleted, moved away or in text boxes are no part of the story.
_RUNS = (
    ".//w:r[not(w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]"
    " or ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent)]"
)
_DELETED_BREAK = "w:pPr/w:rPr/w:del"
# Styles are known by name, which is English whatever Word's language, and not by id, which is not.
_ASIDE = re.compile(r"(?:toc|contents) ?(?:\d|heading)|(?:image |table )?caption", re.IGNORECASE)


def read(data: bytes, name: str) -> list[Document]:
    paragraphs: list[list[str]] = [[]]
    with opened(data, "a Word document"):
        document = docx.Document(io.BytesIO(data))
        asides = {s.styleId for s in document.styles.element.style_lst if _ASIDE.fullmatch(s.name_val or "")}
        for paragraph in document.element.body.iter(qn("w:p")):
            if paragraph.style is None or paragraph.style not in asides:
                paragraphs[-1] += (run.text for run in paragraph.xpath(_RUNS))
                if not paragraph.xpath(_DELETED_BREAK):
                    paragraphs.append([])
    return whole([Block(text) for runs in paragraphs if (text := "".join(runs).strip())], name)
