"""A program in PuLP: for any solver that PuLP finds, and for LP files."""

import inspect
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pulp

from corefviz.errors import CorefvizError
from corefviz.ilp.arrays import Floats, starts
from corefviz.ilp.program import Program

_POLL_SECONDS = 0.1


class Answer(NamedTuple):
    solution: Floats
    """Unless it is optimal, it may be anything at all."""
    optimal: bool


def available_solvers() -> list[str]:
    return sorted(pulp.listSolvers(onlyAvailable=True))


def check_solver(name: str) -> None:
    if name not in pulp.listSolvers() or not pulp.getSolver(name, msg=False).available():
        raise CorefvizError(
            f"PuLP finds no solver called {name}. It finds: {', '.join(available_solvers())}."
        )


def to_pulp(program: Program, names: Sequence[str] = (), constant: float = 0.0) -> tuple[Any, list[Any]]:
    """The problem and its variables, the first of which take the given names."""
    problem = pulp.LpProblem("coreference", pulp.LpMaximize)
    variables = [
        problem.add_variable(
            names[k] if k < len(names) else f"y{k}", 0, 1, "Integer" if whole else "Continuous"
        )
        for k, whole in enumerate(program.integer.tolist())
    ]

    def total(columns: list[int], coefficients: list[float]) -> Any:
        expression = pulp.lpSum([])
        for column, coefficient in zip(columns, coefficients, strict=True):
            expression.addterm(variables[column], coefficient)
        return expression

    objective = total(list(range(len(variables))), program.gain.tolist())
    # LP files have no portable way to write a constant.
    objective.addterm(problem.add_variable("one", 1, 1), constant)
    problem.setObjective(objective)
    rows = program.rows
    columns, coefficients = rows.column.tolist(), rows.coefficient.tolist()
    runs = pairwise(starts(rows.row, len(rows.limit)).tolist())
    for (low, high), limit, equal in zip(runs, rows.limit.tolist(), rows.equal.tolist(), strict=True):
        side = total(columns[low:high], coefficients[low:high])
        problem.addConstraint(side == limit if equal else side <= limit)
    return problem, variables


def run_solver(program: Program, name: str, seconds: float, tick: Callable[[], object]) -> Answer:
    """If `tick` raises, this returns at once, and the solver stops by itself when its time is up."""
    problem, variables = to_pulp(program)
    options: dict[str, Any] = {"msg": False, "timeLimit": max(1, round(seconds))}
    if "gapRel" in inspect.signature(type(pulp.getSolver(name, msg=False))).parameters:
        options["gapRel"] = 0
    pool = ThreadPoolExecutor(1)
    job = pool.submit(problem.solve, pulp.getSolver(name, **options))
    pool.shutdown(wait=False)
    while not wait([job], _POLL_SECONDS).done:
        tick()
    try:
        report = job.result()
    except pulp.PulpSolverError as error:
        raise CorefvizError(f"The solver {name} failed: {error}") from error
    # PuLP 3 returns a code that says "optimal" after a time-out too; PuLP 4 returns a report.
    status = problem.sol_status if isinstance(report, int) else report.status
    return Answer(np.array([variable.value() or 0.0 for variable in variables]), bool(status == 1))
