import pytest

from corefviz.text.headings import chapters, headings
from corefviz.text.segment import story_from_text

BODY = "\n\nA fox came by. He was hungry."


def found(text):
    story = story_from_text(text)
    return [story.excerpt(heading) for heading in headings(story)]


@pytest.mark.parametrize(
    "line",
    [
        "THE FOX",
        "THE FOX.",
        "The Fox and the Hen",
        "The fox and the hen",
        "by Ann Bell",
        "Chapter 1",
        "IV.",
        "CHAPTER XI. Who stole the tarts?",
        "Chapter Twenty-One",
        "Part the First: a start",
    ],
)
def test_a_heading(line):
    assert found(line + BODY) == [line]


@pytest.mark.parametrize(
    "line",
    ["Ann left.", "“Tom”", "Part one was over.", "Book two seats!", "She sang:", "I ran.", "So the hen said"],
)
def test_no_heading(line):
    assert found(line + BODY) == []


def test_a_story_is_never_all_heading():
    assert found("Ann Bell") == []


def test_numbered_chapters_win_over_other_headings():
    story = story_from_text(
        f"A Long Day\n\nChapter 1\n\nMorning{BODY}\n\nYours Truly{BODY}\n\nChapter 2{BODY}", "book"
    )
    assert [title for title, _ in chapters(story)] == ["book", "Chapter 1", "Chapter 2"]


def test_a_story_without_headings_is_one_chapter():
    assert chapters(story_from_text("Ann left.", "tale")) == (("tale", (0, 3)),)


@pytest.mark.parametrize(
    ("book", "count"), [("11_alices_adventures_in_wonderland", 12), ("1342_pride_and_prejudice", 61)]
)
def test_a_novels_chapters(shared, book, count):
    text = (shared / "corpora" / "novels" / f"{book}.txt").read_text(encoding="utf-8")
    assert len(chapters(story_from_text(text))) == count
