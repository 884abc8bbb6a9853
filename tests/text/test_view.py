import pytest

from corefviz.story import Span
from corefviz.text.segment import printed_tokens, story_from_text, story_from_tokens
from tests.text.typing_styles import STORY, STYLES, reading


def view(text):
    return " ".join(story_from_text(text).words)


def view_of_tokens(*sentences):
    return " ".join(story_from_tokens([sentence.split() for sentence in sentences], "story").words)


@pytest.mark.parametrize("style", STYLES)
def test_the_style_of_typing_changes_nothing_that_the_models_see(style):
    story = story_from_text(STYLES[style])
    assert story.text == STYLES[style]
    assert reading(story) == reading(story_from_text(STORY))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I can't, won't and cannot.", "I ca n't , wo n't and can not ."),
        ("He'd've gone at six o’clock.", "He 'd 've gone at six o'clock ."),
        ("The step-mother wed to-day.", "The step-mother wed to-day ."),
        ("'Twas I, said I.", "'T was I , said I ."),
        ("It cost $5.50 or 1,000 beans.", "It cost $ 5.50 or 1,000 beans ."),
        ("See J. R. Smith, i.e. No. 5.", "See J. R. Smith , i.e. No. 5 ."),
        ("She said No. He left.", "She said No . He left ."),
        ("A snake_case name, Mr. ____.", "A snake_case name , Mr. ____ ."),
        ("<b>*stars*</b> =1+1", "< b > * stars * < / b > = 1 + 1"),
    ],
)
def test_tokens(text, words):
    assert view(text) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("'I saw the boys' hats,' said Ann.", "“ I saw the boys ' hats , ” said Ann ."),
        ("They call them 'the boys' here.", "They call them “ the boys ” here ."),
        ("'I was singin' to 'em,' he said.", "“ I was singin ' to 'em , ” he said ."),
        ("'He said 'go'' and left.", "“ He said “ go ” ” and left ."),
        ('"Wait--" "No."', "“ Wait -- ” “ No . ”"),
        ('He said--"go"--and left.', "He said -- “ go ” -- and left ."),
        ("”Go,” said he.", "“ Go , ” said he ."),
    ],
)
def test_marks_are_read_in_context(text, words):
    assert view(text) == words


def test_an_emoji_shifts_no_offset():
    story = story_from_text("“Zoë” 😊 Ann")
    assert story.offsets(Span(4, 5)) == (8, 11)
    assert story.excerpt(Span(4, 5)) == "Ann"


@pytest.mark.parametrize("style", ["straight", "curly single", "straight single", "treebank", "low-9"])
def test_tokens_without_spacing_give_the_view_of_the_text(style):
    story = story_from_text(STYLES[style])
    typed = [[story.text[a:b] for a, b in story.tokens[start:end]] for start, end in story.sentences]
    assert story_from_tokens(typed, "story").words == story.words


def test_a_treebank_mark_that_was_turned_the_wrong_way_closes():
    words = view_of_tokens("`` Go home .", "`` The cat left .", "`` Stay , '' said she .")
    assert words == "“ Go home . ” The cat left . “ Stay , ” said she ."


def test_a_missing_mark_does_not_turn_every_later_one():
    words = view_of_tokens('" Go home , he said .', '" No , " said she .', '" Why ? " he asked .')
    assert words == "“ Go home , he said . “ No , ” said she . “ Why ? ” he asked ."


def test_an_apostrophe_that_is_a_token_of_its_own_closes_nothing():
    assert view_of_tokens("‘ I ’ ll take the cat ’ s hat . ’") == "“ I ' ll take the cat ' s hat . ”"


def test_treebank_escapes_are_undone_for_models_and_readers_but_kept_in_the_text():
    story = story_from_tokens([["``", "Hi", "-LRB-", "Ann’s", "-RRB-", "''"]], "story")
    assert story.words == ("“", "Hi", "(", "Ann's", ")", "”")
    assert printed_tokens(story) == ["“", "Hi", "(", "Ann’s", ")", "”"]
    assert story.text == "``Hi -LRB-Ann’s-RRB-''"
