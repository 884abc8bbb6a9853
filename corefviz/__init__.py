"""Inspect, explain and correct coreference in stories."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

from corefviz.errors import CorefvizError, CorefvizWarning

if TYPE_CHECKING:
    from corefviz.api import read, resolve, score, write

__all__ = ["CorefvizError", "CorefvizWarning", "read", "resolve", "score", "write"]

# ONNX Runtime reports to its makers unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def __getattr__(name: str) -> object:
    # On first use, so that `corefviz --help` does not wait for spaCy.
    if name in __all__:
        return getattr(import_module("corefviz.api"), name)
    raise AttributeError(f"module 'corefviz' has no attribute {name!r}")
