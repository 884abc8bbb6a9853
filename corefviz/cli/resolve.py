"""`corefviz resolve`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from corefviz.cli.console import Console
from corefviz.cli.corpus import Corpus, Job, open_corpus
from corefviz.cli.inputs import Input
from corefviz.cli.outputs import DocumentOutput, Output
from corefviz.document import Attribution, Document
from corefviz.errors import CorefvizError
from corefviz.formats.losses import Holds
from corefviz.formats.table import FORMATS
from corefviz.pipeline import Prepared, provenance
from corefviz.progress import Progress, silent
from corefviz.resolution import Corrections
from corefviz.story import Chains, mentions_of, without_singletons


@dataclass(frozen=True, slots=True)
class Resolved:
    chains: Chains
    provenance: dict[str, Any]
    speech: tuple[Attribution, ...]
    model: str = ""
    """As an LP file."""


def run(arguments: Namespace, console: Console) -> None:
    with open_corpus(arguments, console) as corpus:
        output = DocumentOutput(arguments, corpus.output, console)
        output.write(_documents(corpus, output.format, arguments.lp))


def _documents(corpus: Corpus, format_name: str, lp_path: Path | None) -> Iterator[tuple[Input, Document]]:
    holds = FORMATS[format_name].holds
    lp_output = Output(lp_path, corpus.protected)
    if lp_path:
        items = list(islice(corpus.items, 2))
        if len(items) > 1:
            raise CorefvizError("--lp writes the model of one story, and the input holds several")
        if corpus.output.path and corpus.output.path.resolve() == lp_path.resolve():
            raise CorefvizError("--lp and -o name the same file")
        results = corpus.results(resolve_with_model, "Resolving", items)
    else:
        results = corpus.results(resolve_document, "Resolving")
    for item, resolved in results:
        if lp_path:
            lp_output.write(resolved.model)
        if "gap" in resolved.provenance:
            gap = f"not proved optimal: at most {resolved.provenance['gap']:.2%} below the optimum"
            corpus.console.note(f"{item.label}: {'proved optimal' if resolved.provenance['proved'] else gap}")
        # What the format cannot hold is left out, since nobody asked for it or needs a warning of its loss.
        document = Document(
            item.document.story,
            resolved.chains,
            unconfirmed=mentions_of(resolved.chains) if Holds.STATUS in holds else (),
            provenance=resolved.provenance if Holds.PROVENANCE in holds else {},
            speech=resolved.speech if FORMATS[format_name].shows_speech else (),
            source=item.document.source,
        )
        yield item.source, document


def resolve_document(job: Job, progress: Progress = silent) -> Resolved:
    document, settings = job
    return _resolve(job, settings.prepare(document, progress), progress)


def resolve_with_model(job: Job, progress: Progress = silent) -> Resolved:
    from corefviz.ilp.exact import lp_file

    document, settings = job
    prepared = settings.prepare(document, progress)
    model = lp_file(prepared.problem, settings.profile.penalties, Corrections(), settings.profile.muted)
    return replace(_resolve(job, prepared, progress), model=model)


def _resolve(job: Job, prepared: Prepared, progress: Progress) -> Resolved:
    _, settings = job
    resolution, proof = settings.solve(prepared, progress)
    record = provenance(Path(settings.scorer).name, settings.profile, resolution)
    record |= {"solve_seconds": resolution.seconds, **proof}
    chains = resolution.chains
    speech = tuple(
        Attribution(turn.span, turn.speaker, turn.listener) for turn in prepared.analysis.quotations
    )
    return Resolved(chains if settings.singletons else without_singletons(chains), record, speech)
