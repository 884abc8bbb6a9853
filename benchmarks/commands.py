"""Start-up and each command, from the shell's point of view: wall-clock time and peak memory."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.texts import SIZES, passage

# These solve a story many times over or repeat `resolve`, so they are timed only up to this many words.
REPEATED = {"explain": 2_000, "evaluate": 2_000, "tune": 2_000, "induce": 20_000}


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "warm.txt").write_text(passage(corpora, SIZES[0]), encoding="utf-8")
        _timed(folder, "explain warm.txt")  # compiles the solver, once for each installation
        yield "`corefviz --help`", _timed(folder, "--help")
        for words in SIZES:
            (folder / "story.txt").write_text(passage(corpora, words), encoding="utf-8")
            commands = {
                "resolve": "story.txt -o chains.conll",
                "convert": "chains.conll --to corefud",
                "score": "chains.conll chains.conll",
                "explain": "story.txt --json",
                # The resolver's own chains stand in for gold: only the time matters here.
                "evaluate": "chains.conll",
                "tune": "chains.conll --given-mentions",
            }
            if words == REPEATED["induce"]:  # less text holds no schema
                commands["induce"] = "story.txt"
            for command, arguments in commands.items():
                if words <= REPEATED.get(command, words):
                    yield f"`corefviz {command}`, {words:,} words", _timed(folder, f"{command} {arguments}")


def _timed(folder: Path, arguments: str) -> str:
    """Memory is the largest sum over the process and its workers, sampled 20 times a second."""
    with tempfile.TemporaryFile() as log:
        began, peak = time.perf_counter(), 0
        command = [sys.executable, "-m", "corefviz", *arguments.split()]
        process = psutil.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.05)
        seconds = time.perf_counter() - began
        if process.returncode:
            log.seek(0)
            raise RuntimeError(f"corefviz {arguments} failed: {log.read().decode()}")
    return f"{seconds:.2f} s, {peak / 2**20:,.0f} MB"
