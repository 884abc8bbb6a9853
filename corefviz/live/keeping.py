"""Keeps what is slow to work out: in memory for every tab, and in the library with its story."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Lock
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache

from corefviz.annotation.store import Library

Value = TypeVar("Value")

_memory: LRUCache[str, Any] = LRUCache(32)
_lock = Lock()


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
