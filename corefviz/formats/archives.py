"""Zip archives, which Word and EPUB files are too."""

import io
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress

from corefviz.errors import CorefvizError
from corefviz.limits import MAX_FILE_BYTES

# A missing part, a password or unknown compression, a cut or corrupt stream, and malformed or unsafe XML.
_DAMAGE = (zipfile.BadZipFile, KeyError, RuntimeError, EOFError, OSError, zlib.error, SyntaxError, ValueError)


@contextmanager
def opened(data: bytes, kind: str) -> Iterator[zipfile.ZipFile]:
    """The archive, if it unpacks within the limit. Damage found while reading it becomes a CorefvizError."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            # With these two methods, zipfile never unpacks more than a member declares.
            if any(
                member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
                for member in archive.filelist
            ):
                raise zipfile.BadZipFile("its compression is not one that the format allows")
            _check_unpacked(_unpacked_size(archive))
            yield archive
    except _DAMAGE as error:
        raise CorefvizError(f"this is not {kind}, or it is damaged or locked ({error})") from error


def check_together(files: Iterable[bytes]) -> None:
    """The files of one archive share the limit, though some are archives themselves."""
    total = 0
    for data in files:
        size = len(data)
        with suppress(*_DAMAGE), zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = _unpacked_size(archive)
        total += size
    _check_unpacked(total)


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name)  # undated, so that equal exports are equal bytes
            member.external_attr = 0o644 << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _unpacked_size(archive: zipfile.ZipFile) -> int:
    return sum(member.file_size for member in archive.filelist)


def _check_unpacked(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise CorefvizError(f"the file unpacks to more than {MAX_FILE_BYTES >> 20} MB")
