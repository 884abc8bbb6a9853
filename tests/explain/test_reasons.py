import json
from dataclasses import replace

import pytest

from corefviz.errors import CorefvizError
from corefviz.explain.flips import find_flips
from corefviz.explain.reasons import candidates, explain, why_not
from corefviz.explain.record import as_record
from corefviz.explain.tipping import tipping_points
from corefviz.explain.wording import amount
from corefviz.instances import Kind
from corefviz.resolution import Corrections
from corefviz.story import Span
from tests.explain.fable import CHEESE, CROW, FOX, ME, PROBLEM, SHE, I, baseline, outcome
from tests.ilp.toys import (
    instance,
    obeys,
    partitions,
    plain_objective,
    random_corrections,
    random_problem,
    span,
    toy,
)


def test_candidates_say_which_pointer_was_chosen():
    assert [(each.antecedent, each.probability, each.chosen) for each in candidates(outcome(), I)] == [
        (CROW, 0.61, False),
        (FOX, 0.3, True),
        (None, 0.09, False),
    ]


def test_a_flip_is_itemised_against_the_baselines_choice():
    explanation = explain(outcome(), I)
    assert (explanation.antecedent, explanation.alternative, explanation.finding) == (FOX, CROW, "margin")
    assert [(round(item.amount, 2), item.sentence) for item in explanation.items] == [
        (1.0, "“I” is spoken by “fox”"),
        (-0.31, "Weaker pointer: “I” links to “fox” (0.30) instead of linking to “crow” (0.61)"),
        (-0.05, "Weaker pointer: “she” links to “crow” (0.45) instead of linking to “I” (0.50)"),
    ]
    assert (
        explanation.summary
        == "“I” links to “fox”. Linking to “crow” would cost 0.64. “I” is spoken by “fox”."
    )


def test_an_item_says_what_to_light_and_which_instance_it_is():
    item = explain(outcome(), I).items[0]
    assert (item.mentions, item.cues, item.constraint, item.instance) == ((I, FOX), (CHEESE,), "speaker", 0)


def test_a_value_is_explained_by_the_chain_that_it_would_disagree_with():
    sentences = [item.sentence for item in explain(outcome(), SHE).items]
    assert "“she” is female, unlike most of the chain that it would be in" in sentences


def test_an_unchanged_mention_is_compared_with_its_runner_up():
    explanation = explain(outcome(), ME)
    assert (explanation.alternative, explanation.margin) == (None, pytest.approx(0.8))


def test_a_mention_with_no_rival_says_so():
    assert explain(outcome(), CHEESE).finding == "unrivalled"


def test_why_not_takes_an_antecedent_that_the_scorer_never_proposed():
    explanation = why_not(outcome(), CHEESE, CROW)
    assert (explanation.finding, explanation.margin) == ("margin", pytest.approx(1.0))


def test_why_not_a_mention_of_the_same_chain():
    explanation = why_not(outcome(), ME, FOX)
    assert (explanation.finding, explanation.items) == ("same chain", ())


@pytest.mark.parametrize(
    "corrections", [Corrections(((FOX, I), (CROW,))), Corrections(rejected=((I, CROW),))]
)
def test_a_link_that_the_user_ruled_out_has_no_margin(corrections):
    explanation = why_not(outcome(corrections=corrections), I, CROW)
    assert (explanation.finding, explanation.near_tie, explanation.items) == ("corrected", False, ())


def test_no_margin_is_called_a_near_tie():
    problem = toy([{0: 1.0}, {0: 0.75, 1: 0.25}], [instance("differ", Kind.APART, [0], [1])])
    explanation = explain(outcome(problem, {"differ": 0.5}), span(1))
    assert explanation.near_tie
    assert "near tie" in explanation.summary


def test_a_result_that_could_be_bettered_is_given_no_reason():
    stale = replace(outcome(), penalties={})
    explanation = explain(stale, I)
    assert explanation.near_tie
    assert explanation.margin < 0


def test_a_muted_instance_is_no_reason():
    explanation = explain(outcome(muted={PROBLEM.instances[0].key}), I)
    assert "speaker" not in explanation.by_constraint()


def test_antecedents_with_the_same_words_are_told_apart():
    pointers = [{i: 1.0} for i in range(21)] + [{20: 0.6, 0: 0.4}]
    summary = explain(outcome(toy(pointers, words=["king"] * 21 + ["he"]), {}), span(21)).summary
    assert summary.startswith("“he” links to “king” in its own sentence. Linking to “king” 2 sentences back")


def test_a_span_that_is_no_mention_is_refused():
    with pytest.raises(CorefvizError, match="not a mention"):
        explain(outcome(), Span(0, 3))


def test_a_small_amount_is_not_shown_as_nothing():
    assert [amount(number) for number in (0, 0.314, -0.0004)] == ["0.00", "0.31", "-0.0004"]


@pytest.mark.parametrize("seed", range(30))
def test_the_margin_is_that_of_brute_force(seed):
    problem, penalties = random_problem(seed, size=6)
    corrections = random_corrections(seed, 6 * (seed % 2))
    solved = outcome(problem, penalties, corrections)
    i, j = 5 - seed % 2, seed % 5
    forced = [
        plain_objective(problem, penalties, labels)
        for labels in partitions(6)
        if obeys(labels, corrections) and labels[i] == (i if i == j else labels[j])
    ]
    explanation = why_not(solved, span(i), None if i == j else span(j))
    assert (explanation.finding == "corrected") == (not forced)
    assert explanation.margin == pytest.approx(
        solved.resolution.objective - max(forced) if forced else 0, abs=1e-4
    )


def test_a_record_is_plain_json_with_character_offsets():
    solved = outcome()
    explanation, flip = explain(solved, I), find_flips(baseline(), solved)[0]
    record = as_record(solved, explanation, flip, tipping_points(solved, explanation))
    assert json.loads(json.dumps(record)) == record
    assert (record["mention"], record["near_tie"], record["constraints"]) == ([9, 10], False, ["speaker"])
    assert sum(item["amount"] for item in record["items"]) == pytest.approx(record["margin"])
