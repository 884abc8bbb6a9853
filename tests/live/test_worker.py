import subprocess
import sys
import time
from concurrent.futures import CancelledError
from pathlib import Path

import pytest

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.live.worker import call, worker
from corefviz.progress import silent
from corefviz.story import Span
from tests.live import errands


def test_values_keep_their_types_and_progress_is_heard():
    heard = []
    assert call(errands.widen, lambda *report: heard.append(report), Span(1, 2)).end == 3
    assert heard[-1] == ("Widening", 0.5)


def test_warnings_and_errors_reach_the_caller():
    with pytest.warns(CorefvizWarning, match="doubtful"), pytest.raises(CorefvizError, match=r"^wrong$"):
        call(errands.complain, silent)


def test_cancelling_stops_the_work(tmp_path):
    def cancel(task, share):
        if task == "Persisting":
            raise CancelledError

    farewell, deadline = tmp_path / "farewell", time.monotonic() + 60
    with pytest.raises(CancelledError):
        call(errands.persist, cancel, str(farewell))
    while not farewell.exists() and time.monotonic() < deadline:
        time.sleep(0.01)
    assert farewell.exists()


def test_a_worker_that_dies_is_reported_and_replaced():
    with pytest.raises(CorefvizError, match="stopped"):
        call(errands.die, silent)
    worker.process.wait()
    assert call(errands.widen, silent, Span(0, 1)) == (0, 2)


def test_the_worker_ends_with_an_app_that_is_killed():
    script = "import os; from corefviz.live.worker import worker; worker.connect(); os._exit(7)"
    # The worker shares the app's standard error, so this returns only once both have gone.
    ended = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, timeout=60, cwd=Path(__file__).parent
    )
    assert (ended.returncode, ended.stderr) == (7, b"")
