import highspy
import pytest

from corefviz.errors import CorefvizError
from corefviz.ilp import exact
from corefviz.ilp.branching import Tree
from corefviz.ilp.corrections import correct
from corefviz.ilp.exact import lp_file, solve_exactly
from corefviz.ilp.objective import weigh
from corefviz.ilp.relaxation import relax
from corefviz.ilp.solve import solve
from corefviz.ilp.solvers import available_solvers, run_solver
from corefviz.ilp.whole import whole_model
from tests.ilp.toys import brute_force, obeys, plain_objective, random_corrections, random_problem, toy


def corrected_problem(seed, size=None):
    problem, penalties = random_problem(seed, size)
    return problem, penalties, random_corrections(seed, problem.size * (seed % 2))


def optimum_of_file(text, tmp_path):
    (tmp_path / "model.lp").write_text(text)
    highs = highspy.Highs()
    highs.setOptionValue("output_flag", False)
    highs.setOptionValue("threads", 1)
    highs.readModel(str(tmp_path / "model.lp"))
    highs.run()
    return highs.getObjectiveValue()


@pytest.fixture
def poor_start(monkeypatch):
    """Starts from singletons, so that the proof has to find the optimum for itself."""

    def singletons(problem, penalties, corrections, *_):
        corrected = correct(problem, weigh(problem, penalties), corrections)
        return corrected.confirmed * ~corrected.open + corrected.open * range(problem.size)

    monkeypatch.setattr(exact, "labels_through", singletons)


@pytest.mark.parametrize("seed", range(40))
def test_the_proved_optimum_is_that_of_brute_force(seed, poor_start):
    problem, penalties, corrections = corrected_problem(seed)
    proof = solve_exactly(problem, penalties, corrections)
    assert (proof.proved, proof.gap) == (True, 0)
    assert obeys(proof.resolution.labels, corrections)
    assert proof.bound == pytest.approx(brute_force(problem, penalties, corrections), abs=1e-4)


@pytest.mark.parametrize("seed", range(40, 80))
def test_with_every_mention_watched_the_relaxation_is_exact(seed):
    problem, penalties, corrections = corrected_problem(seed)
    graph, confirmed, _ = correct(problem, weigh(problem, penalties), corrections)
    tree = Tree(relax(graph, confirmed, graph.new < 0), graph.ceiling)
    while not tree.finished:
        tree.step(None)
    assert tree.bound + graph.offset == pytest.approx(brute_force(problem, penalties, corrections), abs=1e-4)


@pytest.mark.parametrize("seed", range(30))
def test_the_chain_label_model_finds_the_optimum_of_brute_force(seed):
    problem, penalties, corrections = corrected_problem(seed)
    corrected = correct(problem, weigh(problem, penalties), corrections)
    model = whole_model(corrected, corrected.confirmed)
    solution, optimal = run_solver(model.program, "HiGHS", 60, lambda: None)
    assert optimal
    worth = model.program.gain @ solution + corrected.graph.offset
    assert worth == pytest.approx(brute_force(problem, penalties, corrections), abs=1e-5)


@pytest.mark.parametrize("seed", range(6))
def test_the_two_formulations_agree_beyond_the_reach_of_brute_force(seed, tmp_path, poor_start):
    problem, penalties, corrections = corrected_problem(seed, size=11)
    proof = solve_exactly(problem, penalties, corrections)
    assert proof.proved
    assert proof.bound == pytest.approx(
        optimum_of_file(lp_file(problem, penalties, corrections), tmp_path), abs=1e-4
    )


@pytest.mark.parametrize("solver", available_solvers())
def test_every_solver_that_pulp_finds_proves_the_same_optimum(solver, poor_start):
    problem, penalties, corrections = corrected_problem(5, size=7)
    proof = solve_exactly(problem, penalties, corrections, solver=solver)
    assert proof.proved
    assert proof.bound == pytest.approx(brute_force(problem, penalties, corrections), abs=1e-4)


def test_an_unknown_solver_is_refused_with_the_names_of_the_known():
    with pytest.raises(CorefvizError, match=r"no solver called Oracle.*HiGHS"):
        solve_exactly(*random_problem(0), solver="Oracle")


@pytest.mark.parametrize("limit", [0, -1, float("nan")])
def test_an_impossible_time_limit_is_refused(limit):
    with pytest.raises(CorefvizError, match="time limit"):
        solve_exactly(*random_problem(0), time_limit=limit)


def test_without_time_there_is_no_proof_but_still_a_valid_bound():
    problem, penalties = random_problem(2, size=40)
    hurried, full = solve_exactly(problem, penalties, time_limit=1e-9), solve_exactly(problem, penalties)
    assert not hurried.proved
    assert hurried.gap > 0
    assert hurried.bound >= full.resolution.objective >= hurried.resolution.objective


def test_progress_can_cancel():
    def cancel(task, share):
        if task.startswith("Proving"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solve_exactly(*random_problem(2, size=40), progress=cancel)


@pytest.mark.parametrize("seed", range(6))
def test_the_sections_of_a_long_story_bound_its_optimum(seed, monkeypatch):
    problem, penalties, corrections = corrected_problem(seed, size=30)
    whole = solve_exactly(problem, penalties, corrections)
    unbounded = solve_exactly(problem, penalties, corrections, time_limit=1e-9)
    monkeypatch.setattr(exact, "_WHOLE_UP_TO", 10)
    monkeypatch.setattr(exact, "_SECTION", 10)
    assert whole.bound - 1e-4 <= solve_exactly(problem, penalties, corrections).bound < unbounded.bound


def test_the_baseline_needs_no_search_to_be_proved():
    problem, _ = random_problem(0, size=50)
    proof = solve_exactly(problem, {}, time_limit=1e-9)
    assert proof.proved
    assert proof.resolution == solve(problem, {})


def test_a_story_without_mentions_is_proved():
    assert solve_exactly(toy([], words=["rain"]), {}).proved


def test_the_file_of_a_longer_story_offers_the_live_result(tmp_path, monkeypatch):
    monkeypatch.setattr("corefviz.ilp.whole._EVERY_LABEL_UP_TO", 10)
    problem, penalties, corrections = corrected_problem(1, size=40)
    text = lp_file(problem, penalties, corrections)
    live = plain_objective(problem, penalties, solve(problem, penalties, corrections).labels)
    assert "Only labels near the live result" in text
    assert (
        live - 1e-4
        <= optimum_of_file(text, tmp_path)
        <= solve_exactly(problem, penalties, corrections).bound + 1e-4
    )
