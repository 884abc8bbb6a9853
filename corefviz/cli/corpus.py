"""What the commands that resolve stories share: settings, inputs, the output and the workers."""

import os
from argparse import Namespace
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import TypeAlias, TypeVar

from corefviz.analysis.model import SETTING, fetch_model
from corefviz.annotation.database import data_folder
from corefviz.batch import Batch
from corefviz.cli.console import Console
from corefviz.cli.inputs import Item, files_read, find_inputs, read_items
from corefviz.cli.outputs import Output
from corefviz.cli.settings import Settings
from corefviz.document import Document
from corefviz.formats.files import counted
from corefviz.formats.table import companions_of
from corefviz.progress import Progress

Result = TypeVar("Result")
Job: TypeAlias = tuple[Document, Settings]

# Less text than this is done before workers would have loaded their models.
SMALL_TOKENS = 4_000


@dataclass(frozen=True)
class Corpus:
    settings: Settings
    items: Iterator[Item]
    protected: list[Path]
    output: Output
    batch: Batch
    console: Console

    def results(
        self, function: Callable[[Job, Progress], Result], task: str, items: Iterable[Item] | None = None
    ) -> Iterator[tuple[Item, Result]]:
        """For each of `items`, by default the whole input. A story that fails is reported and passed over."""
        started: deque[Item] = deque()
        done = 0.0

        def jobs() -> Iterator[Job]:
            for item in self.items if items is None else items:
                started.append(item)
                yield item.document, self.settings

        def within_story(step: str, share: float) -> None:
            alone = done == 0 and started[0].share == 1
            self.console.progress(*((step, share) if alone else (task, done)))

        self.console.progress(task, done)
        for outcome in self.batch.outcomes(function, jobs(), within_story):
            item = started.popleft()
            done = item.share
            self.console.progress(task, done)
            for warning in outcome.warnings:
                self.console.warning(warning)
            if outcome.value is None:
                self.console.error(f"{item.label}: {outcome.error}")
            else:
                yield item, outcome.value
        self.console.clear()


@contextmanager
def open_corpus(arguments: Namespace, console: Console) -> Iterator[Corpus]:
    settings = Settings.of(arguments)
    inputs = find_inputs(arguments.files, arguments.output)
    scorer = Path(arguments.scorer)
    protected = [*files_read(inputs), scorer, *companions_of(scorer), Path(arguments.profile)]
    output = Output(arguments.output, protected)
    items = read_items(inputs, console)
    first: list[Item] = []
    tokens = 0
    while tokens < SMALL_TOKENS and (item := next(items, None)):
        first.append(item)
        tokens += len(item.document.story.tokens)
    if first and not arguments.scheduler and not os.environ.get(SETTING):
        fetch_model(console.progress)  # here, so that progress shows and a failure is reported once
    workers = arguments.jobs or (1 if tokens < SMALL_TOKENS else None)
    with Batch(data_folder() / "unfinished", workers, arguments.scheduler) as batch:
        yield Corpus(settings, chain(first, items), protected, output, batch, console)
        if batch.resumed:
            console.note(f"Took {counted(batch.resumed, 'result')} from a run that did not finish.")
        if not console.errors:
            batch.finish()
