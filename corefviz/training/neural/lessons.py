"""What a large model makes of texts, for the small one to learn from."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.pipeline import prepare
from corefviz.profiles import Profile
from corefviz.scorers.neural.scorer import NeuralScorer
from corefviz.scorers.neural.spans import SCOPES
from corefviz.scorers.protocol import Scope
from corefviz.story import Story
from corefviz.training.neural.texts import Lesson, Text

# The teacher's share in the targets, beside annotators' chains and beside the ILP's.
TRUST_BESIDE_GOLD, TRUST_BESIDE_ILP = 0.5, 0.75

# The declared penalties, not those tuned on Grimm, which must stay out of the weights.
DECLARED = Profile({name: constraint.penalty for name, constraint in CONSTRAINTS.items()})


class Teacher:
    def __init__(self, folder: Path) -> None:
        self._scorer = NeuralScorer(folder)

    def lessons(self, annotated: Sequence[Text], tales: Sequence[Story]) -> list[Text]:
        return [
            *(self.taught(text, TRUST_BESIDE_GOLD) for text in annotated),
            *map(self.labelled, tales, cycle(SCOPES)),
        ]

    def taught(self, text: Text, trust: float) -> Text:
        vectors = self._scorer.encode(text.story, text.parse)
        return replace(text, lesson=Lesson(self._scorer.networks, vectors, trust))

    def labelled(self, story: Story, scope: Scope) -> Text:
        """The ILP's chains carry the constraints' knowledge into the weights."""
        prepared = prepare(story, self._scorer, scope=scope)
        text = Text(story, prepared.analysis.parse, prepared.resolve(DECLARED).chains, scope)
        return self.taught(text, TRUST_BESIDE_ILP)
