"""The chain-label model of a whole story, as an LP file holds it."""

from typing import NamedTuple

import numpy as np

from corefviz.ilp.arrays import Ints, by_first, distinct
from corefviz.ilp.corrections import Corrected
from corefviz.ilp.formulation import Candidates, formulate
from corefviz.ilp.graph import UNDECIDED
from corefviz.ilp.program import Program

# With every label on offer the model grows with the square of the story.
_EVERY_LABEL_UP_TO = 150


class Model(NamedTuple):
    program: Program
    candidates: Candidates
    complete: bool
    """Every partition that the corrections allow is a solution."""


def whole_model(corrected: Corrected, labels: Ints) -> Model:
    """A chain is labelled by its first confirmed mention, or else by its first.

    In a longer story a mention is offered its own label, and those that it, its antecedents and its
    "together" partners have in `labels`.
    """
    graph, confirmed = corrected.graph, corrected.confirmed
    everyone = np.arange(graph.size)
    complete = graph.size <= _EVERY_LABEL_UP_TO
    if complete:
        names = np.where(corrected.open, everyone, confirmed)
        mention, lender = np.divmod(np.arange(graph.size**2), max(graph.size, 1))
    else:
        names, labels = everyone.copy(), by_first(labels)
        names[labels[~corrected.open]] = confirmed[~corrected.open]
        names = names[labels]
        left, right = (ends[graph.edges.weight > 0] for ends in graph.edges[:2])
        mention = np.concatenate([everyone, graph.pointers.anaphor, left, right])
        lender = np.concatenate([everyone, graph.pointers.antecedent, right, left])
    mention, label = np.append(mention, everyone), np.append(names[lender], everyone)
    label = np.where(corrected.open[mention], label, confirmed[mention])
    allowed = (label <= mention) | (confirmed[label] != UNDECIDED)
    mention, label = distinct(mention[allowed], label[allowed])
    candidates = Candidates(mention, label, opens=mention <= label)
    return Model(formulate(graph, candidates), candidates, complete)
