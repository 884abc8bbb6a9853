"""EPUB books: the pages of the spine, in reading order."""

import posixpath
import zipfile
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import fromstring

from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats import gutenberg
from corefviz.formats.archives import opened
from corefviz.formats.books import tales, whole
from corefviz.formats.markup import html_blocks
from corefviz.formats.plain import decode

_ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes, name: str) -> list[Document]:
    with opened(data, "an EPUB book") as archive:
        path = _root_file(archive)
        package = fromstring(archive.read(path))
        pages = _pages(package, posixpath.dirname(path))
        if not _locked(archive).isdisjoint(pages):
            raise CorefvizError("the book is locked by DRM, so its text cannot be read")
        blocks = [block for page in pages for block in html_blocks(decode(archive.read(page)))]
    blocks = gutenberg.inner_blocks(blocks)
    return tales(blocks, package.findtext(".//{*}title", "")) or whole(blocks, name)


def _root_file(archive: zipfile.ZipFile) -> str:
    container: Element = fromstring(archive.read("META-INF/container.xml"))
    root = container.find(".//{*}rootfile")
    if root is None:
        raise ValueError("it names no package file")
    return root.attrib["full-path"]


def _pages(package: Element, folder: str) -> list[str]:
    """The members that hold the text, each once, without the table of contents and other asides."""
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    spine = [
        items[entry.attrib["idref"]]
        for entry in package.iterfind(".//{*}itemref")
        if entry.get("linear") != "no"
    ]
    return list(
        dict.fromkeys(
            posixpath.normpath(posixpath.join(folder, unquote(item.attrib["href"])))
            for item in spine
            if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
        )
    )


def _locked(archive: zipfile.ZipFile) -> set[str]:
    if _ENCRYPTION not in archive.namelist():
        return set()
    references = fromstring(archive.read(_ENCRYPTION)).iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
