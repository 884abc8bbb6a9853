import pytest

from corefviz.annotation import edits, search
from corefviz.annotation.documents import from_document, to_document
from corefviz.errors import CorefvizError
from corefviz.story import Span
from corefviz.text.segment import story_from_text
from tests.annotation.screens import Screen
from tests.formats.examples import TALE, everything, marked, read, words, written


def confirmed(text):
    screen = Screen(text)
    screen.do(edits.confirm_up_to, Span(999, 1000))
    return screen


@pytest.mark.parametrize(
    ("old", "new", "text", "chains"),
    [
        ("odl", "old", "The old fox saw Ann. She ran.", [["The old fox"], ["Ann", "She"]]),
        ("odl", "very old", "The very old fox saw Ann. She ran.", [["The very old fox"], ["Ann", "She"]]),
        ("odl", "", "The fox saw Ann. She ran.", [["The fox"], ["Ann", "She"]]),
        ("fox", "fox then", "The odl fox then saw Ann. She ran.", [["The odl fox"], ["Ann", "She"]]),
        ("odl fox", "oldfox", "The oldfox saw Ann. She ran.", [["The oldfox"], ["Ann", "She"]]),
        (
            "saw Ann .",
            "met young Ann!",
            "The odl fox met young Ann! She ran.",
            [["The odl fox"], ["Ann", "She"]],
        ),
    ],
)
def test_annotations_follow_their_words_through_a_mend(old, new, text, chains):
    s = confirmed("[The odl fox]1 saw [Ann]2. [She]2 ran.")
    assert s.do(edits.mend_text, s[old], new).overrode == ""
    assert (s.annotation.story.text, s.confirmed) == (text, chains)


def test_every_kind_of_annotation_shifts_with_the_text():
    annotation = from_document(everything())
    edited = edits.mend_text(annotation, everything().chains, Span(1, 2), "at last met")
    document, original = to_document(edited.annotation, edited.chains), everything()
    for table in ("csv", "speech-csv"):
        rows = [
            [[x for x in line.split(",") if not x.isdigit()] for line in written(d, table).splitlines()]
            for d in (document, original)
        ]
        assert rows[0] == rows[1]


def test_removing_a_mentions_words_says_that_it_went():
    s = confirmed("[Ann]1 said [she]1 ran.")
    assert s.do(edits.mend_text, s["she"], "").overrode == "This overrides the confirmed mention “she”."
    assert s.confirmed == [["Ann"]]


def test_a_mended_full_stop_ends_a_sentence():
    s = Screen("Ann left She ran.")
    s.do(edits.mend_text, s["left"], "left.")
    assert s.annotation.story == story_from_text("Ann left. She ran.")


def test_the_whole_story_cannot_be_removed():
    with pytest.raises(CorefvizError, match="leave the story empty"):
        Screen("Rain.").do(edits.mend_text, Span(0, 2), " ")


def mended(document, span, text):
    edited = edits.mend_text(from_document(document), document.chains, span, text)
    return to_document(edited.annotation, edited.chains), edited.overrode


def test_a_mended_conll_file_keeps_its_other_columns():
    text = written(marked("[Amn]1 ran."), "conll").replace("\t*\t", "\t(X)\t")
    document, _ = mended(read(text, "a.conll"), Span(0, 1), "Ann-Marie")
    assert written(document, "conll") == text.replace("Amn", "Ann-Marie")


def test_a_mended_corefud_word_changes_in_every_line_that_repeats_it():
    document, _ = mended(read(TALE, "a.conllu"), Span(1, 2), "Meg")
    assert written(document, "corefud") == TALE.replace("Ann", "Meg")


def test_a_mend_that_adds_tokens_says_that_the_other_columns_go():
    document, overrode = mended(read(TALE, "a.conllu"), Span(0, 1), "Poor old")
    assert document.source is None and "other columns" in overrode
    assert len(document.story.sentences) == 2


@pytest.mark.parametrize(
    ("query", "hits"),
    [
        ("he", ["He", "he", "he"]),
        ("he he", ["he he"]),
        ("the  FOX's", ["the fox’s"]),
        ("(", []),
        ("  ", []),
    ],
)
def test_search_finds_whole_words_however_they_were_typed(query, hits):
    story = story_from_text("He saw the\nfox’s den, the he he den.")
    assert words(story, [search.find(story, query)]) == [hits]


def test_a_hit_stands_for_the_short_mention_that_it_ends():
    document = marked("[The old fox]1 and a fox.")
    assert words(document.story, [search.find(document.story, "fox", document.chains[0])]) == [
        ["The old fox", "fox"]
    ]
