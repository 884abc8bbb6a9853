import gzip
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

from corefviz.annotation import backups, edits, store
from corefviz.annotation.database import StorageError
from corefviz.annotation.documents import to_document
from corefviz.annotation.store import ConflictError, Library, MissingStoryError
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.story import Span, chains_from_labels
from corefviz.text.segment import story_from_text
from tests.annotation.screens import Screen
from tests.formats.examples import chains_of, everything, marked, read, there_and_back

ANN, TOM = Span(0, 1), Span(2, 3)


@pytest.fixture
def library():
    return Library()


def text(words="Ann met Tom.", name="tale"):
    return read(words, f"{name}.txt")


def edit(library, saved, action, *arguments, chains=()):
    edited = action(saved.annotation, chains, *arguments)
    return library.commit(saved.id, saved.revision, edited.annotation, edited.message)


def test_the_library_is_in_the_folder_that_the_setting_names(library, data_folder):
    assert library.path.parent == data_folder


def test_everything_imported_survives_a_restart(library):
    saved = library.add(everything())
    assert to_document(Library().load(saved.id).annotation, everything().chains) == everything()


def test_a_split_is_undone_exactly_and_redone_after_restarts(library):
    s = Screen("[Tom]1 met [Will]1, and [he]1 said [he]1 was late.")
    first = library.add(Document(s.annotation.story, s.chains))
    split = edit(library, first, edits.split, [s["Will"], s["he", 2]])
    assert chains_of(to_document(split.annotation, ())) == [["Tom", "he"], ["Will", "he"]]
    undone = Library().undo(split.id, split.revision)
    assert (undone.annotation, undone.undo, undone.redo) == (first.annotation, None, split.undo)
    assert Library().redo(undone.id, undone.revision).annotation == split.annotation


def test_edits_hold_through_exports_new_suggestions_and_a_restart(library):
    s = Screen()
    saved = edit(
        library,
        library.add(Document(s.annotation.story)),
        edits.delete_mentions,
        [s["Will"]],
        chains=s.chains,
    )
    there_and_back([to_document(saved.annotation, s.chains)], "conll")
    saved = edit(library, saved, edits.move, [s["They"]], s["Ann"], chains=s.chains)
    other_suggestions = tuple((mention,) for chain in s.chains for mention in chain)
    (exported,) = there_and_back(
        [to_document(Library().load(saved.id).annotation, other_suggestions)], "conll"
    )
    assert chains_of(exported) == [["Tom"], ["Ann", "They"], ["he"], ["she"], ["he"]]


def test_a_new_edit_ends_what_could_be_redone(library):
    saved = edit(library, library.add(text()), edits.add_mention, ANN)
    saved = edit(library, library.undo(saved.id, saved.revision), edits.add_mention, TOM)
    assert library.redo(saved.id, saved.revision) == replace(saved, notice="There is nothing to redo.")


def test_an_edit_that_changes_nothing_is_no_step(library):
    saved = library.add(marked("[Ann]1 ran."))
    assert edit(library, saved, edits.confirm, [ANN]) == saved


def test_the_history_holds_differences_not_copies(library):
    story = story_from_text("Ann met Tom and she ran. " * 1000)
    mentions = [Span(token, token + 1) for token in range(0, len(story.tokens), 2)]
    saved = library.add(Document(story, chains_from_labels(mentions, (m.start % 7 for m in mentions))))
    saved = edit(library, saved, edits.move, [mentions[1751]], ANN)
    saved = edit(library, saved, edits.split, [ANN])
    edit(library, saved, edits.mend_text, Span(1, 2), "had just met")
    with closing(sqlite3.connect(library.path)) as db:
        assert db.execute(
            "SELECT count(*), max(length(forward) + length(backward)) < 500 FROM steps"
        ).fetchone() == (3, 1)


def test_the_same_text_finds_its_work_however_it_is_wrapped_or_named(library):
    saved = edit(library, library.add(text()), edits.add_mention, ANN)
    again = library.add(text("Ann met\r\nTom.\r\n", "copy"))
    assert (again.id, again.annotation) == (saved.id, saved.annotation)
    assert "with your edits" in again.notice


def test_a_text_finds_its_work_before_and_after_a_typo_was_mended(library):
    saved = edit(library, library.add(text("Amn met Tom.")), edits.mend_text, ANN, "Ann")
    assert library.add(text("Amn met Tom.")).id == library.add(text()).id == saved.id


def test_different_gold_for_a_stored_text_is_kept_beside_the_work(library):
    work = edit(library, library.add(text()), edits.split, [ANN])
    gold = library.add(marked("[Ann]1 met [Tom]1.", "tale"))
    assert (gold.annotation.story.name, gold.annotation.gold) == ("tale (2)", ((ANN, TOM),))
    assert "other annotations" in gold.notice
    assert library.load(work.id) == work


def test_the_same_gold_finds_the_work_that_began_from_it(library):
    gold = marked("[Ann]1 met [Tom]1.")
    saved = edit(library, library.add(gold), edits.split, [TOM])
    assert library.add(gold).annotation == saved.annotation


def test_an_export_that_comes_back_is_no_new_story(library):
    saved = edit(library, library.add(text()), edits.split, [ANN, TOM])
    assert library.add(there_and_back([to_document(saved.annotation, ())], "json")[0]).id == saved.id


def test_entries_show_progress_with_the_latest_first(library):
    first, _ = library.add(text()), library.add(marked("[It]1 rained.", "rain"))
    library.record_mentions(first.id, 4)
    edit(library, first, edits.split, [ANN])
    assert [(x.name, x.progress, x.edits) for x in library.entries()] == [("tale", 0.25, 1), ("rain", 1.0, 0)]


def test_a_rename_outlasts_an_edit_from_a_tab_that_has_the_old_name(library):
    saved = library.add(text())
    library.rename(saved.id, "'; DROP TABLE stories --")
    saved = edit(library, saved, edits.add_mention, ANN)
    assert library.undo(saved.id, saved.revision).annotation.story.name == "'; DROP TABLE stories --"


def test_a_deleted_story_leaves_the_disk_with_its_history_and_cache(library):
    saved = edit(library, library.add(text("Rumpelstiltskin met Tom.")), edits.add_mention, ANN)
    library.cache(saved.id, "parse", b"Rumpelstiltskin")
    library.delete(saved.id)
    assert b"Rumpelstiltskin" not in library.path.read_bytes()


def test_a_tab_on_a_deleted_story_cannot_write_into_the_next_one(library):
    saved = library.add(text())
    library.delete(saved.id)
    library.add(text("Meg saw Bob."))
    with pytest.raises(MissingStoryError):
        edit(library, saved, edits.add_mention, ANN)


def test_a_stale_tab_can_neither_edit_nor_undo(library):
    stale = library.add(text())
    saved = edit(Library(), stale, edits.add_mention, ANN)
    with pytest.raises(ConflictError):
        edit(library, stale, edits.add_mention, TOM)
    with pytest.raises(ConflictError):
        library.undo(stale.id, stale.revision)
    assert library.load(saved.id) == saved


def test_five_tabs_at_once_lose_no_edit():
    document = text("the " * 25)

    def tab(number):
        library = Library()
        story = library.add(document).id
        for token in range(number, 25, 5):
            while Span(token, token + 1) not in (saved := library.load(story)).annotation.added:
                try:
                    edit(library, saved, edits.add_mention, Span(token, token + 1))
                except ConflictError:
                    continue

    with ThreadPoolExecutor(5) as tabs:
        list(tabs.map(tab, range(5)))
    (entry,) = Library().entries()
    assert (entry.edits, len(Library().load(entry.id).annotation.added)) == (25, 25)


def test_a_newer_schema_is_refused_untouched(library):
    saved = library.add(text())
    with closing(sqlite3.connect(library.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = library.path.read_bytes()
    for attempt in (Library, lambda: library.delete(saved.id)):
        with pytest.raises(StorageError, match="newer corefviz"):
            attempt()
    assert library.path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused_untouched(library):
    library.path.write_bytes(b"not a database " * 100)
    with pytest.raises(StorageError, match="not a database"):
        Library()
    assert library.path.read_bytes() == b"not a database " * 100


def test_the_cache_drops_its_oldest_values_and_empties_when_the_text_changes(library, monkeypatch):
    monkeypatch.setattr(store, "CACHE_BYTES", 10)
    saved = library.add(text())
    for key in "abc":
        library.cache(saved.id, key, key.encode() * 5)
    assert [library.cached(saved.id, key) for key in "abc"] == [None, b"bbbbb", b"ccccc"]
    edit(library, saved, edits.mend_text, ANN, "Meg")
    assert library.cached(saved.id, "c") is None


def test_a_backup_restores_work_and_history_but_not_the_cache(library, tmp_path):
    first = library.add(everything())
    saved = edit(library, first, edits.mend_text, ANN, "Old Ann")
    library.cache(saved.id, "parse", b"x")
    other = Library(tmp_path / "other")
    assert other.restore(library.backup()) == 1
    assert (other.entries(), other.load(saved.id), other.cached(saved.id, "parse")) == (
        library.entries(),
        saved,
        None,
    )
    assert other.undo(saved.id, saved.revision).annotation == first.annotation


def test_restoring_keeps_present_work_and_adds_no_copies(library):
    old = edit(library, library.add(text()), edits.add_mention, ANN)
    library.add(everything())
    backup = library.backup()
    new = edit(library, old, edits.add_mention, TOM)
    assert (library.restore(backup), library.restore(backup)) == (1, 0)
    added = {entry.name: library.load(entry.id).annotation.added for entry in library.entries()}
    assert (added["tale"], added["tale (2)"]) == (new.annotation.added, old.annotation.added)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-20], "damaged"),
        (lambda data: data[:50] + bytes(9) + data[59:], "damaged"),
        (lambda data: b"", "not a corefviz backup"),
        (lambda data: gzip.compress(b"a tale"), "not a corefviz backup"),
        (lambda data: gzip.compress(msgspec.msgpack.encode({"corefviz_schema": 2, "stories": 1})), "newer"),
    ],
)
def test_a_bad_backup_adds_nothing(library, damage, message):
    saved = library.add(everything())
    backup = library.backup()
    library.delete(saved.id)
    with pytest.raises(CorefvizError, match=message):
        library.restore(damage(backup))
    assert library.entries() == ()


def test_the_largest_backup_that_is_written_is_the_largest_that_restores(library, monkeypatch):
    library.add(everything())
    backup = library.backup()
    size = len(gzip.decompress(backup))
    monkeypatch.setattr(backups, "MAX_BACKUP_BYTES", size)
    assert library.restore(library.backup()) == 0
    monkeypatch.setattr(backups, "MAX_BACKUP_BYTES", size - 1)
    with pytest.raises(CorefvizError, match="holds at most"):
        library.backup()
    with pytest.raises(CorefvizError, match="unpacks to more"):
        library.restore(backup)


def test_a_file_that_differs_only_in_a_rejection_is_other_work(library):
    first = library.add(everything())
    assert library.add(replace(everything(), rejected=((TOM, ANN),))).id != first.id


def test_work_saved_under_the_first_schema_still_opens_and_undoes(library):
    library.restore(Path(__file__).with_name("version-1.corefviz").read_bytes())
    saved = library.load(library.entries()[0].id)
    assert chains_of(to_document(saved.annotation, (), confirmed_only=True))[:2] == [
        ["Ann", "I", "she"],
        ["Tom"],
    ]
    assert saved.annotation.story.text.startswith("Old Ann met")
    for _ in range(2):
        saved = library.undo(saved.id, saved.revision)
    assert saved.annotation.story.text.startswith("Ann met")
    assert chains_of(to_document(saved.annotation, ()))[:2] == [["Ann", "I", "she"], ["Tom", "you"]]
