"""The annotated texts that the networks learn from."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

from tokenizers import Tokenizer

from corefviz.analysis.analyse import analyse
from corefviz.analysis.parse import parse_story
from corefviz.analysis.records import Analysis, Parse
from corefviz.formats.table import read_path
from corefviz.progress import Progress
from corefviz.scorers.neural.networks import Networks
from corefviz.scorers.neural.words import Array, Pieces, cut_into_pieces
from corefviz.scorers.protocol import Scope
from corefviz.story import Chains, Story, canonical, mentions_of
from corefviz.training.corpora import GUM, LITBANK, Annotated, read_corpus
from corefviz.training.neural.retell import retell

GUM_WITH_SINGLETONS = "gum/all-mentions"


@dataclass(frozen=True, slots=True)
class Lesson:
    """How a teacher read a text."""

    teacher: Networks
    vectors: Array
    trust: float
    """The teacher's share in the targets; the text's own chains have the rest."""


@dataclass(frozen=True, slots=True)
class Text:
    story: Story
    parse: Parse
    chains: Chains
    scope: Scope
    """What its corpus marks."""
    lesson: Lesson | None = None

    def analysed(self) -> tuple[Analysis, list[int]]:
        """The analysis of its mentions, and each one's chain."""
        labels = {mention: label for label, chain in enumerate(self.chains) for mention in chain}
        analysis = analyse(self.story, self.parse, mentions_of(self.chains))
        return analysis, [labels[mention] for mention in analysis.mentions]

    def pieces(self, tokenizer: Tokenizer) -> Pieces:
        pieces = cut_into_pieces(tokenizer, self.story)
        pieces.mark(self.parse)
        return pieces

    def retold(self, random: Random) -> "Text":
        story, chains = retell(self.story, self.chains, random)
        return Text(story, parse_story(story), chains, self.scope)


def read_litbank(corpora: Path, progress: Progress) -> list[Text]:
    return [Text(t.story, t.parse, t.chains, "characters") for t in read_corpus(corpora, LITBANK, progress)]


def read_gum(corpora: Path, progress: Progress) -> list[Text]:
    paths = sorted((corpora / GUM_WITH_SINGLETONS).glob("*.conll"))
    return [
        _with_singletons(text, read_path(path)[0].chains or ())
        for text, path in zip(read_corpus(corpora, GUM, progress), paths, strict=True)
    ]


def _with_singletons(text: Annotated, everything: Chains) -> Text:
    """OntoNotes' chains, which link no predicates or appositions, and GUM's other mentions as singletons."""
    linked = analyse(text.story, text.parse, mentions_of(text.chains))
    others = analyse(text.story, text.parse, mentions_of(everything))
    heads = {traits.head for traits in linked.traits}
    singletons = [
        (mention,)
        for mention, traits in zip(others.mentions, others.traits, strict=True)
        if traits.head not in heads
    ]
    return Text(text.story, text.parse, canonical([*text.chains, *singletons]), "all")
