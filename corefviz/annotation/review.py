"""Where the user should look: at doubtful suggestions, and at those that an edit took along."""

from typing import NamedTuple

import numpy as np

from corefviz.annotation.draft import Edited
from corefviz.explain.outcome import Outcome
from corefviz.ilp.arrays import Floats, Ints, Mask, sums
from corefviz.ilp.graph import UNDECIDED
from corefviz.ilp.objective import within_chain
from corefviz.instances import Kind
from corefviz.story import Chain, Chains, Mention, in_order

_OBJECTION = 0.3  # the most that violated constraints add to a probability of being wrong


class Doubt(NamedTuple):
    mention: Mention
    uncertainty: float
    """The scorer's probability for other chains: more where a constraint objects, less where one agrees."""
    dependants: int
    """The unconfirmed mentions that reach their chain through this one."""


def queue(outcome: Outcome, length: int | None = None) -> tuple[Doubt, ...]:
    """The unconfirmed mentions, the most worth a look first."""
    mentions, unconfirmed = outcome.problem.mentions, outcome.confirmed == UNDECIDED
    uncertainty, dependants = _uncertainty(outcome), _dependants(outcome.ledger.antecedents, unconfirmed)
    order = np.argsort(-uncertainty * np.log2(2 + dependants), kind="stable")
    return tuple(
        Doubt(mentions[i], float(uncertainty[i]), int(dependants[i]))
        for i in order[unconfirmed[order]][:length].tolist()
    )


def _uncertainty(outcome: Outcome) -> Floats:
    """The cost of each kept link, and of each violation, is laid on its instance's last mention."""
    problem, ledger = outcome.problem, outcome.ledger
    anaphor, _, probability = problem.pointers
    support = sums(anaphor, probability * within_chain(problem, ledger.labels), problem.size)
    kept = problem.table.kinds[Kind.TOGETHER] & ~ledger.violated
    backing = sums(problem.table.last, outcome.weights.cost * kept, problem.size)
    objections = sums(problem.table.last, ledger.paid, problem.size)
    against: Floats = (1 - support).clip(min=0) + _OBJECTION * objections.clip(max=1)
    return against / (1 + backing)


def _dependants(antecedents: Ints, unconfirmed: Mask) -> Ints:
    """Counted by doubling: after n rounds a mention has heard from all within 2**n links of it."""
    nobody = len(antecedents)
    target = np.append(np.where(unconfirmed & (antecedents < np.arange(nobody)), antecedents, nobody), nobody)
    heard = np.ones(nobody + 1)
    while (target < nobody).any():
        heard += sums(target, heard, nobody + 1)
        target = target[target]
    return heard[:-1].astype(np.int64) - 1


def moved(edited: Edited, chains: Chains) -> tuple[Mention, ...]:
    """The suggestions that changed chain when the story was solved again, as `chains`, after an edit."""
    before, after = set(edited.chains), set(chains)
    before, after = before - after, after - before
    shared = set().union(*before) & set().union(*after)

    def homes(partition: set[Chain]) -> dict[Mention, Mention]:
        kept = tuple(filter(None, (tuple(filter(shared.__contains__, chain)) for chain in partition)))
        return {
            m: anchor
            for chain, anchor in zip(kept, edited.annotation.anchors(kept), strict=True)
            for m in chain
        }

    return in_order(mention for mention, _ in homes(before).items() - homes(after).items())
