from concurrent.futures import ThreadPoolExecutor

import pytest

from corefviz.ilp.solve import solve
from corefviz.instances import Kind
from corefviz.resolution import Corrections
from tests.ilp.toys import (
    brute_force,
    instance,
    obeys,
    plain_objective,
    random_corrections,
    random_problem,
    span,
    toy,
)


@pytest.mark.parametrize("seed", range(60))
def test_small_stories_are_solved_as_well_as_by_brute_force(seed):
    problem, penalties = random_problem(seed)
    resolution = solve(problem, penalties)
    assert resolution.objective == pytest.approx(plain_objective(problem, penalties, resolution.labels))
    assert resolution.objective == pytest.approx(brute_force(problem, penalties))


@pytest.mark.parametrize("seed", range(100, 160))
def test_so_are_they_with_corrections_and_a_muted_instance(seed):
    problem, penalties = random_problem(seed)
    corrections, muted = random_corrections(seed, problem.size), {problem.instances[0].key}
    resolution = solve(problem, penalties, corrections, muted)
    assert obeys(resolution.labels, corrections)
    assert resolution.objective == pytest.approx(brute_force(problem, penalties, corrections, muted))


@pytest.mark.parametrize("penalties", [{}, {"same": 0, "gender": 0}, {"unheard of": 1}])
def test_no_penalties_give_each_mention_its_best_pointer(penalties):
    problem, _ = random_problem(0, size=80)
    best = tuple(pointers[0].antecedent for pointers in problem.scores.pointers)
    assert solve(problem, penalties).antecedents == best


def test_a_tie_between_pointers_goes_to_the_first_listed():
    problem = toy([{0: 1.0}, {1: 1.0}, {1: 0.5, 0: 0.5}], [instance("differ", Kind.APART, [0], [1])])
    assert solve(problem, {}).antecedents == solve(problem, {"differ": 1}).antecedents == (0, 1, 1)


def test_violations_are_counted_for_constraints_that_are_off():
    problem = toy([{0: 1.0}, {0: 1.0}], [instance("differ", Kind.APART, [0], [1])])
    assert solve(problem, {}).violated == (0,)


def test_an_earlier_mention_may_join_a_confirmed_chain():
    problem = toy([{0: 1.0}, {0: 0.9, 1: 0.1}, {2: 1.0}])
    assert solve(problem, {}, Corrections(((span(1), span(2)),))).labels == (0, 0, 0)


def test_confirmed_chains_stay_apart_at_any_penalty():
    problem = toy([{0: 1.0}, {0: 1.0}], [instance("same", Kind.TOGETHER, [0], [1])])
    assert solve(problem, {"same": 1e6}, Corrections(((span(0),), (span(1),)))).labels == (0, 1)


def test_a_rejected_pair_stays_apart_at_any_penalty():
    problem = toy([{0: 1.0}, {0: 1.0}, {1: 1.0}], [instance("same", Kind.TOGETHER, [0], [2])])
    labels = solve(problem, {"same": 1e6}, Corrections(rejected=((span(0), span(2)),))).labels
    assert labels[0] != labels[2]


def test_corrections_of_spans_that_are_not_mentions_are_passed_over():
    corrections = Corrections(((span(8), span(9)),), ((span(0), span(9)),))
    assert solve(toy([{0: 1.0}, {0: 1.0}]), {}, corrections).labels == (0, 0)


@pytest.mark.parametrize("size", [0, 1])
def test_a_story_may_have_one_mention_or_none(size):
    problem = toy([{0: 1.0}][:size], [instance("known", Kind.NOT_NEW, [0])][:size], words=["rain"])
    assert solve(problem, {"known": 1}, Corrections(((span(5),),))).labels == (0,) * size


def test_results_depend_neither_on_earlier_solves_nor_on_other_threads():
    problem, penalties = random_problem(3, size=120)
    settings = [{**penalties, "same": weight} for weight in (0.1, 0.5, 1.0)]
    expected = [solve(problem, each) for each in settings]
    with ThreadPoolExecutor(5) as pool:
        assert list(pool.map(lambda each: solve(problem, each), settings[::-1] * 2)) == expected[::-1] * 2
