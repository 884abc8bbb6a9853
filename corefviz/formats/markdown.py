"""Markdown, read as the text that it would show."""

import re

from markdown_it import MarkdownIt

from corefviz.document import Document
from corefviz.formats.books import whole
from corefviz.formats.markup import html_blocks
from corefviz.formats.plain import decode
from corefviz.text.tokens import check_words

_FRONT_MATTER = re.compile(r"\A---\s*\n\w[\w -]*:.*?\n(?:---|\.\.\.)\s*\n", re.DOTALL)


def read(data: bytes, name: str) -> list[Document]:
    source = _FRONT_MATTER.sub("", decode(data))
    check_words(source)
    # In a story, an indented paragraph is not code.
    parser = MarkdownIt().enable(["table", "strikethrough"]).disable("code")
    return whole(html_blocks(parser.render(source)), name)
