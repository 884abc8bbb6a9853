import logging
import os
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from distributed import LocalCluster

from corefviz.batch import Batch
from corefviz.errors import CorefvizError
from tests.cli.jobs import die, runs, square, square_when_released


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


@pytest.fixture
def kept(tmp_path):
    return tmp_path / "unfinished"


def jobs(log, numbers):
    return [(number, str(log)) for number in numbers]


def test_workers_keep_the_order_and_a_failure_stops_nothing(kept, log):
    with Batch(kept, workers=2) as batch:
        outcomes = list(batch.outcomes(square, jobs(log, [2, 13, 7])))
    assert [(each.value, each.error, each.warnings) for each in outcomes] == [
        (4, None, []),
        (None, "unlucky", []),
        (49, None, ["lucky"]),
    ]
    assert os.getpid() not in {process for _, process in runs(log)}


def test_one_job_starts_no_worker(kept, log):
    with Batch(kept, workers=2) as batch:
        assert list(batch.map(square, jobs(log, [3]))) == [9]
    assert runs(log) == [(3, os.getpid())]


def test_an_interrupted_run_resumes(kept, log):
    with Batch(kept, workers=1) as batch:
        results = batch.map(square, jobs(log, range(4)))
        next(results), next(results)
    with Batch(kept, workers=1) as batch:
        assert list(batch.map(square, jobs(log, range(4)))) == [0, 1, 4, 9]
    assert (batch.resumed, [number for number, _ in runs(log)]) == (2, [0, 1, 2, 3])


def test_a_failure_is_tried_again(kept, log):
    for _ in range(2):
        with Batch(kept, workers=1) as batch:
            list(batch.outcomes(square, jobs(log, [1, 13])))
    assert [number for number, _ in runs(log)] == [1, 13, 13]


def test_a_finished_run_leaves_nothing(kept, log):
    with Batch(kept, workers=1) as batch:
        list(batch.map(square, jobs(log, range(3))))
        batch.finish()
    assert list(kept.iterdir()) == []


def test_a_damaged_checkpoint_is_done_again(kept, log):
    with Batch(kept, workers=1) as batch:
        list(batch.map(square, jobs(log, [2, 3])))
    for path in kept.iterdir():
        path.write_bytes(b"\xc1")
    with Batch(kept, workers=1) as batch:
        assert list(batch.map(square, jobs(log, [2, 3]))) == [4, 9]


def test_nowhere_to_keep_results_stops_nothing(log, tmp_path):
    (tmp_path / "file").touch()
    with Batch(tmp_path / "file" / "unfinished", workers=1) as batch:
        assert list(batch.map(square, jobs(log, [2, 3]))) == [4, 9]
        batch.finish()


def test_a_dead_local_worker_is_a_plain_error(kept):
    with Batch(kept, workers=2) as batch, pytest.raises(CorefvizError, match="run again to resume"):
        list(batch.map(die, range(40)))


def test_a_cluster_survives_a_worker_killed_in_mid_run(kept, log):
    options = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": logging.CRITICAL}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        ThreadPoolExecutor() as threads,
    ):

        def kill_a_busy_worker():
            deadline = time.monotonic() + 60
            try:
                while not runs(log) and time.monotonic() < deadline:
                    time.sleep(0.01)
                number, process = runs(log)[0]
                psutil.Process(process).kill()
                return number
            finally:
                log.with_name("released").touch()

        killer = threads.submit(kill_a_busy_worker)
        with Batch(kept, scheduler=cluster.scheduler_address) as batch:
            assert list(batch.map(square_when_released, jobs(log, range(6)))) == [0, 1, 4, 9, 16, 25]
    assert [number for number, _ in runs(log)].count(killer.result()) == 2
