from concurrent.futures import CancelledError
from threading import Event

import pytest

from corefviz.errors import CorefvizError
from corefviz.live.jobs import Job, Jobs


def test_the_same_question_is_worked_on_once():
    jobs = Jobs()
    first = jobs.ask("slot", 1, "Working", lambda progress: "first")
    assert jobs.ask("slot", 1, "Working", lambda progress: "second") is first
    assert first.result() == "first"


def test_a_new_question_cancels_the_old_one():
    jobs, asked_again = Jobs(), Event()
    old = jobs.ask("slot", 1, "Working", lambda progress: (asked_again.wait(), progress("Working", 0.5)))
    new = jobs.ask("slot", 2, "Working", lambda progress: "new")
    asked_again.set()
    with pytest.raises(CancelledError):
        old.result()
    assert new.result() == "new"


def test_work_waits_for_a_repaint_to_end():
    jobs, started = Jobs(), Event()
    with jobs.paused():
        job = jobs.ask("slot", 1, "Working", lambda progress: started.set())
        assert not started.wait(0.3)
    job.result()
    assert started.is_set()


def test_a_fault_reaches_whoever_asks_for_the_result():
    def fail(progress):
        raise CorefvizError("no model")

    with pytest.raises(CorefvizError, match="no model"):
        Job("Working", fail).result()
