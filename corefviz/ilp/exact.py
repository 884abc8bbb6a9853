"""Solving to optimality: a proof, or else the gap to a valid bound. Also the model as an LP file."""

import tempfile
import time
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from corefviz.errors import CorefvizError
from corefviz.ilp.arrays import Floats, Ints, by_first
from corefviz.ilp.branching import PROOF_TOLERANCE, Tree
from corefviz.ilp.corrections import UNCORRECTED, correct
from corefviz.ilp.cuts import broken_cuts, suggested_labels
from corefviz.ilp.graph import restrict, section
from corefviz.ilp.objective import account, resolution_of, weigh
from corefviz.ilp.problem import Problem
from corefviz.ilp.program import is_integral
from corefviz.ilp.relaxation import Relaxation, relax
from corefviz.ilp.search import Search
from corefviz.ilp.solve import labels_through
from corefviz.ilp.solvers import check_solver, run_solver, to_pulp
from corefviz.ilp.whole import whole_model
from corefviz.progress import Progress, silent
from corefviz.resolution import Corrections, Resolution

DEFAULT_SOLVER = "HiGHS"
# Finding cuts takes all the distances among the mentions, so a longer story is bounded a section at a time.
_WHOLE_UP_TO, _SECTION = 1500, 400
_LARGEST_FILE = 6000
_POLISH_SWEEPS, _POLISH_HEAT = 100, 0.02


@dataclass(frozen=True, slots=True)
class Proof:
    resolution: Resolution
    """The best found, which is never worse than the live result."""
    bound: float
    """No partition that obeys the corrections has a higher objective."""

    @property
    def proved(self) -> bool:
        return self.bound - self.resolution.objective <= 2 * PROOF_TOLERANCE

    @property
    def gap(self) -> float:
        """As a share of the bound: 0.01 is 1%."""
        return 0.0 if self.proved else (self.bound - self.resolution.objective) / max(abs(self.bound), 1)


def solve_exactly(
    problem: Problem,
    penalties: Mapping[str, float],
    corrections: Corrections = UNCORRECTED,
    muted: Set[str] = frozenset(),
    *,
    solver: str = DEFAULT_SOLVER,
    time_limit: float = 60.0,
    progress: Progress = silent,
) -> Proof:
    """Works for about `time_limit` seconds at most. `progress` is told the gap, and may raise to cancel."""
    check_solver(solver)
    if not 0 < time_limit < float("inf"):
        raise CorefvizError(f"The time limit must be a positive number of seconds, not {time_limit}.")
    prover = _Prover(problem, penalties, corrections, muted, solver, time_limit, progress)
    if problem.size > _WHOLE_UP_TO:
        prover.bound_sections()
    else:
        prover.close_gap()
    return prover.proof()


def lp_file(
    problem: Problem,
    penalties: Mapping[str, float],
    corrections: Corrections = UNCORRECTED,
    muted: Set[str] = frozenset(),
) -> str:
    """The chain-label model, in CPLEX's LP format. Its objective is the one that `solve` reports."""
    if not 0 < problem.size <= _LARGEST_FILE:
        raise CorefvizError(
            f"An LP file takes 1 to {_LARGEST_FILE:,} mentions, and this story has {problem.size:,}."
        )
    corrected = correct(problem, weigh(problem, penalties, muted), corrections)
    model = whole_model(
        corrected, labels_through(problem, penalties, corrections, muted, problem.size, silent)
    )
    names = [f"x_{i}_{e}" for i, e in zip(*model.candidates[:2], strict=True)]
    notes = [
        "x_i_e = 1 puts mention i in the chain of mention e.",
        "Every label is on offer." if model.complete else "Only labels near the live result are on offer.",
        *(
            "Mention {} is characters {} to {}.".format(i, *problem.story.offsets(mention))
            for i, mention in enumerate(problem.mentions)
        ),
    ]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "model.lp"
        to_pulp(model.program, names, corrected.graph.offset)[0].writeLP(str(path))
        return "".join(f"\\ {note}\n" for note in notes) + path.read_text(encoding="ascii")


class _Prover:
    """Holds the best partition and the lowest bound so far."""

    def __init__(
        self,
        problem: Problem,
        penalties: Mapping[str, float],
        corrections: Corrections,
        muted: Set[str],
        solver: str,
        time_limit: float,
        progress: Progress,
    ) -> None:
        self._began = time.perf_counter()
        self._problem, self._solver, self._time_limit, self._progress = problem, solver, time_limit, progress
        self._weights = weigh(problem, penalties, muted)
        self._corrected = correct(problem, self._weights, corrections)
        self._graph = self._corrected.graph
        labels = labels_through(problem, penalties, corrections, muted, problem.size, progress)
        self._best = account(problem, self._weights, labels)
        settled = not self._corrected.open.any()
        self._bound = self._best.objective if settled else self._graph.offset + self._graph.ceiling

    @property
    def proved(self) -> bool:
        return self._bound - self._best.objective <= PROOF_TOLERANCE

    def proof(self) -> Proof:
        resolution = resolution_of(self._problem, self._best, time.perf_counter() - self._began)
        return Proof(resolution, max(self._bound, resolution.objective))

    def close_gap(self) -> None:
        """Solves the relaxation, and again for as long as its optimum rests on mentions that hide."""
        watched = np.zeros(self._problem.size, dtype=bool)
        while not self.proved and self._tick() > 0:
            relaxation = relax(self._graph, self._corrected.confirmed, watched)
            hiding = watched.copy()
            for solution in self._branch(relaxation):
                labels = suggested_labels(relaxation, solution)
                self._consider(labels)
                if is_integral(relaxation.program, solution):
                    first = by_first(labels) == np.arange(len(labels))
                    hiding |= first & (solution[relaxation.new] < 0.5) & (self._graph.new < 0)
            if (hiding == watched).all():
                break
            watched = hiding

    def bound_sections(self) -> None:
        """Sums the bounds of sections that share no term. The seams keep the sum above the optimum."""
        size, confirmed = self._problem.size, self._corrected.confirmed
        firsts = range(0, size, _SECTION)
        sections = [section(self._graph, first, first + _SECTION) for first in firsts]
        bounds = [graph.ceiling for graph, _ in sections]
        for k, (graph, nodes) in enumerate(sections):
            if self.proved or (left := self._tick()) <= 0:
                break
            tree = Tree(relax(graph, confirmed[nodes], np.zeros(len(nodes), dtype=bool)), bounds[k])
            stop = left - left / (len(sections) - k)
            while not (tree.finished or tree.branched) and self._tick() > stop:
                tree.step(None)
            bounds[k] = tree.bound
            self._tighten(sum(bounds))

    def _branch(self, relaxation: Relaxation) -> Iterator[Floats]:
        """Lowers the bound, and yields the solutions that it meets on the way."""
        tree = Tree(relaxation, self._bound - self._graph.offset)
        ours = self._solver == DEFAULT_SOLVER
        while not tree.finished and (ours or not tree.branched) and self._tick() > 0:
            solution = tree.step(self._best.objective - self._graph.offset)
            self._tighten(tree.bound)
            if solution is not None:
                yield solution
        # Another solver takes over from the root, and starts again after each batch of cuts.
        program = tree.program
        while not ours and (left := self._tick()) > 0:
            solution, optimal = run_solver(program, self._solver, left, self._tick)
            yield solution
            if optimal:
                self._tighten(program.gain @ solution)
            if self.proved or not optimal or not len((cuts := broken_cuts(relaxation, solution)).limit):
                break
            program = program._replace(rows=program.rows.then(cuts))

    def _tighten(self, worth: float | Floats) -> None:
        self._bound = min(self._bound, self._graph.offset + float(worth))

    def _consider(self, labels: Ints) -> None:
        """Mends and polishes a partition, and keeps it if it is the best yet."""
        corrected, size = self._corrected, self._problem.size
        held = ~corrected.open
        names = np.arange(labels.max() + 1) + size
        names[labels[held]] = corrected.confirmed[held]
        labels = np.where(held, corrected.confirmed, names[labels])
        part = restrict(self._graph, labels, corrected.open, labels[held])
        found, _ = Search(part).run(labels[part.nodes], _POLISH_SWEEPS, _POLISH_HEAT, seed=0)
        labels = part.spread(found, labels)
        ledger = account(self._problem, self._weights, labels)
        if corrected.allows(labels) and ledger.objective > self._best.objective + PROOF_TOLERANCE / 10:
            self._best = ledger

    def _tick(self) -> float:
        """Reports progress, and returns the seconds left."""
        spent = time.perf_counter() - self._began
        gap = (self._bound - self._best.objective) / max(abs(self._bound), 1)
        self._progress(f"Proving: within {max(gap, 0):.2%} of the bound", min(spent / self._time_limit, 1))
        return self._time_limit - spent
