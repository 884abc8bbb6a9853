"""`corefviz convert`."""

from argparse import Namespace
from collections.abc import Iterator

from corefviz.cli.console import Console
from corefviz.cli.inputs import Input, files_read, find_inputs, read_items
from corefviz.cli.outputs import DocumentOutput, Output
from corefviz.document import Document


def run(arguments: Namespace, console: Console) -> None:
    inputs = find_inputs(arguments.files, arguments.output)
    output = DocumentOutput(arguments, Output(arguments.output, files_read(inputs)), console)

    def documents() -> Iterator[tuple[Input, Document]]:
        for source, document, share in read_items(inputs, console):
            console.progress("Converting", share)
            yield source, document if arguments.singletons else document.without_singletons()
        console.clear()

    output.write(documents())
