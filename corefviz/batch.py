"""Runs one function over many jobs: on every core or a Dask cluster, and resuming after an interruption.

Jobs and results are values that msgspec can store. A finished job's result is kept on disk, under a digest
of the job and of the installed code and models, until the whole run has succeeded.
"""

import os
import signal
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path
from threading import Thread
from typing import Any, Generic, Self, TypeVar, get_type_hints

import msgspec

from corefviz.atomic import write_atomically
from corefviz.digest import digest
from corefviz.errors import CorefvizError, CorefvizWarning, describe
from corefviz.progress import Progress

Job = TypeVar("Job")
Result = TypeVar("Result")

KEEP_SECONDS = 30 * 24 * 3600
CONNECT_SECONDS = 10
# Each worker has a core to itself, so its libraries must not start a thread for every other core.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Outcome(Generic[Result]):
    value: Result | None
    error: str | None
    warnings: list[str]


class Batch:
    """Use it in a `with` block. Workers start only when there are two jobs to share."""

    def __init__(self, checkpoints: Path, workers: int | None = None, scheduler: str | None = None) -> None:
        self.resumed = 0
        self._checkpoints = checkpoints
        self._workers = workers
        self._scheduler = scheduler
        self._executor: Executor | None = None
        self._in_flight = 1
        self._used: set[Path] = set()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    def finish(self) -> None:
        """The run has succeeded: forgets its results, and those of runs that were given up long ago."""
        self._cleanup.close()
        for path in self._checkpoints.glob("*"):
            with suppress(OSError):  # another run may be tidying too
                if path in self._used or path.stat().st_mtime < time.time() - KEEP_SECONDS:
                    path.unlink()

    def map(self, function: Callable[[Job], Result], jobs: Iterable[Job], /) -> Iterator[Result]:
        """As the built-in `map`: the first job that fails ends the run."""
        for outcome in self.outcomes(function, jobs):
            if outcome.value is None:
                raise CorefvizError(outcome.error)
            yield outcome.value

    def outcomes(
        self, function: Callable[..., Result], jobs: Iterable[Job], progress: Progress | None = None
    ) -> Iterator[Outcome[Result]]:
        """In the order of `jobs`, which are drawn only as workers need them. A failure stops no other job.

        A job that runs in this process is also given `progress`, if there is one.
        """
        kind: Any = Outcome[get_type_hints(function)["return"]]  # type: ignore[misc]
        jobs = iter(jobs)
        first = list(islice(jobs, 2))
        several = len(first) > 1
        shared = self._scheduler or (several and self._workers != 1)
        pending: deque[Future[bytes]] = deque()
        try:
            for job in chain(first, jobs):
                path = (
                    self._checkpoints / digest(function.__module__, function.__name__, job)
                    if several
                    else None
                )
                if kept := path and self._recall(path, kind):
                    future = _done(kept)
                elif shared:
                    future = self._pool().submit(_attempt, function, job)
                else:
                    future = _done(_attempt(function, job, *filter(None, [progress])))
                if path and not kept:
                    future.add_done_callback(partial(_keep, path))
                pending.append(future)
                while pending and (len(pending) >= self._in_flight or pending[0].done()):
                    yield _collect(pending.popleft(), kind)
            while pending:
                yield _collect(pending.popleft(), kind)
        except BrokenExecutor:
            raise CorefvizError(
                "a worker was killed, perhaps for lack of memory; run again to resume, with fewer --jobs"
            ) from None
        except CancelledError:
            raise CorefvizError("the cluster dropped the work; run again to resume") from None

    def _recall(self, path: Path, kind: Any) -> bytes | None:
        self._used.add(path)
        try:
            data = path.read_bytes()
            msgspec.msgpack.decode(data, type=kind)
        except (OSError, msgspec.DecodeError):
            return None
        self.resumed += 1
        return data

    def _pool(self) -> Executor:
        if self._executor is None:
            self._executor = self._cluster(self._scheduler) if self._scheduler else self._processes()
        return self._executor

    def _processes(self) -> Executor:
        from joblib.externals.loky import ProcessPoolExecutor, cpu_count

        workers = self._workers or cpu_count()
        pool = ProcessPoolExecutor(workers, env=ONE_THREAD, initializer=_start_worker)
        self._cleanup.callback(pool.shutdown, kill_workers=True)
        self._in_flight = 8 * workers
        executor: Executor = pool
        return executor

    def _cluster(self, address: str) -> Executor:
        try:
            from distributed import Client
        except ImportError:
            raise CorefvizError("--scheduler needs the Dask extra: pip install distributed") from None
        try:
            client = self._cleanup.enter_context(
                Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            )
        except (OSError, ValueError) as error:
            raise CorefvizError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        threads = sum(client.nthreads().values())
        if not threads:
            warnings.warn(
                f"the cluster at {address} has no workers yet; waiting", CorefvizWarning, stacklevel=2
            )
        self._in_flight = 8 * max(threads, 4)
        executor: Executor = client.get_executor(pure=False)
        return executor


def _start_worker() -> None:
    # Ctrl-C reaches the workers too; their parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = os.getppid()

    def follow_parent() -> None:
        """A parent that is killed cannot stop its workers, which would wait for jobs for ever."""
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    Thread(target=follow_parent, daemon=True).start()


def _attempt(function: Callable[..., Any], *arguments: object) -> bytes:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", CorefvizWarning)
        try:
            value, error = function(*arguments), None
        except Exception as fault:
            value, error = None, describe(fault)
    messages = [str(warning.message) for warning in caught if warning.category is CorefvizWarning]
    return msgspec.msgpack.encode(Outcome(value, error, messages))


def _done(result: bytes) -> Future[bytes]:
    future: Future[bytes] = Future()
    future.set_result(result)
    return future


def _collect(future: Future[bytes], kind: Any) -> Any:
    error = future.exception()
    if error and not isinstance(error, BrokenExecutor):  # a cluster gives up on a job that kills its workers
        return Outcome(None, describe(error), [])
    return msgspec.msgpack.decode(future.result(), type=kind)


def _keep(path: Path, future: Future[bytes]) -> None:
    if future.cancelled() or future.exception():
        return
    if msgspec.msgpack.decode(future.result(), type=Outcome[Any]).error is None:
        # A full or read-only disk costs only the means to resume.
        with suppress(OSError):
            write_atomically(path, future.result())
