"""A table of results, which the command line prints and the app draws."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from corefviz.evaluation.metrics import METRIC_TITLES, Scores

Cell: TypeAlias = str | int | float | None


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    rows: list[dict[str, Cell]]
    """Each has the same columns."""
    note: str = ""

    @property
    def columns(self) -> list[str]:
        """Those with something to show."""
        names = self.rows[0] if self.rows else ()
        return [name for name in names if any(row[name] is not None for row in self.rows)]

    def markdown(self) -> str:
        """Aligned, so that it reads as well in a terminal."""
        columns = []
        for name in self.columns:
            cells = [row[name] for row in self.rows]
            texts = [name, *map(cell_text, cells)]
            width = max(3, *map(len, texts))
            numeric = not any(isinstance(cell, str) for cell in cells)
            head, *body = (text.rjust(width) if numeric else text.ljust(width) for text in texts)
            columns.append([head, "-" * (width - 1) + (":" if numeric else "-"), *body])
        grid = "\n".join(f"| {' | '.join(line)} |" for line in zip(*columns, strict=True))
        return "\n\n".join(filter(None, (f"## {self.title}", grid, self.note))) + "\n"


def cell_text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.2f}"
    return "" if cell is None else re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", str(cell)).replace("|", r"\|")


def metric_table(title: str, scores: Scores, singletons: bool) -> Table:
    metrics = {title: getattr(scores, name) for name, title in METRIC_TITLES.items()}
    rows: list[dict[str, Cell]] = [
        {"metric": name, "precision": metric.precision, "recall": metric.recall, "F1": metric.f1}
        for name, metric in metrics.items()
    ]
    rows.append({"metric": "CoNLL", "precision": None, "recall": None, "F1": scores.conll})
    return Table(title, rows, f"In percent. Singletons are {'kept' if singletons else 'dropped'}.")
