"""Markdown, read as the text that it would show."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote import footnote_plugin

from corefviz.document import Document
from corefviz.formats.books import whole
from corefviz.formats.files import fault
from corefviz.formats.markup import html_blocks
from corefviz.formats.plain import decode
from corefviz.limits import MAX_NESTING
from corefviz.text.tokens import check_words

_FRONT_MATTER = re.compile(r"\A---[ \r]*\n\w[\w -]*:.*?\n(?:---|\.\.\.)[ \r]*\n", re.DOTALL)
# The parser's own reading of HTML takes quadratic time, and would swallow a story's <angled words>.
_HTML = re.compile(
    r"<!--(?:(?!<!--|-->).)*+-->|<figure\b(?:(?!</?figure).)*+</figure>|<img\s[^<>]*?\bsrc=[^<>]*+>"
    r"|</?(?:b|i|u|em|strong|br|p|center|sup) ?/?>",
    re.DOTALL,
)
# Brackets that open no link's label, which may hold one more pair.
_STRAY = re.compile(r"(?:!?\[(?!(?:[^\[\]]|\[[^\[\]]*+\])*+\]) *)++")


def read(data: bytes, name: str) -> list[Document]:
    source = decode(data)
    check_words(source)
    source = _HTML.sub(lambda tag: " " if tag[0].startswith("<br") else "", _FRONT_MATTER.sub("", source))
    # In a story, an indented paragraph is not code, and line ends may be all that marks paragraphs.
    parser = MarkdownIt("js-default", {"breaks": True, "maxNesting": MAX_NESTING}).disable("code")
    parser.use(footnote_plugin, inline=False).inline.ruler.before("link", "stray", _stray_brackets)
    tokens = parser.parse(source)
    # The parser drops what lies deeper without a word.
    for token in tokens:
        if token.map and token.nesting == 1 and token.level >= MAX_NESTING - 1:
            raise fault(token.map[0] + 1, f"quotations or lists are nested {MAX_NESTING} deep, or more")
    return whole(html_blocks(parser.renderer.render(tokens, parser.options, {})), name)


def _stray_brackets(state: StateInline, silent: bool) -> bool:
    """Takes them as text. The parser would try each as a link, to the full depth of nesting."""
    stray = _STRAY.match(state.src, state.pos, state.posMax)
    if stray:
        if not silent:
            state.push("text", "", 0).content = stray[0]
        state.pos = stray.end()
    return stray is not None
