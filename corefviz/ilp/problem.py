"""A story's pointers and instances as arrays: everything about a solve that no slider changes."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np

from corefviz.ilp.arrays import Floats, Ints, Mask
from corefviz.instances import Instance, Kind
from corefviz.links import LinkScores, Pointer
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
    last: Ints
    """Of all its mentions."""
    value: Ints
    """Numbered so that each constraint's values are consecutive."""
    strength: Floats
    checksum: Ints
    """Of its key."""


@dataclass(frozen=True, eq=False)
class Problem:
    story: Story = field(repr=False)
    mentions: tuple[Mention, ...] = field(repr=False)
    listed: Sequence[Instance] = field(repr=False)
    """The instances, to read one at a time: a stored problem decodes only those that are asked for."""
    blocks: tuple[Span, ...]
    """They cover the story's tokens, in order, and depend on the text alone."""
    constraints: tuple[str, ...]
    pointers: Pointers = field(repr=False)
    table: Table = field(repr=False)
    members: Members = field(repr=False)
    attribute: Ints = field(repr=False)
    """For each value, the number of its constraint among those that have values."""

    @property
    def size(self) -> int:
        return len(self.mentions)

    @cached_property
    def index(self) -> Mapping[Mention, int]:
        return {mention: i for i, mention in enumerate(self.mentions)}

    @cached_property
    def instances(self) -> tuple[Instance, ...]:
        return tuple(self.listed)

    @cached_property
    def scores(self) -> LinkScores:
        return LinkScores(self.mentions, self.pointers_of(0, self.size))

    def pointers_of(self, first: int, end: int) -> tuple[tuple[Pointer, ...], ...]:
        """The scorer's pointers, for each mention from `first` up to `end`."""
        anaphor, antecedent, probability = self.pointers
        edges = anaphor.searchsorted(np.arange(first, end + 1)).tolist()
        return tuple(
            tuple(map(Pointer, antecedent[a:b].tolist(), probability[a:b].tolist()))
            for a, b in pairwise(edges)
        )

    def keyed(self, keys: Set[str]) -> list[int]:
        """The indices of the instances that have these keys."""
        likely = np.flatnonzero(np.isin(self.table.checksum, _checksums(keys))).tolist() if keys else []
        return [k for k in likely if self.listed[k].key in keys]

    def starting_in(self, span: Span) -> slice:
        """The indices of the mentions that start within these tokens."""
        return slice(*(bisect_left(self.mentions, token, key=lambda m: m.start) for token in span))


def build_problem(story: Story, scores: LinkScores, instances: Sequence[Instance]) -> Problem:
    index = {mention: i for i, mention in enumerate(scores.mentions)}
    constraints = {name: c for c, name in enumerate(sorted({each.constraint for each in instances}))}
    named = sorted({(each.constraint, each.value) for each in instances if each.kind is Kind.VALUE})
    values = {pair: v for v, pair in enumerate(named)}
    table = _table(instances, index, constraints, values)
    return Problem(
        story=story,
        mentions=scores.mentions,
        listed=tuple(instances),
        blocks=_blocks(story),
        constraints=tuple(constraints),
        pointers=_pointers(scores),
        table=table,
        members=_members(instances, table.choice, index),
        attribute=np.unique(_ints([constraints[name] for name, _ in named]), return_inverse=True)[1],
    )


def _ints(numbers: Sequence[int]) -> Ints:
    return np.array(numbers, dtype=np.int64)


def _checksums(keys: Iterable[str]) -> Ints:
    return _ints([crc32(key.encode()) for key in keys])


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
        last=_ints([index[max(each.mentions + each.others)] for each in instances]),
        value=_ints([values.get((each.constraint, each.value), 0) for each in instances]),
        strength=np.array([each.strength for each in instances], dtype=np.float64),
        checksum=_checksums(each.key for each in instances),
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
