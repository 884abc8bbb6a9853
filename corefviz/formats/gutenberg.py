"""Project Gutenberg's plain-text books: the story without its licence, or a collection's tales."""

import re
from collections import Counter

from corefviz.document import Document
from corefviz.formats.books import Block, tales
from corefviz.text.headings import is_title
from corefviz.text.segment import story_from_text
from corefviz.text.tokens import spell, tokenize

_START = re.compile(
    r"^\W{0,9}(?:START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*+|END\W{0,3}THE SMALL PRINT.*)",
    re.MULTILINE | re.IGNORECASE,
)
_END = re.compile(r"^\W{0,9}END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.MULTILINE | re.IGNORECASE)
_TITLE = re.compile(r"^Title:(.+)", re.MULTILINE)
_CREDIT = re.compile(
    r"\A\s*+(?:(?:Produced|Transcribed|Scanned) (?:by|from)|(?:This )?e-?(?:text|book) (?:was )?(?:pr|sc))"
    r".*+(?:\n.*\S.*+)*+",
    re.IGNORECASE,
)
_PICTURE = re.compile(r"\[Illustration[^\[\]]*+\]")
_PARAGRAPH = re.compile(r"((?:[^\S\n]*+\n)*+)((?:.*\S.*+\n?)++)")
_LONGEST_HEADING = 200
_TALE_GAP = 3


def is_gutenberg(text: str) -> bool:
    return bool(_START.search(text) or _END.search(text))


def documents(text: str, name: str) -> list[Document]:
    title = _TITLE.search(text)
    body = _without_licence(re.sub(r"\r\r?\n|\r", "\n", text))
    found = tales(_blocks(body), title[1] if title else "")
    return found or [Document(story_from_text(body, name))]


def _without_licence(text: str) -> str:
    """What lies between header and licence, less the volunteers' credit and the pictures' captions."""
    if start := _START.search(text):
        text = text[start.end() :]
    if end := _END.search(text):
        text = text[: end.start()]
    return _PICTURE.sub("", _CREDIT.sub("", text)).strip()


def inner_blocks(blocks: list[Block]) -> list[Block]:
    """The same for an e-book's paragraphs."""
    start = next((index + 1 for index, block in enumerate(blocks) if _START.search(block.text)), 0)
    end = next((index for index in range(start, len(blocks)) if _END.search(blocks[index].text)), len(blocks))
    return blocks[start:end]


def _blocks(body: str) -> list[Block]:
    """Paragraphs, of which those set like titles are ranked by the blank lines above them."""
    found = [(match[1].count("\n"), match[2].rstrip()) for match in _PARAGRAPH.finditer(body)]
    titles = {index: gap for index, (gap, text) in enumerate(found) if _is_heading(text, gap)}
    gaps = Counter(min(gap, _TALE_GAP) for gap in titles.values())
    # Four blank lines above a tale is the house style; two are a part of one. Older files use fewer.
    widest = max((gap for gap, count in gaps.items() if count > 2 and 10 * count > len(titles)), default=0)
    return [
        Block(text, level=0 if index not in titles else 1 if gap >= widest else 2)
        for index, (gap, text) in enumerate(found)
    ]


def _is_heading(text: str, gap: int) -> bool:
    if len(text) > _LONGEST_HEADING:
        return False
    words = [spell(text[start:end]) for start, end in tokenize(text)]
    if gap < 2 or text.count("\n") > 2:
        return is_title(words) or (text.isupper() and text.lstrip()[0].isalpha())
    # The space above it already marks it out, so its case may be looser.
    letters = [word for word in words if word[0].isalpha()]
    words_per_capital = 3 if text[-1].isalnum() or text[-1] in "]_?" else 2
    return is_title(words) or 0 < len(letters) <= words_per_capital * sum(
        word[0].isupper() for word in letters
    )
