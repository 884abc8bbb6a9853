"""Opens the zip archives that Word and EPUB files are."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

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
            if sum(member.file_size for member in archive.filelist) > MAX_FILE_BYTES:
                raise CorefvizError(f"the file unpacks to more than {MAX_FILE_BYTES >> 20} MB")
            yield archive
    except _DAMAGE as error:
        raise CorefvizError(f"this is not {kind}, or it is damaged or locked ({error})") from error
