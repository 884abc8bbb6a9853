"""The library's rows as one file: gzipped MessagePack, so that restoring opens no foreign database."""

import gzip
import io
import sqlite3
import zlib
from typing import Annotated

import msgspec

from corefviz.annotation import database
from corefviz.annotation.patches import Patch
from corefviz.errors import CorefvizError
from corefviz.limits import MAX_BACKUP_BYTES

EXTENSION = ".corefviz"


class StoryRow(msgspec.Struct):
    """The columns of `stories` after its id."""

    name: str
    first_text: str
    current_text: str
    first_work: str
    revision: int
    position: int
    words: int
    confirmed: int
    mentions: int
    updated: Annotated[float, msgspec.Meta(ge=0, le=1e11)]
    work: bytes


class Stored(msgspec.Struct):
    row: StoryRow
    text: bytes
    steps: tuple[tuple[int, str, bytes, bytes], ...]


class _Backup(msgspec.Struct):
    corefviz_schema: int
    stories: msgspec.Raw
    """Left unread until the version is known."""


def insert(db: sqlite3.Connection, stored: Stored) -> int:
    values = msgspec.structs.astuple(stored.row)
    inserted = db.execute(f"INSERT INTO stories VALUES (NULL{', ?' * len(values)})", values)
    story_id = inserted.lastrowid or 0
    db.execute("INSERT INTO texts VALUES (?, ?)", (story_id, stored.text))
    db.executemany("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", [(story_id, *step) for step in stored.steps])
    return story_id


def is_present(db: sqlite3.Connection, stored: Stored) -> bool:
    """With the same text and work, and no shorter a history."""
    query = "SELECT 1 FROM stories JOIN texts ON story = id WHERE work = ? AND text = ? AND revision >= ?"
    return db.execute(query, (stored.row.work, stored.text, stored.row.revision)).fetchone() is not None


def pack(db: sqlite3.Connection) -> bytes:
    stories = []
    for story_id, *row, text in db.execute("SELECT stories.*, text FROM stories JOIN texts ON story = id"):
        steps = db.execute(
            "SELECT number, message, forward, backward FROM steps WHERE story = ?", (story_id,)
        )
        stories.append(Stored(StoryRow(*row), text, tuple(map(tuple, steps))))
    backup = _Backup(database.SCHEMA_VERSION, msgspec.Raw(msgspec.msgpack.encode(stories)))
    packed = msgspec.msgpack.encode(backup)
    if len(packed) > MAX_BACKUP_BYTES:  # it would not restore
        raise CorefvizError(f"A backup holds at most {MAX_BACKUP_BYTES >> 20:,} MB. Copy the library's file.")
    return gzip.compress(packed, compresslevel=3, mtime=0)


def unpack(data: bytes) -> list[Stored]:
    """Every part is read now, so that a damaged backup adds nothing."""
    try:
        # Seeking measures it without holding it in memory.
        if gzip.GzipFile(fileobj=io.BytesIO(data)).seek(MAX_BACKUP_BYTES + 1) > MAX_BACKUP_BYTES:
            raise CorefvizError(f"The backup unpacks to more than {MAX_BACKUP_BYTES >> 20:,} MB.")
        backup = msgspec.msgpack.decode(gzip.decompress(data), type=_Backup)
        if backup.corefviz_schema > database.SCHEMA_VERSION:
            raise CorefvizError("A newer corefviz made this backup. Upgrade to restore it.")
        stories = msgspec.msgpack.decode(backup.stories, type=list[Stored])
        for stored in stories:
            database.decode(stored.row.name, stored.text, stored.row.work)
            for _, _, *both_ways in stored.steps:
                for patch in both_ways:
                    msgspec.msgpack.decode(patch, type=Patch)
    except (OSError, EOFError, zlib.error, ValueError, RecursionError) as error:
        raise CorefvizError(f"This is not a corefviz backup, or it is damaged: {error}.") from error
    return stories
