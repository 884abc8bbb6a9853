from dataclasses import replace

import pytest

from corefviz.explain.flips import relinked
from corefviz.explain.reasons import explain
from corefviz.explain.tipping import tipping_points
from corefviz.ilp.solve import solve
from corefviz.instances import Kind
from corefviz.story import Span
from tests.explain.fable import CHEESE, I, baseline, outcome
from tests.ilp.toys import instance, random_problem, span, toy

RIVALS = toy(
    [{0: 1.0}, {0: 0.7525, 1: 0.2475}],
    [instance("differ", Kind.APART, [0], [1]), instance("same", Kind.TOGETHER, [0], [1])],
)


def points(solved, mention, **options):
    found = tipping_points(solved, explain(solved, mention), **options)
    return [(point.constraint, point.penalty, point.necessary) for point in found]


def test_a_constraint_is_necessary_if_the_link_flips_back_without_it():
    assert points(outcome(penalties={"speaker": 1}), I) in ([("speaker", step, True)] for step in (0.3, 0.31))


def test_a_link_also_tips_when_an_opposing_penalty_is_raised():
    assert points(outcome(RIVALS, {"differ": 1, "same": 0.2}), span(1)) in (
        [("differ", 0.7, True), ("same", 0.5, False)],
        [("same", 0.5, False), ("differ", 0.7, True)],
    )


def test_no_penalty_above_the_ceiling_is_offered():
    assert points(outcome(RIVALS, {"differ": 1, "same": 0.2}), span(1), ceiling=0.4) == [
        ("differ", 0.7, True)
    ]


def test_neither_of_two_sufficient_constraints_is_necessary():
    problem = toy([{0: 1.0}, {0: 0.7, 1: 0.3}], [instance(name, Kind.APART, [0], [1]) for name in "ab"])
    assert points(outcome(problem, {"a": 1, "b": 1}), span(1)) == []


def test_a_mention_with_no_rival_has_no_tipping_point():
    assert points(outcome(), CHEESE) == []


def test_progress_can_cancel():
    def cancel(task, share):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        points(outcome(), I, progress=cancel)


@pytest.mark.parametrize("blocks", [(Span(0, 24),), (Span(0, 12), Span(12, 24))])
@pytest.mark.parametrize("seed", range(2))
def test_solving_at_a_tipping_point_restores_the_baselines_link(seed, blocks):
    problem, penalties = random_problem(seed, size=24)
    problem = replace(problem, blocks=blocks)
    before, solved = baseline(problem), outcome(problem, penalties)
    found = [
        (m.start, *point) for m in relinked(before, solved.resolution)[:4] for point in points(solved, m)
    ]
    assert found
    for i, constraint, penalty, _ in found:
        assert solve(problem, {**penalties, constraint: penalty}).antecedents[i] == before.antecedents[i]
