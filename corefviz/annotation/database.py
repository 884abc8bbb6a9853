"""The library's SQLite file: its schema, its transactions, and annotations as its rows hold them."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import msgspec
import platformdirs

from corefviz.annotation.state import Annotation
from corefviz.document import Source
from corefviz.errors import CorefvizError
from corefviz.story import Story

SCHEMA_VERSION = 1

# A text has a table of its own because SQLite rewrites a whole row, and most edits leave the text alone.
_SCHEMA = (
    """CREATE TABLE stories (
        id INTEGER PRIMARY KEY AUTOINCREMENT,  -- never reused, so a stale tab cannot reach another story
        name TEXT NOT NULL,
        first_text TEXT NOT NULL,  -- digests: of the text as added, as it is now, and of the work as added
        current_text TEXT NOT NULL,
        first_work TEXT NOT NULL,
        revision INTEGER NOT NULL,  -- rises with every commit, undo and redo
        position INTEGER NOT NULL,  -- the number of the last step that is not undone
        words INTEGER NOT NULL,
        confirmed INTEGER NOT NULL,
        mentions INTEGER NOT NULL,
        updated REAL NOT NULL,
        work BLOB NOT NULL)""",
    "CREATE TABLE texts (story INTEGER PRIMARY KEY REFERENCES stories ON DELETE CASCADE, text BLOB NOT NULL)",
    """CREATE TABLE steps (
        story INTEGER NOT NULL REFERENCES stories ON DELETE CASCADE,
        number INTEGER NOT NULL,
        message TEXT NOT NULL,
        forward BLOB NOT NULL,
        backward BLOB NOT NULL,
        PRIMARY KEY (story, number))""",
    """CREATE TABLE cache (
        story INTEGER NOT NULL REFERENCES stories ON DELETE CASCADE,
        key TEXT NOT NULL,
        value BLOB NOT NULL,
        PRIMARY KEY (story, key))""",
    f"PRAGMA user_version = {SCHEMA_VERSION}",
)
_NO_STORY = Story("", "", (), (), (), ())


class StorageError(CorefvizError):
    """The library could not be read or written. Whatever was being saved is not saved."""


def data_folder() -> Path:
    return Path(os.environ.get("COREFVIZ_DATA") or platformdirs.user_data_dir("corefviz", False)).expanduser()


def create(path: Path) -> None:
    """Makes the library, unless it is there."""
    with _connection(path) as db:
        if _version(db, path):
            return
        db.execute("PRAGMA auto_vacuum = FULL")  # so that a deleted story leaves the disk
        db.execute("BEGIN IMMEDIATE")
        if not _version(db, path):
            for statement in _SCHEMA:
                db.execute(statement)
        db.execute("COMMIT")


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """All or nothing, and on the disk when it ends. A connection each, so threads share nothing."""
    with _connection(path) as db:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute("PRAGMA synchronous = EXTRA")
        db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        _version(db, path)  # a newer release may have been run since this one started
        yield db
        db.execute("COMMIT")


@contextmanager
def _connection(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=30, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            yield db
    except (sqlite3.Error, OSError, msgspec.DecodeError) as error:
        raise StorageError(
            f"The library at {path} could not be used, and nothing was changed: {error}. "
            "Check that the disk has room, or set COREFVIZ_DATA to another folder."
        ) from error


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise StorageError(
            f"The library at {path} was written by a newer corefviz, and is left untouched. "
            "Upgrade, or set COREFVIZ_DATA to another folder."
        )
    return version


def encode_text(annotation: Annotation) -> bytes:
    """Without the name, which is the library's to keep and no part of the history."""
    return msgspec.msgpack.encode((replace(annotation.story, name=""), annotation.source))


def encode_work(annotation: Annotation) -> bytes:
    return msgspec.msgpack.encode(replace(annotation, story=_NO_STORY, source=None), order="deterministic")


@lru_cache(maxsize=8)
def decode(name: str, text: bytes, work: bytes) -> Annotation:
    story, source = _decode_text(name, text)
    return replace(msgspec.msgpack.decode(work, type=Annotation), story=story, source=source)


@lru_cache(maxsize=8)
def _decode_text(name: str, text: bytes) -> tuple[Story, Source | None]:
    """Cached, so that edit after edit shares one Story and comparing stories costs nothing."""
    story, source = msgspec.msgpack.decode(text, type=tuple[Story, Source | None])
    return replace(story, name=name), source
