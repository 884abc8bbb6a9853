from dataclasses import replace

import pytest

from corefviz.document import Document
from corefviz.evaluation.bootstrap import gain
from corefviz.evaluation.cases import Tally, confirmed_gold
from corefviz.evaluation.comparison import ablate, compare, overall
from corefviz.evaluation.mistakes import Mistake, mistakes
from corefviz.evaluation.report import precision_table, report
from corefviz.evaluation.sweep import sweep
from corefviz.evaluation.table import Table
from corefviz.profiles import Profile
from tests.studies.cases import chains, pairs_case, word

HELPFUL = Profile({"exact": 1.0})
BOTH = Profile({"exact": 1.0, "speaker": 0.5})


def test_the_ilp_gains_what_a_right_constraint_fixes():
    baseline, ilp = overall(compare([pairs_case(3), pairs_case(5), pairs_case(2)], HELPFUL))
    assert ilp.scores.conll == pytest.approx(100)
    assert ilp.gain.points == pytest.approx(100 - baseline.scores.conll)
    assert 0 < ilp.gain.interval[0] < ilp.gain.points < ilp.gain.interval[1]


def test_the_bootstrap_is_paired():
    counts = [result.baseline.counts for result in compare([pairs_case(1), pairs_case(9)], HELPFUL)]
    assert gain(counts, counts).interval == (0, 0)


def test_one_story_gives_no_interval():
    assert overall(compare([pairs_case()], HELPFUL))[1].gain.interval is None


def test_ablation_tells_the_helpful_constraint_from_the_harmful():
    ablation = ablate([pairs_case(3), pairs_case(4)], BOTH)
    alone = {row.name: row for row in ablation.alone}
    left_out = {row.name: row.gain.points for row in ablation.left_out}
    assert list(alone) == ["baseline", "naming alone", "speech alone", "all penalties 1", "all constraints"]
    assert alone["naming alone"].scores.conll == pytest.approx(100)
    assert left_out["without exact"] < 0 < left_out["without speaker"]


def test_precision_is_the_share_of_instances_that_gold_satisfies():
    rows = {row["constraint"]: row for row in precision_table(compare([pairs_case(3, 2)], BOTH)).rows}
    assert (rows["exact"]["instances"], rows["exact"]["precision"]) == (3, 100)
    assert (rows["speaker"]["instances"], rows["speaker"]["precision"]) == (2, 0)
    assert rows["align"]["precision"] is None


def test_instances_on_mentions_that_gold_lacks_are_not_judged():
    [result] = compare([replace(pairs_case(), gold=chains([0, 1]), partial=True)], BOTH)
    assert result.judged == {"exact": 1}


def test_partial_gold_is_scored_on_its_own_mentions():
    case = replace(pairs_case(), gold=chains([0, 1]), partial=True)
    assert case.count(chains([0, 1, 2], [3, 4])).scores().conll == pytest.approx(100)
    assert replace(case, partial=False).count(chains([0, 1, 2], [3, 4])).scores().conll < 60


def test_suggestions_are_not_gold():
    document = Document(pairs_case().story, chains([0, 1, 2], [3]), unconfirmed=(word(2), word(3)))
    assert confirmed_gold(document) == (chains([0, 1]), True)


def test_an_opening_solves_as_that_part_of_the_whole():
    [result] = compare([pairs_case(5).opening(4)], HELPFUL)
    assert (result.mentions, result.flips, result.ilp.mistakes) == (4, 2, ())


def test_errors_by_kind():
    found = mistakes(key=chains([0, 1, 2], [3, 4], [5, 6]), response=chains([0, 1, 3], [2, 7], [5, 6]))
    assert found == (
        Mistake("split", word(2), word(0)),
        Mistake("merged", word(3), word(0)),
        Mistake("missing", word(4)),
        Mistake("extra", word(7)),
    )


def test_a_sweep_flips_links_past_their_margin():
    points = {point.penalty: point for point in sweep(pairs_case(3, 2), Profile({"speaker": 0.77}), "exact")}
    assert (points[0.2].flips, points[0.2].fixed, points[0.2].broken) == (2, 0, 2)
    assert (points[0.4].flips, points[0.4].fixed, points[0.4].broken) == (5, 3, 2)
    assert points[0.4].conll > points[0.2].conll


def test_a_sweep_holds_the_present_value_and_needs_no_gold():
    points = sweep(replace(pairs_case(), gold=()), Profile({"exact": 0.77}), "exact")
    assert [(point.flips, point.conll) for point in points if point.penalty == 0.77] == [(3, None)]


def test_a_penalty_without_instances_costs_no_solve():
    solved = []

    def mapper(function, jobs):
        solved.extend(profile for _, profiles in jobs for profile in profiles)
        return map(function, jobs)

    tally = Tally([pairs_case()], mapper)
    tally.fill([(0, HELPFUL)], "")
    tally.fill([(0, Profile({"exact": 1.0, "align": 2.0}))], "")
    assert solved == [HELPFUL]


def test_the_report_states_its_singleton_policy():
    tables = report({"predicted": compare([replace(pairs_case(), singletons=False)], BOTH)}, None)
    assert [row["singletons"] for row in tables[0].rows] == ["dropped", "dropped"]


def test_a_name_cannot_break_a_printed_table():
    lines = Table("T", [{"story": "a|b\n\x1b[2J", "F1": 1.0}]).markdown().splitlines()
    assert lines[2:] == ["| story     |   F1 |", "| --------- | ---: |", r"| a\|b  [2J | 1.00 |"]
