"""Turns the linker's scores for pairs into calibrated odds of chains.

The ILP rewards a mention for its one best pointer into its chain, so probability spread over a chain's many
mentions would lose to "new". Mentions are therefore taken in order, and each one's probabilities are summed
over the chains so far and put on one pointer a chain.
"""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from corefviz.scorers.linear.ranking import softmax
from corefviz.scorers.neural.mentions import NOMINAL, NONE, MentionTable
from corefviz.scorers.neural.words import Array

CHAINS = 8  # that a mention chooses among
# In a list that keeps its singletons, more of the nominals than this seem to stand alone.
MOST_ALONE = 0.3
TINY = 1e-9


@dataclass(frozen=True, slots=True)
class Calibration:
    """A chain's log odds against "new" are scaled, and then shifted."""

    scale: float = 1.0
    shift: float = 0.0
    no_singletons: float = 0.0
    """A further shift, where only what is mentioned twice has been marked."""
    unwanted: float = 0.0
    """And another, since in such a list a mention that nothing points to can hardly be new."""


class Odds(NamedTuple):
    """A row a mention: "new" first, then its likeliest chains, padded with minus infinity."""

    antecedents: Array
    scores: Array


def pointer_probabilities(logits: Array) -> tuple[Array, Array]:
    """Of "new", and of each candidate."""
    probabilities = softmax(np.pad(logits, ((0, 0), (1, 0))))
    return probabilities[:, 0], probabilities[:, 1:]


def chance_unwanted(candidates: Array, pointing: Array) -> Array:
    """For each mention, about the chance that no later one points to it."""
    real = candidates != NONE
    return np.exp(-np.bincount(candidates[real], pointing[real], minlength=len(candidates)))


def chain_odds(
    table: MentionTable, candidates: Array, logits: Array, calibration: Calibration, selective: bool = False
) -> Odds:
    """`selective` says that the mentions leave out many noun phrases, which may be the singletons."""
    new, pointing = pointer_probabilities(logits)
    shifts = np.full(len(table), calibration.shift)
    unwanted, nominal = chance_unwanted(candidates, pointing), table.kind == NOMINAL
    # The added counts keep a handful of mentions from passing for a list without singletons.
    if selective and ((new * unwanted)[nominal].sum() + 2) / (nominal.sum() + 5) < MOST_ALONE:
        shifts += calibration.no_singletons + calibration.unwanted * unwanted
    antecedents = np.arange(len(table))[:, None].repeat(1 + CHAINS, axis=1)
    scores = np.full(antecedents.shape, -np.inf)
    scores[:, 0] = 0
    labels = list(range(len(table)))
    order = np.argsort(-pointing, axis=1, kind="stable")
    rows, chances = (np.take_along_axis(each, order, axis=1) for each in (candidates, pointing))
    for i, (alone, shift) in enumerate(zip((new + TINY).tolist(), shifts.tolist(), strict=True)):
        likeliest: dict[int, int] = {}
        mass: dict[int, float] = defaultdict(float)
        for candidate, chance in zip(rows[i].tolist(), chances[i].tolist(), strict=True):
            if candidate != NONE:
                pointer = likeliest.setdefault(labels[candidate], candidate)
                mass[pointer] += chance
        best = sorted(mass, key=mass.__getitem__, reverse=True)[:CHAINS]
        odds = [calibration.scale * math.log((mass[pointer] + TINY) / alone) + shift for pointer in best]
        antecedents[i, 1 : 1 + len(best)], scores[i, 1 : 1 + len(best)] = best, odds
        if odds and odds[0] > 0:
            labels[i] = labels[best[0]]
    return Odds(antecedents, scores)
