"""A real process edits the library, and is killed or runs out of room."""

import signal
import subprocess
import sys

import pytest

from corefviz.annotation import edits
from corefviz.annotation.store import Library
from corefviz.story import Span
from tests.formats.examples import read

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and resource limits")

# Says which edit it has saved after each. Long names make every edit write many pages.
EDITOR = """
import itertools, sys
from corefviz.annotation import edits
from corefviz.annotation.database import StorageError
from corefviz.annotation.store import Library
from corefviz.story import Span
library = Library()
saved = library.load(1)
{fault}
for number in itertools.count(saved.revision + 1):
    edited = edits.name_chain(saved.annotation, (), Span(0, 1), f"{{number}} " + "x" * 20_000)
    try:
        saved = library.commit(1, saved.revision, edited.annotation, edited.message)
    except StorageError as error:
        sys.exit(str(error))
    print(number, flush=True)
"""
# With a tiny page cache, SQLite has written half the edit into the file by the time that it commits.
DIE_AT_THIRD_COMMIT = """
import os, sqlite3
connect, commits = sqlite3.connect, itertools.count(1)
def doomed(*arguments, **options):
    db = connect(*arguments, **options)
    db.execute("PRAGMA cache_size = 1")
    db.set_trace_callback(lambda sql: sql == "COMMIT" and next(commits) == 3 and os.kill(os.getpid(), 9))
    return db
sqlite3.connect = doomed
"""
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))"


@pytest.fixture
def library():
    library = Library()
    saved = library.add(read("Ann met Tom.", "tale.txt"))
    library.commit(saved.id, 0, edits.split(saved.annotation, (), [Span(0, 1)]).annotation, "first")
    return library


def editor(fault=""):
    command = [sys.executable, "-B", "-c", EDITOR.format(fault=fault)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def last_saved(library):
    """The number of the last edit, once the whole history has been undone to check it."""
    saved = library.load(1)
    last = saved.revision
    for number in range(last, 1, -1):
        assert saved.annotation.labels[0].name.split()[0] == str(number)
        saved = library.undo(1, saved.revision)
    assert (saved.undo, saved.annotation.labels) == ("first", ())
    return last


def test_a_kill_at_any_moment_loses_no_edit_that_was_reported_saved(library):
    with editor() as process:
        reported = [process.stdout.readline() for _ in range(5)]
        process.kill()
        last = int([*reported, *process.stdout][-1])
    assert last_saved(Library()) in (last, last + 1)


def test_a_kill_with_an_edit_half_written_takes_back_just_that_edit(library):
    with editor(DIE_AT_THIRD_COMMIT) as process:
        reported, _ = process.communicate()
    assert process.returncode == -signal.SIGKILL
    assert library.path.with_name("library.sqlite-journal").exists()
    assert last_saved(Library()) == int(reported.split()[-1]) == 3


def test_a_full_disk_is_reported_and_loses_no_saved_edit(library):
    with editor(FULL_DISK) as process:
        reported, error = process.communicate()
    assert "nothing was changed" in error and "Traceback" not in error
    assert last_saved(Library()) == int(reported.split()[-1])
