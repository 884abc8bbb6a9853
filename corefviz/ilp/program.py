"""A linear program as arrays, and its direct hand-over to HiGHS."""

from typing import NamedTuple

import highspy
import numpy as np

from corefviz.ilp.arrays import Floats, Ints, Mask, starts, sums


class Program(NamedTuple):
    """Maximise `gain @ x` over x from 0 to 1, with each row at most, or equal to, its limit."""

    gain: Floats
    integer: Mask
    limit: Floats
    equal: Mask
    row_starts: Ints
    column: Ints
    coefficient: Floats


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

    def rows(self, count: int, limit: float, *, equal: bool = False) -> Ints:
        self._height += count
        self._rows.append((np.full(count, float(limit)), np.full(count, equal)))
        return np.arange(self._height - count, self._height)

    def add(self, rows: Ints, columns: Ints, coefficient: float) -> None:
        """Puts each column into its row, which must not hold it yet."""
        self._entries.append((rows, columns, np.full(len(rows), float(coefficient))))

    def at_most(self, lesser: Ints, greater: Ints) -> None:
        rows = self.rows(len(lesser), 0)
        self.add(rows, lesser, 1)
        self.add(rows, greater, -1)

    def build(self) -> Program:
        rewarded, gains = map(np.concatenate, zip(*self._gains, strict=True))
        limit, equal = map(np.concatenate, zip(*self._rows, strict=True))
        row, column, coefficient = map(np.concatenate, zip(*self._entries, strict=True))
        order = np.argsort(row, kind="stable")
        return Program(
            sums(rewarded, gains, self._width),
            np.concatenate(self._integer),
            limit,
            equal,
            starts(row[order], self._height),
            column[order],
            coefficient[order],
        )


# One thread and no clock, so that an answer never depends on the machine's load.
_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "mip_rel_gap": 0.0,
    "mip_heuristic_run_feasibility_jump": False,
    "mip_detect_symmetry": False,
}
_MAX_NODES = 200


def maximise(program: Program) -> Floats | None:
    """The best solution, or the best found within a fixed number of branchings; None if none was."""
    highs = highspy.Highs()
    for option, setting in {**_OPTIONS, "mip_max_nodes": _MAX_NODES}.items():
        highs.setOptionValue(option, setting)
    width = len(program.gain)
    highs.passModel(
        width,
        len(program.limit),
        len(program.column),
        highspy.MatrixFormat.kRowwise,
        highspy.ObjSense.kMaximize,
        0.0,
        program.gain,
        np.zeros(width),
        np.ones(width),
        np.where(program.equal, program.limit, -np.inf),
        program.limit,
        program.row_starts.astype(np.int32),
        program.column.astype(np.int32),
        program.coefficient,
        program.integer.astype(np.int32),
    )
    # The relaxation is usually integral, and much quicker to set up.
    for relaxed in (True, False):
        highs.setOptionValue("solve_relaxation", relaxed)
        highs.run()
        solution = highs.getSolution()
        values = np.array(solution.col_value)
        if solution.value_valid and np.abs(values - values.round())[program.integer].max(initial=0) < 1e-5:
            return values
    return None
