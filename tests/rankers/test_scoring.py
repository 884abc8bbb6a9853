"""What both linear rankers promise as scorers."""

import math
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from corefviz.analysis.analyse import analyse
from corefviz.errors import CorefvizError
from corefviz.scorers import cluster, news
from corefviz.scorers.linear.attributes import selection_of
from corefviz.scorers.linear.ranking import MOST_POINTERS
from corefviz.scorers.linear.weights import SLOTS, load_weights, save_weights
from tests.rankers.stories import MILL, analysed, every_token, index_of


@pytest.fixture(params=[news, cluster], ids=["news", "cluster"])
def scorer(request):
    return request.param.load()


def root(scores, mention):
    while (antecedent := scores.pointers[mention][0].antecedent) != mention:
        mention = antecedent
    return mention


@pytest.mark.parametrize("scope", ["all", "characters"])
def test_pointers_go_back_best_first_and_include_new(scorer, scope):
    analysis = every_token(analysed(MILL))
    scores = scorer.score(analysis, scope)
    assert scores.mentions == analysis.mentions
    assert len(scores.pointers) == len(analysis.mentions)
    for mention, pointers in enumerate(scores.pointers):
        antecedents, probabilities = zip(*pointers, strict=True)
        assert max(antecedents) == mention and min(antecedents) >= 0
        assert len(set(antecedents)) == len(antecedents) <= MOST_POINTERS + 1
        assert list(probabilities) == sorted(probabilities, reverse=True)
        assert 0.3 < sum(probabilities) < 1 + 1e-9


@pytest.mark.parametrize(
    ("anaphor", "first"), [("The miller", "A miller"), ("the soldier", "a soldier"), ("He", "A miller")]
)
def test_plain_cases_are_resolved(scorer, anaphor, first):
    analysis = analysed(MILL)
    assert root(scorer.score(analysis, "all"), index_of(analysis, anaphor)) == index_of(analysis, first)


def test_no_mentions_give_no_pointers(scorer):
    analysis = analysed(MILL)
    assert scorer.score(analyse(analysis.story, analysis.parse, []), "all").pointers == ()


def test_a_name_finds_its_namesake_far_beyond_the_window(scorer):
    analysis = analysed("Matilda slept. " + "Rain fell on roofs, fields and roads. " * 25 + "Matilda woke.")
    last = index_of(analysis, "Matilda", 1)
    assert last > 2 * news.WINDOW
    assert scorer.score(analysis, "all").pointers[last][0].antecedent == 0


def test_reasons_add_up_to_the_odds_between_two_pointers(scorer):
    analysis = analysed(MILL)
    she = index_of(analysis, "she")
    pointers = scorer.score(analysis, "all").pointers[she]
    link, new = pointers[0], next(pointer for pointer in pointers if pointer.antecedent == she)
    totals = [sum(r.weight for r in scorer.reasons(analysis, "all", she, p.antecedent)) for p in (link, new)]
    assert totals[0] - totals[1] == pytest.approx(math.log(link.probability / new.probability), abs=1e-3)


def test_reasons_are_words_with_the_largest_first(scorer):
    analysis = analysed(MILL)
    miller = index_of(analysis, "The miller")
    antecedent = scorer.score(analysis, "all").pointers[miller][0].antecedent
    reasons = scorer.reasons(analysis, "all", miller, antecedent)
    sizes = [abs(reason.weight) for reason in reasons]
    assert sizes == sorted(sizes, reverse=True)
    assert any("head" in text or "noun" in text for text, weight in reasons[:5] if weight > 0)
    assert all(text and "{" not in text for text, _ in reasons)


def test_threads_get_the_same_scores(scorer):
    copies = [replace(analysed(MILL)) for _ in range(10)]
    with ThreadPoolExecutor(5) as pool:
        assert len(set(pool.map(lambda analysis: scorer.score(analysis, "all"), copies))) == 1


def test_scoring_imports_nothing_of_training():
    code = (
        "import sys; from corefviz.scorers import cluster, news; cluster.load(); news.load(); "
        "print([name for name in sys.modules if name.startswith(('sklearn', 'corefviz.training'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_detected_mentions_are_told_from_an_annotators():
    analysis = analysed(MILL)
    lone = {index_of(analysis, words) for words in ("the market", "the gate")}
    repeated = [mention for index, mention in enumerate(analysis.mentions) if index not in lone]
    assert selection_of(analysis, "all") == "every phrase"
    assert selection_of(analyse(analysis.story, analysis.parse, repeated), "all") == "repeated"


def test_weights_survive_a_file(tmp_path):
    weights = np.zeros(SLOTS, np.float32)
    weights[[0, 7, SLOTS - 1]] = 0.5, -2, 1.25
    save_weights(weights, tmp_path / "new" / "weights")
    assert np.array_equal(load_weights(tmp_path / "new" / "weights"), weights)


@pytest.mark.parametrize("data", [b"", b"not weights", b"PK\x03\x04 cut short"])
def test_a_file_without_weights_is_refused(tmp_path, data):
    (tmp_path / "bad.npz").write_bytes(data)
    with pytest.raises(CorefvizError, match=r"bad\.npz does not hold weights"):
        news.load(tmp_path / "bad.npz")
