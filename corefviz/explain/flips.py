"""What differs between two resolutions: the baseline and the ILP, or before and after a slider or an edit."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from corefviz.explain.causes import Causes
from corefviz.explain.links import Comparison, Judge, Verdict, verdict
from corefviz.explain.outcome import Outcome
from corefviz.resolution import Resolution
from corefviz.story import Chains, Mention, Span

# "chain": a new link took the mention to another chain, or joined or split its chain.
# "antecedent": a new link within the same chain. "carried": the same link, in a chain that changed around it.
Change: TypeAlias = Literal["chain", "antecedent", "carried"]


@dataclass(frozen=True, slots=True)
class Flip:
    mention: Mention
    before: Mention | None
    """The antecedent; None where the mention starts a chain."""
    after: Mention | None
    change: Change
    path: tuple[Mention, ...]
    """From the mention itself to its root cause."""
    constraints: tuple[str, ...]
    """Those responsible for the root cause, the weightiest first."""
    instances: tuple[int, ...]
    """Their instances, as indices into the problem's."""
    confirmed: bool
    """The root cause is a mention that the user has confirmed."""
    verdict: Verdict | None
    """Of the link or, for a carried mention, of its chain. None without gold."""

    @property
    def root(self) -> Mention:
        return self.path[-1]

    @property
    def relinked(self) -> bool:
        return self.change != "carried"


def find_flips(
    before: Resolution,
    outcome: Outcome,
    *,
    gold: Chains | None = None,
    earlier_penalties: Mapping[str, float] | None = None,
    within: Span | None = None,
) -> tuple[Flip, ...]:
    """The mentions of both resolutions whose link or chain changed, in order.

    `earlier_penalties` are those of `before`, if it is not the baseline. `within` keeps to some tokens.
    """
    comparison = Comparison(before, outcome.resolution)
    wanted = np.zeros(outcome.problem.size, dtype=bool)
    wanted[outcome.problem.starting_in(within) if within else slice(None)] = True
    causes = Causes(outcome, comparison, earlier_penalties or {}, wanted)
    changed = np.flatnonzero(wanted & (comparison.relinked | comparison.moved)).tolist()
    verdicts = {} if gold is None else _verdicts(comparison, changed, gold)
    mentions = outcome.resolution.mentions
    paths = [causes.path(i) for i in changed]
    reasons = {root: (causes.constraints(root), causes.instances(root)) for root in {p[-1] for p in paths}}
    return tuple(
        Flip(
            mentions[i],
            comparison.old_antecedent(i),
            comparison.antecedent(i),
            _change(comparison, i),
            tuple(mentions[j] for j in path),
            *reasons[path[-1]],
            confirmed=causes.is_confirmed(path[-1]),
            verdict=verdicts.get(i),
        )
        for i, path in zip(changed, paths, strict=True)
    )


def by_root_cause(flips: Iterable[Flip]) -> dict[Mention, list[Flip]]:
    """Each root cause's flips, its own first."""
    groups: dict[Mention, list[Flip]] = {}
    for flip in sorted(flips, key=lambda flip: (flip.root.start, len(flip.path) > 1)):
        groups.setdefault(flip.root, []).append(flip)
    return groups


def relinked(before: Resolution, after: Resolution) -> tuple[Mention, ...]:
    """The mentions whose antecedent changed."""
    return tuple(after.mentions[i] for i in np.flatnonzero(Comparison(before, after).relinked))


def changes(before: Resolution, after: Resolution, within: slice) -> dict[Mention, Change]:
    """How some of the mentions of `after` changed, without the causes."""
    comparison = Comparison(before, after)
    changed = within.start + np.flatnonzero((comparison.relinked | comparison.moved)[within])
    return {after.mentions[i]: _change(comparison, i) for i in changed.tolist()}


def link_verdicts(before: Resolution, after: Resolution, gold: Chains) -> dict[Mention, Verdict]:
    """Gold's verdict on each changed antecedent: what a sweep needs, without the causes."""
    comparison = Comparison(before, after)
    verdicts = _verdicts(comparison, np.flatnonzero(comparison.relinked).tolist(), gold)
    return {after.mentions[i]: found for i, found in verdicts.items()}


def _change(comparison: Comparison, i: int) -> Change:
    if not comparison.relinked[i]:
        return "carried"
    old, new = comparison.old_parents[i], comparison.parents[i]
    within = i not in (old, new) and comparison.old_labels[new] == comparison.old_labels[i]
    return "antecedent" if within and not comparison.moved[i] else "chain"


def _verdicts(comparison: Comparison, changed: list[int], gold: Chains) -> dict[int, Verdict]:
    then, now = Judge(comparison.before, gold), Judge(comparison.after, gold)
    verdicts = {}
    for i in changed:
        is_right = Judge.link_is_right if comparison.relinked[i] else Judge.chain_is_right
        verdicts[i] = verdict(is_right(then, int(comparison.former[i])), is_right(now, i))
    return verdicts
