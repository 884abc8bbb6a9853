import pytest

from corefviz.pipeline import prepare
from corefviz.profiles import load_profile
from corefviz.scorers.catalogue import DEFAULT_SCORER, load_scorer
from corefviz.text.segment import story_from_text
from tests.text.typing_styles import STORY, STYLES


def chains(text, scorer, skipped=0):
    """As token spans, counted from after the first `skipped` tokens."""
    resolution = prepare(story_from_text(text), load_scorer(scorer)).resolve(
        load_profile("narrative", scorer)
    )
    return [[(start - skipped, end - skipped) for start, end in chain] for chain in resolution.chains]


@pytest.mark.parametrize("style", ["straight single", "angle", "CRLF", "italics"])
def test_the_style_of_typing_changes_no_chain(style):
    assert chains(STYLES[style], DEFAULT_SCORER) == chains(STORY, DEFAULT_SCORER)


@pytest.mark.parametrize("scorer", sorted({"news", DEFAULT_SCORER}))
def test_a_title_and_a_chapter_heading_change_no_chain(scorer):
    assert chains(f"The Hats of Mr. Bell\n\nChapter 1\n\n{STORY}", scorer, skipped=7) == chains(STORY, scorer)


def test_a_heading_in_the_middle_changes_no_chain():
    def wording(text):
        story = story_from_text(text)
        resolution = prepare(story, load_scorer("news")).resolve(load_profile("narrative", "news"))
        return [[story.excerpt(mention) for mention in chain] for chain in resolution.chains]

    assert wording(STORY.replace("She nodded", "Chapter 2\n\nShe nodded")) == wording(STORY)


def test_speech_set_with_dashes_binds_its_pronouns():
    story = story_from_text("Ann met Tom.\n\n—I saw you, Ann told Tom. I was near.\n\n—Did you? asked Tom.")
    said = prepare(story, load_scorer("news")).analysis.quotations
    assert [story.excerpt(x.speaker) for x in said if x.span.start < 10 or x is said[-1]] == ["Ann", "Tom"]
