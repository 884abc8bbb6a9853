"""Hostile stories, end to end with the default settings, in a process that may use little memory and time."""

import json
import subprocess
import sys
import tomllib

import pytest

from corefviz.limits import MAX_BACKUP_BYTES
from corefviz.site_files import SITE

resource = pytest.importorskip("resource", reason="limits on a process need Unix")

STORIES = {
    "one-sentence.txt": "the old fox saw a hen and then " * 6_250,
    "pronouns.txt": "he " * 5_000,
    "unclosed.txt": 'Ann said, "I am tired. ' + "You told me that she saw him by the well. " * 500,
    "brackets.txt": "(" * 1_000 + "Ann saw her" + ")" * 1_000,
}
NESTED = "\n".join(
    [
        "#begin document (deep); part 0",
        *(f"deep\t0\t{n}\tword\t({n}" for n in range(1_000)),
        *(f"deep\t0\t{1_000 + n}\tword\t{999 - n})" for n in range(1_000)),
        "#end document",
    ]
)


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (3 * 2**30, 3 * 2**30))
    resource.setrlimit(resource.RLIMIT_CPU, (240, 240))


def resolve(folder):
    command = [sys.executable, "-m", "corefviz", "resolve", str(folder), "-j", "1", "-q"]
    return subprocess.run(command, capture_output=True, text=True, preexec_fn=capped, check=False)


def test_hostile_stories_finish_or_are_refused(tmp_path):
    folder = tmp_path / "stories"
    folder.mkdir()
    for name, text in (STORIES | {"nested.conll": NESTED, "long.txt": "a " * 1_000_001}).items():
        (folder / name).write_text(text)
    result = resolve(folder)
    assert sorted(json.loads(line)["text"] for line in result.stdout.splitlines()) == sorted(STORIES.values())
    [too_long, too_deep] = [line for line in result.stderr.splitlines() if "error" in line]
    assert "1,000,000 words" in too_long
    assert "50 deep" in too_deep


def test_the_server_takes_the_largest_backup():
    settings = tomllib.loads((SITE / ".streamlit" / "config.toml").read_text("utf-8"))
    assert settings["server"]["maxUploadSize"] << 20 == MAX_BACKUP_BYTES
