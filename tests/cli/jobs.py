"""Jobs that workers can import."""

import os
import time
import warnings
from pathlib import Path

from corefviz.errors import CorefvizError, CorefvizWarning


def square(job: tuple[int, str]) -> int:
    """Leaves a line in the log, with its process, each time that it runs."""
    number, log = job
    with Path(log).open("a") as file:
        file.write(f"{number} {os.getpid()}\n")
    if number == 13:
        raise CorefvizError("unlucky")
    if number == 7:
        warnings.warn("lucky", CorefvizWarning, stacklevel=1)
    return number * number


def square_when_released(job: tuple[int, str]) -> int:
    result = square(job)
    while not Path(job[1]).with_name("released").exists():
        time.sleep(0.01)
    return result


def die(job: int) -> int:
    os._exit(1)


def runs(log):
    return [tuple(map(int, line.split())) for line in log.read_text().splitlines()] if log.exists() else []
