"""Matches two files' documents and mentions, though they were named or tokenised differently."""

import warnings
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

from corefviz.document import Document
from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.letters import letters, token_edges
from corefviz.story import Chains, Span, canonical


@dataclass(frozen=True, slots=True)
class Alignment:
    """Both sets of chains, counted in characters of the words run together, which no tokeniser changes."""

    key: Chains
    response: Chains
    edges: tuple[int, ...]
    """Where each of the key's tokens starts, and where the last ends."""


def align(key: Document, response: Document) -> Alignment:
    edges = token_edges(key.story)
    ours, theirs = letters(key.story), letters(response.story)
    if ours == theirs:
        their_edges = token_edges(response.story)
    else:
        parting = next((n for n, letter in enumerate(ours) if theirs[n : n + 1] != letter), len(ours))
        token = bisect_right(edges, parting) - 1
        near = " ".join(key.story.words[max(0, token - 3) : token + 3])
        fault = f"{key.story.name} and {response.story.name} are different texts: they part at “{near}”"
        if len(key.story.words) != len(response.story.words):
            raise CorefvizError(fault)
        warnings.warn(f"{fault}; their tokens are matched by position", CorefvizWarning, stacklevel=2)
        their_edges = edges
    return Alignment(_in_characters(key.chains, edges), _in_characters(response.chains, their_edges), edges)


def paired(keys: Sequence[Document], responses: Sequence[Document]) -> list[tuple[Document, Document]]:
    """By name, then by text, then in order. A key that is left over gets a response without mentions."""
    partner: dict[int, int] = {}
    for identity in (lambda story: story.name, letters):
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for index in sorted(set(range(len(responses))) - set(partner.values())):
            waiting[identity(responses[index].story)].append(index)
        for index, key in enumerate(keys):
            if index not in partner and (queue := waiting[identity(key.story)]):
                partner[index] = queue.popleft()
    lone_keys = [index for index in range(len(keys)) if index not in partner]
    lone_responses = sorted(set(range(len(responses))) - set(partner.values()))
    if len(lone_keys) == len(lone_responses):
        partner.update(zip(lone_keys, lone_responses, strict=True))
    elif not partner:
        raise CorefvizError("the key and the response have no document in common")
    else:
        for index in lone_keys:
            message = f"{keys[index].story.name} is not in the response, so all its mentions count as missed"
            warnings.warn(message, CorefvizWarning, stacklevel=2)
        for index in lone_responses:
            message = f"{responses[index].story.name} is not in the key, and is not scored"
            warnings.warn(message, CorefvizWarning, stacklevel=2)
    return [
        (key, responses[partner[index]] if index in partner else replace(key, chains=()))
        for index, key in enumerate(keys)
    ]


def _in_characters(chains: Chains | None, edges: tuple[int, ...]) -> Chains:
    return canonical([Span(edges[start], edges[end]) for start, end in chain] for chain in chains or ())
