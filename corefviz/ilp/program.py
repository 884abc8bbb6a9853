"""A linear program as arrays, and its direct hand-over to HiGHS."""

from typing import NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from corefviz.ilp.arrays import Floats, Ints, Mask, stacked, starts, sums, totals

# One thread, so that an answer never depends on the machine's load.
_OPTIONS = {"output_flag": False, "threads": 1, "mip_rel_gap": 0.0}
_LIVE_OPTIONS = {
    "mip_heuristic_run_feasibility_jump": False,
    "mip_detect_symmetry": False,
    "mip_max_nodes": 200,
}


class Rows(NamedTuple):
    """Each is at most, or equal to, its limit. The entries are sorted by row."""

    limit: Floats
    equal: Mask
    row: Ints
    column: Ints
    coefficient: Floats

    def then(self, more: "Rows") -> "Rows":
        return stacked(self, more._replace(row=more.row + len(self.limit)))

    def only(self, kept: Mask) -> "Rows":
        entries = kept[self.row]
        row = (np.cumsum(kept) - 1)[self.row[entries]]
        return Rows(self.limit[kept], self.equal[kept], row, self.column[entries], self.coefficient[entries])


class Program(NamedTuple):
    """Maximise `gain @ x` over x from 0 to 1."""

    gain: Floats
    integer: Mask
    rows: Rows


class Builder:
    """Gathers a program a family of columns or rows at a time."""

    def __init__(self) -> None:
        self._integer: list[Mask] = []
        self._gains: list[tuple[Ints, Floats]] = []
        self._rows: list[tuple[Floats, Mask]] = []
        self._entries: list[tuple[Ints, Ints, Floats]] = []
        self._width = self._height = 0

    def columns(self, gains: Floats, *, integer: bool = False) -> Ints:
        columns = np.arange(self._width, self._width + len(gains))
        self._width += len(gains)
        self._integer.append(np.full(len(gains), integer))
        self.reward(columns, gains)
        return columns

    def reward(self, columns: Ints, gains: Floats) -> None:
        self._gains.append((columns, gains))

    def rows(self, count: int, limit: float | Floats, *, equal: bool | Mask = False) -> Ints:
        self._height += count
        self._rows.append((np.full(count, limit, dtype=np.float64), np.full(count, equal)))
        return np.arange(self._height - count, self._height)

    def add(self, rows: Ints, columns: Ints, coefficient: float) -> None:
        self._entries.append((rows, columns, np.full(len(rows), float(coefficient))))

    def at_most(self, lesser: Ints, greater: Ints) -> None:
        rows = self.rows(len(lesser), 0)
        self.add(rows, lesser, 1)
        self.add(rows, greater, -1)

    def build_rows(self) -> Rows:
        limit, equal = map(np.concatenate, zip(*self._rows, strict=True))
        return Rows(limit, equal, *totals(*map(np.concatenate, zip(*self._entries, strict=True))))

    def build(self) -> Program:
        rewarded, gains = map(np.concatenate, zip(*self._gains, strict=True))
        return Program(sums(rewarded, gains, self._width), np.concatenate(self._integer), self.build_rows())


def load(program: Program) -> highspy.Highs:
    """HiGHS, holding the program's linear relaxation."""
    highs = highspy.Highs()
    for option, setting in _OPTIONS.items():
        highs.setOptionValue(option, setting)
    width = len(program.gain)
    highs.addVars(width, np.zeros(width), np.ones(width))
    highs.changeColsCost(width, np.arange(width, dtype=np.int32), program.gain)
    highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
    add_rows(highs, program.rows)
    return highs


def add_rows(highs: highspy.Highs, rows: Rows) -> None:
    highs.addRows(
        len(rows.limit),
        np.where(rows.equal, rows.limit, -np.inf),
        rows.limit,
        len(rows.column),
        starts(rows.row, len(rows.limit))[:-1].astype(np.int32),
        rows.column.astype(np.int32),
        rows.coefficient,
    )


def make_integer(highs: highspy.Highs, program: Program) -> NDArray[np.int32]:
    """Turns the relaxation into the program itself, and returns the integer columns."""
    integers = np.flatnonzero(program.integer).astype(np.int32)
    highs.changeColsIntegrality(len(integers), integers, np.ones(len(integers), dtype=np.uint8))
    return integers


def is_integral(program: Program, solution: Floats) -> bool:
    return bool(np.abs(solution - solution.round())[program.integer].max(initial=0) < 1e-5)


def optimum(highs: highspy.Highs) -> Floats | None:
    highs.run()
    solved = highs.getModelStatus() == highspy.HighsModelStatus.kOptimal
    return np.array(highs.getSolution().col_value) if solved else None


def maximise(program: Program, *, exactly: bool) -> Floats | None:
    """The best solution, or None if a fixed number of branchings does not prove one.

    Unless `exactly`, it is the best among those that agree with the relaxation wherever that is integral.
    """
    highs = load(program)
    # The relaxation is usually integral, and much quicker to solve.
    solution = optimum(highs)
    if solution is None or is_integral(program, solution):
        return solution
    for option, setting in _LIVE_OPTIONS.items():
        highs.setOptionValue(option, setting)
    integers = make_integer(highs, program)
    if not exactly:
        values = solution[integers]
        highs.changeColsBounds(len(integers), integers, np.floor(values + 1e-6), np.ceil(values - 1e-6))
    return optimum(highs)
