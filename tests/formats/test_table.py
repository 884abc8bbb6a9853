import io
import zipfile

import pytest

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats import table
from corefviz.formats.files import safe_names
from corefviz.formats.table import read_bytes, read_files, read_path, write
from corefviz.limits import MAX_FILE_BYTES
from tests.formats.examples import BOTH_WAYS, WRITABLE, everything, marked, read, there_and_back, written
from tests.text import books

READABLE = [entry.extensions[0] for entry in table.FORMATS.values() if entry.readable] + [".zip"]
SINGLE_FILES = ["conll", "corefud", "jsonl", "json"]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("format_name", WRITABLE)
@pytest.mark.parametrize(
    "document", [marked("It rained."), read("It rained.", "a.txt")], ids=["empty", "none"]
)
def test_a_story_without_mentions_exports_and_loads_again(format_name, document):
    assert write([document], format_name).data
    if format_name in BOTH_WAYS:
        (again,) = there_and_back([document], format_name)
        assert (again.story.words, again.chains or ()) == (("It", "rained", "."), ())


@pytest.mark.parametrize("format_name", BOTH_WAYS)
def test_many_documents_keep_their_order_names_and_chains(format_name):
    documents = [
        marked("[Tom]1 sat. [He]1 ate.", "Zoë's tale"),
        everything(),
        marked("[It]1 rained.", "Rain"),
    ]
    again = there_and_back(documents, format_name)
    assert [(d.story.name, d.chains) for d in again] == [(d.story.name, d.chains) for d in documents]


@pytest.mark.parametrize("format_name", ["corefud", "jsonl", "brat", "json"])
def test_the_scorer_and_settings_are_recorded(format_name):
    assert there_and_back([everything()], format_name)[0].provenance == everything().provenance


@pytest.mark.parametrize("format_name", WRITABLE)
def test_equal_documents_export_as_equal_bytes(format_name):
    assert write([everything()], format_name) == write([everything()], format_name)


def test_an_export_names_what_it_cannot_hold():
    assert write([everything()], "conll").losses == tuple(
        f"CoNLL-2012 cannot hold {what}."
        for what in (
            "1 chain name",
            "the members of 1 group",
            "the notes and flags on 1 mention",
            "the speakers of 1 quotation",
            "the “unconfirmed” mark on 1 mention",
            "the scorer and settings",
            "the text's own spacing and line breaks",
        )
    )


def test_an_export_names_no_loss_of_what_the_document_does_not_have():
    assert write(there_and_back([everything()], "conll"), "conll").losses == ()
    assert write([everything()], "json").losses == ()


@pytest.mark.parametrize("format_name", ["conll", "corefud"])
@pytest.mark.parametrize("filename", ["a.txt", "a", "A.CONLL", "a.conllu", "a.v4_gold_conll"])
def test_column_formats_are_recognised_by_their_content(format_name, filename):
    assert read(written(everything(), format_name), filename).source.format == format_name


@pytest.mark.parametrize("format_name", SINGLE_FILES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_encodings_and_line_ends_change_nothing(format_name, encoding, line_end):
    export = write([everything()], format_name)
    saved = export.data.decode().replace("\n", line_end).encode(encoding)
    assert read_bytes(saved, export.filename) == read_bytes(export.data, export.filename)


@pytest.mark.parametrize("extension", READABLE)
@pytest.mark.parametrize("data", [b"", b" \n", bytes(range(256)) * 4], ids=["empty", "blank", "binary"])
def test_an_empty_or_binary_file_is_refused_by_name(extension, data):
    with pytest.raises(CorefvizError, match=f"^a{extension}: "):
        read_bytes(data, f"a{extension}", {"a.txt": data, "a.tokens": data})


def test_a_file_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.conll").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(CorefvizError, match=r"big\.conll: the file is larger than 100 MB"):
        read_path(tmp_path / "big.conll")


def test_an_archive_that_unpacks_to_over_the_limit_is_refused():
    with pytest.raises(CorefvizError, match="unpacks to more than 100 MB"):
        read_bytes(zipped({"a.txt": bytes(MAX_FILE_BYTES + 1)}), "a.zip")


def test_an_archive_pairs_files_within_each_folder_and_passes_over_the_rest():
    files = {
        "x/a.ann": "T1\tM 0 3\tAnn",
        "x/a.txt": "Ann ran.",
        "y/a.txt": "Tom sat.",
        "._a.txt": "\0",
        "a.png": "\0",
    }
    documents = read_bytes(zipped(files), "corpus.zip")
    assert [(d.story.text, bool(d.chains)) for d in documents] == [("Ann ran.", True), ("Tom sat.", False)]


def test_an_archive_opens_its_word_files_and_books_but_not_words_lock_file():
    files = {"a.docx": books.word(["Ann ran."]), "~$a.docx": "\0", "b.epub": books.epub(["<p>Tom sat.</p>"])}
    assert [d.story.text for d in read_bytes(zipped(files), "tales.zip")] == ["Ann ran.", "Tom sat."]


def test_packed_files_in_an_archive_share_its_limit():
    half = zipped({"big": bytes(MAX_FILE_BYTES // 2 + 1)})
    with pytest.raises(CorefvizError, match="unpacks to more than 100 MB"):
        read_bytes(zipped({"a.docx": half, "b.epub": half}), "tales.zip")


def test_an_archive_in_an_archive_is_named_as_left_out():
    with pytest.warns(CorefvizWarning, match=r"old\.zip is an archive too"):
        assert len(read_bytes(zipped({"a.txt": "Ann ran.", "old.zip": zipped({})}), "tales.zip")) == 1


def test_a_companion_alone_says_what_it_belongs_with():
    with pytest.raises(CorefvizError, match=r"together with the \.entities file"):
        read_files({"a.tokens": b"word"})


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CorefvizError, match=r"gone\.txt: No such file"):
        read_path(tmp_path / "gone.txt")


def test_a_format_that_is_only_written_says_so():
    with pytest.raises(CorefvizError, match="can be written, but not read"):
        read("a,b", "a.csv")


def test_an_unknown_format_lists_the_known_ones():
    with pytest.raises(CorefvizError, match="choose from conll, corefud"):
        write([everything()], "sty")


def test_a_text_in_another_language_gets_a_warning():
    with pytest.warns(CorefvizWarning, match="not look like English"):
        read("Der alte Müller ging jeden Morgen zum Fluss hinunter und zählte seine Gänse. " * 8, "a.txt")


def test_story_names_cannot_leave_the_folder_or_collide():
    names = ["../../etc/x", "C:\\x", "", "Tale", "tale", "CON", "-rf"]
    assert safe_names(names) == ["etc_x", "C_x", "story", "Tale", "tale_2", "_CON", "rf"]


@pytest.mark.parametrize(
    "pattern",
    [
        "corpora/grimm/dev.conll",
        "corpora/litbank/dev/*.conll",
        "corpora/litbank/train/2891_*.conll",
        "corpora/litbank/entities/158_*.ann",
        "corpora/gum/*/GUM_news_[a-i]*.conll",
        "formats/samples/*.conllu",
        "formats/samples/*.ann",
        "formats/samples/*.sty",
    ],
)
def test_real_files_keep_their_tokens_and_chains_through_every_format(shared, pattern):
    """benchmarks/files.py does the same for every file of the corpora."""
    documents = [document for path in sorted(shared.glob(pattern)) for document in read_path(path)]
    assert any(document.chains for document in documents)
    for format_name in BOTH_WAYS:
        again = there_and_back(documents, format_name)
        assert [(len(d.story.tokens), d.chains) for d in again] == [
            (len(d.story.tokens), d.chains) for d in documents
        ]
