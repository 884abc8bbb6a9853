"""`corefviz explain`."""

import json
from argparse import Namespace
from typing import Any

from corefviz.cli.console import Console, printable
from corefviz.cli.corpus import Job, open_corpus
from corefviz.explain.flips import find_flips
from corefviz.explain.outcome import Outcome
from corefviz.explain.reasons import explain
from corefviz.explain.record import as_record
from corefviz.formats.files import counted
from corefviz.progress import Progress, silent
from corefviz.story import mentions_of, without_singletons


def run(arguments: Namespace, console: Console) -> None:
    lines = []
    with open_corpus(arguments, console) as corpus:
        for item, records in corpus.results(explain_document, "Explaining"):
            if arguments.json:
                lines += [json.dumps(record) for record in records]
            else:
                lines.append(f"{item.document.story.name}: {counted(len(records), 'link')} changed")
                lines += [line for record in records for line in _in_words(record)] + [""]
        if lines or not console.errors:
            corpus.output.write("".join(f"{printable(line)}\n" for line in lines))


def explain_document(job: Job, progress: Progress = silent) -> list[dict[str, Any]]:
    document, settings = job
    prepared = settings.prepare(document, progress)
    resolution, _ = settings.solve(prepared, progress)
    outcome = Outcome(prepared.problem, resolution, settings.profile.penalties, muted=settings.profile.muted)
    shown = set(
        resolution.mentions if settings.singletons else mentions_of(without_singletons(resolution.chains))
    )
    flips = [
        flip for flip in find_flips(prepared.baseline, outcome) if flip.relinked and flip.mention in shown
    ]
    records: list[dict[str, Any]] = []
    for flip in flips:
        progress("Explaining", len(records) / len(flips))
        records.append(as_record(outcome, explain(outcome, flip.mention), flip))
    return records


def _in_words(record: dict[str, Any]) -> list[str]:
    start, end = record["mention"]
    items = [f"    {item['amount']:+6.2f}  {item['sentence']}" for item in record["items"]]
    return ["", f"[{start}, {end}) {record['summary']}", *items]
