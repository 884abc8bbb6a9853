"""Why a mention links where it does, and why not elsewhere: a counterfactual, itemised."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from corefviz.explain import wording
from corefviz.explain.outcome import Outcome
from corefviz.ilp.arrays import by_first
from corefviz.ilp.counterfactual import Link, free_and_forced
from corefviz.ilp.objective import Ledger, account
from corefviz.story import Mention, Span

# A margin no larger than this is within the solver's tolerances.
_NO_MARGIN = 1e-6


@dataclass(frozen=True, slots=True)
class Candidate:
    antecedent: Mention | None
    """None for "new"."""
    probability: float
    chosen: bool
    in_chain: bool


@dataclass(frozen=True, slots=True)
class Item:
    amount: float
    """Positive where it speaks for the link that was chosen."""
    sentence: str
    mentions: tuple[Mention, ...]
    cues: tuple[Span, ...] = ()
    constraint: str | None = None
    """None for a pointer."""
    instance: int | None = None
    """Index into the problem's instances."""


@dataclass(frozen=True, slots=True)
class Explanation:
    mention: Mention
    antecedent: Mention | None
    """None where the mention starts a chain."""
    alternative: Mention | None
    """What the chosen link is compared with; None for starting a chain."""
    finding: wording.Finding
    summary: str
    margin: float
    """The objective less that of the best partition with the alternative. The items sum to it."""
    items: tuple[Item, ...]
    """Those for the chosen link first, and the largest first."""

    @property
    def near_tie(self) -> bool:
        return self.finding == "near tie"

    def by_constraint(self) -> dict[str | None, float]:
        """Each constraint's share of the margin, the largest first; the pointers' is under None."""
        return _shares(self.items)


def candidates(outcome: Outcome, mention: Mention) -> tuple[Candidate, ...]:
    """The scorer's pointers, best first. The first is the baseline's choice."""
    i, resolution = outcome.index(mention), outcome.resolution
    return tuple(
        Candidate(
            outcome.target(i, j),
            probability,
            j == resolution.antecedents[i],
            Link(i, j).holds(outcome.ledger.labels),
        )
        for j, probability in outcome.problem.pointers_of(i, i + 1)[0]
    )


def explain(outcome: Outcome, mention: Mention) -> Explanation:
    """Compares the mention's link with its likeliest pointer outside its chain.

    For a link that flipped, that is the baseline's choice.
    """
    rival = next((each for each in candidates(outcome, mention) if not each.in_chain), None)
    if rival is not None:
        return why_not(outcome, mention, rival.antecedent)
    i = outcome.index(mention)
    return _explanation(outcome, Link(i, i), "unrivalled")


def why_not(outcome: Outcome, mention: Mention, antecedent: Mention | None) -> Explanation:
    """What it would cost to put the mention in one chain with another or, for None, first in its own."""
    link = Link(outcome.index(mention), outcome.index(antecedent or mention))
    if link.holds(outcome.ledger.labels):
        return _explanation(outcome, link, "same chain")
    free, forced = free_and_forced(outcome.corrected, outcome.ledger.labels, link)
    if not link.holds(forced):
        return _explanation(outcome, link, "corrected")
    # If the neighbourhood can be bettered without taking the link, the margin is measured from there.
    unchanged = link.holds(free) or np.array_equal(by_first(free), outcome.ledger.labels)
    chosen = outcome.ledger if unchanged else account(outcome.problem, outcome.weights, free)
    other = account(outcome.problem, outcome.weights, forced)
    items = [*_pointer_items(outcome, chosen, other), *_instance_items(outcome, chosen, other)]
    items.sort(key=lambda item: (item.amount < 0, -abs(item.amount)))
    margin = chosen.objective - other.objective
    won = margin > _NO_MARGIN and not link.holds(free)
    return _explanation(outcome, link, "margin" if won else "near tie", margin, tuple(items))


def _explanation(
    outcome: Outcome,
    link: Link,
    finding: wording.Finding,
    margin: float = 0.0,
    items: tuple[Item, ...] = (),
) -> Explanation:
    i, mentions = link.anaphor, outcome.resolution.mentions
    return Explanation(
        mention=mentions[i],
        antecedent=outcome.target(i, outcome.resolution.antecedents[i]),
        alternative=outcome.target(*link),
        finding=finding,
        summary=wording.summary(outcome, link, finding, margin, _weightiest(items)),
        margin=margin,
        items=items,
    )


def _weightiest(items: tuple[Item, ...]) -> str:
    """The largest item of the constraint, or of the pointers, whichever does most for the link."""
    leader = next(iter(_shares(items)), None)
    return next((item.sentence for item in items if item.constraint == leader), "")


def _shares(items: tuple[Item, ...]) -> dict[str | None, float]:
    shares: dict[str | None, float] = {}
    for item in items:
        shares[item.constraint] = shares.get(item.constraint, 0) + item.amount
    return dict(sorted(shares.items(), key=lambda share: -share[1]))


def _pointer_items(outcome: Outcome, chosen: Ledger, other: Ledger) -> Iterator[Item]:
    for i in np.flatnonzero(chosen.earned != other.earned).tolist():
        involved = dict.fromkeys((i, chosen.antecedents[i], other.antecedents[i]))
        yield Item(
            float(chosen.earned[i] - other.earned[i]),
            wording.pointer(outcome, i, chosen, other),
            tuple(outcome.resolution.mentions[j] for j in involved),
        )


def _instance_items(outcome: Outcome, chosen: Ledger, other: Ledger) -> Iterator[Item]:
    for k in np.flatnonzero(chosen.paid != other.paid).tolist():
        instance = outcome.problem.listed[k]
        yield Item(
            float(other.paid[k] - chosen.paid[k]),
            wording.evidence(instance, overruled=bool(chosen.violated[k])),
            instance.mentions + instance.others,
            instance.cues,
            instance.constraint,
            k,
        )
