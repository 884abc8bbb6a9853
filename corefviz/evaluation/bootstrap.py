"""The paired bootstrap over stories."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corefviz.evaluation.metrics import Counts

RESAMPLES = 1000


@dataclass(frozen=True, slots=True)
class Gain:
    """Points of CoNLL F1 over another setting."""

    points: float
    interval: tuple[float, float] | None
    """95%. One story gives none."""

    def __str__(self) -> str:
        interval = " [{:+.2f}, {:+.2f}]".format(*self.interval) if self.interval else ""
        return f"{self.points:+.2f}{interval}"


def total(counts: Sequence[Counts]) -> Counts:
    return sum(counts, Counts())


def draws(stories: int) -> NDArray[np.int64]:
    """How often each resample takes each story. They are the same for every setting, which pairs them."""
    return np.random.default_rng(0).multinomial(stories, np.full(stories, 1 / stories), size=RESAMPLES)


def conll_of(vectors: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.array([Counts.from_vector(row).scores().conll for row in vectors.tolist()])


def _resampled(counts: Sequence[Counts]) -> NDArray[np.float64]:
    return conll_of(draws(len(counts)) @ np.array([story.as_vector() for story in counts]))


def gain(counts: Sequence[Counts], over: Sequence[Counts]) -> Gain:
    points = total(counts).scores().conll - total(over).scores().conll
    if len(counts) < 2:
        return Gain(points, None)
    low, high = np.percentile(_resampled(counts) - _resampled(over), [2.5, 97.5])
    return Gain(points, (float(low), float(high)))
