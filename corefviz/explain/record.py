"""An explanation as plain JSON values, with character offsets for spans."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from corefviz.explain.flips import Flip
from corefviz.explain.outcome import Outcome
from corefviz.explain.reasons import Explanation, candidates
from corefviz.explain.tipping import TippingPoint
from corefviz.story import Span


def as_record(
    outcome: Outcome,
    explanation: Explanation,
    flip: Flip | None = None,
    tipping: Sequence[TippingPoint] | None = None,
) -> dict[str, Any]:
    """A null antecedent stands for starting a chain."""
    story = outcome.problem.story

    def offsets(span: Span | None) -> list[int] | None:
        return None if span is None else list(story.offsets(span))

    record: dict[str, Any] = {
        "document": story.name,
        "mention": offsets(explanation.mention),
        "text": story.excerpt(explanation.mention),
        "antecedent": offsets(explanation.antecedent),
        "alternative": offsets(explanation.alternative),
        "summary": explanation.summary,
        "near_tie": explanation.near_tie,
        "margin": explanation.margin,
        "items": [
            {
                "amount": item.amount,
                "sentence": item.sentence,
                "constraint": item.constraint,
                "instance": None if item.instance is None else outcome.problem.listed[item.instance].key,
                "mentions": [offsets(span) for span in item.mentions],
                "cues": [offsets(span) for span in item.cues],
            }
            for item in explanation.items
        ],
        "candidates": [
            {"antecedent": offsets(each.antecedent), "probability": each.probability}
            for each in candidates(outcome, explanation.mention)
        ],
    }
    if flip is not None:
        record["change"] = flip.change
        record["path"] = [offsets(span) for span in flip.path]
        record["constraints"] = list(flip.constraints)
        record["verdict"] = flip.verdict
    if tipping is not None:
        record["tipping_points"] = [asdict(point) for point in tipping]
    return record
