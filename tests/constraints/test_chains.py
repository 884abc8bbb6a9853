"""Direct speech from text to chains."""

import pytest

from corefviz.pipeline import prepare
from corefviz.profiles import load_profile
from corefviz.scorers.catalogue import SCORERS, load_scorer
from corefviz.text.segment import story_from_text

pytestmark = pytest.mark.parametrize("scorer", SCORERS)
EXCHANGE = "{0}I saw you,{1} Ann told Tom. {0}I know,{1} said Tom."


def chains(text, scorer):
    story = story_from_text(text)
    resolution = prepare(story, load_scorer(scorer)).resolve(load_profile("narrative", scorer))
    return [[story.excerpt(mention) for mention in chain] for chain in resolution.chains]


def test_a_speech_over_two_paragraphs_has_one_speaker(scorer):
    text = 'Ann said, "I am tired.\n\n"I am going home." Tom nodded.'
    found = chains(text, scorer)
    assert ["Ann", "I", "I"] in found
    assert ["Tom"] in found


def test_speaker_and_listener_change_places(scorer):
    assert chains(EXCHANGE.format('"', '"'), scorer) == [["I", "Ann"], ["you", "Tom", "I", "Tom"]]


@pytest.mark.parametrize("marks", ["‘’", "“”", "«»", "''"])
def test_the_style_of_quotation_marks_changes_no_chain(scorer, marks):
    text = EXCHANGE + " {0}Please don’t take the boys’ hats,{1} said Ann."
    found = chains(text.format(*marks), scorer)
    assert found == chains(text.format('"', '"'), scorer)
    assert found[:2] == [["I", "Ann", "Ann"], ["you", "Tom", "I", "Tom"]]


def test_hard_wraps_and_line_ends_change_no_chain(scorer):
    text = (
        'The old miller called his\ndaughter to the door. "I want\nyou to go to the town," said\nthe miller.'
    )
    assert chains(text.replace("\n", "\r\n"), scorer) == chains(text.replace("\n", " "), scorer)
