"""Keeps what is slow to work out: in memory for every tab, and in the library with its story."""

import hashlib
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache

from corefviz.annotation.store import Library

Value = TypeVar("Value")

_memory: LRUCache[str, Any] = LRUCache(32)
_lock = Lock()


def digest(*values: object) -> str:
    """A key for what follows from these values, under this release's code and models."""
    return hashlib.sha256(msgspec.msgpack.encode((_release(), values), order="deterministic")).hexdigest()


@cache
def _release() -> str:
    files = sorted(
        p
        for p in Path(__file__).parents[1].rglob("*.*")
        if p.suffix != ".pyc" and "__pycache__" not in p.parts
    )
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr((stamps, os.environ.get("COREFVIZ_SPACY_MODEL"))).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Shelf:
    """One story's place in the library's cache."""

    library: Library
    story: int

    def load(self, key: str, kind: type[Value]) -> Value | None:
        data = self.library.cached(self.story, key)
        return None if data is None else msgspec.msgpack.decode(data, type=kind)

    def save(self, key: str, value: object) -> None:
        self.library.cache(self.story, key, msgspec.msgpack.encode(value))

    def recall(self, key: str, kind: type[Value]) -> Value | None:
        with _lock:
            value: Value | None = _memory.get(key)
        if value is None and (value := self.load(key, kind)) is not None:
            _remember(key, value)
        return value

    def keep(self, key: str, kind: type[Value], work: Callable[[], Value]) -> Value:
        value = self.recall(key, kind)
        if value is None:
            value = work()
            self.save(key, value)
            _remember(key, value)
        return value


def _remember(key: str, value: object) -> None:
    with _lock:
        _memory[key] = value
