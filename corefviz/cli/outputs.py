"""Where results go. No output replaces an input, and none is ever seen half written."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from itertools import groupby
from pathlib import Path

from corefviz.atomic import write_atomically
from corefviz.cli.console import Console
from corefviz.cli.inputs import Input
from corefviz.document import Document
from corefviz.errors import CorefvizError, describe
from corefviz.formats.table import FORMATS, Export, write


class Output:
    def __init__(self, path: str | Path | None, protected: Iterable[Path]) -> None:
        """Refuses a path that cannot be used now, and not after the work."""
        self.path = Path(path) if path and path != "-" else None
        self._protected = {_identity(each) for each in protected if each.is_file()}
        if self.path:
            self._check(self.path)

    def write(self, data: bytes | str) -> None:
        data = data.encode() if isinstance(data, str) else data
        if self.path:
            self.write_files({self.path: data})
        else:
            sys.stdout.buffer.write(data)

    def write_files(self, files: dict[Path, bytes]) -> None:
        for path in files:
            self._check(path)
            if path.is_dir():
                raise CorefvizError(f"{path} is a folder; name a file")
        for path, data in files.items():
            write_atomically(path, data)

    def _check(self, path: Path) -> None:
        if path.is_file() and _identity(path) in self._protected:
            raise CorefvizError(f"{path} is an input, and will not be overwritten; choose another output")
        existing = next(parent for parent in path.absolute().parents if parent.exists())
        if not existing.is_dir():
            raise CorefvizError(f"{path} cannot be written: {existing} is not a folder")
        if not path.exists() and not os.access(existing, os.W_OK):
            raise CorefvizError(f"{path} cannot be written: no permission in {existing}")


def _identity(path: Path) -> tuple[int, int]:
    """The same for every link to a file, and for every spelling of its name."""
    status = path.stat()
    return status.st_dev, status.st_ino


def _format_of(filename: str) -> str:
    named = {end: name for name, entry in FORMATS.items() if entry.writable for end in entry.extensions}
    named |= {"": "json", ".zip": "brat"}
    return named[max((end for end in named if filename.endswith(end)), key=len)]


class DocumentOutput:
    """Documents in the format of --to: all in one file, or in a folder with a file for each input."""

    def __init__(self, arguments: Namespace, output: Output, console: Console) -> None:
        self._output, self._console = output, console
        self._taken: set[str] = set()
        path = output.path
        suffix = path.suffix.lower() if path else ""
        self.format: str = arguments.to or _format_of(path.name.lower() if path else "")
        many = not suffix and any(file.is_dir() for file in arguments.files) and not (path and path.exists())
        self._folder = (
            path if path and (path.is_dir() or arguments.output[-1] in ("/", os.sep) or many) else None
        )

    def write(self, documents: Iterable[tuple[Input, Document]]) -> None:
        if self._folder is None:
            if everything := [document for _, document in documents]:
                self._write_together(self._export(everything))
            return
        for source, group in groupby(documents, key=lambda pair: pair[0]):
            of_source = [document for _, document in group]
            try:
                self._write_apart(self._folder / source.relative, self._export(of_source))
            except (CorefvizError, OSError) as error:
                self._console.error(describe(error))

    def _export(self, documents: Sequence[Document]) -> Export:
        export = write(documents, self.format)
        for loss in export.losses:
            self._console.warning(loss)
        return export

    def _write_together(self, export: Export) -> None:
        path = self._output.path
        if path is None or len(export.files) == 1 or path.suffix.lower() == ".zip":
            if path is None and sys.stdout.isatty() and not _is_text(export.data):
                raise CorefvizError(f"{self.format} is not text; name a place for it with -o")
            self._output.write(export.data)
            return
        suffixes = {Path(name).suffix: data for name, data in export.files.items()}
        if path.suffix in suffixes and len(suffixes) == len(
            export.files
        ):  # -o tale.ann, with tale.txt beside it
            self._output.write_files({path.with_suffix(suffix): data for suffix, data in suffixes.items()})
        else:
            self._output.write_files({path / name: data for name, data in export.files.items()})

    def _write_apart(self, place: Path, export: Export) -> None:
        """Inputs that would share an output, such as tale.txt and tale.md, are numbered."""
        names = list(export.files) if len(export.files) > 1 else [place.stem + Path(export.filename).suffix]
        paths, copy = [place.with_name(name) for name in names], 1
        while any(str(path).casefold() in self._taken for path in paths):
            copy += 1
            paths = [place.with_name(name).with_stem(f"{Path(name).stem}_{copy}") for name in names]
        self._taken.update(str(path).casefold() for path in paths)
        self._output.write_files(dict(zip(paths, export.files.values(), strict=True)))


def _is_text(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data
