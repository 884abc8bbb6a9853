"""Branch and cut on the relaxation, with HiGHS re-solving each linear program from its last basis.

HiGHS's own branching takes no cuts from outside, and restarting it after each batch was many times slower.
"""

import heapq
from typing import NamedTuple

import highspy
import numpy as np

from corefviz.ilp.arrays import Floats
from corefviz.ilp.cuts import broken_cuts
from corefviz.ilp.program import Program, add_rows, is_integral, load
from corefviz.ilp.relaxation import Relaxation

# A bound this close to a partition's worth proves it optimal, within the linear solver's tolerances.
PROOF_TOLERANCE = 1e-5
# A cut that has been slack for so many rounds is dropped.
_PATIENCE = 2
_PIVOTS_A_STEP = 1500
# A node is split once three rounds of cuts close less than this share of its gap.
_STALL = 0.03


class Node(NamedTuple):
    priority: float
    """The negated bound, so that a heap yields the highest."""
    fixed: tuple[tuple[int, int], ...]
    """Columns and their values."""


class Tree:
    """Each `step` does a little work, and `bound` is valid between any two."""

    def __init__(self, relaxation: Relaxation, bound: float) -> None:
        self._relaxation = relaxation
        self._highs = load(relaxation.program)
        self._highs.setOptionValue("simplex_iteration_limit", _PIVOTS_A_STEP)
        self._rows = relaxation.program.rows
        self._idle = np.zeros(len(self._rows.limit))
        self._open = [Node(-bound, ())]
        self._current: Node | None = None
        self._closed = -np.inf
        self._recent: list[float] = []
        self.nodes = 0

    @property
    def bound(self) -> float:
        nodes = [*self._open[:1], *([self._current] if self._current else [])]
        return max([self._closed, *(-node.priority for node in nodes)])

    @property
    def finished(self) -> bool:
        return not self._open and self._current is None

    @property
    def branched(self) -> bool:
        return self.nodes > 1 or len(self._open) > 1

    @property
    def program(self) -> Program:
        """The relaxation with the cuts now in use."""
        return self._relaxation.program._replace(rows=self._rows)

    def step(self, best: float | None) -> Floats | None:
        """`best` is the worth of a known partition, if any. Returns the solution that ends a node."""
        node = self._current or self._enter(heapq.heappop(self._open))
        self._highs.run()
        status = self._highs.getModelStatus()
        if status == highspy.HighsModelStatus.kIterationLimit:
            return None
        if status != highspy.HighsModelStatus.kOptimal:
            self._close(-np.inf if status == highspy.HighsModelStatus.kInfeasible else -node.priority)
            return None
        solution = np.array(self._highs.getSolution().col_value)
        bound = min(-node.priority, float(self._relaxation.program.gain @ solution))
        self._current = node._replace(priority=-bound)
        if best is not None and bound <= best + PROOF_TOLERANCE:
            self._close(bound)
            return None
        integral = is_integral(self._relaxation.program, solution)
        self._recent.append(bound)
        gap = 1.0 if best is None else bound - best
        stalled = len(self._recent) > 3 and self._recent[-4] - bound < _STALL * gap
        if (integral or not stalled) and self._tighten(solution):
            return None
        if integral:
            self._close(bound)
        else:
            column = self._branching_column(solution)
            for value in (0, 1):
                heapq.heappush(self._open, Node(-bound, (*node.fixed, (column, value))))
            self._current = None
        return solution

    def _enter(self, node: Node) -> Node:
        width = len(self._relaxation.program.gain)
        lower, upper = np.zeros(width), np.ones(width)
        for column, value in node.fixed:
            lower[column] = upper[column] = value
        self._highs.changeColsBounds(width, np.arange(width, dtype=np.int32), lower, upper)
        self._current, self._recent = node, []
        self.nodes += 1
        return node

    def _close(self, bound: float) -> None:
        self._current, self._closed = None, max(self._closed, bound)

    def _tighten(self, solution: Floats) -> bool:
        cuts = broken_cuts(self._relaxation, solution)
        if not len(cuts.limit):
            return False
        slack = self._rows.limit - np.array(self._highs.getSolution().row_value) > 1e-6
        self._idle = np.where(slack, self._idle + 1, 0)
        dropped = self._idle >= _PATIENCE
        dropped[: len(self._relaxation.program.rows.limit)] = False
        self._highs.deleteRows(int(dropped.sum()), np.flatnonzero(dropped).astype(np.int32))
        add_rows(self._highs, cuts)
        self._rows = self._rows.only(~dropped).then(cuts)
        self._idle = np.append(self._idle[~dropped], np.zeros(len(cuts.limit)))
        return True

    def _branching_column(self, solution: Floats) -> int:
        program = self._relaxation.program
        doubt = np.minimum(solution, 1 - solution) * program.integer
        return int(np.argmax(doubt * (np.abs(program.gain) + 0.01)))
