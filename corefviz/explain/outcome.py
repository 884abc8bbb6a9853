"""A resolution together with what produced it: the subject of every explanation."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import cached_property

from corefviz.errors import CorefvizError
from corefviz.ilp.arrays import Ints
from corefviz.ilp.corrections import UNCORRECTED, Corrected, confirmed_labels, correct
from corefviz.ilp.graph import UNDECIDED
from corefviz.ilp.objective import Ledger, Weights, ledger_of, weigh
from corefviz.ilp.problem import Problem
from corefviz.ilp.solve import labels_through
from corefviz.progress import Progress
from corefviz.resolution import Corrections, Resolution
from corefviz.story import Mention


@dataclass(frozen=True, eq=False)
class Outcome:
    """`resolution` is what `solve` returned for the other fields. Keep one for many explanations."""

    problem: Problem
    resolution: Resolution = field(repr=False)
    penalties: Mapping[str, float]
    corrections: Corrections = UNCORRECTED
    muted: Set[str] = frozenset()
    _variants: dict[tuple[str, float], Ints] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def weights(self) -> Weights:
        return weigh(self.problem, self.penalties, self.muted)

    @cached_property
    def ledger(self) -> Ledger:
        return ledger_of(self.problem, self.weights, self.resolution)

    @cached_property
    def confirmed(self) -> Ints:
        return confirmed_labels(self.problem, self.corrections.confirmed)

    @cached_property
    def corrected(self) -> Corrected:
        return correct(self.problem, self.weights, self.corrections)

    def labels_with(self, constraint: str, penalty: float, last: int, progress: Progress) -> Ints:
        """What `solve` gives with one penalty changed, as far as mention `last`. Mentions share the work."""
        labels = self._variants.get((constraint, penalty))
        if labels is None or UNDECIDED in labels[: last + 1]:
            penalties = {**self.penalties, constraint: penalty}
            labels = labels_through(self.problem, penalties, self.corrections, self.muted, last, progress)
            self._variants[constraint, penalty] = labels
        return labels

    def index(self, mention: Mention) -> int:
        if mention not in self.problem.index:
            raise CorefvizError(f"Tokens {mention[0]} to {mention[1]} are not a mention of this story.")
        return self.problem.index[mention]

    def target(self, anaphor: int, antecedent: int) -> Mention | None:
        """Where a pointer leads: None for "new"."""
        return None if antecedent == anaphor else self.resolution.mentions[antecedent]
