"""Carries another model's predictions over to our tokens, and to whichever mentions are asked about."""

import warnings
from collections.abc import Sequence

from corefviz.analysis.records import Analysis, Parse
from corefviz.analysis.traits import head_of
from corefviz.analysis.tree import Tree
from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.letters import covering_tokens, letters, token_edges
from corefviz.links import FeatureWeight, LinkScores
from corefviz.scorers.external.reading import Prediction, best_first
from corefviz.scorers.protocol import Scope
from corefviz.story import Mention, Span, Story, in_order

# A mention that the model never saw is new, but a constraint may easily say otherwise.
UNSEEN_NEW = 0.5


class ExternalScorer:
    """A file fixes its own mentions, so the scope makes no difference."""

    def __init__(self, name: str, predictions: Sequence[Prediction]) -> None:
        self.name = name
        self._by_text: dict[str, dict[str, Prediction]] = {}
        for prediction in predictions:
            self._by_text.setdefault(letters(prediction.story), {})[prediction.story.name] = prediction

    def detect(self, story: Story, parse: Parse, scope: Scope) -> tuple[Mention, ...]:
        return in_order(self._find(story)[1])

    def score(self, analysis: Analysis, scope: Scope) -> LinkScores:
        theirs, spans = self._find(analysis.story)
        rows = [{i: UNSEEN_NEW} for i in range(len(analysis.mentions))]
        matches = _match(analysis, spans)
        # A pointer to a mention that is left out goes on to that mention's own best antecedent.
        targets: list[int | None] = []
        for own, (anaphor, pointers) in enumerate(zip(matches, theirs.pointers, strict=True)):
            best = pointers[0].antecedent
            targets.append(anaphor if anaphor is not None or best == own else targets[best])
            if anaphor is None:
                continue
            row: dict[int, float] = {}
            for antecedent, probability in pointers:
                target = targets[antecedent]
                row.setdefault(anaphor if target is None or target > anaphor else target, probability)
            rows[anaphor] = row
        if unseen := len(rows) - sum(match is not None for match in matches):
            message = f"{self.name} does not score {unseen:,} of the mentions in {analysis.story.name}"
            warnings.warn(f"{message}; they start chains of their own.", CorefvizWarning, stacklevel=2)
        return LinkScores(analysis.mentions, tuple(map(best_first, rows)))

    def reasons(
        self, analysis: Analysis, scope: Scope, anaphor: int, antecedent: int
    ) -> tuple[FeatureWeight, ...]:
        return ()

    def _find(self, story: Story) -> tuple[LinkScores, list[Mention]]:
        """The prediction for this text, and its mentions in the story's own tokens."""
        by_name = self._by_text.get(letters(story))
        if not by_name:
            raise CorefvizError(
                f"{self.name} holds no document with the text of {story.name}. "
                "Tokens and spacing may differ, but the words must be the same."
            )
        prediction = by_name.get(story.name) or next(iter(by_name.values()))
        ours, theirs = token_edges(story), token_edges(prediction.story)
        spans = [Span(theirs[start], theirs[end]) for start, end in prediction.scores.mentions]
        return prediction.scores, [covering_tokens(ours, span) for span in spans]


def _match(analysis: Analysis, spans: list[Mention]) -> list[int | None]:
    """For each of their mentions, ours with the same span or, failing that, the same head."""
    free = {mention: i for i, mention in enumerate(analysis.mentions)}
    matches = [free.pop(span, None) for span in spans]
    by_head = {analysis.traits[i].head: i for i in free.values()}
    tree = Tree(analysis.story, analysis.parse)
    return [
        by_head.pop(head_of(tree, span), None) if match is None else match
        for span, match in zip(spans, matches, strict=True)
    ]
