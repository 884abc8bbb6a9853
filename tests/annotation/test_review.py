from dataclasses import replace

from corefviz.annotation import edits, review
from corefviz.explain.outcome import Outcome
from corefviz.ilp.problem import build_problem
from corefviz.ilp.solve import solve
from corefviz.instances import Instance, Kind
from corefviz.links import Pointer
from tests.annotation.screens import Screen, scores_for


def queued(s, scores, instances=()):
    problem, corrections = build_problem(s.annotation.story, scores, instances), s.annotation.corrections
    penalties = {"rule": 0.5}
    return review.queue(Outcome(problem, solve(problem, penalties, corrections), penalties, corrections))


def test_the_least_certain_mention_comes_first():
    s = Screen()
    scores = scores_for(s.chains, confidence=0.99)
    pointers = list(scores.pointers)
    pointers[4] = (Pointer(2, 0.55), Pointer(4, 0.45))
    assert queued(s, replace(scores, pointers=tuple(pointers)))[0].mention == s["she"]


def test_of_equally_certain_mentions_the_one_with_most_dependants_comes_first():
    s = Screen()
    doubts = queued(s, scores_for(s.chains))
    assert [(doubt.mention, doubt.dependants) for doubt in doubts[:2]] == [(s["Will"], 2), (s["he"], 1)]


def test_a_constraint_that_agrees_lowers_the_doubt_and_one_that_objects_raises_it():
    s = Screen()
    instances = [
        Instance("rule", Kind.TOGETHER, (s["Will"],), (s["Tom"],)),
        Instance("rule", Kind.APART, (s["she"],), (s["Ann"],)),
    ]
    doubts = {x.mention: x.uncertainty for x in queued(s, scores_for(s.chains), instances)}
    assert doubts[s["Will"]] < doubts[s["he"]] < doubts[s["she"]]


def test_confirmed_mentions_leave_the_queue():
    s = Screen()
    s.do(edits.confirm_chain, s["Tom"])
    assert {doubt.mention for doubt in queued(s, scores_for(s.chains))} == {s["Ann"], s["she"], s["They"]}


def test_the_suggestions_that_followed_an_edit_are_reported():
    s = Screen().believe()
    edited = s.do(edits.split, [s["Will"]])
    assert review.moved(edited, s.solved()) == (s["he"], s["he", 2])


def test_a_confirmation_moves_nothing():
    s = Screen().believe()
    edited = s.do(edits.confirm, [s["he"]])
    assert review.moved(edited, s.solved()) == ()
