"""From a ranker's scores to pointers, and from one call to the next."""

from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from corefviz.analysis.records import Analysis
from corefviz.links import Pointer
from corefviz.scorers.linear.relations import Indices
from corefviz.scorers.protocol import Scope

MOST_POINTERS = 12
LEAST_PROBABILITY = 0.002

T = TypeVar("T")


def softmax(scores: NDArray[Any]) -> NDArray[np.float64]:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True), dtype=np.float64)
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def likely_pointers(candidates: Indices, scores: NDArray[Any]) -> list[tuple[Pointer, ...]]:
    """A row is a mention: itself first, for "new", and then antecedents. Padding scores minus infinity."""
    probabilities = softmax(scores)
    order = np.argsort(-probabilities, axis=1, kind="stable")
    probabilities = np.take_along_axis(probabilities, order, axis=1)
    kept = (order == 0) | (probabilities >= LEAST_PROBABILITY) & (np.arange(order.shape[1]) < MOST_POINTERS)
    antecedents = np.take_along_axis(candidates, order, axis=1)
    pointers = list(map(Pointer, antecedents[kept].tolist(), probabilities[kept].tolist()))
    ends = kept.sum(axis=1).cumsum().tolist()
    return [tuple(pointers[start:end]) for start, end in zip([0, *ends], ends, strict=False)]


class Recent(Generic[T]):
    """Remembers work on the last few analyses, since reasons are asked for one link at a time.

    They are matched by identity: hashing an analysis takes as long as the work.
    """

    def __init__(self, work: Callable[[Analysis, Scope], T]) -> None:
        self._work = work
        self._results: deque[tuple[Analysis, Scope, T]] = deque(maxlen=3)

    def __call__(self, analysis: Analysis, scope: Scope) -> T:
        for known, known_scope, result in self._results.copy():
            if known is analysis and known_scope == scope:
                return result
        result = self._work(analysis, scope)
        self._results.append((analysis, scope, result))
        return result
