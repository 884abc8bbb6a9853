"""Keys for stored results."""

import hashlib
import os
from functools import cache
from pathlib import Path

import msgspec


def digest(*values: object) -> str:
    """A key for what follows from these values, under this release's code and models."""
    return hashlib.sha256(msgspec.msgpack.encode((_release(), values), order="deterministic")).hexdigest()


@cache
def _release() -> str:
    files = sorted(path for path in Path(__file__).parent.rglob("*.*") if "__pycache__" not in path.parts)
    stamps = [(file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr((stamps, os.environ.get("COREFVIZ_SPACY_MODEL"))).encode()).hexdigest()
