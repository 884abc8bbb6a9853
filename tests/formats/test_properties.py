from contextlib import suppress
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.table import read_files, write
from corefviz.story import Span, canonical, chains_from_labels, mentions_of
from corefviz.text.segment import story_from_text
from tests.formats.examples import BOTH_WAYS, ENTITIES, STY, TALE, TOKENS, everything, there_and_back

pytestmark = pytest.mark.filterwarnings("ignore::corefviz.errors.CorefvizWarning")

AWKWARD = [
    "Ann",
    "she",
    ".",
    '"',
    "#",
    "_",
    "-",
    "(0)",
    "|",
    "*",
    "don't",
    "😊",
    "é",
    "=1",
    "``",
    "1-2",
    ". . .",
]
GAPS = [" ", " ", "", "  ", "\n", "\r\n", "\n\n", "\t", "\u00a0", "\u2028", "\x0c"]
SYNTAX = [*'()|[]{}<>\t\n ,;:~-_#*"=0179', "", "T1", "99999999999", "null", "\ufeff", "²"]


@st.composite
def documents(draw):
    pieces = draw(st.lists(st.tuples(st.sampled_from(GAPS), st.sampled_from(AWKWARD)), max_size=25))
    story = story_from_text(
        "Once" + "".join(gap + word for gap, word in pieces), draw(st.text(min_size=1, max_size=8))
    )
    ends = st.integers(0, len(story.tokens))
    pairs = draw(st.lists(st.tuples(ends, ends), max_size=10))
    mentions = sorted({Span(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})
    return Document(story, chains_from_labels(mentions, [draw(st.integers(0, 3)) for _ in mentions]))


@pytest.mark.parametrize("format_name", BOTH_WAYS)
@given(document=documents())
def test_any_document_keeps_its_chains_or_names_the_loss(format_name, document):
    (again,) = there_and_back([document], format_name)
    assert len(again.story.tokens) == len(document.story.tokens)
    if any("crossing" in loss for loss in write([document], format_name).losses):
        kept = set(mentions_of(again.chains))
        assert again.chains == canonical(kept.intersection(chain) for chain in document.chains)
    else:
        assert again.chains == document.chains


@cache
def valid_files():
    files = {name: write([everything()], name).files for name in BOTH_WAYS}
    texts = {
        "imported corefud": {"a.conllu": TALE},
        "fastcoref": {"a.jsonl": '{"text": "Ann left. She ran.", "clusters": [[[0, 3], [10, 13]]]}'},
        "sty": {"a.sty": STY},
        "booknlp": {"a.entities": ENTITIES, "a.tokens": TOKENS},
        "litbank": {
            "a.ann": "MENTION\tT1\t1\t0\t1\t0\tShe\tPER\nCOREF\tT1\tAnn-0\n",
            "a.txt": "Ann left .\nShe ran",
        },
    }
    decoded = {
        kind: {n: x.decode() for n, x in group.items() if "conf" not in n} for kind, group in files.items()
    }
    return decoded | texts


@pytest.mark.parametrize("kind", [*BOTH_WAYS, "imported corefud", "fastcoref", "sty", "booknlp", "litbank"])
@settings(max_examples=80)
@given(data=st.data())
def test_a_damaged_file_is_refused_or_read_into_a_sound_document(kind, data):
    files = dict(valid_files()[kind])
    for _ in range(data.draw(st.integers(1, 3))):
        name = data.draw(st.sampled_from(sorted(files)))
        start, length = data.draw(st.integers(0, len(files[name]))), data.draw(st.integers(0, 3))
        files[name] = files[name][:start] + data.draw(st.sampled_from(SYNTAX)) + files[name][start + length :]
    found = []
    with suppress(CorefvizError):
        found = read_files({name: text.encode() for name, text in files.items()})
    for document in found:
        chains = document.chains or ()
        assert chains == canonical(chains) and sum(map(len, chains)) == len(mentions_of(chains))
        assert all(0 <= start < end <= len(document.story.tokens) for start, end in mentions_of(chains))
        for format_name in ("conll", "corefud", "json"):
            assert len(there_and_back([document], format_name)[0].story.tokens) == len(document.story.tokens)
