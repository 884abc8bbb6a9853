"""Trains `news` as Durrett and Klein do: AdaGrad on the softmax-margin likelihood of any right antecedent."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from corefviz.progress import Progress, silent
from corefviz.scorers.linear.attributes import ATTRIBUTES, tabulate
from corefviz.scorers.linear.ranking import softmax
from corefviz.scorers.linear.weights import SLOTS, Weights, compact, save_weights
from corefviz.scorers.news import Features, candidates_of
from corefviz.training.corpora import (
    GUM,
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
    decay: float = 0.0
    """The L2 penalty, for each document that a feature occurs in."""
    least_documents: int = 4
    """Rarer features describe one text's subject rather than the language."""


@dataclass(frozen=True, slots=True)
class Batch:
    """One document's choices: a row a mention, laid out as `candidates_of` does."""

    slots: NDArray[np.intp]
    features: csr_array
    """A row for each candidate that is `present`, and a column for each of `slots`."""
    present: NDArray[np.bool_]
    right: NDArray[np.bool_]


def batch_of(example: Example) -> Batch:
    features = Features(tabulate(example.analysis, example.selection, ATTRIBUTES))
    candidates = candidates_of(features.table)
    labels = np.array(example.labels)
    present = candidates >= 0
    right = present & (labels[candidates] == labels[:, None]) & (labels[:, None] != UNANNOTATED)
    right[:, 0] = ~right[:, 1:].any(axis=1)

    rows, columns = np.nonzero(present)
    linked = columns > 0
    links = features.of_links(rows[linked], candidates[rows, columns][linked])
    lengths = np.where(linked, links.shape[1], features.of_new.shape[1])
    entries = np.empty(lengths.sum(), np.uint32)
    of_link = np.repeat(linked, lengths)
    entries[of_link], entries[~of_link] = links.ravel(), features.of_new.ravel()
    slots, indices = compact(entries)
    starts = np.append(0, lengths.cumsum()).astype(np.int32)
    matrix = csr_array((np.ones(len(entries), np.float32), indices, starts), (len(rows), len(slots)))
    return Batch(slots, matrix, present, right)


def _gradient(batch: Batch, weights: Weights, settings: Settings) -> Weights:
    scores = np.full(batch.present.shape, -np.inf)
    scores[batch.present] = batch.features @ weights
    costs = np.where(batch.right[:, :1], settings.false_link, np.full(scores.shape, settings.wrong_link))
    costs[:, 0] = settings.false_new
    expected = softmax(np.where(batch.right, scores, scores + costs))
    observed = softmax(np.where(batch.right, scores, -np.inf))
    gradient: Weights = (expected - observed)[batch.present].astype(np.float32) @ batch.features
    return gradient + np.float32(settings.decay) * weights


def fit(batches: Sequence[Batch], settings: Settings, progress: Progress = silent) -> Weights:
    documents = np.bincount(np.concatenate([batch.slots for batch in batches]), minlength=SLOTS)
    steps = np.float32(settings.step) * (documents >= settings.least_documents)
    weights, squares = np.zeros(SLOTS, np.float32), np.ones(SLOTS, np.float32)
    # Averaging over the later epochs takes out the pull of the last few documents.
    total, averaged = np.zeros_like(weights), range(settings.epochs // 2, settings.epochs)
    random = np.random.default_rng(0)
    for epoch in range(settings.epochs):
        progress("Training news", epoch / settings.epochs)
        for index in random.permutation(len(batches)):
            slots = batches[index].slots
            gradient = _gradient(batches[index], weights[slots], settings)
            squares[slots] += gradient**2
            weights[slots] -= steps[slots] * gradient / np.sqrt(squares[slots])
        if epoch in averaged:
            total += weights
    return total / np.float32(len(averaged))


def train(corpora: Path, output: Path, progress: Progress = silent) -> None:
    batches = []
    for text in read_corpus(corpora, GUM, progress):
        given = with_given_mentions(text, "repeated")
        batches += [batch_of(given), batch_of(with_predicted_mentions(text, given))]
    save_weights(fit(batches, Settings(), progress), output)
