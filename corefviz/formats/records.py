"""JSON objects from a file that has one a line, one over many lines, or an array of them."""

import json
import re
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec

from corefviz.errors import CorefvizError
from corefviz.formats.files import fault
from corefviz.formats.plain import decode
from corefviz.limits import MAX_NESTING

T = TypeVar("T")

NOT_SPACE = re.compile(r"\S")
SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def records(data: bytes) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object, with the line that it starts on."""
    text = decode(data)
    decoder = json.JSONDecoder()
    line, position, end = 1, 0, 0
    while found := NOT_SPACE.search(text, end):
        line += text.count("\n", position, found.start())
        position = found.start()
        try:
            value, end = decoder.raw_decode(text, position)
            if SURROGATE_ESCAPE.search(text, position, end):
                msgspec.json.encode(value)  # half a pair could never be saved or exported
        except json.JSONDecodeError as error:
            raise fault(error.lineno, f"not valid JSON at column {error.colno}: {error.msg}") from None
        except RecursionError:
            raise fault(line, f"the JSON is nested more than {MAX_NESTING} deep") from None
        except ValueError:
            raise fault(line, "the JSON holds a character or number that is not valid") from None
        for record in value if isinstance(value, list) else [value]:
            if not isinstance(record, dict):
                raise fault(line, "expected a JSON object for each document")
            yield line, record


def typed(record: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(record, shape, strict=False)  # pandas writes 3 as 3.0
    except msgspec.ValidationError as error:
        raise CorefvizError(str(error)) from None


def check_depth(value: T) -> T:
    """For values that are kept whatever their shape."""
    level: list[object] = [value]
    for _ in range(MAX_NESTING):
        level = [
            child
            for parent in level
            if isinstance(parent, dict | list)
            for child in (parent.values() if isinstance(parent, dict) else parent)
        ]
    if level:
        raise CorefvizError(f"the JSON is nested more than {MAX_NESTING} deep")
    return value


def provenance_from(text: str) -> dict[str, Any]:
    """From the one line of JSON that formats without a field for it have in a comment."""
    return next((check_depth(record) for _, record in records(text.encode())), {})
