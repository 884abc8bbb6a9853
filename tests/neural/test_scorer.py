from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from corefviz.analysis.parse import parse_story
from corefviz.pipeline import prepare
from corefviz.profiles import load_profile
from corefviz.scorers import neural
from corefviz.scorers.catalogue import load_scorer
from corefviz.scorers.neural.networks import Networks, windows
from corefviz.scorers.neural.words import MOST_PIECES, WINDOW, Pieces
from corefviz.story import Span
from corefviz.text.segment import story_from_text, story_from_tokens

TALE = (
    "A miller lived by a river with his daughter. One morning she found a key, and she gave it "
    'to him. "I will keep it," said the miller. He put the key in a box.'
)


@pytest.fixture(scope="module")
def scorer():
    return load_scorer("neural")


@pytest.fixture(scope="module")
def prepared(scorer):
    return prepare(story_from_text(TALE), scorer)


def worded(prepared, profile="narrative"):
    chains = prepared.resolve(load_profile(profile, "neural")).chains
    return [[prepared.story.excerpt(mention) for mention in chain] for chain in chains]


@pytest.mark.parametrize("profile", ["off", "narrative"])
def test_it_resolves_a_simple_tale(prepared, profile):
    chains = worded(prepared, profile)
    assert ["A miller", "his", "him", "I", "the miller", "He"] in chains
    assert ["his daughter", "she", "she"] in chains
    assert ["a key", "it", "it", "the key"] in chains


def test_characters_leave_out_objects(scorer, prepared):
    story = prepared.story
    found = {story.excerpt(m) for m in scorer.detect(story, prepared.analysis.parse, "characters")}
    assert {"A miller", "his daughter"} <= found
    assert not {"a key", "a box"} & found


def test_pointers_are_probabilities_best_first_with_new_among_them(prepared):
    for i, pointers in enumerate(prepared.scores.pointers):
        antecedents, probabilities = zip(*pointers, strict=True)
        assert max(antecedents) == i
        assert list(probabilities) == sorted(probabilities, reverse=True)
        assert sum(probabilities) == pytest.approx(1, abs=0.02)


def test_a_new_mention_is_scored_without_encoding_again(scorer, prepared, monkeypatch):
    scorer.encode(prepared.story, prepared.analysis.parse)
    monkeypatch.setattr(Networks, "encode", None)
    lived = Span(2, 3)
    again = prepare(prepared.story, scorer, mentions=[*prepared.scores.mentions, lived])
    assert lived in again.scores.mentions


def test_encoding_beside_the_parser_gives_the_same_parse_and_vectors(scorer):
    story = story_from_text("\n\n".join([TALE] * 30))  # several windows, and two of the parser's batches
    parse = scorer.parse(story)
    assert parse == parse_story(story)
    assert np.array_equal(scorer.encode(story, parse), neural.load().encode(story, parse))


def test_the_oldest_encoding_is_forgotten(monkeypatch):
    monkeypatch.setattr("corefviz.scorers.neural.scorer.WORDS_REMEMBERED", 5)
    scorer = neural.load()
    stories = [story_from_text(f"The {animal} slept.") for animal in ("cat", "dog", "hen")]
    vectors = [scorer.encode(story, parse_story(story)) for story in stories]
    assert scorer.encode(stories[2], parse_story(stories[2])) is vectors[2]
    assert scorer.encode(stories[0], parse_story(stories[0])) is not vectors[0]


def test_a_title_changes_no_score(scorer, prepared):
    titled = prepare(story_from_text(f"The Miller and the Key\n\n{TALE}"), scorer)
    assert titled.scores.pointers == prepared.scores.pointers


def test_a_name_is_found_again_beyond_every_window(scorer):
    filler = "The rain fell on the roofs, and the wind shook the doors of the barns. " * 40
    story = story_from_text(f"Marigold Thorne locked her shop. {filler} At last Marigold Thorne came back.")
    assert ["Marigold Thorne", "her", "Marigold Thorne"] in worded(prepare(story, scorer))


def test_a_clitic_in_two_tokens_stays_whole(scorer):
    story = story_from_tokens(["The queen took the king ' s crown .".split()], "cut")
    assert Span(3, 7) in scorer.detect(story, parse_story(story), "all")


@pytest.mark.parametrize("text", ["Yes.", "?", "CHAPTER I", "he " * 700, "x" * 5000, "☃ ☃ ☃"], ids=range(6))
def test_odd_texts_are_scored(scorer, text):
    prepared = prepare(story_from_text(text), scorer)
    assert len(prepared.scores.pointers) == len(prepared.scores.mentions)


def test_threads_get_the_same_scores(prepared):
    fresh = neural.load()
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: prepare(prepared.story, fresh).scores, range(4)))
    assert results == [prepared.scores] * 4


def test_progress_can_cancel_the_encoding(scorer):
    def cancel(task, share):
        raise InterruptedError

    story = story_from_text("Nobody has encoded this one.")
    with pytest.raises(InterruptedError):
        scorer.encode(story, parse_story(story), cancel)


def test_reasons_name_the_shared_words(scorer, prepared):
    index = {prepared.story.excerpt(mention): i for i, mention in enumerate(prepared.scores.mentions)}
    reasons = dict(scorer.reasons(prepared.analysis, "all", index["the key"], index["a key"]))
    assert reasons["they have the same words"] > 0


def test_new_has_no_reasons(scorer, prepared):
    assert scorer.reasons(prepared.analysis, "all", 0, 0) == ()


@pytest.mark.parametrize("words", [1, 90, 91, 500, 4321])
def test_windows_supply_every_word_once(words):
    starts = np.cumsum([0, *np.random.default_rng(words).integers(1, MOST_PIECES + 1, words)])
    found = list(windows(Pieces(np.zeros(starts[-1]), np.zeros((len(starts) - 1, 4)), starts, [0, 0])))
    assert [word for _, kept in found for word in range(*kept)] == list(range(words))
    for window, kept in found:
        assert window.contains(kept)
        assert starts[window.end] - starts[window.start] <= WINDOW + MOST_PIECES


def test_the_model_is_under_50_megabytes():
    assert sum(path.stat().st_size for path in neural.WEIGHTS.iterdir()) < 50e6
