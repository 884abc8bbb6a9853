"""`corefviz convert`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from corefviz.cli.console import Console
from corefviz.cli.inputs import Input, files_read, find_inputs, read_items
from corefviz.cli.outputs import DocumentOutput, Output
from corefviz.document import Document
from corefviz.story import mentions_of, without_singletons


def run(arguments: Namespace, console: Console) -> None:
    inputs = find_inputs(arguments.files, arguments.output)
    output = DocumentOutput(arguments, Output(arguments.output, files_read(inputs)), console)

    def documents() -> Iterator[tuple[Input, Document]]:
        for source, document, share in read_items(inputs, console):
            console.progress("Converting", share)
            yield source, document if arguments.singletons else _without_singletons(document)
        console.clear()

    output.write(documents())


def _without_singletons(document: Document) -> Document:
    if document.chains is None:
        return document
    chains = without_singletons(document.chains)
    kept = set(mentions_of(chains))
    return replace(
        document,
        chains=chains,
        unconfirmed=tuple(mention for mention in document.unconfirmed if mention in kept),
        labels=tuple(
            replace(label, members=tuple(member for member in label.members if member in kept))
            for label in document.labels
            if label.chain in kept
        ),
        notes=tuple(note for note in document.notes if note.mention in kept),
    )
