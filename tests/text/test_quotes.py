import pytest

from corefviz.letters import letters
from corefviz.text.quotes import quoted_spans
from corefviz.text.segment import story_from_text, story_from_tokens


def quotations(story):
    return [story.excerpt(span) for span in quoted_spans(story)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"I saw you," Ann told Tom. "I know."', ['"I saw you,"', '"I know."']),
        ("\"He said 'go' to me.\"", ["\"He said 'go' to me.\"", "'go'"]),
        ('Ann said, "I am tired.\n\n"I am going." Tom nodded.', ['"I am tired. "I am going."']),
        ('She sang, "Listen:\n\nThe sea is wide."\n\nTom nodded.', ['"Listen: The sea is wide."']),
        ('"I am tired.\n\nTom nodded.\n\n"Go," he said.', ['"I am tired.', '"Go,"']),
        ('Ann said, "I am tired. Tom nodded.', ['"I am tired. Tom nodded.']),
        ("“He said, ‘Go.\n\n“‘Go now.’ I went.”", ["“He said, ‘Go. “‘Go now.’ I went.”", "‘Go. “‘Go now.’"]),
        ("Go home,” he said.", []),
    ],
    ids=[
        "split",
        "nested",
        "repeated mark",
        "verse",
        "unclosed",
        "never closed",
        "both repeated",
        "never opened",
    ],
)
def test_quotations(text, expected):
    assert quotations(story_from_text(text)) == expected


@pytest.mark.parametrize(("opening", "closing"), ["“”", '""', ("``", "''")])
def test_a_long_quotation_is_one_in_tokens_without_paragraphs(opening, closing):
    lines = [[opening, "I", "am", "tired", "."], [opening, "I", "go", ".", closing], ["Tom", "nodded", "."]]
    assert quoted_spans(story_from_tokens(lines, "story")) == ((0, 10),)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("— Yes, — he said. — I will.\n— Why?", ["— Yes, —", "— I will.", "— Why?"]),
        ("- Who is there? - asked the fox.\n\nShe hid.", ["- Who is there? -"]),
        ("—Yes —said Tom—. I will.", ["—Yes —", "I will."]),
        ("--Yes, the old man said, turning away. I will.", ["--Yes,", "I will."]),
        (
            "—Who is there? asked the fox.\n\n—Well, he said that I—and you—may.",
            ["—Who is there?", "—Well, he said that I—and you—may."],
        ),
        ("—If so, said Ann, then I go.", ["—If so,", "then I go."]),
        (
            "—She wrote “Go, said he,” on it, Tom said.",
            ["—She wrote “Go, said he,” on it,", "“Go, said he,”"],
        ),
        ("She packed:\n\n- A loaf.\n\n- Two eggs.", []),
        ("“Go!” she said.\n\n—And who would not?", ["“Go!”"]),
    ],
    ids=[
        "paired",
        "hyphens",
        "enclosed tag",
        "bare tag",
        "no tag",
        "resumed",
        "nested",
        "list",
        "not the habit",
    ],
)
def test_speech_set_with_dashes(text, expected):
    assert quotations(story_from_text(text)) == expected


def test_dashes_around_a_tag_read_as_quotation_marks_do():
    dashed = story_from_text("— I saw you, — she told him. — Go! — said he.")
    assert dashed.words == story_from_text("“I saw you,” she told him. “Go!” said he.").words


def test_a_story_with_dashes_is_the_same_text_as_its_bare_tokens():
    tokens = story_from_tokens([["—", "Go", "!", "—", "said", "he", "."]], "story")
    assert letters(story_from_text("— Go! — said he.")) == letters(tokens)


def test_an_unclosed_quotation_ends_with_the_turn_that_holds_it():
    text = "—Who? said Ann. It says “go.\n\nShe left.”"
    assert quotations(story_from_text(text)) == ["—Who?", "It says “go.", "“go."]
