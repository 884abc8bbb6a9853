"""`corefviz induce`."""

from argparse import Namespace

from corefviz.cli.console import Console
from corefviz.cli.corpus import Job, open_corpus
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.files import counted
from corefviz.progress import Progress, silent
from corefviz.schemas.count import SlotCounts, count_slots, tales
from corefviz.schemas.induce import induce_schemas
from corefviz.schemas.store import to_text


def run(arguments: Namespace, console: Console) -> None:
    with open_corpus(arguments, console) as corpus:
        items = (
            item._replace(document=tale)
            for item in corpus.items
            for tale in (
                [item.document] if arguments.given_mentions else map(Document, tales(item.document.story))
            )
        )
        counts = [slots for _, slots in corpus.results(count_document, "Resolving", items)]
        schemas = induce_schemas(counts, arguments.size, arguments.limit, console.progress)
        console.clear()
        if not schemas:
            raise CorefvizError("no verbs share a participant often enough for a schema; give more stories")
        corpus.output.write(to_text(schemas))
        console.note(f"Induced {counted(len(schemas), 'schema')}.")


def count_document(job: Job, progress: Progress = silent) -> SlotCounts:
    document, settings = job
    prepared = settings.prepare(document, progress)
    return count_slots(prepared.analysis, prepared.resolve(settings.profile).chains)
