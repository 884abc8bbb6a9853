import json

import pytest

from corefviz.analysis.parse import parse_story
from corefviz.document import Document
from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats.table import write
from corefviz.pipeline import prepare
from corefviz.profiles import Profile
from corefviz.scorers.catalogue import load_scorer
from corefviz.scorers.external import from_files
from corefviz.story import Span
from corefviz.text.segment import story_from_text

TEXT = "The fox met a crow. He praised him."
FOX, CROW, HE, HIM = Span(0, 2), Span(3, 5), Span(6, 7), Span(8, 9)
STORY = story_from_text(TEXT)
RECORD = {
    "text": TEXT,
    "mentions": [[0, 7], [12, 18], [20, 22], [31, 34]],
    "candidates": [[], [], [[0, 0.8], [1, 0.1]], [[2, 0.5], [1, 0.4]]],
}


def scorer_of(**changes):
    return from_files({"scores.json": json.dumps(RECORD | changes).encode()})


def chains_scorer(chains, format_name="conll", confidence=0.8):
    export = write([Document(STORY, chains)], format_name)
    return from_files({export.filename: export.data}, confidence)


def test_the_baseline_follows_the_best_pointers():
    assert prepare(STORY, scorer_of()).baseline.chains == ((FOX, HE, HIM), (CROW,))


def test_a_constraint_overrules_the_file():
    assert prepare(STORY, scorer_of()).resolve(Profile({"disjoint": 1})).chains == ((FOX, HE), (CROW, HIM))


def test_new_takes_the_probability_that_is_left():
    assert dict(prepare(STORY, scorer_of()).scores.pointers[2]) == pytest.approx({0: 0.8, 1: 0.1, 2: 0.1})


def test_logits_are_normalised_with_new_at_zero():
    scorer = scorer_of(logits=True, candidates=[[], [[0, 0.0]], [[0, 1000.0]], []])
    pointers = prepare(STORY, scorer).scores.pointers
    assert dict(pointers[1]) == {0: 0.5, 1: 0.5}
    assert dict(pointers[2]) == {0: 1.0, 2: 0.0}


def test_mentions_may_come_in_any_order():
    scorer = scorer_of(mentions=[[20, 22], [0, 7]], candidates=[[[1, 0.9]], []])
    assert prepare(STORY, scorer).baseline.chains == ((FOX, HE),)


def test_another_tokenisation_is_carried_over():
    sentences = [["The", "fox", "met", "a", "cr", "ow."], ["He", "praised", "him", "."]]
    scorer = scorer_of(text=None, sentences=sentences, mentions=[[0, 2], [6, 7]], candidates=[[], [[0, 0.9]]])
    assert prepare(STORY, scorer).baseline.chains == ((FOX, HE),)


def test_each_story_finds_its_own_line():
    other = {"text": "Ann sang.", "mentions": [[0, 3]], "candidates": [[]]}
    scorer = from_files({"scores.jsonl": f"{json.dumps(other)}\n{json.dumps(RECORD)}".encode()})
    assert scorer.detect(STORY, parse_story(STORY), "all") == (FOX, CROW, HE, HIM)


def test_another_text_is_refused():
    with pytest.raises(CorefvizError, match="holds no document with the text of"):
        prepare(story_from_text("The wolf met a crow."), scorer_of())


def test_a_pointer_passes_through_a_mention_that_is_left_out():
    assert prepare(STORY, scorer_of(), mentions=[FOX, CROW, HIM]).baseline.chains == ((FOX, HIM), (CROW,))


def test_a_mention_with_other_bounds_is_matched_by_its_head():
    fox = Span(1, 2)
    assert prepare(STORY, scorer_of(), mentions=[fox, HE]).baseline.chains == ((fox, HE),)


def test_a_mention_that_the_file_lacks_is_new_with_a_warning():
    with pytest.warns(CorefvizWarning, match="does not score 1 of the mentions"):
        prepared = prepare(STORY, chains_scorer(((FOX, HE),)), mentions=[FOX, CROW, HE])
    assert prepared.baseline.chains == ((FOX, HE), (CROW,))


@pytest.mark.parametrize("format_name", ["conll", "corefud", "jsonl", "json", "brat"])
def test_plain_chains_are_the_baseline(format_name):
    chains = ((FOX, HE, HIM), (CROW,))
    assert prepare(STORY, chains_scorer(chains, format_name)).baseline.chains == chains


@pytest.mark.parametrize(("confidence", "kept"), [(0.6, False), (0.95, True)])
def test_confidence_sets_what_it_takes_to_break_a_link(confidence, kept):
    prepared = prepare(STORY, chains_scorer(((FOX, HE, HIM), (CROW,)), confidence=confidence))
    assert (prepared.resolve(Profile({"disjoint": 0.5})).chains == prepared.baseline.chains) == kept


@pytest.mark.parametrize("confidence", [0.5, 1.1, float("nan")])
def test_an_impossible_confidence_is_refused(confidence):
    with pytest.raises(CorefvizError, match="confidence"):
        chains_scorer(((FOX, HE),), confidence=confidence)


def test_a_file_without_chains_is_refused():
    with pytest.raises(CorefvizError, match="neither scores nor chains"):
        from_files({"story.txt": TEXT.encode()})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"candidates": [[]]}, "one list for each"),
        ({"candidates": [[[1, 0.5]], [], [], []]}, "mention 0: candidate 1 is no earlier mention"),
        ({"candidates": [[], [[9, 0.5]], [], []]}, "mention 1: candidate 9"),
        ({"candidates": [[], [[-1, 0.5]], [], []]}, ">= 0"),
        ({"candidates": [[], [[0, 3.5]], [], []]}, "logits"),
        ({"candidates": [[], [[0, float("nan")]], [], []], "logits": True}, "finite"),
        ({"candidates": [[], [[0, 0.1], [0, 0.2]], [], []]}, "listed twice"),
        ({"mentions": [[0, 7], [0, 7], [20, 22], [31, 34]]}, "same words twice"),
        ({"mentions": [[0, 7], [12, 18], [20, 22], [31, 99]]}, "mention 3: .* marks no word"),
        ({"text": None}, "either `text` or `sentences`"),
    ],
)
def test_a_fault_is_named_with_its_line(changes, message):
    with pytest.raises(CorefvizError, match=f"scores.json: line 1: .*{message}"):
        scorer_of(**changes)


def test_a_path_stands_for_a_scorer(tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(RECORD))
    assert load_scorer(path).name == "mine.json"


def test_chains_are_read_with_the_files_beside_them(tmp_path):
    chains = ((FOX, HIM), (CROW, HE))
    for name, data in write([Document(STORY, chains)], "brat").files.items():
        (tmp_path / name).write_bytes(data)
    assert prepare(STORY, load_scorer(tmp_path / "story.ann")).baseline.chains == chains
