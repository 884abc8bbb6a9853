"""The paragraphs and headings of HTML, which is what an EPUB holds and what Markdown means."""

import re
from html.parser import HTMLParser

from corefviz.errors import CorefvizError
from corefviz.formats.books import Block

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = frozenset(
    (*_HEADINGS, "p", "div", "section", "blockquote", "li", "dt", "dd", "tr", "pre", "hr", "body", "figure")
)
_UNREAD = frozenset(("head", "script", "style", "nav", "svg", "figcaption", "caption", "del"))
_MARGINALIA = re.compile(
    r"pagenum|pagebreak|noteref|(?:foot|end|rear)note|fnanchor|\b(?:fig)?caption\b|section-number|pg-boilerplate"
)
_VOID = frozenset(("br", "hr", "img"))


def html_blocks(html: str) -> list[Block]:
    reader = _Reader()
    # Not closed: that would read a broken tag at the end again and again, in quadratic time.
    try:
        reader.feed(html + "<p>")
    except AssertionError as error:  # how HTMLParser reports a malformed <![ section
        raise CorefvizError(f"line {reader.getpos()[0]} of a page is malformed: {error}") from None
    reader.end_block()
    return reader.blocks


class _Reader(HTMLParser):
    """Builds no tree, so that elements may nest to any depth."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.level = 0
        self.verbatim = False
        self.in_link = self.unlinked = False
        self.skipped = ""
        self.depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        roles = " ".join(value or "" for key, value in attrs if key in ("class", "epub:type", "role"))
        if self.depth:
            self.depth += tag == self.skipped
        elif tag in _UNREAD or (tag not in _VOID and _MARGINALIA.search(roles)):
            self.skipped, self.depth = tag, 1
        elif tag in _BLOCKS:
            self.end_block()
            self.level, self.verbatim = _HEADINGS.get(tag, 0), tag == "pre"
        elif tag == "a":
            target = dict(attrs).get("href")
            self.in_link = target is not None and ":" not in target  # to a place in the book
        elif tag in ("br", "td", "th"):
            self.pieces.append("\n" if tag == "br" else " ")

    def handle_endtag(self, tag: str) -> None:
        if self.depth:
            self.depth -= tag == self.skipped
        elif tag in _BLOCKS:
            self.end_block()
        elif tag == "a":
            self.in_link = False

    def handle_data(self, data: str) -> None:
        if not self.depth:
            self.unlinked |= not self.in_link and not data.isspace()
            self.pieces.append(data if self.verbatim else re.sub(r"[ \t\r\n]+", " ", data))

    def end_block(self) -> None:
        text = "\n".join(line.strip() for line in "".join(self.pieces).strip().split("\n"))
        if text and (self.unlinked or self.level):  # a line that is all link belongs to a table of contents
            self.blocks.append(Block(text, self.level))
        self.pieces, self.level, self.verbatim = [], 0, False
        self.in_link = self.unlinked = False
