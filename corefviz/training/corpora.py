"""The annotated corpora, analysed as the rankers will meet stories: with given or predicted mentions."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from corefviz.analysis.analyse import analyse
from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.parse import parse_story
from corefviz.analysis.records import Analysis, Parse
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.table import read_path
from corefviz.progress import Progress
from corefviz.scorers.linear.attributes import Selection
from corefviz.story import Chains, Story, mentions_of, without_singletons

GUM = "gum/ontonotes-scheme"
GUM_ALL_MENTIONS = "gum/all-mentions"
LITBANK = "litbank/train"
UNANNOTATED = -1


@dataclass(frozen=True, slots=True)
class Annotated:
    story: Story
    parse: Parse
    chains: Chains


@dataclass(frozen=True, slots=True)
class Example:
    analysis: Analysis
    selection: Selection
    labels: tuple[int, ...]
    """Each mention's gold chain, or UNANNOTATED."""
    complete: bool = True
    """Whether a mention that is UNANNOTATED is known to be a singleton."""

    def teaches(self, mention: int) -> bool:
        return self.complete or self.labels[mention] != UNANNOTATED


def annotated(document: Document) -> Annotated:
    return Annotated(document.story, parse_story(document.story), document.chains or ())


def read_corpus(corpora: Path, name: str, progress: Progress) -> Iterator[Annotated]:
    paths = sorted((corpora / name).glob("*.conll"))
    if not paths:
        raise CorefvizError(f"Training needs the CoNLL files of {name}, and {corpora / name} has none.")
    for done, path in enumerate(paths):
        progress(f"Reading {name}", done / len(paths))
        yield from map(annotated, read_path(path))


def with_given_mentions(text: Annotated, selection: Selection) -> Example:
    chains = without_singletons(text.chains) if selection == "repeated" else text.chains
    labels = {mention: label for label, chain in enumerate(chains) for mention in chain}
    analysis = analyse(text.story, text.parse, mentions_of(chains))
    return Example(analysis, selection, tuple(labels[mention] for mention in analysis.mentions))


def with_predicted_mentions(text: Annotated, given: Example, *, complete: bool = True) -> Example:
    """A predicted mention takes the chain of the gold mention with its span or, failing that, its head."""
    analysis = analyse(text.story, text.parse, find_mentions(text.story, text.parse))
    by_span = dict(zip(given.analysis.mentions, given.labels, strict=True))
    predicted = set(analysis.mentions)
    by_head = {
        traits.head: by_span[mention]
        for mention, traits in zip(given.analysis.mentions, given.analysis.traits, strict=True)
        if mention not in predicted
    }
    labels = tuple(
        by_span[mention] if mention in by_span else by_head.pop(traits.head, UNANNOTATED)
        for mention, traits in zip(analysis.mentions, analysis.traits, strict=True)
    )
    return Example(analysis, "every phrase", labels, complete)
