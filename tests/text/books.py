"""Small Gutenberg, Word and EPUB files."""

import io
import zipfile

import docx

LICENCE = "This eBook is for the use of anyone anywhere at no cost."
PROSE = "She went a long way over the hill, and when night came she lay down by a tree and slept till dawn."


def gutenberg(body, title="A Walk"):
    return (
        f"The Project Gutenberg eBook of {title}\n\n{LICENCE}\n\nTitle: {title}\n\n"
        f"*** START OF THE PROJECT GUTENBERG EBOOK {title.upper()} ***\n\n\n\n\n"
        f"Produced by a volunteer, and the\nproofreading team\n\n\n\n\n{body}\n\n\n\n\n"
        f"End of Project Gutenberg's {title}\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\n\n{LICENCE}\n"
    )


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def word(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    return saved(document)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def epub(bodies, title="A Walk", extra=None):
    """The pages are stored in reverse, so that only the spine gives their order."""
    numbers = range(len(bodies))
    items = "".join(
        f'<item id="p{n}" href="text/p%20{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers
    )
    spine = "".join(f'<itemref idref="p{n}"/>' for n in numbers)
    return zipped(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="book/package.opf"/></rootfiles></container>',
            "book/package.opf": '<package xmlns="http://www.idpf.org/2007/opf"><metadata>'
            f'<title xmlns="http://purl.org/dc/elements/1.1/">{title}</title></metadata>'
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{
                f"book/text/p {n}.xhtml": f"<html><head><title>Page</title></head>{bodies[n]}</html>"
                for n in reversed(numbers)
            },
            **(extra or {}),
        }
    )
