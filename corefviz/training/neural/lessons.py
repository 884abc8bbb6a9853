"""What a large model makes of texts, for the small one to learn from."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.pipeline import prepare
from corefviz.profiles import Profile
from corefviz.progress import Progress
from corefviz.scorers.neural.scorer import NeuralScorer
from corefviz.scorers.neural.spans import SCOPES
from corefviz.scorers.protocol import Scope
from corefviz.story import Story
from corefviz.training.neural.texts import Lesson, Text

# The teacher's share in the targets, beside annotators' chains and beside the ILP's.
TRUST_BESIDE_GOLD, TRUST_BESIDE_ILP = 0.5, 0.75

# Not the penalties tuned on Grimm, which must stay out of the weights. The declared ones suit weaker scorers.
GENTLE = Profile({name: constraint.penalty / 4 for name, constraint in CONSTRAINTS.items()})


class Lessons(NamedTuple):
    novels: list[tuple[Text, Text]]
    """Each as it was written, and retold."""
    gum: list[Text]
    tales: list[list[Text]]
    """Each labelled in every scope."""


class Teacher:
    def __init__(self, folder: Path) -> None:
        self._scorer = NeuralScorer(folder)

    def lessons(
        self, litbank: Sequence[Text], gum: Sequence[Text], tales: Sequence[Story], progress: Progress
    ) -> Lessons:
        random, taught = Random(0), partial(self.taught, trust=TRUST_BESIDE_GOLD)
        progress("The teacher reads the corpora", 0.0)
        lessons = Lessons(
            [(taught(text), taught(text.retold(random))) for text in litbank], list(map(taught, gum)), []
        )
        for done, tale in enumerate(tales):
            progress("The teacher labels the tales", done / len(tales))
            lessons.tales.append([self.labelled(tale, scope) for scope in SCOPES])
        return lessons

    def taught(self, text: Text, trust: float) -> Text:
        vectors = self._scorer.encode(text.story, text.parse)
        return replace(text, lesson=Lesson(self._scorer.networks, vectors, trust))

    def labelled(self, story: Story, scope: Scope) -> Text:
        """The ILP's chains carry the constraints' knowledge into the weights."""
        prepared = prepare(story, self._scorer, scope=scope)
        text = Text(story, prepared.analysis.parse, prepared.resolve(GENTLE).chains, scope)
        return self.taught(text, TRUST_BESIDE_ILP)
