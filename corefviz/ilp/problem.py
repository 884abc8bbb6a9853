"""A story's pointers and instances as arrays: everything about a solve that no slider changes."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corefviz.ilp.arrays import Floats, Ints, Mask
from corefviz.instances import Instance, Kind
from corefviz.links import LinkScores
from corefviz.story import Mention, Span, Story

# A story up to this long is solved as a whole; a longer one in blocks of about BLOCK_TOKENS.
TALE_TOKENS = 6000
BLOCK_TOKENS = 2500


class Pointers(NamedTuple):
    """One row a pointer, by anaphor and then best first."""

    anaphor: Ints
    antecedent: Ints
    probability: Floats


class Members(NamedTuple):
    """One row a mention of each "together" that offers a choice of pairs, by instance and then side."""

    instance: Ints
    side: Ints
    """0 for `Instance.mentions`, 1 for `Instance.others`."""
    mention: Ints


class Table(NamedTuple):
    """One row an instance."""

    constraint: Ints
    """Index into `Problem.constraints`."""
    kinds: Mapping[Kind, Mask]
    choice: Mask
    """Its mentions are listed in `Members`."""
    mention: Ints
    other: Ints
    """The mention again, where the instance has no other."""
    value: Ints
    """Numbered so that each constraint's values are consecutive."""
    strength: Floats


@dataclass(frozen=True, slots=True, eq=False)
class Problem:
    story: Story = field(repr=False)
    scores: LinkScores = field(repr=False)
    instances: tuple[Instance, ...] = field(repr=False)
    blocks: tuple[Span, ...]
    """They cover the story's tokens, in order, and depend on the text alone."""
    constraints: tuple[str, ...]
    index: Mapping[Mention, int] = field(repr=False)
    by_key: Mapping[str, Sequence[int]] = field(repr=False)
    pointers: Pointers = field(repr=False)
    table: Table = field(repr=False)
    members: Members = field(repr=False)
    attribute: Ints = field(repr=False)
    """For each value, the number of its constraint among those that have values."""

    @property
    def size(self) -> int:
        return len(self.scores.mentions)

    def starting_in(self, span: Span) -> slice:
        """The indices of the mentions that start within these tokens."""
        return slice(*(bisect_left(self.scores.mentions, token, key=lambda m: m.start) for token in span))


def build_problem(story: Story, scores: LinkScores, instances: Sequence[Instance]) -> Problem:
    index = {mention: i for i, mention in enumerate(scores.mentions)}
    constraints = {name: c for c, name in enumerate(sorted({each.constraint for each in instances}))}
    named = sorted({(each.constraint, each.value) for each in instances if each.kind is Kind.VALUE})
    values = {pair: v for v, pair in enumerate(named)}
    by_key: dict[str, list[int]] = {}
    for k, instance in enumerate(instances):
        by_key.setdefault(instance.key, []).append(k)
    table = _table(instances, index, constraints, values)
    return Problem(
        story=story,
        scores=scores,
        instances=tuple(instances),
        blocks=_blocks(story),
        constraints=tuple(constraints),
        index=index,
        by_key=by_key,
        pointers=_pointers(scores),
        table=table,
        members=_members(instances, table.choice, index),
        attribute=np.unique(_ints([constraints[name] for name, _ in named]), return_inverse=True)[1],
    )


def _ints(numbers: Sequence[int]) -> Ints:
    return np.array(numbers, dtype=np.int64)


def _pointers(scores: LinkScores) -> Pointers:
    rows = [pointer for pointers in scores.pointers for pointer in pointers]
    return Pointers(
        np.repeat(np.arange(len(scores.pointers)), _ints([len(each) for each in scores.pointers])),
        _ints([pointer.antecedent for pointer in rows]),
        np.array([pointer.probability for pointer in rows], dtype=np.float64),
    )


def _table(
    instances: Sequence[Instance],
    index: Mapping[Mention, int],
    constraints: Mapping[str, int],
    values: Mapping[tuple[str, str], int],
) -> Table:
    return Table(
        constraint=_ints([constraints[each.constraint] for each in instances]),
        kinds={kind: np.array([each.kind is kind for each in instances], dtype=bool) for kind in Kind},
        choice=np.array(
            [each.kind is Kind.TOGETHER and len(each.mentions + each.others) > 2 for each in instances],
            dtype=bool,
        ),
        mention=_ints([index[each.mentions[0]] for each in instances]),
        other=_ints([index[(each.others or each.mentions)[0]] for each in instances]),
        value=_ints([values.get((each.constraint, each.value), 0) for each in instances]),
        strength=np.array([each.strength for each in instances], dtype=np.float64),
    )


def _members(instances: Sequence[Instance], choice: Mask, index: Mapping[Mention, int]) -> Members:
    rows = [
        (k, side, index[mention])
        for k in np.flatnonzero(choice).tolist()
        for side, mentions in enumerate((instances[k].mentions, instances[k].others))
        for mention in mentions
    ]
    return Members(*np.array(rows, dtype=np.int64).reshape(-1, 3).T.copy())


def _blocks(story: Story) -> tuple[Span, ...]:
    """Cuts between paragraphs where it can, or else between sentences, or else anywhere."""
    end = len(story.tokens)
    cuts = [0]
    while end > TALE_TOKENS and end - cuts[-1] > 1.5 * BLOCK_TOKENS:
        wanted = cuts[-1] + BLOCK_TOKENS
        nearest = [
            units[bisect_left(units, wanted, key=lambda unit: unit.end)].end
            for units in (story.paragraphs, story.sentences)
        ]
        cuts.append(next((cut for cut in nearest if cut - wanted < BLOCK_TOKENS / 4), wanted))
    return tuple(Span(start, stop) for start, stop in pairwise([*cuts, end]))
