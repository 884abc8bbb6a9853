"""A prepared story as the app holds it: arrays for the solver, and the rest left encoded until it is wanted.

That is what lets a novel cross from the worker, or come back from the library, in a moment.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property
from operator import attrgetter
from types import GenericAlias
from typing import Any, get_type_hints, overload

import msgspec
import numpy as np

from corefviz.analysis.records import Analysis
from corefviz.document import Attribution
from corefviz.ilp.arrays import Ints
from corefviz.ilp.problem import Members, Pointers, Problem, Table
from corefviz.ilp.solve import solve
from corefviz.instances import Instance
from corefviz.pipeline import Prepared
from corefviz.resolution import Resolution
from corefviz.story import Mention, Span, Story

# An instance is stored as a bare row of its fields.
_FIELDS = get_type_hints(Instance)
_decode_row = msgspec.msgpack.Decoder(GenericAlias(tuple, tuple(_FIELDS.values()))).decode


@dataclass(frozen=True, eq=False)
class Scored:
    problem: Problem
    speech: tuple[Attribution, ...] = field(repr=False)
    """Every quotation."""
    analysis: bytes = field(repr=False)

    @cached_property
    def baseline(self) -> Resolution:
        return solve(self.problem, {})

    @cached_property
    def prepared(self) -> Prepared:
        """Slow on a novel, so no repaint asks for it."""
        return Prepared(unpack_analysis(self.analysis), self.problem)


@dataclass(frozen=True)
class _Instances(Sequence[Instance]):
    encoded: bytes
    edges: Ints

    def __len__(self) -> int:
        return len(self.edges) - 1

    @overload
    def __getitem__(self, index: int) -> Instance: ...
    @overload
    def __getitem__(self, index: slice) -> list[Instance]: ...
    def __getitem__(self, index: int | slice) -> Instance | list[Instance]:
        k = range(len(self))[index]
        if isinstance(k, range):
            return [self[each] for each in k]
        return Instance(*_decode_row(self.encoded[self.edges[k] : self.edges[k + 1]]))


class _Packed(msgspec.Struct):
    """A problem's fields but for its story, and what else `Scored` holds."""

    mentions: tuple[Mention, ...]
    listed: _Instances
    blocks: tuple[Span, ...]
    constraints: tuple[str, ...]
    pointers: Pointers
    table: Table
    members: Members
    attribute: Ints
    speech: tuple[Attribution, ...]
    analysis: bytes


_SHARED = [each.name for each in fields(Problem) if each.name != "story"]


def pack(prepared: Prepared) -> bytes:
    rows = list(map(msgspec.msgpack.encode, map(attrgetter(*_FIELDS), prepared.instances)))
    values = {name: getattr(prepared.problem, name) for name in _SHARED}
    values["listed"] = _Instances(b"".join(rows), np.cumsum([0, *map(len, rows)]))
    speech = tuple(Attribution(q.span, q.speaker, q.listener) for q in prepared.analysis.quotations)
    analysis = zlib.compress(msgspec.msgpack.encode(prepared.analysis), 1)
    return msgspec.msgpack.encode(_Packed(**values, speech=speech, analysis=analysis), enc_hook=_encoded)


def unpack(data: bytes, story: Story) -> Scored:
    packed = msgspec.msgpack.decode(data, type=_Packed, dec_hook=_array)
    problem = Problem(story, **{name: getattr(packed, name) for name in _SHARED})
    return Scored(problem, packed.speech, packed.analysis)


def unpack_analysis(data: bytes) -> Analysis:
    return msgspec.msgpack.decode(zlib.decompress(data), type=Analysis)


def _encoded(array: Any) -> tuple[str, str, bytes]:
    """Whole numbers, none of which is negative, take no more bytes than the largest needs."""
    narrow = array.astype(np.min_scalar_type(array.max(initial=0))) if array.dtype.kind == "i" else array
    return array.dtype.str, narrow.dtype.str, narrow.tobytes()


def _array(_: type, encoded: Any) -> Any:
    dtype, narrow, data = encoded
    return np.frombuffer(data, narrow).astype(dtype)
