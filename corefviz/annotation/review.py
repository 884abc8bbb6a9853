"""Where the user should look: at doubtful suggestions, and at those that an edit took along."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import log2
from types import MappingProxyType
from typing import NamedTuple

from corefviz.annotation.draft import Edited
from corefviz.annotation.state import Annotation
from corefviz.instances import Instance, Kind
from corefviz.links import LinkScores
from corefviz.resolution import Resolution
from corefviz.story import Chains, Mention, in_order

_OBJECTION = 0.3  # the most that violated constraints add to a probability of being wrong


class Doubt(NamedTuple):
    mention: Mention
    uncertainty: float
    """The scorer's probability for other chains: more where a constraint objects, less where one agrees."""
    dependants: int
    """The unconfirmed mentions that reach their chain through this one."""

    @property
    def priority(self) -> float:
        return self.uncertainty * log2(2 + self.dependants)


def queue(
    annotation: Annotation,
    scores: LinkScores,
    resolution: Resolution,
    instances: Sequence[Instance] = (),
    penalties: Mapping[str, float] = MappingProxyType({}),
) -> tuple[Doubt, ...]:
    """Every unconfirmed mention, the most worth a look first. Linear in the story, but for one sort."""
    confirmed, labels = annotation.confirmed_mentions, resolution.labels
    backing, objections = _evidence(resolution, instances, penalties)
    dependants = [0] * len(labels)
    doubts = []
    for index in reversed(range(len(labels))):
        mention, label = resolution.mentions[index], labels[index]
        if mention in confirmed:
            continue
        support = 0.0
        for antecedent, probability in scores.pointers[index]:
            if labels[antecedent] == label and (antecedent != index or label == index):
                support += probability
        against = max(0.0, 1 - support) + _OBJECTION * min(objections.get(mention, 0.0), 1.0)
        doubts.append(Doubt(mention, against / (1 + backing.get(mention, 0.0)), dependants[index]))
        if resolution.antecedents[index] < index:
            dependants[resolution.antecedents[index]] += 1 + dependants[index]
    return tuple(sorted(doubts, key=lambda doubt: (-doubt.priority, doubt.mention)))


def _evidence(
    resolution: Resolution, instances: Sequence[Instance], penalties: Mapping[str, float]
) -> tuple[dict[Mention, float], dict[Mention, float]]:
    """The cost of the kept links and of the violations, each laid on its instance's last mention."""
    backing: dict[Mention, float] = defaultdict(float)
    objections: dict[Mention, float] = defaultdict(float)
    violated = set(resolution.violated)
    for index, instance in enumerate(instances):
        if index in violated or instance.kind is Kind.TOGETHER:
            cost = penalties.get(instance.constraint, 0.0) * instance.strength
            (objections if index in violated else backing)[max(instance.mentions + instance.others)] += cost
    return backing, objections


def moved(edited: Edited, chains: Chains) -> tuple[Mention, ...]:
    """The suggestions that changed chain when the story was solved again, as `chains`, after an edit."""
    shared = set().union(*edited.chains) & set().union(*chains)

    def homes(partition: Chains) -> dict[Mention, Mention]:
        kept = tuple(filter(None, (tuple(m for m in chain if m in shared) for chain in partition)))
        return {
            m: anchor
            for chain, anchor in zip(kept, edited.annotation.anchors(kept), strict=True)
            for m in chain
        }

    before, after = homes(edited.chains), homes(chains)
    return in_order(mention for mention in shared if before[mention] != after[mention])
