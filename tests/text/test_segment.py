from itertools import pairwise

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from corefviz.errors import CorefvizError
from corefviz.limits import MAX_WORDS
from corefviz.story import Span
from corefviz.text.headings import chapters
from corefviz.text.quotes import quoted_spans
from corefviz.text.segment import story_from_offsets, story_from_text, story_from_tokens, story_with_spans
from corefviz.text.sentences import MAX_SENTENCE
from corefviz.text.tokens import tokenize
from tests.text.typing_styles import sentences

PIECES = [
    *"\"'“”‘’«»„`_-—.…!?,()",
    "``",
    "''",
    "\n",
    "\n\n",
    "\r\n",
    " ",
    " ",
    "\u200b",
    "\u0301",
    "\u00a0",
    "😊",
]
WORDS = ["he", "Ann", "said", "Mr.", "boys", "n't", "I", "CHAPTER", "5"]
texts = st.lists(st.sampled_from(PIECES + WORDS) | st.text(max_size=2), max_size=40).map("".join)
tokens = st.sampled_from([piece for piece in PIECES + WORDS if piece.strip()])


def assert_well_formed(story):
    ends = [end for token in story.tokens for end in token]
    assert ends == sorted(ends)
    assert all(story.text[start:end].strip() for start, end in story.tokens)
    assert len(story.words) == len(story.tokens)
    assert all(word.strip() for word in story.words)
    for units in (story.sentences, story.paragraphs, [span for _, span in chapters(story)]):
        assert [index for start, end in units for index in range(start, end)] == list(
            range(len(story.tokens))
        )
        assert all(start < end for start, end in units)
    assert {start for start, _ in story.paragraphs} <= {start for start, _ in story.sentences}
    for outer, inner in pairwise(quoted_spans(story)):
        assert outer.contains(inner) or outer.end <= inner.start


@pytest.mark.parametrize(
    "expected",
    [
        ['"Go!" said he.', "She went."],
        ['"Go!" Tom said.', '"Why?" I asked.'],
        ['"Go!"', "Tom stayed."],
        ['"Go!"', 'Tom said, "No."'],
        ['"I am tired."', '"So am I."'],
        ['"I am tired," said Ann.', '"I will sleep.', 'Good night."'],
        ["Alas! he was too late.", "Why?", "Nobody knew."],
        ["Capt. Bell met Mr. J. Smith at 5 p.m. on Monday."],
        ["They sold eggs, hens, etc.", "The rest was kept."],
        ["He waited... and waited...", "Then he left."],
        ['"But I--"', '"Hush."'],
        ["(He lied.)", "She knew."],
        ["he left.", "she stayed."],
    ],
)
def test_sentences(expected):
    assert sentences(story_from_text(" ".join(expected))) == expected


def test_a_line_end_is_no_sentence_end():
    assert sentences(story_from_text("Mr.\nBell saw\nAnn and\r\nran.")) == ["Mr. Bell saw Ann and ran."]


@pytest.mark.parametrize("text", ["She ran to the\n\nold mill.", '  "Who is there?"\n\nsang the bear.'])
def test_a_blank_line_inside_a_sentence_ends_nothing(text):
    assert len(story_from_text(text).sentences) == 1


def test_a_title_needs_no_blank_line_under_it():
    assert sentences(story_from_text("The Fox and the Hen\nA fox came by.")) == [
        "The Fox and the Hen",
        "A fox came by.",
    ]


def test_an_endless_sentence_is_cut_at_pauses():
    story = story_from_text("he ran and ran, " * 12_500)
    assert max(end - start for start, end in story.sentences) <= MAX_SENTENCE
    assert {story.words[end - 1] for _, end in story.sentences} == {","}


@pytest.mark.parametrize(
    "text", ["(" * 1000 + "he" + ")" * 1000, '"' * 5001, "“he " * 5000, "he " * 5000, "a" * 10**5]
)
def test_hostile_text_finishes(text):
    assert_well_formed(story_from_text(text))


@pytest.mark.parametrize("text", ["", " \n", "\u200b"])
def test_a_text_without_words_is_refused(text):
    with pytest.raises(CorefvizError, match="no words"):
        story_from_text(text)


def test_a_story_past_the_limit_is_refused():
    with pytest.raises(CorefvizError, match="1,000,000 words"):
        story_from_text("he " * (MAX_WORDS + 1))


def test_supplied_tokens_are_never_split_again():
    story = story_from_tokens([["Mary-Jane", "can't", "."], ["She", "ran"]], "story")
    assert story.words == ("Mary-Jane", "can't", ".", "She", "ran")
    assert story.sentences == (Span(0, 3), Span(3, 5))


def test_supplied_tokens_are_set_as_in_print_with_a_paragraph_for_each_turn():
    lines = [
        '" I do n\'t know , " said Ann ( sadly ) .',
        '" Ask the boys \' aunt , " said Tom .',
        '" No . "',
        "He left .",
    ]
    story = story_from_tokens([line.split() for line in lines], "story")
    assert story.text == (
        '"I don\'t know," said Ann (sadly).\n\n"Ask the boys\' aunt," said Tom. "No."\n\nHe left.'
    )


def test_sentences_are_found_in_tokens_that_mark_none():
    story = story_from_tokens([["Ann", "left", ".", "She", "ran", "."]], "story", split_sentences=True)
    assert sentences(story) == ["Ann left.", "She ran."]


def test_supplied_sentences_are_kept():
    story = story_from_offsets("a. B\n\nc", [(0, 2), (3, 4), (6, 7)], "story", sentence_starts=[0, 1])
    assert sentences(story) == ["a.", "B c"]


@pytest.mark.parametrize("name", ["Capt. Bell", "Cmdr. Bell", "Mr.\n\nBell"])
def test_no_sentence_ends_inside_a_given_span(name):
    story, [span] = story_with_spans(f"{name} left.", [(0, len(name))], "story")
    assert story.offsets(span) == (0, len(name))
    assert len(story.sentences) == 1


def test_spans_are_trimmed_and_cut_tokens():
    story, spans = story_with_spans(
        "Then  she left step-mother.", [(5, 9), (20, 26), (4, 6), (20, 99)], "story"
    )
    assert [span and story.excerpt(span) for span in spans] == ["she", "mother", None, None]


@given(texts)
def test_any_text_makes_a_well_formed_story(text):
    assume(tokenize(text))
    assert_well_formed(story_from_text(text))


@given(st.lists(st.lists(tokens, min_size=1, max_size=8), min_size=1, max_size=6), st.booleans())
def test_any_tokens_stand_in_the_text_as_supplied(supplied, split):
    story = story_from_tokens(supplied, "story", split_sentences=split)
    assert_well_formed(story)
    assert [story.text[start:end] for start, end in story.tokens] == [t for line in supplied for t in line]


@given(texts, st.lists(st.tuples(st.integers(0, 40), st.integers(0, 40)), max_size=4))
def test_any_span_lies_within_its_characters_and_one_sentence(text, offsets):
    assume(tokenize(text))
    story, spans = story_with_spans(text, offsets, "story")
    assert_well_formed(story)
    for (start, end), span in zip(offsets, spans, strict=True):
        if span:
            assert start <= story.offsets(span)[0] < story.offsets(span)[1] <= end
            assert any(sentence.contains(span) for sentence in story.sentences)


def test_an_endless_word_is_refused():
    with pytest.raises(CorefvizError, match=r"line 2: .* without a space"):
        story_from_text("Ann\n" + "a" * 200_000)
