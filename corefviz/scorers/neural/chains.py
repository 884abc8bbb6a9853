"""Turns the linker's scores for pairs into probabilities of chains.

The ILP rewards a mention for its one best pointer into its chain, so probability spread over a chain's many
mentions would lose to "new". Mentions are therefore taken in order; each one's probabilities are summed over
the chains so far, corrected by a small ranker that sees each chain whole, and put on one pointer a chain.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from corefviz.scorers.linear.ranking import softmax
from corefviz.scorers.neural.mentions import DETERMINERS, KINDS, NAME, NOMINAL, NONE, MentionTable
from corefviz.scorers.neural.pairs import shared_words, syntax
from corefviz.scorers.neural.words import Array

CHAINS = 8  # that a mention chooses among
TINY = 1e-6
_BATCH = 256


@dataclass(frozen=True, slots=True)
class ChainRanker:
    """One hidden layer, whose output is added to a chain's log odds against "new"."""

    hidden: Array
    bias: Array
    output: Array

    @classmethod
    def load(cls, path: Path) -> "ChainRanker":
        with np.load(path) as arrays:
            return cls(**arrays)

    def correction(self, features: Array) -> Array:
        return np.asarray(np.maximum(features @ self.hidden + self.bias, 0) @ self.output)


class Choice(NamedTuple):
    """The chains that one mention may join."""

    antecedents: Array
    """The likeliest of each chain's mentions."""
    summed: Array
    """The linker's log odds of the chain against "new"."""
    features: Array
    scores: Array


def choices(
    table: MentionTable, candidates: Array, logits: Array, ranker: ChainRanker | None
) -> Iterator[Choice]:
    """Each mention's choice, given that those before it took their best."""
    probabilities = softmax(np.pad(logits[..., 0], ((0, 0), (1, 0))))
    new, pointing = probabilities[:, 0], probabilities[:, 1:]
    own = _own_features(table, candidates, new, pointing)
    labels = np.full(len(table) + 1, NONE)  # the last is what NONE picks
    marks = _marks(table)
    tallies = np.zeros_like(marks)
    for i, relations in enumerate(_relations(table, candidates)):
        row = candidates[i]
        held = labels[row]
        chains = _likeliest_chains(held, pointing[i])
        member = held == chains[:, None]
        shares = np.where(member, pointing[i], -1)
        mass = member @ pointing[i]
        summed = np.log(mass + TINY) - np.log(new[i] + TINY)
        verdicts, count = expit(logits[i, :, 1]), member.sum(axis=1)
        voice, tally = table.voice[i], tallies[chains]
        columns = [
            summed / 5,
            mass,
            mass / (1 - new[i] + TINY),
            shares.max(axis=1),
            member @ verdicts / count,
            (member * verdicts).max(axis=1),
            (member * (1 - verdicts)).max(axis=1),
            np.log(count) / 3,
            np.log(tally[:, 0]) / 4,
            np.log1p(table.start[i] - table.start[row[member.argmax(axis=1)]]) / 5,
            chains == labels[table.speaker[i]],
            chains == labels[table.listener[i]],
            chains == labels[voice],
            (labels[candidates[voice]] == chains[:, None]) @ pointing[voice] * (voice > i),
            *_agreement(marks[voice], tally),
        ]
        features = np.hstack(
            [
                np.array(columns).T,
                tally[:, 1:3] > 0,
                member @ relations > 0,
                own[i][None].repeat(len(chains), 0),
            ]
        )
        scores = summed + ranker.correction(features) if ranker else summed
        labels[i] = chains[scores.argmax()] if scores.max(initial=0) > 0 else i
        tallies[labels[i]] += marks[i]
        yield Choice(row[shares.argmax(axis=1)], summed, features, scores)


def _likeliest_chains(held: Array, pointing: Array) -> Array:
    ranked = dict.fromkeys(held[np.argsort(-pointing, kind="stable")].tolist())
    return np.array([label for label in ranked if label != NONE][:CHAINS], dtype=np.int64)


_GENDER, _NUMBER = slice(3, 6), slice(6, 8)


def _marks(t: MentionTable) -> Array:
    """What a chain counts of its mentions: all, names, nominals, each gender and each number."""
    columns = [np.ones(len(t)), t.kind == NAME, t.kind == NOMINAL]
    columns += [t.gender == value for value in (1, 2, 3)] + [t.number == value for value in (1, 2)]
    return np.stack(columns, axis=1)


def _agreement(marks: Array, tallies: Array) -> Iterator[Array]:
    for values in (_GENDER, _NUMBER):
        known = tallies[:, values].sum(axis=1)
        agreeing = tallies[:, values] @ marks[values]
        yield agreeing / (known + 1)
        yield (known * marks[values].sum() - agreeing) / (known + 1)


def _relations(t: MentionTable, candidates: Array) -> Iterator[Array]:
    """For each mention, what holds between it and each candidate."""
    for first in range(0, len(t), _BATCH):
        j = candidates[first : first + _BATCH]
        i = np.arange(first, first + len(j))[:, None]
        words, grammar, voices = (
            shared_words(t, i, j),
            syntax(t, i, j),
            shared_words(t, t.voice[i], t.voice[j]),
        )
        pronouns = t.is_pronoun[i] & t.is_pronoun[j]
        same_quotation = t.quotation[i] == t.quotation[j]
        columns = [
            *(words == value for value in range(1, 7)),
            *(grammar == value for value in range(1, 5)),
            (voices == 2) | (voices == 3),
            pronouns & same_quotation & (t.kind[i] != t.kind[j]),
            pronouns & same_quotation & (t.kind[i] == t.kind[j]),
            (t.kind[i] == NAME) & (t.kind[j] == NAME) & (words == 6),
        ]
        yield from np.stack(columns, axis=2).astype(np.float32)


def _own_features(t: MentionTable, candidates: Array, new: Array, pointing: Array) -> Array:
    """What is known of each mention alone.

    Annotators often mark only what is mentioned twice. The share of nominals that seem to stand alone tells
    such a list from a full one, and in it a mention that nothing points to can hardly be new.
    """
    real = candidates != NONE
    unwanted = np.exp(-np.bincount(candidates[real], pointing[real], minlength=len(t)))
    nominal = t.kind == NOMINAL
    alone = ((new * unwanted)[nominal].sum() + 2) / (nominal.sum() + 5)
    columns = [new, unwanted, np.full(len(t), 4 * alone - 1), (4 * alone - 1) * unwanted, t.quotation != NONE]
    return np.column_stack([*columns, np.eye(len(KINDS))[t.kind], np.eye(len(DETERMINERS))[t.determiner]])
