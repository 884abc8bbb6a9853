"""How each mention's link and chain differ between two resolutions, and whether gold approves."""

from functools import cached_property
from itertools import count
from typing import Literal, TypeAlias

import numpy as np

from corefviz.ilp.arrays import Ints, Mask, aligned, by_first, roots
from corefviz.resolution import Resolution
from corefviz.story import Chains, Mention

Verdict: TypeAlias = Literal["fixed", "broken", "neither"]


class Comparison:
    """Every array has one entry for each mention of `after`. The two need not have the same mentions."""

    def __init__(self, before: Resolution, after: Resolution) -> None:
        self.before, self.after = before, after
        own = np.arange(len(after.mentions))
        self.labels: Ints = np.array(after.labels, dtype=np.int64)
        self.parents: Ints = np.array(after.antecedents, dtype=np.int64)
        # Each mention's index in `before`, or -1; and the other way round.
        self.former, now = own, own
        if before.mentions != after.mentions:
            self.former, now = _positions(after, before), _positions(before, after)
        self.common: Mask = self.former >= 0
        kept = self.former[self.common]

        self.old_labels: Ints = own + len(before.mentions)
        self.old_labels[self.common] = np.array(before.labels, dtype=np.int64)[kept]
        self.old_labels = by_first(self.old_labels)
        pointed = own.copy()
        pointed[self.common] = now[np.array(before.antecedents, dtype=np.int64)[kept]]
        self.old_parents: Ints = np.where(pointed < 0, own, pointed)
        self.relinked: Mask = self.common & (pointed != self.parents)
        # A chain stays itself if most of it stays together.
        self.moved: Mask = self.common & (aligned(self.labels, self.old_labels) != self.old_labels)

    @cached_property
    def heads(self) -> Ints:
        """Where following unchanged links leads: to a relinked mention, or to one that starts a chain."""
        return roots(np.where(self.relinked | ~self.common, np.arange(len(self.parents)), self.parents))

    def old_antecedent(self, i: int) -> Mention | None:
        return _antecedent(self.before, int(self.former[i]))

    def antecedent(self, i: int) -> Mention | None:
        return _antecedent(self.after, i)


class Judge:
    """Holds one resolution against gold chains, in which a mention that is missing stands alone."""

    def __init__(self, resolution: Resolution, gold: Chains) -> None:
        self._antecedents = resolution.antecedents
        numbers = {mention: e for e, chain in enumerate(gold) for mention in chain}
        labels = np.array(resolution.labels, dtype=np.int64)
        self._entities = by_first(
            np.fromiter(map(numbers.get, resolution.mentions, count(len(gold))), np.int64)
        )
        _, pair, shares = np.unique(
            labels * len(labels) + self._entities, return_inverse=True, return_counts=True
        )
        self._in_majority = 2 * shares[pair] > np.bincount(labels)[labels]

    def link_is_right(self, i: int) -> bool:
        antecedent = self._antecedents[i]
        return bool(self._entities[i] == (i if antecedent == i else self._entities[antecedent]))

    def chain_is_right(self, i: int) -> bool:
        """Most of its chain refers to what it refers to."""
        return bool(self._in_majority[i])


def verdict(was_right: bool, is_right: bool) -> Verdict:
    return "neither" if was_right == is_right else "fixed" if is_right else "broken"


def _antecedent(resolution: Resolution, i: int) -> Mention | None:
    antecedent = resolution.antecedents[i]
    return None if antecedent == i else resolution.mentions[antecedent]


def _positions(these: Resolution, those: Resolution) -> Ints:
    index = {mention: i for i, mention in enumerate(those.mentions)}
    return np.array([index.get(mention, -1) for mention in these.mentions], dtype=np.int64)
