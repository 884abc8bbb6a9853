"""A benchmark's figures as Markdown. Those that are measured at several lengths of text share a row."""

import re
from collections.abc import Iterable

_SIZED = re.compile(r"(?P<first>[\d,]+ words): (?P<after>.+)|(?P<before>.+), (?P<last>[\d,]+ words)")


def tables(figures: Iterable[tuple[str, str]]) -> str:
    single: dict[str, dict[str, str]] = {}
    sized: dict[str, dict[str, str]] = {}
    for what, figure in figures:
        if found := _SIZED.fullmatch(what):
            sized.setdefault(found["after"] or found["before"], {})[found["first"] or found["last"]] = figure
        else:
            single[what] = {"Measured": figure}
    return "\n\n".join(_table(rows) for rows in (sized, single) if rows)


def _table(rows: dict[str, dict[str, str]]) -> str:
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    body = [[what, *(row.get(column, "") for column in columns)] for what, row in rows.items()]
    lines = [["What", *columns], ["---"] * (1 + len(columns)), *body]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
