"""Story Workbench's .sty, the format of UMIREC, N2 and ProppLearner.

Its character offsets are wrong in some real files, so everything is read from token ids.
"""

import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple
from xml.sax import SAXParseException
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl, Locator

from defusedxml import DefusedXmlException, sax

from corefviz.document import ChainLabel, Document
from corefviz.errors import CorefvizError
from corefviz.formats.files import fault, quoted, warn_once
from corefviz.formats.spans import Marked, gather_chains
from corefviz.limits import MAX_NESTING
from corefviz.story import Span, divide
from corefviz.text.segment import story_from_tokens

TOKENS = "edu.mit.parsing.token"
SENTENCES = "edu.mit.parsing.sentence"
EXPRESSIONS = "edu.mit.discourse.rep.refexp"
CHAINS = "edu.mit.discourse.rep.coref"


class _Description(NamedTuple):
    id: str
    line: int
    text: str


class _Layers(ContentHandler):
    """Collects each <rep>'s <desc> elements, with their lines."""

    def __init__(self) -> None:
        super().__init__()
        self.layers: dict[str, list[_Description]] = defaultdict(list)
        self.place = Locator()
        self._layer, self._depth = "", 0
        self._opened = _Description("", 0, "")
        self._text: list[str] = []

    @property
    def line(self) -> int:
        return self.place.getLineNumber() or 1

    def setDocumentLocator(self, locator: Locator) -> None:
        self.place = locator

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise fault(self.line, f"elements are nested more than {MAX_NESTING} deep")
        if name == "rep":
            self._layer = attrs.get("id", "")
        elif name == "desc":
            self._opened, self._text = _Description(attrs.get("id", ""), self.line, ""), []

    def characters(self, content: str) -> None:
        self._text.append(content)

    def endElement(self, name: str) -> None:
        self._depth -= 1
        if name == "desc" and self._layer in (TOKENS, SENTENCES, EXPRESSIONS, CHAINS):
            self.layers[self._layer].append(self._opened._replace(text="".join(self._text).strip()))


def read(data: bytes, name: str) -> list[Document]:
    layers = _layers(data)
    if not layers[TOKENS]:
        raise CorefvizError(f"there are no tokens: the layer {TOKENS} is missing or empty")
    index = {token.id: number for number, token in enumerate(layers[TOKENS])}

    def tokens(description: _Description) -> list[int]:
        return sorted(_look_up(re.split("[~,]", description.text), index, "token", description.line))

    words = [token.text for token in layers[TOKENS]]
    sentences = divide((tokens(sentence)[0] for sentence in layers[SENTENCES]), len(words))
    story = story_from_tokens([words[a:b] for a, b in sentences], name, split_sentences=not layers[SENTENCES])

    expressions = layers[EXPRESSIONS]
    parts = list(map(tokens, expressions))
    spans = [Span(part[0], part[-1] + 1) for part in parts]
    gapped = [
        x for x, part in zip(expressions, parts, strict=True) if any(b > a + 1 for a, b in pairwise(part))
    ]
    warn_once(
        name, [f"line {x.line}: a mention in several parts now covers the words between" for x in gapped]
    )

    numbers = {expression.id: number for number, expression in enumerate(expressions)}
    names: dict[Span, str] = {}
    marks, linked = [], set()
    for chain in layers[CHAINS]:
        title, _, listed = chain.text.rpartition("|")
        for number in _look_up(listed.split(","), numbers, "referring expression", chain.line):
            marks.append(Marked(spans[number], chain, chain.line))
            names.setdefault(spans[number], title)
            linked.add(number)
    marks += [Marked(spans[n], n, x.line) for n, x in enumerate(expressions) if n not in linked]
    chains = gather_chains(story, marks)
    labels = tuple(ChainLabel(chain[0], names[chain[0]]) for chain in chains if names.get(chain[0]))
    return [Document(story, chains if expressions else None, labels=labels)]


def _layers(data: bytes) -> dict[str, list[_Description]]:
    handler = _Layers()
    try:
        sax.parseString(data, handler)
    except SAXParseException as error:
        raise fault(error.getLineNumber() or 1, f"not valid XML: {error.getMessage()}") from None
    except DefusedXmlException:
        raise fault(
            handler.line, "the XML declares entities or refers to other files, which is refused"
        ) from None
    except (LookupError, ValueError):
        raise fault(1, "the XML declares an encoding that cannot be read") from None
    return handler.layers


def _look_up(keys: list[str], index: dict[str, int], kind: str, line: int) -> list[int]:
    try:
        return [index[key.strip()] for key in keys]
    except KeyError as error:
        raise fault(line, f"no {kind} has the id {quoted(error.args[0])}") from None
