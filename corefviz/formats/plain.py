"""Plain text."""

from contextlib import suppress

from charset_normalizer import from_bytes

from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats import gutenberg
from corefviz.text.segment import story_from_text

# What else English is saved in. Among all code pages, a short text with an accent would get an odd one.
_ENCODINGS = ["utf_16", "cp1252"]
# Where much of a file is not ASCII, it is in another script. It is read rightly, and then warned of.
_OTHER_SCRIPTS = [*_ENCODINGS, "cp1251", "koi8_r", "cp1253", "cp1255", "cp1256", "cp932", "cp949", "gb18030"]
# English in these is full of zero bytes. Any other text of even length would also pass for them.
_WIDE_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a Rich Text file",
    b"\xd0\xcf\x11\xe0": "an old Word file",
    b"PK\x03\x04": "a zip archive, or a .docx or .epub under another name",
}


def read(data: bytes, name: str) -> list[Document]:
    text = decode(data)
    if gutenberg.is_gutenberg(text):
        return gutenberg.documents(text, name)
    return [Document(story_from_text(text, name))]


def decode(data: bytes) -> str:
    """A file's text, with its line ends as they are and no byte-order mark."""
    for signature, kind in _OTHER_KINDS.items():
        if data.startswith(signature):
            raise CorefvizError(f"line 1: this is not text but {kind}; save it as plain text, .docx or .epub")
    zero = data.find(b"\0")
    if zero < 0:
        # Valid UTF-8 is never guessed at, however odd it looks: the offsets in our own exports rest on it.
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    latin = 3 * len(data.decode("ascii", "ignore")) > 2 * len(data)
    encodings = _WIDE_ENCODINGS if zero >= 0 else _ENCODINGS if latin else _OTHER_SCRIPTS
    match = from_bytes(data, cp_isolation=encodings, preemptive_behaviour=False).best()
    if match is None or "\0" in str(match):
        line = data.count(b"\n", 0, max(zero, 0)) + 1
        raise CorefvizError(
            f"line {line}: the file is binary, or in an unknown encoding; save it as UTF-8 text"
        )
    return str(match).removeprefix("\ufeff")
