"""Where the user should look: at doubtful suggestions, and at those that an edit took along."""

from math import log2
from typing import NamedTuple

from corefviz.annotation.draft import Edited
from corefviz.annotation.state import Annotation
from corefviz.links import LinkScores
from corefviz.resolution import Resolution
from corefviz.story import Chains, Mention, in_order


class Doubt(NamedTuple):
    mention: Mention
    uncertainty: float
    """The probability that the scorer gives to every chain but the suggested one."""
    dependants: int
    """The unconfirmed mentions that reach their chain through this one."""

    @property
    def priority(self) -> float:
        return self.uncertainty * log2(2 + self.dependants)


def queue(annotation: Annotation, scores: LinkScores, resolution: Resolution) -> tuple[Doubt, ...]:
    """Every unconfirmed mention, the most worth a look first. Linear in the mentions, but for one sort."""
    confirmed, labels = annotation.confirmed_mentions, resolution.labels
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
        doubts.append(Doubt(mention, max(0.0, 1 - support), dependants[index]))
        if resolution.antecedents[index] < index:
            dependants[resolution.antecedents[index]] += 1 + dependants[index]
    return tuple(sorted(reversed(doubts), key=lambda doubt: -doubt.priority))


def moved(edited: Edited, chains: Chains) -> tuple[Mention, ...]:
    """The suggestions that went to another chain when the story was solved again, as `chains`, after an edit."""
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
