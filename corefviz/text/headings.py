"""Recognises titles and chapter headings."""

import re
from collections.abc import Sequence
from itertools import pairwise

from corefviz.story import Span, Story
from corefviz.text.tags import TAG_VERBS

_LONGEST_TITLE = 16
_LONGEST_PLAIN_HEADING = 6
_MINOR_WORDS = frozenset(
    """a an and as at but by for from in into nor of on or the to with 's n't who that was is his her
    their""".split()
)
_CHAPTER = re.compile(
    r"(?i:chapter|book|part|stave|canto|volume) "
    r"(?:\d+|[IVXLC]+|(?i:the \w+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|\w+ty(?:-\w+)?))(?:$|[.:]| ?[-–—]| [A-Z“‘\"'])"
    r"|(?:\d+|[IVXLC]+)\.?$"
)


def is_title(words: Sequence[str]) -> bool:
    """Whether a line is set like a title: short, in capitals or Title Case, and no sentence."""
    if not 0 < len(words) <= _LONGEST_TITLE or not (words[0][0].isupper() or words[0][0].isdigit()):
        return False
    letters = [word for word in words if word[0].isalpha()]
    if words[-1][-1].isalnum():
        return all(word[0].isupper() or word in _MINOR_WORDS for word in letters)
    return words[-1] == "." and len(letters) > 1 and all(word.isupper() for word in letters)


def headings(story: Story) -> tuple[Span, ...]:
    """The paragraphs that are titles, bylines or chapter headings, unless there is nothing else."""
    punctuated = sum(not story.words[paragraph.end - 1][-1].isalnum() for paragraph in story.paragraphs)
    found = tuple(
        paragraph
        for paragraph in story.paragraphs
        if paragraph.end - paragraph.start <= _LONGEST_TITLE and _is_heading(story, paragraph, punctuated)
    )
    return found if len(found) < len(story.paragraphs) else ()


def _is_heading(story: Story, paragraph: Span, punctuated: int) -> bool:
    words = story.words[paragraph.start : paragraph.end]
    if is_title(words[1:] if words[0] == "by" else words) or _is_numbered(story, paragraph):
        return True
    # "The fox and the hen", above paragraphs that end as sentences do.
    return (
        2 * punctuated >= len(story.paragraphs)
        and len(words) <= (_LONGEST_PLAIN_HEADING if paragraph.start else _LONGEST_TITLE)
        and TAG_VERBS.isdisjoint(words)
        and paragraph.end < len(story.words)
        and words[0][0].isupper()
        and words[-1][-1].isalnum()
        and all(word[-1].isalnum() or word == "," for word in words)
    )


def chapters(story: Story) -> tuple[tuple[str, Span], ...]:
    """Each chapter's heading and tokens. They cover the story; one without headings is a single chapter.

    Where chapters are numbered, other headings start none. Headings in a row start one chapter between them.
    """
    found = headings(story)
    numbered = [heading for heading in found if _is_numbered(story, heading)]
    titles: dict[int, str] = {}
    end = -1
    for heading in numbered if len(numbered) > 1 else found:
        if heading.start != end:
            titles[heading.start] = story.excerpt(heading)
        end = heading.end
    titles.setdefault(0, story.name)
    bounds = pairwise([*sorted(titles), len(story.words)])
    return tuple((titles[start], Span(start, end)) for start, end in bounds)


def _is_numbered(story: Story, paragraph: Span) -> bool:
    return _CHAPTER.match(story.excerpt(paragraph)) is not None
