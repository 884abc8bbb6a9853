from dataclasses import replace
from itertools import pairwise

import pytest

from corefviz.ilp import problem as problems
from corefviz.ilp.problem import build_problem
from corefviz.ilp.solve import solve, solve_visible
from corefviz.instances import Kind
from corefviz.resolution import Corrections
from corefviz.story import Span
from tests.ilp.toys import instance, obeys, plain_objective, random_corrections, random_problem, span, toy


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    monkeypatch.setattr(problems, "TALE_TOKENS", 30)
    monkeypatch.setattr(problems, "BLOCK_TOKENS", 20)


def strangers(size):
    return [{i: 1.0} for i in range(size)]


def test_a_tale_is_one_block():
    assert toy(strangers(30)).blocks == (Span(0, 30),)


def test_a_longer_text_is_cut_between_paragraphs():
    assert toy(strangers(65)).blocks == (Span(0, 20), Span(20, 40), Span(40, 65))


def test_one_endless_sentence_is_cut_too():
    short = toy(strangers(100))
    story = replace(short.story, sentences=(Span(0, 100),), paragraphs=(Span(0, 100),))
    blocks = build_problem(story, short.scores, ()).blocks
    assert len(blocks) == 5
    assert all(one.end == other.start for one, other in pairwise(blocks))


def test_a_chain_runs_through_every_block():
    problem = toy(strangers(100), [instance("same", Kind.TOGETHER, [i], [i + 45]) for i in (5, 50)])
    labels = solve(problem, {"same": 2}).labels
    assert labels[5] == labels[50] == labels[95]


def test_a_chain_brings_its_value_from_earlier_blocks():
    pointers = [*strangers(90), {5: 0.8, 90: 0.2}]
    pointers[5] = {0: 1.0}
    votes = [instance("gender", Kind.VALUE, [i], value=value) for i, value in ((0, "f"), (90, "m"))]
    assert solve(toy(pointers, votes), {"gender": 1}).antecedents[90] == 90


def test_a_mention_joins_a_chain_that_is_confirmed_in_a_later_block():
    problem = toy(strangers(100), [instance("same", Kind.TOGETHER, [3], [80])])
    labels = solve(problem, {"same": 2}, Corrections(((span(80), span(99)),))).labels
    assert labels[3] == labels[80] == labels[99] == 3


@pytest.mark.parametrize("seed", range(5))
def test_corrections_hold_across_blocks(seed):
    problem, penalties = random_problem(seed, size=90)
    corrections = random_corrections(seed, 90)
    resolution = solve(problem, penalties, corrections)
    assert obeys(resolution.labels, corrections)
    assert resolution.objective == pytest.approx(plain_objective(problem, penalties, resolution.labels))


def test_progress_is_told_of_each_block():
    shares = []
    solve(*random_problem(0, size=80), progress=lambda task, share: shares.append(share))
    assert list(dict.fromkeys(shares)) == [0, 0.25, 0.5, 0.75]


def twins():
    """In each block, 15 would rather be new than follow 12, and 16 follows 15."""
    pointers = strangers(100)
    for start in range(0, 100, 20):
        pointers[start + 16] = {start + 15: 1.0}
    pairs = [instance("same", Kind.TOGETHER, [start + 12], [start + 15]) for start in range(0, 100, 20)]
    pointers[70] = {56: 1.0}
    return toy(pointers, pairs)


def test_only_the_visible_block_is_solved_provisionally():
    problem = twins()
    labels = solve_visible(problem, {"same": 2}, solve(problem, {}), Span(45, 50)).labels
    assert [labels[start + 15] == labels[start + 12] for start in range(0, 100, 20)] == [0, 0, 1, 0, 0]


def test_later_mentions_follow_their_antecedents_provisionally():
    problem = twins()
    assert solve_visible(problem, {"same": 2}, solve(problem, {}), Span(45, 50)).labels[70] == 52


@pytest.mark.parametrize("seed", range(3))
def test_a_provisional_result_keeps_confirmed_chains(seed):
    problem, penalties = random_problem(seed, size=90)
    corrections = Corrections(random_corrections(seed, 90).confirmed)
    provisional = solve_visible(problem, penalties, solve(problem, {}), Span(35, 45), corrections)
    assert obeys(provisional.labels, corrections)


def test_the_previous_result_may_have_other_mentions():
    problem = twins()
    previous = solve(toy(strangers(98)), {})
    labels = solve_visible(problem, {"same": 2}, previous, Span(0, 5)).labels
    assert (labels[16], labels[36], labels[99]) == (12, 36, 99)


@pytest.mark.parametrize("seed", range(5))
def test_a_provisional_result_obeys_every_correction_in_view(seed):
    problem, penalties = random_problem(seed, size=25)
    corrections = random_corrections(seed, 25)
    provisional = solve_visible(problem, penalties, solve(problem, penalties), Span(0, 25), corrections)
    assert obeys(provisional.labels, corrections)


def test_a_provisional_result_is_no_worse_than_the_one_it_starts_from():
    problem, penalties = random_problem(0, size=25)
    final = solve(problem, penalties)
    assert solve_visible(problem, penalties, final, Span(0, 25)).objective >= final.objective - 1e-6
