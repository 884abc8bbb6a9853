"""Work that goes on in the background, so that the page stays live."""

from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from threading import Event, Thread
from time import sleep
from typing import Any, Generic, TypeVar

from corefviz.progress import Progress

Result = TypeVar("Result")
_WATCH_SECONDS = 0.1
# The browser paints first, and a run of keys or slider moves starts the work only once.
_DELAY_SECONDS = 0.15


class Job(Generic[Result]):
    """Whenever it reports progress, it waits for any `gate` to be open, and stops if it is cancelled."""

    def __init__(self, task: str, work: Callable[[Progress], Result], gate: Event | None = None) -> None:
        self.task, self.share = task, 0.0
        self.cancelled, self._gate = False, gate
        self._future: Future[Result] = Future()
        # A daemon, so that quitting the app does not wait for a novel.
        Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def done(self) -> bool:
        return self._future.done()

    def result(self, progress: Progress | None = None) -> Result:
        """Waits for it, and raises what the work raised."""
        while progress and wait([self._future], _WATCH_SECONDS).not_done:
            progress(self.task, self.share)
        return self._future.result()

    def _run(self, work: Callable[[Progress], Result]) -> None:
        try:
            self._report(self.task, 0.0)
            sleep(_DELAY_SECONDS)
            self._report(self.task, 0.0)
            self._future.set_result(work(self._report))
        except Exception as error:
            self._future.set_exception(error)

    def _report(self, task: str, share: float) -> None:
        if self._gate:
            self._gate.wait()
        if self.cancelled:
            raise CancelledError
        self.task, self.share = task, share


class Jobs:
    """One job a slot: asking a slot another question cancels the one before."""

    def __init__(self) -> None:
        self._slots: dict[str, tuple[object, Job[Any]]] = {}
        self._gate = Event()
        self._gate.set()

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Gives a repaint the interpreter to itself. Nothing inside may wait for a job."""
        self._gate.clear()
        try:
            yield
        finally:
            self._gate.set()

    def ask(self, slot: str, question: object, task: str, work: Callable[[Progress], Result]) -> Job[Result]:
        job = self.find(slot, question)
        if job is None:
            job = Job(task, work, self._gate)
            self._slots[slot] = question, job
        return job

    def find(self, slot: str, question: object) -> Job[Any] | None:
        if slot in self._slots and self._slots[slot][0] != question:
            self.cancel(slot)
        return self._slots[slot][1] if slot in self._slots else None

    def cancel(self, *slots: str) -> None:
        """Every slot, if none is named."""
        for slot in slots or list(self._slots):
            if slot in self._slots:
                self._slots.pop(slot)[1].cancelled = True

    def finished(self) -> list[Job[Any]]:
        return [job for _, job in self._slots.values() if job.done]
