"""The one table of formats, through which the app and the command line read and write every file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from types import MappingProxyType, ModuleType
from typing import TypeVar

from corefviz.document import Document, Source
from corefviz.errors import CorefvizError
from corefviz.formats import archives
from corefviz.formats.files import Written, located, safe_names, warn_once
from corefviz.formats.losses import Holds, losses
from corefviz.formats.plain import decode
from corefviz.limits import MAX_FILE_BYTES
from corefviz.text.language import warn_unless_english

_PathT = TypeVar("_PathT", bound=PurePath)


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
    companions: tuple[str, ...] = ()
    """The extensions of the files of the same name that `read` gets too, as a third argument."""

    @property
    def readable(self) -> bool:
        return bool(self.reader)

    @property
    def writable(self) -> bool:
        return bool(self.writer)

    @property
    def shows_speech(self) -> bool:
        """It may list every quotation. If it were read again, a guessed speaker would pass for the user's."""
        return Holds.SPEECH in self.holds and not self.readable


_TEXT, _CSV, _JSONL, _ZIP = "text/plain", "text/csv", "application/jsonl", "application/zip"
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_CONLL = (".conll", ".gold_conll", ".v4_gold_conll", ".v4_auto_conll", ".key", ".response")
_WITH_BRAT = (".txt", ".layout")

_ALL = ~Holds.CHAINS
_IN_BRAT = _ALL & ~Holds.REFUSALS
_IN_HTML = _IN_BRAT & ~Holds.SOURCE
_IN_COREFUD = Holds.GROUPS | Holds.PROVENANCE | Holds.LAYOUT
_IN_JSONL = Holds.PROVENANCE
_IN_DOCBIN = Holds.NAMES | Holds.PROVENANCE | Holds.LAYOUT
_IN_MENTIONS = Holds.NAMES | Holds.GROUPS | Holds.NOTES | Holds.STATUS
_IN_SPEECH = Holds.NAMES | Holds.SPEECH

FORMATS = {
    entry.name: entry
    for entry in (
        Format("conll", "CoNLL-2012", _CONLL, _TEXT, "conll", "conll"),
        Format("corefud", "CorefUD", (".conllu",), _TEXT, "corefud.reader", "corefud.writer", _IN_COREFUD),
        Format("jsonl", "jsonlines", (".jsonl", ".jsonlines"), _JSONL, "native", "jsonlines", _IN_JSONL),
        Format("brat", "brat", (".ann",), _TEXT, "brat.reader", "brat.writer", _IN_BRAT, _WITH_BRAT),
        Format("json", "corefviz JSON", (".json",), "application/json", "native", "native", _ALL),
        Format("spacy", "spaCy DocBin", (".spacy",), "application/octet-stream", "", "docbin", _IN_DOCBIN),
        Format("csv", "CSV of mentions", (".csv",), _CSV, "", "sheets.mentions", _IN_MENTIONS),
        Format("speech-csv", "CSV of who said what", (".speech.csv",), _CSV, "", "sheets.speech", _IN_SPEECH),
        Format("html", "HTML page", (".html",), "text/html", "", "html.writer", _IN_HTML),
        Format("sty", "Story Workbench", (".sty",), "application/xml", "workbench"),
        Format("booknlp", "BookNLP", (".entities",), _TEXT, "booknlp", companions=(".tokens",)),
        Format("text", "Plain text", (".txt", ".text"), _TEXT, "plain"),
        Format("markdown", "Markdown", (".md", ".markdown"), "text/markdown", "markdown"),
        Format("word", "Word", (".docx",), _WORD, "word"),
        Format("epub", "EPUB", (".epub",), "application/epub+zip", "epub"),
    )
}
_BY_EXTENSION = {extension: entry for entry in FORMATS.values() for extension in entry.extensions}

# What a file picker should offer: also the companions, and a zip archive of any of these files.
READABLE_EXTENSIONS = (
    *dict.fromkeys(x for f in FORMATS.values() if f.readable for x in f.extensions + f.companions),
    ".zip",
)

# These go by many extensions, .txt among them, and are told by their first line that is no comment or header.
_OPENINGS = {
    "corefud": re.compile(r"1(-\d+)?\t([^\t]*\t){5}(\d+|_)(\t[^\t]*){3}$"),
    "conll": re.compile(r"#\s*begin document\b"),
}


@dataclass(frozen=True, slots=True)
class Export:
    filename: str
    data: bytes = field(repr=False)
    """A zip archive where the format needs several files."""
    mime: str
    format_title: str
    left_out: tuple[str, ...]
    """Each thing in the documents that the file does not hold."""
    files: Mapping[str, bytes] = field(repr=False)
    """The same content by file name, for writing to a folder."""

    @property
    def losses(self) -> tuple[str, ...]:
        return tuple(f"{self.format_title} cannot hold {what}." for what in self.left_out)


def read_bytes(
    data: bytes, filename: str, companions: Mapping[str, bytes] = MappingProxyType({})
) -> list[Document]:
    """`companions` are the files that came with this one, by name: brat's .ann needs its .txt."""
    path = PureWindowsPath(filename)  # splits at either kind of slash
    with located(path.name):
        _check_size(len(data))
        if path.suffix.lower() == ".zip":
            return _read_archive(data, path.name)
        entry = _recognise(data, path.suffix.lower())
        if entry.companions:
            beside = {PureWindowsPath(name): content for name, content in companions.items()}
            found = {x: beside[other] for x in entry.companions if (other := path.with_suffix(x)) in beside}
            _check_size(len(data) + sum(map(len, found.values())))
            documents: list[Document] = _module(entry.reader).read(data, path.stem, found)
        elif data.strip():
            documents = _module(entry.reader).read(data, path.stem)
        else:
            raise CorefvizError("the file is empty")
    for document in documents:
        warn_unless_english(document.story)
    return documents


def read_files(files: Mapping[str, bytes]) -> list[Document]:
    """Files that came together. One that is another's companion is no document of its own."""
    names = {PureWindowsPath(name): name for name in files}  # these compare without regard to case
    wanted = {
        name: [names[x] for x in _companion_paths(PureWindowsPath(name)) if x in names] for name in files
    }
    served = {other for others in wanted.values() for other in others}
    return [
        document
        for name, others in wanted.items()
        if name not in served
        for document in read_bytes(files[name], name, {other: files[other] for other in others})
    ]


def read_path(path: str | Path) -> list[Document]:
    return read_files(files_at(Path(path)))


def files_at(path: Path) -> dict[str, bytes]:
    """The file, and then those that are read with it, by name."""
    return {each.name: _contents(each) for each in (path, *companions_of(path))}


def companions_of(path: Path) -> list[Path]:
    """The other files that `read_path` reads with this one."""
    spellings = ((x, x.with_suffix(x.suffix.upper())) for x in _companion_paths(path))
    return [found for pair in spellings if (found := next(filter(Path.is_file, pair), None))]


def _companion_paths(path: _PathT) -> list[_PathT]:
    entry = _BY_EXTENSION.get(path.suffix.lower())
    return [path.with_suffix(extension) for extension in entry.companions] if entry else []


def is_offered(name: str) -> bool:
    """Whether to read a file that is found in a folder or an archive. Word's lock files begin with ~$."""
    path = PurePosixPath(name)
    return path.suffix.lower() in READABLE_EXTENSIONS and not path.name.startswith((".", "~$"))


def _read_archive(data: bytes, filename: str) -> list[Document]:
    with archives.opened(data, "a zip archive") as archive:
        names = list(filter(is_offered, archive.namelist()))
        files = {name: archive.read(name) for name in names if not name.lower().endswith(".zip")}
    warn_once(filename, [f"{name} is an archive too, and is left out" for name in names if name not in files])
    if not files:
        raise CorefvizError("the archive holds no text or annotation file")
    archives.check_together(files.values())
    return read_files(files)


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
    for entry in FORMATS.values():
        if extension in entry.companions and extension not in _BY_EXTENSION:
            raise CorefvizError(f"open it together with the {entry.extensions[0]} file of the same name")
    named = _BY_EXTENSION.get(extension, FORMATS["text"])
    if not named.readable:
        raise CorefvizError(f"a {extension} file can be written, but not read")
    if named.mime != _TEXT or named.companions:
        return named
    for line in decode(data)[:100_000].splitlines():
        for name, opening in _OPENINGS.items():
            if opening.match(line.strip()):
                return FORMATS[name]
        if line.strip() and not line.startswith("#"):
            break
    return named


def write(documents: Sequence[Document], format_name: str) -> Export:
    entry = FORMATS.get(format_name)
    if entry is None or not entry.writable:
        names = ", ".join(name for name, other in FORMATS.items() if other.writable)
        raise CorefvizError(f"“{format_name}” is not a format that can be written; choose from {names}")
    if not documents:
        raise CorefvizError("there are no documents to write")
    written: Written = _module(entry.writer).write(documents)
    lost = tuple(dict.fromkeys((*written.losses, *losses(documents, entry.name, entry.holds))))
    stem = safe_names([documents[0].story.name])[0] if len(documents) == 1 else "stories"
    if isinstance(written.content, bytes):
        filename = stem + entry.extensions[0]
        return Export(filename, written.content, entry.mime, entry.title, lost, {filename: written.content})
    return Export(
        f"{stem}.{entry.name}.zip", archives.zipped(written.content), _ZIP, entry.title, lost, written.content
    )


def respell(source: Source, words: dict[int, str]) -> Source | None:
    """An imported file's lines with new words for some tokens, after a typo was mended."""
    if source.format not in ("conll", "corefud", "jsonl"):
        return None
    respelt: Source = _module(FORMATS[source.format].writer).respell(source, words)
    return respelt


def _module(name: str) -> ModuleType:
    return import_module(f"corefviz.formats.{name}")
