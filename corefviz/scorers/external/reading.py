"""Reads another model's predictions: scored back pointers in JSON, or chains in any format."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Annotated, Any

import msgspec

from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.files import located
from corefviz.formats.records import records, typed
from corefviz.formats.spans import too_deep
from corefviz.formats.table import read_files
from corefviz.limits import MAX_FILE_BYTES, MAX_NESTING
from corefviz.links import LinkScores, Pointer
from corefviz.story import Mention, Span, Story, in_order, mentions_of
from corefviz.text.segment import story_from_tokens, story_with_spans

# A mention points to this many of its chain, so that one of them can leave without taking it along.
CHAIN_POINTERS = 3


@dataclass(frozen=True, slots=True)
class Prediction:
    story: Story
    scores: LinkScores


class _Record(msgspec.Struct):
    mentions: list[tuple[int, int]]
    candidates: list[list[tuple[Annotated[int, msgspec.Meta(ge=0)], float]]]
    text: str | None = None
    sentences: list[list[str]] | None = None
    logits: bool = False
    name: str = ""


def read_predictions(files: Mapping[str, bytes], confidence: float) -> list[Prediction]:
    if not 0.5 < confidence <= 1:
        raise CorefvizError(f"The confidence must be above 0.5 and at most 1, not {confidence}.")
    filename, data = next(iter(files.items()))
    path = PureWindowsPath(filename)
    if path.suffix.lower() in (".json", ".jsonl", ".jsonlines") and len(data) <= MAX_FILE_BYTES:
        with located(path.name):
            found = list(records(data))
            if any("candidates" in fields for _, fields in found):
                return [_from_record(fields, path.stem, line) for line, fields in found]
    documents = read_files(files)
    if all(document.chains is None for document in documents):
        raise CorefvizError(f"{path.name} holds neither scores nor chains.")
    return [_from_chains(document, confidence) for document in documents]


def _from_chains(document: Document, confidence: float) -> Prediction:
    mentions = mentions_of(document.chains or ())
    index = {mention: i for i, mention in enumerate(mentions)}
    pointers: dict[Mention, tuple[Pointer, ...]] = {}
    for chain in document.chains or ():
        for place, mention in enumerate(chain):
            earlier = reversed(chain[max(0, place - CHAIN_POINTERS) : place])
            new = Pointer(index[mention], 1 - confidence if place else confidence)
            pointers[mention] = (*(Pointer(index[other], confidence) for other in earlier), new)
    return Prediction(document.story, LinkScores(mentions, tuple(pointers[m] for m in mentions)))


def _from_record(fields: dict[str, Any], name: str, line: int) -> Prediction:
    with located(f"line {line}"):
        record = typed(fields, _Record)
        if len(record.candidates) != len(record.mentions):
            raise CorefvizError("`candidates` must have one list for each of `mentions`")
        story, spans = _story(record, record.name or name)
        mentions = in_order(spans)
        if len(mentions) < len(spans):
            raise CorefvizError("`mentions` lists the same words twice")
        if too_deep(mentions):
            raise CorefvizError(f"mentions are nested more than {MAX_NESTING} deep")
        index = {mention: i for i, mention in enumerate(mentions)}
        places = [index[span] for span in spans]
        rows: list[dict[int, float]] = [{} for _ in mentions]
        for own, candidates in enumerate(record.candidates):
            with located(f"mention {own}"):
                for other, probability in _probabilities(own, candidates, record.logits).items():
                    if other >= len(spans) or spans[other].start > spans[own].start:
                        raise CorefvizError(f"candidate {other} is no earlier mention")
                    # Models differ on which of two mentions with one start is the earlier.
                    antecedent, anaphor = sorted((places[own], places[other]))
                    rows[anaphor][antecedent] = probability
    return Prediction(story, LinkScores(mentions, tuple(map(best_first, rows))))


def best_first(probabilities: dict[int, float]) -> tuple[Pointer, ...]:
    """Equals stay in the order given."""
    return tuple(sorted(map(Pointer._make, probabilities.items()), key=lambda pointer: -pointer.probability))


def _story(record: _Record, name: str) -> tuple[Story, list[Mention]]:
    spans: Sequence[Span | None]
    if record.text is not None and record.sentences is None:
        story, spans = story_with_spans(record.text, record.mentions, name)
    elif record.sentences is not None and record.text is None:
        story = story_from_tokens(record.sentences, name)
        spans = [Span(a, b) if 0 <= a < b <= len(story.words) else None for a, b in record.mentions]
    else:
        raise CorefvizError("give either `text` or `sentences`")
    if None in spans:
        wrong = spans.index(None)
        raise CorefvizError(f"mention {wrong}: {list(record.mentions[wrong])} marks no word of the text")
    return story, [span for span in spans if span]


def _probabilities(own: int, candidates: list[tuple[int, float]], logits: bool) -> dict[int, float]:
    scores = dict(candidates)
    if len(scores) < len(candidates):
        raise CorefvizError("a candidate is listed twice")
    if not all(map(math.isfinite, scores.values())):
        raise CorefvizError("scores must be finite numbers")
    if logits:
        scores.setdefault(own, 0.0)
        highest = max(scores.values())
        odds = {other: math.exp(score - highest) for other, score in scores.items()}
        total = sum(odds.values())
        return {other: value / total for other, value in odds.items()}
    if not all(0 <= score <= 1 for score in scores.values()):
        raise CorefvizError('probabilities must be from 0 to 1; for raw scores, set "logits": true')
    scores.setdefault(own, max(0.0, 1 - sum(scores.values())))
    return scores
