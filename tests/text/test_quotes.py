import pytest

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
