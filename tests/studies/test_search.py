from dataclasses import replace

import pytest

from corefviz.errors import CorefvizError
from corefviz.evaluation.search import search
from corefviz.profiles import Profile
from tests.studies.cases import chains, pairs_case

START = Profile({"exact": 0.2, "speaker": 0.5})
CASES = [pairs_case(helped) for helped in (2, 3, 4)]


def test_it_raises_what_helps_and_lowers_what_harms():
    tuning = search(CASES, START, trials=16)
    assert tuning.profile.penalties["speaker"] < 0.3 < tuning.profile.penalties["exact"]
    assert tuning.start < tuning.held_out == tuning.tuned == pytest.approx(100)


def test_it_turns_on_a_constraint_that_was_off():
    assert search(CASES, Profile({}), trials=16).profile.penalties["exact"] > 0.3


def test_it_leaves_a_profile_that_cannot_be_bettered():
    best = Profile({"exact": 0.77})
    assert search(CASES, best, trials=16).profile == best


def test_what_only_the_held_out_story_teaches_is_not_in_its_score():
    cases = [pairs_case(3, 0, constraint) for constraint in ("exact", "definite", "listener")]
    tuning = search(cases, Profile({}), trials=24)
    assert tuning.tuned == pytest.approx(100)
    assert tuning.held_out == tuning.start < 100


@pytest.mark.parametrize("cases", [CASES, [pairs_case(25)]], ids=["stories", "passages"])
def test_the_folds_share_their_solves(cases):
    solves = []

    def mapper(function, jobs):
        solves.extend(len(profiles) for _, profiles in jobs)
        return map(function, jobs)

    search(cases, START, trials=16, mapper=mapper)
    assert sum(solves) < len(cases) * 16 * 1.5


def test_the_same_seed_gives_the_same_result():
    assert search(CASES, START, trials=8, seed=3) == search(CASES, START, trials=8, seed=3)


def test_only_the_named_penalties_move():
    assert search(CASES, START, names=["exact"], trials=8).profile.penalties["speaker"] == 0.5


def test_a_second_round_goes_on_from_the_first():
    start = Profile({"exact": 0.1, "speaker": 4.0})
    assert search(CASES, start, trials=16).profile.penalties["exact"] == 0.4
    assert search(CASES, start, trials=16, rounds=2, folds=0).tuned == pytest.approx(100)


def test_one_story_is_held_out_passage_by_passage():
    tuning = search([pairs_case(14, 0)], START, trials=8)
    assert (tuning.by_passage, tuning.folds) == (True, 3)
    assert tuning.held_out > tuning.start


def test_too_little_gold_gives_no_held_out_figure():
    tuning = search([replace(pairs_case(), gold=chains([0, 1]), partial=True)], START, trials=8)
    assert (tuning.tuned, tuning.held_out) == (pytest.approx(100), None)


def test_progress_can_cancel():
    def cancel(task, share):
        if share > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        search(CASES, START, progress=cancel)


def test_no_gold_is_refused():
    with pytest.raises(CorefvizError, match="no gold"):
        search([replace(pairs_case(), gold=())], START)
