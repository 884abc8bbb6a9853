import random
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it.parser_inline import ParserInline

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats import markdown, plain, table
from corefviz.text.segment import story_from_text
from tests.text.books import PROSE, gutenberg
from tests.text.typing_styles import STORY, STYLES, reading


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", [STORY, "Zoë left.\r\nIt’s £5."])
def test_every_encoding_gives_the_text(encoding, text):
    assert plain.decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Лиса пришла на двор. — Спускайся, — сказала она курице, которая спала на заборе."),
        ("cp1253", "Μια αλεπού ήρθε στην αυλή. Ήταν πεινασμένη και είδε μια κότα στον φράχτη."),
        ("gbk", "一只狐狸来到农场。它很饿，看见一只母鸡在墙上睡觉。狐狸说：下来吧，我们做朋友。"),
    ],
    ids=["Russian", "Greek", "Chinese"],
)
def test_another_script_is_decoded_and_warned_of(encoding, text):
    with pytest.warns(CorefvizWarning, match="does not look like English"):
        [document] = table.read_bytes(text.encode(encoding), "story.txt")
    assert document.story.text == text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "no words"),
        (random.Random(0).randbytes(2000), r"line \d+: the file is binary"),
        (b"Ann left.\nShe ran.\n\0\0\0\0\0\0\0\0", "line 3: the file is binary"),
        (b"%PDF-1.7\n1 0 obj", "a PDF"),
        (b"{\\rtf1 Ann left.}", "Rich Text"),
    ],
    ids=["blank", "noise", "zeros", "PDF", "RTF"],
)
def test_what_is_not_text_is_refused(data, message):
    with pytest.raises(CorefvizError, match=message):
        plain.read(data, "story")


def test_a_gutenberg_file_reads_as_the_clean_story():
    paragraphs = (
        STYLES["straight"].replace("—", "--").replace("…", "...").replace("saw", "_saw_").split("\n\n")
    )
    paragraphs.insert(1, "[Illustration: Zoë at the gate]")
    body = "\n\n".join(textwrap.fill(paragraph, 50, break_on_hyphens=False) for paragraph in paragraphs)
    [document] = plain.read(gutenberg(body).replace("\n", "\r\n").encode("latin-1"), "story")
    assert reading(document.story) == reading(story_from_text(STORY))


def book(headings, title, texts=None):
    parts = (f"{heading}\n\n\n{text}" for heading, text in zip(headings, texts or [PROSE] * 9, strict=False))
    return plain.read(gutenberg("\n\n\n\n\n".join(parts), title).encode(), "book")


def test_a_collection_offers_its_tales_without_preface_and_notes():
    headings = [
        "PREFACE",
        "I. THE KING'S HAT.",
        "II\n\nTHE OX AND THE HEN [1]",
        "_Why the Sea is Salt_",
        "NOTES",
        "I. THE HAT",
    ]
    documents = book(headings, "Old Tales")
    assert [d.story.name for d in documents] == [
        "The King's Hat",
        "The Ox and the Hen",
        "Why the Sea is Salt",
    ]
    assert {d.story.text for d in documents} == {PROSE}


def test_a_novel_with_numbered_chapters_stays_one():
    assert len(book([f"CHAPTER {n}. The Road" for n in range(1, 5)], "Tales of a Walk")) == 1


@pytest.mark.parametrize(("heroes", "count"), [(["Ann", "Ann", "Ann"], 1), (["Ann", "Tom", "Meg"], 3)])
def test_titled_sections_are_one_story_if_they_share_a_hero(heroes, count):
    texts = [f"{PROSE} There sat {hero}." for hero in heroes]
    assert len(book(["THE ROAD", "THE RIVER", "THE MILL"], "A Walk", texts)) == count


# The number of tales that each book's contents or numbering gives.
@pytest.mark.parametrize(("file", "count"), [("28", 82), ("38488", 22), ("7128-0", 29)])
def test_real_collections(shared, file, count):
    documents = plain.read((shared / "corpora" / "tales" / f"{file}.txt").read_bytes(), file)
    assert len(documents) == count
    assert not any("Gutenberg" in document.story.text for document in documents)


def test_markdown_reads_as_what_it_shows():
    source = (
        "---\ntitle: A Walk\n---\n# A Walk\n\n<!-- draft -->\n**Ann** *left* for [the mill](mill.md).\n"
        'She ran&mdash;far.\n\n---\n\n> "Stop," said Tom.\n\n    He ran \\*too\\*.\n\n![a mill](mill.png)\n'
    )
    [document] = markdown.read(source.encode(), "story")
    assert (
        document.story.text
        == 'A Walk\n\nAnn left for the mill.\nShe ran—far.\n\n"Stop," said Tom.\n\nHe ran *too*.'
    )


@pytest.mark.parametrize("style", ["straight", "wrapped", "italics", "CRLF", "a paragraph a line"])
def test_a_story_saved_as_markdown_reads_the_same(style):
    [document] = markdown.read(STYLES[style].encode(), "story")
    assert reading(document.story) == reading(story_from_text(STORY))


FRAGMENTS = [
    *'#>*_`[]()<!-\n\n "',
    "Ann",
    "<![",
    "<p>",
    "&#0;",
    "TALES",
    "*** START OF THE PROJECT GUTENBERG X ***",
]


@pytest.mark.parametrize("reader", [plain, markdown])
@given(data=st.binary(max_size=60) | st.lists(st.sampled_from(FRAGMENTS)).map("".join).map(str.encode))
def test_any_bytes_give_stories_or_a_message(reader, data):
    try:
        documents = reader.read(data, "story")
    except CorefvizError as error:
        assert str(error)
    else:
        assert documents
        assert all(document.story.words for document in documents)


def test_markdown_keeps_angled_words_and_drops_simple_tags():
    [document] = markdown.read(b"<i>Ann</i> wrote<br><img onerror=x>.", "story")
    assert document.story.text == "Ann wrote <img onerror=x>."


def test_markdown_leaves_out_contents_footnotes_and_figures():
    source = (
        "- [The Road](#the-road)\n\n# The Road\n\nAnn[^1] left.\n\n[^1]: A miller.\n\n"
        '<figure>\n<img src="a.png" />\n<figcaption>A mill</figcaption>\n</figure>\n\n'
        "[[![a](a.png) She ran](b)."
    )
    assert markdown.read(source.encode(), "story")[0].story.text == "The Road\n\nAnn left.\n\n[ She ran."


def test_brackets_that_open_nothing_are_not_each_tried_as_a_link(monkeypatch):
    monkeypatch.delattr(ParserInline, "skipToken")  # the search for a label's end
    assert markdown.read(b"[![ " * 1000, "story")[0].story.text.count("[") == 2000


def test_markdown_nested_too_deeply_is_refused():
    with pytest.raises(CorefvizError, match=r"line 3: .* nested"):
        markdown.read(b"Ann left.\n\n" + b"> " * 1000 + b"She ran.", "story")


def test_a_picture_inside_markdown_is_no_part_of_the_story():
    [document] = markdown.read(b"Ann left.\n\n![](data:image/png;base64," + b"A" * 200_000 + b")", "story")
    assert document.story.text == "Ann left."


def test_valid_utf8_is_never_read_as_another_encoding():
    text = "Ann met Tom by the mill. â€œ I know, and they left it."
    assert plain.decode(text.encode()) == text
