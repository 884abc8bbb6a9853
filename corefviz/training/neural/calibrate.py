"""Fits the scorer's calibration on texts that the networks have not seen."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

from corefviz.scorers.neural.chains import Calibration, chain_odds, chance_unwanted, pointer_probabilities
from corefviz.scorers.neural.mentions import tabulate
from corefviz.scorers.neural.networks import Networks
from corefviz.scorers.neural.pairs import find_candidates
from corefviz.scorers.neural.words import Array
from corefviz.story import without_singletons
from corefviz.training.neural.texts import Text


class Decisions(NamedTuple):
    """A row a mention, and a column a chain."""

    odds: Array
    right: Array
    shifts: Array
    """What each of the calibration's three shifts is multiplied by."""


def calibrate(networks: Networks, texts: Iterable[Text]) -> Calibration:
    found = []
    for text in texts:
        vectors = networks.encode(text.story, [text.parse])
        found += [_decisions(networks, text, vectors, no_singletons) for no_singletons in (False, True)]
    odds, right, shifts = map(np.concatenate, zip(*found, strict=True))
    allowed = np.column_stack([~right.any(axis=1), right])

    def loss(weights: Array) -> float:
        scores = np.pad(weights[0] * odds + (shifts @ weights[1:])[:, None], ((0, 0), (1, 0)))
        return float(np.mean(logsumexp(scores, axis=1) - logsumexp(scores, axis=1, b=allowed)))

    fitted = minimize(loss, [1, 0, 0, 0], bounds=[(0.1, None)] + [(None, None)] * 3)
    return Calibration(*np.round(fitted.x, 3).tolist())


def _decisions(networks: Networks, text: Text, vectors: Array, no_singletons: bool) -> Decisions:
    chains = without_singletons(text.chains) if no_singletons else text.chains
    analysis, labels = Text(text.story, text.parse, chains, text.scope).analysed()
    table, gold = tabulate(analysis), np.array(labels)
    candidates = find_candidates(table)
    logits = networks.link(vectors, table, candidates)
    antecedents, scores = chain_odds(table, candidates, logits, Calibration())
    unwanted = chance_unwanted(candidates, pointer_probabilities(logits)[1])
    right = (gold[antecedents] == gold[:, None]) & np.isfinite(scores)
    shifts = np.column_stack(np.broadcast_arrays(1.0, no_singletons, no_singletons * unwanted))
    return Decisions(scores[:, 1:], right[:, 1:], shifts)
