"""Trains `cluster`: a ranking SVM that learns to put each mention's right chain first.

The SVM sees the difference between the features of the right choice and of its strongest rival,
which is found afresh at every step; that is far cheaper than listing every pair of choices.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_array
from scipy.special import log_softmax
from sklearn.linear_model import SGDClassifier

from corefviz.progress import Progress, silent
from corefviz.schemas.store import Schema, load_schemas
from corefviz.scorers.cluster.chains import MOST_CANDIDATES, Chain, Discourse
from corefviz.scorers.cluster.features import EXTRA_BLOCKS, LINK, NEW, PAPER_BLOCKS
from corefviz.scorers.linear.weights import SLOTS, Weights, save_weights
from corefviz.training.choices import Choices, choices_of
from corefviz.training.corpora import (
    GUM,
    LITBANK,
    UNANNOTATED,
    Example,
    read_corpus,
    with_given_mentions,
    with_predicted_mentions,
)


@dataclass(frozen=True, slots=True)
class Settings:
    epochs: int = 6
    step: float = 0.01
    decay: float = 1e-5
    least_documents: int = 5
    """Rarer features describe one text's subject rather than the language."""
    false_new: float = 0.5
    """How much more it costs to miss a link than to make any other mistake."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """One document's choices: a mention's null chain first, and then the chains that it met."""

    choices: Choices
    right: NDArray[np.intp]
    """For each mention, the place of its right choice."""


def lesson_of(example: Example, schemas: Sequence[Schema]) -> Lesson:
    """Each mention meets the gold chains as they stood before it."""
    discourse = Discourse(example.analysis, example.selection, schemas)
    gold: dict[int, Chain] = {}
    mentions, links, right = [], [np.empty((0, len(LINK.templates)), np.uint32)], []
    for mention, label in enumerate(example.labels):
        own = gold.get(label)
        chains = discourse.candidates(mention) if example.teaches(mention) else []
        if chains and (own is None or own in chains):
            latest = [chain.latest for chain in chains]
            mentions.append(mention)
            links.append(discourse.slots(mention, latest, discourse.measure(mention, chains)))
            right.append([None, *chains].index(own))
        own = discourse.add(mention, own)
        if label != UNANNOTATED:
            gold[label] = own
    present = np.arange(1 + MOST_CANDIDATES) <= np.array([len(rows) for rows in links[1:]])[:, None]
    return Lesson(
        choices_of(present, discourse.of_new[mentions], np.concatenate(links)), np.array(right, np.intp)
    )


def _slots_of(lessons: Sequence[Lesson], blocks: Collection[str], least_documents: int) -> NDArray[np.intp]:
    """The slots of the blocks' common features."""
    chosen = np.array([template.block in ("", *blocks) for template in NEW.templates + LINK.templates])
    used = [lesson.choices.slots[chosen[lesson.choices.templates]] for lesson in lessons]
    return np.flatnonzero(np.bincount(np.concatenate(used)) >= least_documents)


def _differences(lesson: Lesson, weights: Weights, false_new: float) -> tuple[csr_array, NDArray[np.float64]]:
    """The right choice minus the best wrong chain, and minus the null chain, with the cost of each."""
    choices, right = lesson.choices, lesson.right
    scores = choices.scores(weights)
    mentions = np.arange(len(right))
    margins = scores[mentions, right][:, None] - scores
    margins[mentions, right] = np.inf
    rivals = np.stack([np.zeros_like(right), 1 + margins[:, 1:].argmin(axis=1)], axis=1)
    # Pairs beyond the margin have no loss.
    mentions, kinds = np.nonzero(np.take_along_axis(margins, rivals, axis=1) < 1)
    first_rows = np.append(0, choices.present.sum(axis=1).cumsum())[mentions]
    better, worse = (
        choices.features[first_rows + place] for place in (right[mentions], rivals[mentions, kinds])
    )
    return better - worse, np.where(kinds == 0, false_new, 1.0)


def _sharpness(lessons: Sequence[Lesson], weights: Weights) -> float:
    """The factor that makes the softmax of the SVM's scores fit the right choices best."""
    scores = np.concatenate([lesson.choices.scores(weights[lesson.choices.slots]) for lesson in lessons])
    right = np.arange(len(scores)), np.concatenate([lesson.right for lesson in lessons])
    fitted = minimize_scalar(
        lambda factor: -log_softmax(factor * scores, axis=1)[right].sum(),
        bounds=(0.1, 10),
        options={"xatol": 0.05},
    )
    return float(fitted.x)


def fit(
    lessons: Sequence[Lesson],
    settings: Settings = Settings(),
    blocks: Collection[str] = PAPER_BLOCKS + EXTRA_BLOCKS,
    progress: Progress = silent,
) -> Weights:
    slots = _slots_of(lessons, blocks, settings.least_documents)
    # For each lesson, the matrix that takes its columns to the SVM's, and drops the rest.
    columns = []
    for lesson in lessons:
        _, own, shared = np.intersect1d(lesson.choices.slots, slots, assume_unique=True, return_indices=True)
        places = own.astype(np.int32), shared.astype(np.int32)
        columns.append(csr_array((np.ones(len(own)), places), (len(lesson.choices.slots), len(slots))))

    svm = SGDClassifier(
        "hinge",
        alpha=settings.decay,
        fit_intercept=False,
        learning_rate="constant",
        eta0=settings.step,
        random_state=0,
    )
    current, total, steps = np.zeros(len(slots)), np.zeros(len(slots)), 0
    random = np.random.default_rng(0)
    for epoch in range(settings.epochs):
        progress("Training cluster", epoch / settings.epochs)
        for index in random.permutation(len(lessons)):
            own_weights = (columns[index] @ current).astype(np.float32)
            differences, costs = _differences(lessons[index], own_weights, settings.false_new)
            if len(costs):
                svm.partial_fit(differences @ columns[index], np.ones(len(costs)), [-1, 1], costs)
                current = svm.coef_[0]
            # Averaging takes out the pull of the last few documents.
            if epoch:
                total, steps = total + current, steps + 1
    weights = np.zeros(SLOTS, np.float32)
    weights[slots] = total / steps
    return weights * np.float32(_sharpness(lessons, weights))


def examples_of(corpora: Path, progress: Progress) -> Iterator[Example]:
    for text in read_corpus(corpora, GUM, progress):
        given = with_given_mentions(text, "repeated")
        yield from (given, with_predicted_mentions(text, given))
    for number, text in enumerate(read_corpus(corpora, LITBANK, progress)):
        characters = with_given_mentions(text, "characters")
        # With and without singletons a novel teaches nearly the same links, so the novels take turns.
        yield characters if number % 2 else with_given_mentions(text, "repeated")
        # LitBank leaves things unmarked, so a predicted mention that it lacks may well have an antecedent.
        yield with_predicted_mentions(text, characters, complete=False)


def train(corpora: Path, output: Path, progress: Progress = silent) -> None:
    lessons = [lesson_of(example, load_schemas()) for example in examples_of(corpora, progress)]
    save_weights(fit(lessons, progress=progress), output)
