"""Rows as CSV that a spreadsheet opens as text."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def encode_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte-order mark, without which Excel misreads UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running the user's text as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_MARKS) else cell
