from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from corefviz.errors import CorefvizError
from corefviz.formats import archives, epub, word
from corefviz.text.segment import story_from_text
from tests.text import books
from tests.text.typing_styles import PARAGRAPHS, STORY, reading

FILES = {word: books.word(PARAGRAPHS), epub: books.epub([f"<p>{paragraph}</p>" for paragraph in PARAGRAPHS])}
each_reader = pytest.mark.parametrize("reader", FILES, ids=["word", "epub"])


def text_of(reader, data):
    [document] = reader.read(data, "story")
    return document.story.text


@each_reader
def test_the_story_reads_as_from_plain_text(reader):
    [document] = reader.read(FILES[reader], "story")
    assert reading(document.story) == reading(story_from_text(STORY))


def test_word_accepts_tracked_changes_and_reads_tables():
    document = docx.Document()
    paragraph = document.add_paragraph("Ann ")._p
    paragraph.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>ran</w:delText></w:r></w:del>"))
    paragraph.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>left.</w:t></w:r></w:ins>"))
    document.add_table(1, 1).cell(0, 0).text = "She wept."
    assert text_of(word, books.saved(document)) == "Ann left.\n\nShe wept."


def test_word_leaves_out_hidden_text_and_joins_paragraphs_at_a_deleted_break():
    document = docx.Document()
    first = document.add_paragraph("Ann ")
    first.add_run("never ").font.hidden = True
    first._p.get_or_add_pPr().append(parse_xml(f"<w:rPr {nsdecls('w')}><w:del/></w:rPr>"))
    document.add_paragraph().add_run("left.").font.hidden = False
    assert text_of(word, books.saved(document)) == "Ann left."


@pytest.mark.parametrize(
    ("reader", "name"), [(word, "walk.docx"), (epub, "walk-2.epub"), (epub, "walk-3.epub")]
)
def test_a_book_by_pandoc_reads_without_contents_notes_captions_or_deleted_words(reader, name):
    text = text_of(reader, (Path(__file__).with_name("pandoc") / name).read_bytes())
    # In EPUB 2 the contents are a page like any other, headed by the title.
    assert " ".join(text.split()).replace("A Walk A Walk", "A Walk") == (
        "A Walk The Road Ann left the mill and walked north. Tom sang. Ann wept. The River She crossed it."
    )


def test_epub_leaves_out_page_numbers_notes_and_licence():
    page = (
        "<p>Licence.</p><p>*** START OF THE PROJECT GUTENBERG EBOOK A WALK ***</p>"
        '<p><span class="drop">A</span>nn <span class="pagenum"><span>[7]</span></span>left'
        '<a epub:type="noteref">1</a>'
        "\n  &amp; ran.</p><script>x</script><p>*** END OF THE PROJECT GUTENBERG EBOOK ***</p><p>Licence.</p>"
    )
    assert text_of(epub, books.epub([page])) == "Ann left & ran."


def test_an_epub_collection_offers_its_tales():
    pages = [
        "<h1>Old Tales</h1>",
        *(f"<h2>The {beast}</h2><p>{books.PROSE}</p>" for beast in ("Ox", "Hen", "Cat")),
    ]
    documents = epub.read(books.epub(pages, "Old Tales"), "book")
    assert [document.story.name for document in documents] == ["The Ox", "The Hen", "The Cat"]


def test_deep_nesting_in_an_epub_is_harmless():
    assert text_of(epub, books.epub(["<div>" * 5000 + "Ann left."])) == "Ann left."


def test_a_locked_epub_says_so():
    lock = {"META-INF/encryption.xml": '<e><CipherReference URI="book/text/p%200.xhtml"/></e>'}
    with pytest.raises(CorefvizError, match="DRM"):
        epub.read(books.epub(["noise"], extra=lock), "story")


def test_xml_entities_are_refused():
    container = {"META-INF/container.xml": '<!DOCTYPE c [<!ENTITY a "b">]><c>&a;</c>'}
    with pytest.raises(CorefvizError, match="EntitiesForbidden"):
        epub.read(books.zipped(container), "story")


@each_reader
def test_the_unpacked_size_is_limited(reader, monkeypatch):
    monkeypatch.setattr(archives, "MAX_FILE_BYTES", 1 << 20)
    with pytest.raises(CorefvizError, match="unpacks to more than 1 MB"):
        reader.read(books.zipped({"big": bytes((1 << 20) + 1)}), "story")


@each_reader
@pytest.mark.parametrize("data", [b"Ann left.", books.zipped({"a": "b"})], ids=["text", "another zip"])
def test_another_kind_of_file_is_refused(reader, data):
    with pytest.raises(CorefvizError, match="this is not a"):
        reader.read(data, "story")


@each_reader
@given(place=st.floats(0, 1), noise=st.binary(min_size=1, max_size=4))
def test_a_damaged_file_gives_a_story_or_a_message(reader, place, noise):
    data = bytearray(FILES[reader])
    start = int(place * len(data))
    data[start : start + len(noise)] = noise
    try:
        assert reader.read(bytes(data), "story")[0].story.words
    except CorefvizError as error:
        assert str(error)


def test_a_malformed_page_gives_a_message():
    with pytest.raises(CorefvizError, match="malformed"):
        epub.read(books.epub(["<![<![ Ann left."]), "story")
