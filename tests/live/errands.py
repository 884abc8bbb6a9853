"""Functions for the worker to run."""

import os
import time
import warnings
from pathlib import Path

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.progress import Progress
from corefviz.story import Span


def widen(progress: Progress, span: Span) -> Span:
    progress("Widening", 0.5)
    return Span(span.start, span.end + 1)


def complain(progress: Progress) -> None:
    warnings.warn("doubtful", CorefvizWarning, stacklevel=1)
    raise CorefvizError("wrong")


def persist(progress: Progress, farewell: str) -> None:
    try:
        while True:
            progress("Persisting", 0.0)
            time.sleep(0.01)
    finally:
        Path(farewell).touch()


def die(progress: Progress) -> None:
    os._exit(1)
