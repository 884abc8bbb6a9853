"""Trains `news` as Durrett and Klein do: AdaGrad on the softmax-margin likelihood of any right antecedent."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corefviz.progress import Progress, silent
from corefviz.scorers.linear.attributes import ATTRIBUTES, tabulate
from corefviz.scorers.linear.ranking import softmax
from corefviz.scorers.linear.weights import SLOTS, Weights, save_weights
from corefviz.scorers.news import Features, candidates_of
from corefviz.training.choices import Choices, choices_of
from corefviz.training.corpora import (
    GUM,
    GUM_ALL_MENTIONS,
    UNANNOTATED,
    Example,
    read_corpus,
    with_given_mentions,
    with_predicted_mentions,
)


@dataclass(frozen=True, slots=True)
class Settings:
    false_link: float = 0.1
    false_new: float = 3.0
    wrong_link: float = 1.0
    epochs: int = 6
    step: float = 0.05
    least_documents: int = 6
    """Rarer features describe one text's subject rather than the language."""


@dataclass(frozen=True, slots=True)
class Lesson:
    """One document's choices: a row a mention, laid out as `candidates_of` does."""

    choices: Choices
    right: NDArray[np.bool_]


def lesson_of(example: Example) -> Lesson:
    features = Features(tabulate(example.analysis, example.selection, ATTRIBUTES))
    candidates = candidates_of(features.table)
    labels = np.array(example.labels)
    present = candidates >= 0
    right = present & (labels[candidates] == labels[:, None]) & (labels[:, None] != UNANNOTATED)
    right[:, 0] = ~right[:, 1:].any(axis=1)

    rows, columns = np.nonzero(present[:, 1:])
    links = features.of_links(rows, candidates[rows, 1 + columns])
    return Lesson(choices_of(present, features.of_new, links), right)


def _gradient(lesson: Lesson, weights: Weights, settings: Settings) -> Weights:
    scores = lesson.choices.scores(weights)
    costs = np.where(lesson.right[:, :1], settings.false_link, np.full(scores.shape, settings.wrong_link))
    costs[:, 0] = settings.false_new
    expected = softmax(np.where(lesson.right, scores, scores + costs))
    observed = softmax(np.where(lesson.right, scores, -np.inf))
    gradient: Weights = (expected - observed)[lesson.choices.present].astype(
        np.float32
    ) @ lesson.choices.features
    return gradient


def fit(lessons: Sequence[Lesson], settings: Settings, progress: Progress = silent) -> Weights:
    documents = np.bincount(np.concatenate([lesson.choices.slots for lesson in lessons]), minlength=SLOTS)
    steps = np.float32(settings.step) * (documents >= settings.least_documents)
    weights, squares = np.zeros(SLOTS, np.float32), np.ones(SLOTS, np.float32)
    # Averaging over the later epochs takes out the pull of the last few documents.
    total, averaged = np.zeros_like(weights), range(settings.epochs // 2, settings.epochs)
    random = np.random.default_rng(0)
    for epoch in range(settings.epochs):
        progress("Training news", epoch / settings.epochs)
        for index in random.permutation(len(lessons)):
            slots = lessons[index].choices.slots
            gradient = _gradient(lessons[index], weights[slots], settings)
            squares[slots] += gradient**2
            weights[slots] -= steps[slots] * gradient / np.sqrt(squares[slots])
        if epoch in averaged:
            total += weights
    return total / np.float32(len(averaged))


def train(corpora: Path, output: Path, progress: Progress = silent) -> None:
    lessons = []
    # Where GUM's two annotation schemes disagree, the ranker learns to be unsure.
    for corpus in (GUM, GUM_ALL_MENTIONS):
        for text in read_corpus(corpora, corpus, progress):
            given = with_given_mentions(text, "repeated")
            lessons += [lesson_of(given), lesson_of(with_predicted_mentions(text, given))]
    save_weights(fit(lessons, Settings(), progress), output)
