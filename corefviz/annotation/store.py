"""The library: every story that was opened, with its work and the whole history of that work."""

import hashlib
import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

import msgspec

from corefviz.annotation import backups, database, patches
from corefviz.annotation.database import StorageError, transaction
from corefviz.annotation.documents import from_document
from corefviz.annotation.state import Annotation
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.files import quoted
from corefviz.story import Story

CACHE_BYTES = 256 * 1024 * 1024


class ConflictError(CorefvizError):
    """The story was changed elsewhere since it was loaded. Nothing was saved; load it again."""


class MissingStoryError(CorefvizError):
    """The story is not, or no longer, in the library."""


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    name: str
    words: int
    confirmed: int
    mentions: int
    """As last recorded; 0 for a text that has not been resolved yet."""
    edits: int
    updated: datetime

    @property
    def progress(self) -> float:
        return self.confirmed / self.mentions if self.mentions else 0.0


@dataclass(frozen=True, slots=True)
class Saved:
    """A story as the disk has it."""

    id: int
    revision: int
    annotation: Annotation
    undo: str | None
    """What the edit that undo would take back said of itself; None where there is none."""
    redo: str | None
    notice: str = ""
    """What the user should be told of the add, undo or redo that gave this."""


class Library:
    """Safe to share between threads, and to open from several processes."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or database.data_folder()) / "library.sqlite"
        database.create(self.path)

    def add(self, document: Document) -> Saved:
        """A known text opens its work; with other annotations, it is stored beside that work."""
        annotation = from_document(document)
        text, work = _text_digest(document.story), _work_digest(annotation)
        with transaction(self.path, write=True) as db:
            known = db.execute(
                "SELECT id, first_work FROM stories WHERE ? IN (first_text, current_text)"
                " ORDER BY position > 0 DESC, updated DESC",
                (text,),
            ).fetchall()
            for story_id, first_work in known:
                saved = _load(db, story_id)
                bare = replace(saved.annotation, rejected=(), deleted=())  # as most formats hold it
                if not annotation.given or work in (first_work, *map(_work_digest, (saved.annotation, bare))):
                    name = quoted(saved.annotation.story.name)
                    notice = f"This text is in the library as {name}, with your edits."
                    return replace(saved, notice=notice if saved.undo else "")
            name = _free_name(db, document.story.name)
            confirmed = len(annotation.confirmed_mentions)
            row = backups.StoryRow(
                *(name, text, text, work, 0, 0),
                *(len(annotation.story.tokens), confirmed, confirmed + len(annotation.added), time.time()),
                database.encode_work(annotation),
            )
            saved = _load(db, backups.insert(db, backups.Stored(row, database.encode_text(annotation), ())))
        notice = (
            f"The library has this text with other annotations, and keeps them. These are in {quoted(name)}."
        )
        return replace(saved, notice=notice if known else "")

    def entries(self) -> tuple[Entry, ...]:
        """The most recently changed first."""
        with transaction(self.path) as db:
            rows = db.execute(
                "SELECT id, name, words, confirmed, max(mentions, confirmed), position, updated"
                " FROM stories ORDER BY updated DESC, id DESC"
            ).fetchall()
        return tuple(
            Entry(story_id, name, words, confirmed, mentions, edits, datetime.fromtimestamp(updated, UTC))
            for story_id, name, words, confirmed, mentions, edits, updated in rows
        )

    def load(self, story_id: int) -> Saved:
        with transaction(self.path) as db:
            return _load(db, story_id)

    def rename(self, story_id: int, name: str) -> None:
        name = " ".join(name.split())
        if not name:
            raise CorefvizError("a story needs a name")
        with transaction(self.path, write=True) as db:
            if _load(db, story_id).annotation.story.name != name:
                db.execute("UPDATE stories SET name = ? WHERE id = ?", (_free_name(db, name), story_id))

    def delete(self, story_id: int) -> None:
        with transaction(self.path, write=True) as db:
            db.execute("DELETE FROM stories WHERE id = ?", (story_id,))

    def commit(self, story_id: int, expected_revision: int, annotation: Annotation, message: str) -> Saved:
        """Returns once the edit is on the disk. An edit that changes nothing is no step in the history."""
        with transaction(self.path, write=True) as db:
            saved = _current(db, story_id, expected_revision)
            old = saved.annotation
            new = replace(annotation, story=replace(annotation.story, name=old.story.name))
            if new == old:
                return saved
            position = _position(db, story_id) + 1
            forward, backward = map(msgspec.msgpack.encode, patches.both_ways(old, new))
            db.execute("DELETE FROM steps WHERE story = ? AND number >= ?", (story_id, position))
            db.execute(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (story_id, position, message, forward, backward)
            )
            return _save(db, saved, new, position)

    def undo(self, story_id: int, expected_revision: int) -> Saved:
        return self._step(story_id, expected_revision, forward=False)

    def redo(self, story_id: int, expected_revision: int) -> Saved:
        return self._step(story_id, expected_revision, forward=True)

    def _step(self, story_id: int, expected_revision: int, forward: bool) -> Saved:
        with transaction(self.path, write=True) as db:
            saved = _current(db, story_id, expected_revision)
            position = _position(db, story_id)
            step = db.execute(
                "SELECT * FROM steps WHERE story = ? AND number = ?", (story_id, position + forward)
            ).fetchone()
            if step is None:
                return replace(saved, notice=f"There is nothing to {'redo' if forward else 'undo'}.")
            patch = msgspec.msgpack.decode(step["forward" if forward else "backward"], type=patches.Patch)
            saved = _save(
                db, saved, patches.apply(saved.annotation, patch), position + (1 if forward else -1)
            )
            return replace(saved, notice=f"{'Redone' if forward else 'Undone'}: {step['message']}")

    def record_mentions(self, story_id: int, number: int) -> None:
        """How many mentions the story has, suggestions included, for `Entry.progress`."""
        with suppress(StorageError), transaction(self.path, write=True) as db:
            db.execute(
                "UPDATE stories SET mentions = ?1 WHERE id = ?2 AND mentions != ?1", (number, story_id)
            )

    def cached(self, story_id: int, key: str) -> bytes | None:
        with transaction(self.path) as db:
            row = db.execute(
                "SELECT value FROM cache WHERE story = ? AND key = ?", (story_id, key)
            ).fetchone()
        return None if row is None else bytes(row[0])

    def cache(self, story_id: int, key: str, value: bytes) -> None:
        """Keeps what can be computed again, if there is room. The oldest values make way."""
        with suppress(StorageError), transaction(self.path, write=True) as db:
            db.execute("INSERT OR REPLACE INTO cache VALUES (?, ?, ?)", (story_id, key, value))
            db.execute(
                "DELETE FROM cache WHERE rowid IN (SELECT rowid FROM"
                " (SELECT rowid, sum(size) OVER (ORDER BY rowid DESC) AS total FROM"
                " (SELECT rowid, length(value) AS size FROM cache)) WHERE total > ?)",
                (CACHE_BYTES,),
            )

    def backup(self) -> bytes:
        """One file with every story and its history."""
        with transaction(self.path) as db:
            return backups.pack(db)

    def restore(self, data: bytes) -> int:
        """Adds the backup's stories beside those here, but for exact copies, and returns how many."""
        stories = backups.unpack(data)
        with transaction(self.path, write=True) as db:
            new = [stored for stored in stories if not backups.is_present(db, stored)]
            for stored in new:
                stored.row.name = _free_name(db, stored.row.name)
                backups.insert(db, stored)
        return len(new)


def _load(db: sqlite3.Connection, story_id: int) -> Saved:
    row = db.execute(
        "SELECT name, text, work, revision,"
        " (SELECT message FROM steps WHERE steps.story = id AND number = position),"
        " (SELECT message FROM steps WHERE steps.story = id AND number = position + 1)"
        " FROM stories JOIN texts ON texts.story = id WHERE id = ?",
        (story_id,),
    ).fetchone()
    if row is None:
        raise MissingStoryError("This story is no longer in the library.")
    name, text, work, revision, undo, redo = row
    return Saved(story_id, revision, database.decode(name, text, work), undo, redo)


def _current(db: sqlite3.Connection, story_id: int, expected_revision: int) -> Saved:
    saved = _load(db, story_id)
    if saved.revision != expected_revision:
        raise ConflictError("This story was changed in another tab, so this edit was not saved.")
    return saved


def _position(db: sqlite3.Connection, story_id: int) -> int:
    return int(db.execute("SELECT position FROM stories WHERE id = ?", (story_id,)).fetchone()[0])


def _save(db: sqlite3.Connection, saved: Saved, new: Annotation, position: int) -> Saved:
    db.execute(
        "UPDATE stories SET revision = revision + 1, position = ?, confirmed = ?, updated = ?, work = ?"
        " WHERE id = ?",
        (position, sum(map(len, new.confirmed)), time.time(), database.encode_work(new), saved.id),
    )
    if (new.story, new.source) != (saved.annotation.story, saved.annotation.source):
        db.execute("UPDATE texts SET text = ? WHERE story = ?", (database.encode_text(new), saved.id))
        db.execute(
            "UPDATE stories SET current_text = ?, words = ? WHERE id = ?",
            (_text_digest(new.story), len(new.story.tokens), saved.id),
        )
        db.execute("DELETE FROM cache WHERE story = ?", (saved.id,))
    return _load(db, saved.id)


def _free_name(db: sqlite3.Connection, name: str) -> str:
    taken = {row[0] for row in db.execute("SELECT name FROM stories")}
    return name if name not in taken else next(x for n in count(2) if (x := f"{name} ({n})") not in taken)


def _text_digest(story: Story) -> str:
    """Line ends and wrapping make no other text."""
    return hashlib.sha256(" ".join(story.text.split()).encode()).hexdigest()


def _work_digest(annotation: Annotation) -> str:
    """Of what a file can say, so that an export is recognised when it comes back."""
    said = (annotation.confirmed, annotation.added, annotation.labels, annotation.notes, annotation.speech)
    refused = (annotation.rejected, annotation.deleted)
    parts = (len(annotation.story.tokens), said, *(refused if any(refused) else ()))
    return hashlib.sha256(msgspec.msgpack.encode(parts)).hexdigest()
