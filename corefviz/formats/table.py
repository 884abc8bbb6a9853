"""The one table of formats, through which the app and the command line read and write every file."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path, PureWindowsPath
from types import MappingProxyType, ModuleType

from corefviz.document import Document, Source
from corefviz.errors import CorefvizError
from corefviz.formats.files import Written, located, safe_names
from corefviz.formats.losses import Holds, losses
from corefviz.formats.plain import decode
from corefviz.limits import MAX_FILE_BYTES


@dataclass(frozen=True, slots=True)
class Format:
    name: str
    title: str
    extensions: tuple[str, ...]
    """With their dots. An export gets the first."""
    mime: str
    reader: str = ""
    """The module with `read(data, name)`. It is imported on first use, since some need heavy libraries."""
    writer: str = ""
    """The module with `write(documents)`."""
    holds: Holds = Holds.CHAINS

    @property
    def readable(self) -> bool:
        return bool(self.reader)

    @property
    def writable(self) -> bool:
        return bool(self.writer)


_TEXT, _JSONL, _ZIP = "text/plain", "application/jsonl", "application/zip"
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_CONLL = (".conll", ".gold_conll", ".v4_gold_conll", ".v4_auto_conll", ".key", ".response")
_ALL = ~Holds(0)

FORMATS = {
    entry.name: entry
    for entry in (
        Format("conll", "CoNLL-2012", _CONLL, _TEXT, "conll", "conll"),
        Format(
            "jsonl", "jsonlines", (".jsonl", ".jsonlines"), _JSONL, "native", "jsonlines", Holds.PROVENANCE
        ),
        Format("json", "corefviz JSON", (".json",), "application/json", "native", "native", _ALL),
        Format("text", "Plain text", (".txt", ".text"), _TEXT, "plain"),
        Format("markdown", "Markdown", (".md", ".markdown"), "text/markdown", "markdown"),
        Format("word", "Word", (".docx",), _WORD, "word"),
        Format("epub", "EPUB", (".epub",), "application/epub+zip", "epub"),
    )
}

# These formats go by many extensions, .txt among them, and are told by how they begin.
_OPENINGS = {
    "conll": re.compile(r"\s*+(?:#.*+\n\s*+)*?#\s*begin document\b"),
}


@dataclass(frozen=True, slots=True)
class Export:
    filename: str
    data: bytes = field(repr=False)
    """A zip archive where the format needs several files."""
    mime: str
    losses: tuple[str, ...]
    """A sentence for each thing in the documents that the file does not hold."""
    files: Mapping[str, bytes] = field(repr=False)
    """The same content by file name, for writing to a folder."""


def read_bytes(
    data: bytes, filename: str, companions: Mapping[str, bytes] = MappingProxyType({})
) -> list[Document]:
    """`companions` are the files that came with this one, by name: brat's .ann needs its .txt."""
    path = PureWindowsPath(filename)  # splits at either kind of slash
    with located(path.name):
        _check_size(len(data))
        if not data.strip():
            raise CorefvizError("the file is empty")
        documents: list[Document] = _module(_recognise(data, path.suffix.lower()).reader).read(
            data, path.stem
        )
        return documents


def read_path(path: str | Path) -> list[Document]:
    path = Path(path)
    return read_bytes(_contents(path), path.name)


def _contents(path: Path) -> bytes:
    try:
        with located(path.name), path.open("rb") as file:
            _check_size(path.stat().st_size)
            return file.read(MAX_FILE_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise CorefvizError(f"{path}: {error.strerror}") from None


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise CorefvizError(f"the file is larger than {MAX_FILE_BYTES >> 20} MB")


def _recognise(data: bytes, extension: str) -> Format:
    named = next((entry for entry in FORMATS.values() if extension in entry.extensions), FORMATS["text"])
    if not named.readable:
        raise CorefvizError(f"{named.title} can be written but not read")
    if named.mime != _TEXT:
        return named
    opening = decode(data)[:20_000].replace("\r", "\n")
    return next((FORMATS[name] for name, pattern in _OPENINGS.items() if pattern.match(opening)), named)


def write(documents: Sequence[Document], format_name: str) -> Export:
    entry = FORMATS.get(format_name)
    if entry is None or not entry.writable:
        names = ", ".join(name for name, other in FORMATS.items() if other.writable)
        raise CorefvizError(f"“{format_name}” is not a format that can be written; choose from {names}")
    if not documents:
        raise CorefvizError("there are no documents to write")
    written: Written = _module(entry.writer).write(documents)
    lost = tuple(
        f"{entry.title} cannot hold {what}." for what in (*written.losses, *losses(documents, entry.holds))
    )
    stem = safe_names([documents[0].story.name])[0] if len(documents) == 1 else "stories"
    if isinstance(written.content, bytes):
        filename = stem + entry.extensions[0]
        return Export(filename, written.content, entry.mime, lost, {filename: written.content})
    return Export(f"{stem}.{entry.name}.zip", _zipped(written.content), _ZIP, lost, written.content)


def respell(source: Source, words: dict[int, str]) -> Source | None:
    """An imported file's lines with new words for some tokens, after a typo was mended."""
    if source.format not in ("conll", "corefud"):
        return None
    respelt: Source = _module(FORMATS[source.format].writer).respell(source, words)
    return respelt


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)  # undated, so that equal exports are equal bytes
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _module(name: str) -> ModuleType:
    return import_module(f"corefviz.formats.{name}")
