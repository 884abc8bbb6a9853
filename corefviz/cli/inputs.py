"""The files that a command was pointed at."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from corefviz.cli.console import Console
from corefviz.document import Document
from corefviz.errors import CorefvizError, describe
from corefviz.formats.table import companions_of, is_offered, read_path


class Input(NamedTuple):
    path: Path
    relative: Path
    """Its place within the folder that was named, which its output keeps."""


class Item(NamedTuple):
    source: Input
    document: Document
    share: float
    """How much of all the input is done once this document is."""

    @property
    def label(self) -> str:
        path, name = self.source.path, self.document.story.name
        return str(path) if name == path.stem else f"{path} ({name})"


def find_inputs(paths: Sequence[Path], output: str | None = None) -> list[Input]:
    """Folders are searched for readable files, but not for what an earlier run wrote to `output`."""
    found: dict[str, Input] = {}
    for path in paths:
        inputs = list(_walk(path, output)) if path.is_dir() else [Input(path, Path(path.name))]
        if not inputs:
            raise CorefvizError(f"{path} holds no file that corefviz reads")
        for each in inputs:
            found.setdefault(os.path.realpath(each.path), each)
    # A text and its annotations are one input, and are read through the annotations.
    texts = {os.path.realpath(other) for each in found.values() for other in companions_of(each.path)}
    return [each for real, each in found.items() if real not in texts]


def files_read(inputs: Sequence[Input]) -> list[Path]:
    return [path for each in inputs for path in (each.path, *companions_of(each.path))]


def _walk(folder: Path, output: str | None) -> Iterator[Input]:
    skipped = os.path.realpath(output) if output else None
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        folders[:] = sorted(n for n in folders if n[0] != "." and os.path.realpath(here / n) != skipped)
        for path in (here / name for name in sorted(names) if is_offered(name)):
            yield Input(path, path.relative_to(folder))


def read_items(inputs: Sequence[Input], console: Console) -> Iterator[Item]:
    """One file at a time. A file that cannot be read is reported and passed over."""
    sizes = [max(1, each.path.stat().st_size) if each.path.is_file() else 1 for each in inputs]
    done, whole = 0.0, sum(sizes)
    for each, size in zip(inputs, sizes, strict=True):
        try:
            documents = read_path(each.path)
        except Exception as error:
            message = describe(error)
            console.error(message if each.path.name in message else f"{each.path}: {message}")
            documents = []
        for number, document in enumerate(documents, 1):
            yield Item(each, document, (done + size * number / len(documents)) / whole)
        done += size
