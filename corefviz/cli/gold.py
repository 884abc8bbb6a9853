"""Gold stories made ready for `evaluate` and `tune`."""

from collections.abc import Iterator
from dataclasses import replace

from corefviz.cli.corpus import Corpus, Job
from corefviz.cli.inputs import Item
from corefviz.errors import CorefvizError
from corefviz.evaluation.cases import Case, confirmed_gold
from corefviz.progress import Progress, silent


def gold_items(corpus: Corpus) -> list[Item]:
    items = list(_with_gold(corpus))
    if not items:
        raise CorefvizError("the input holds no gold chains")
    return items


def _with_gold(corpus: Corpus) -> Iterator[Item]:
    for item in corpus.items:
        if confirmed_gold(item.document)[0]:
            yield item
        else:
            corpus.console.warning(f"{item.label} has no confirmed chains, and is left out")


def prepare_case(job: Job, progress: Progress = silent) -> Case:
    document, settings = job
    gold, partial = confirmed_gold(document)
    return Case.of(settings.prepare(document, progress), gold, settings.singletons, partial)


def prepare_both(job: Job, progress: Progress = silent) -> dict[str, Case]:
    """With given and with predicted mentions, from one parse."""
    document, settings = job
    gold, partial = confirmed_gold(document)
    given = replace(settings, given_mentions=True).prepare(document, progress)
    predicted = settings.prepare(document, progress, given.analysis.parse)
    both = {"given": given, "predicted": predicted}
    return {name: Case.of(prepared, gold, settings.singletons, partial) for name, prepared in both.items()}
