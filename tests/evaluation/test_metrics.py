import json
from itertools import combinations, permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefviz.errors import CorefvizWarning
from corefviz.evaluation.metrics import METRIC_TITLES, Counts, count, score
from corefviz.formats.table import read_path
from corefviz.story import Span, chains_from_labels


def chains(letters):
    """ "ab c" is {a, b}, {c}."""
    return tuple(tuple(Span(ord(letter), ord(letter) + 1) for letter in chain) for chain in letters.split())


partitions = st.dictionaries(st.integers(0, 9), st.integers(0, 4), min_size=1).map(
    lambda labels: chains_from_labels([Span(n, n + 1) for n in labels], labels.values())
)


@pytest.mark.filterwarnings("ignore::corefviz.errors.CorefvizWarning")
def test_every_case_of_the_reference_scorer(shared):
    folder = shared / "formats" / "scorer"
    cases = json.loads((folder / "expected.json").read_text())
    assert len(cases) == 36
    for name, expected in cases.items():
        [key], [response] = read_path(folder / expected["key"]), read_path(folder / name)
        scores = count(key.chains, response.chains).scores().as_dict()
        for metric in ("muc", "bcub", "ceafe", "ceafm", "blanc"):
            ours, theirs = scores[metric], expected[metric]
            assert ours["recall"] == pytest.approx(100 * theirs["recall"], abs=1e-3), (name, metric)
            assert ours["precision"] == pytest.approx(100 * theirs["precision"], abs=1e-3), (name, metric)
            assert ours["f1"] == pytest.approx(theirs["f1_percent_truncated"], abs=0.0101), (name, metric)


def test_a_key_against_itself_scores_100():
    scores = count(chains("ab c"), chains("ab c")).scores()
    assert [getattr(scores, metric).f1 for metric in METRIC_TITLES] == [100] * 6
    assert scores.conll == 100


def test_lea_weighs_each_chain_by_its_size():
    lea = count(chains("abc defg"), chains("ab cd fghi")).scores().lea
    assert lea.recall == pytest.approx(100 * (3 * 1 / 3 + 4 * 1 / 6) / 7)
    assert lea.precision == pytest.approx(100 * (2 * 1 + 2 * 0 + 4 * 1 / 6) / 8)


def test_lea_credits_a_singleton_only_if_it_stays_one():
    assert count(chains("a b c"), chains("a bc")).scores().lea.recall == pytest.approx(100 / 3)


def test_singletons_are_dropped_from_both_sides_on_request():
    key, response = chains("ab c"), chains("ab d e")
    assert count(key, response).scores().conll < 100
    assert count(key, response, singletons=False).scores().conll == 100


def test_a_corpus_adds_counts_and_not_scores():
    pairs = [(chains("abcd"), chains("abcd")), (chains("ab"), chains("a b"))]
    assert score(pairs).muc.recall == 75


def test_no_chains_score_zero():
    assert count((), ()).scores() == count(chains("ab"), ()).scores() == Counts().scores()
    assert Counts().scores().conll == 0


def test_a_repeated_span_counts_in_its_first_chain():
    with pytest.warns(CorefvizWarning, match="response repeats"):
        assert count(chains("ab cd"), chains("ab cdb")).scores().conll == 100


@given(partitions, partitions)
def test_ceaf_finds_the_best_matching(key, response):
    few, many = sorted(([set(chain) for chain in side] for side in (key, response)), key=len)
    matchings = [list(zip(few, chosen, strict=True)) for chosen in permutations(many, len(few))]
    counts = count(key, response)
    assert counts.ceafm.recalled == max(sum(len(a & b) for a, b in pairs) for pairs in matchings)
    best = max(sum(2 * len(a & b) / (len(a) + len(b)) for a, b in pairs) for pairs in matchings)
    assert counts.ceafe.recalled == pytest.approx(best)


@given(partitions, partitions)
def test_blanc_counts_the_pairs_that_both_sides_keep_apart(key, response):
    def apart(side):
        return {frozenset((a, b)) for one, other in combinations(side, 2) for a in one for b in other}

    assert count(key, response).non_links.recalled == len(apart(key) & apart(response))
