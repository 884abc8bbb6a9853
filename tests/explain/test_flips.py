from dataclasses import replace

import pytest

from corefviz.explain.flips import by_root_cause, find_flips, link_verdicts, relinked
from corefviz.instances import Kind
from corefviz.resolution import Corrections, Resolution
from corefviz.story import Span
from tests.explain.fable import CHEESE, CROW, FOX, GOLD, ME, PENALTIES, SHE, I, baseline, outcome
from tests.ilp.toys import instance, random_problem, span, toy


def flips(before=None, after=None, **options):
    return {flip.mention: flip for flip in find_flips(before or baseline(), after or outcome(), **options)}


def test_equal_resolutions_have_no_flips():
    assert find_flips(baseline(), outcome(penalties={})) == ()


def test_a_flip_names_its_links_and_its_constraint():
    flip = flips()[I]
    assert (flip.before, flip.after, flip.change) == (CROW, FOX, "chain")
    assert (flip.constraints, flip.instances, flip.path) == (("speaker",), (0,), (I,))


def test_a_follower_is_carried_and_has_a_path_to_the_cause():
    flip = flips()[ME]
    assert (flip.change, flip.relinked, flip.path, flip.constraints) == (
        "carried",
        False,
        (ME, I),
        ("speaker",),
    )


def test_a_mention_that_stays_behind_changes_only_its_antecedent():
    flip = flips()[SHE]
    assert (flip.before, flip.after, flip.change, flip.root) == (I, CROW, "antecedent", I)


def test_flips_are_grouped_under_their_root_cause():
    groups = by_root_cause(flips().values())
    assert {root: [flip.mention for flip in group] for root, group in groups.items()} == {I: [I, ME, SHE]}


def test_gold_says_what_was_fixed():
    assert [flip.verdict for flip in flips(gold=GOLD).values()] == ["fixed", "fixed", "fixed"]


def test_gold_says_what_was_broken():
    gold = ((CROW, I, ME, SHE),)
    assert link_verdicts(baseline(), outcome().resolution, gold) == {I: "broken", SHE: "neither"}


def test_without_gold_there_is_no_verdict():
    assert flips()[I].verdict is None


def test_a_lowered_penalty_is_responsible_for_flipping_back():
    lowered = outcome(penalties={**PENALTIES, "speaker": 0.1})
    flip = flips(outcome().resolution, lowered, earlier_penalties=PENALTIES)[I]
    assert (flip.after, flip.constraints) == (CROW, ("speaker",))


def test_a_correction_is_the_cause_of_what_follows_it():
    corrected = outcome(penalties={}, corrections=Corrections(((FOX, I), (CROW,))))
    flip = flips(after=corrected)[ME]
    assert (flip.root, flip.confirmed, flip.constraints) == (I, True, ())


def test_an_instance_is_credited_to_the_flip_between_its_mentions():
    problem = toy([{0: 1.0}, {0: 0.6, 1: 0.4}, {1: 1.0}], [instance("differ", Kind.APART, [0], [2])])
    flip = flips(baseline(problem), outcome(problem, {"differ": 1}))[span(1)]
    assert (flip.after, flip.constraints) == (None, ("differ",))


def test_the_two_resolutions_may_have_different_mentions():
    before = Resolution((FOX, Span(0, 2), I, SHE), (0, 1, 1, 1), (0, 1, 1, 2), 0, ())
    found = flips(before, gold=GOLD)
    assert {mention: (flip.before, flip.after) for mention, flip in found.items() if flip.relinked} == {
        I: (Span(0, 2), FOX),
        SHE: (I, CROW),
    }
    assert CHEESE not in found


def test_a_story_without_mentions_has_no_flips():
    problem = toy([], words=["rain"])
    assert find_flips(baseline(problem), outcome(problem), gold=()) == ()


@pytest.mark.parametrize("seed", range(8))
def test_every_changed_link_is_a_flip_whose_root_changed_its_link_too(seed):
    problem, penalties = random_problem(seed, size=60)
    before, after = baseline(problem), outcome(problem, penalties)
    found = flips(before, after)
    changed = relinked(before, after.resolution)
    assert changed == tuple(mention for mention, flip in found.items() if flip.relinked)
    assert {flip.root for flip in found.values()} <= set(changed)


@pytest.mark.parametrize("blocks", [1, 2])
def test_keeping_to_some_tokens_changes_no_cause(blocks):
    problem, penalties = random_problem(1, size=60)
    problem = replace(problem, blocks=(Span(0, 30), Span(30, 60))) if blocks == 2 else problem
    before, after = baseline(problem), outcome(problem, penalties)
    expected = {mention: flip for mention, flip in flips(before, after).items() if 40 <= mention.start < 50}
    assert flips(before, after, within=Span(40, 50)) == expected != {}
