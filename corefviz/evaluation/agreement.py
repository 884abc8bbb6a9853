"""How far two annotations of one text agree."""

from dataclasses import dataclass, replace
from functools import partial

from corefviz.document import Document
from corefviz.evaluation.alignment import align
from corefviz.evaluation.metrics import Scores, count
from corefviz.evaluation.mistakes import Mistake, mistakes
from corefviz.letters import covering_tokens
from corefviz.story import Chains, canonical, mentions_of, without_singletons


@dataclass(frozen=True, slots=True)
class Agreement:
    scores: Scores
    """With the first annotation as key. Swapping them swaps precision and recall, and keeps F1."""
    on_shared_mentions: Scores
    mention_f1: float
    differences: tuple[Mistake, ...]
    """In the first annotation's tokens."""


def agreement(first: Document, second: Document, singletons: bool = True) -> Agreement:
    alignment = align(first, second)
    key, response = alignment.key, alignment.response
    if not singletons:
        key, response = without_singletons(key), without_singletons(response)
    shared_key, shared_response = only_mentions_of(response, key), only_mentions_of(key, response)
    marked = len(mentions_of(key)) + len(mentions_of(response))
    tokens = partial(covering_tokens, alignment.edges)
    return Agreement(
        count(key, response).scores(),
        count(shared_key, shared_response).scores(),
        200 * len(mentions_of(shared_key)) / marked if marked else 0.0,
        tuple(
            replace(m, mention=tokens(m.mention), other=m.other and tokens(m.other))
            for m in mistakes(key, response)
        ),
    )


def only_mentions_of(reference: Chains, chains: Chains) -> Chains:
    known = {mention for chain in reference for mention in chain}
    return canonical([mention for mention in chain if mention in known] for chain in chains)
