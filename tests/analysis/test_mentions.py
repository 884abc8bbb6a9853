import pytest

from corefviz.analysis.analyse import analyse
from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.parse import parse_story
from corefviz.story import Span
from corefviz.text.segment import story_from_tokens
from tests.analysis.reading import mention, read, words


def found(text, scope="all"):
    analysis = read(text)
    return [words(analysis, m) for m in find_mentions(analysis.story, analysis.parse, scope)]


def traits(text, wording):
    analysis = read(text)
    return analysis.traits[analysis.mentions.index(mention(analysis, wording))]


def test_owners_are_mentions_inside_mentions():
    assert found("The miller's daughter lost her ring.") == [
        "The miller's daughter",
        "The miller's",
        "her ring",
        "her",
    ]


def test_a_coordination_is_a_mention_besides_its_members():
    assert found("The goat and the hen left.") == ["The goat and the hen", "The goat", "the hen"]


def test_a_relative_clause_belongs_to_its_noun():
    assert "a woman who kept bees" in found("He met a woman who kept bees.")


@pytest.mark.parametrize(
    "text", ["It rained.", "It was late.", "It seemed that she knew.", "It is hard to say."]
)
def test_an_it_that_means_nothing_is_no_mention(text):
    assert "It" not in found(text)


def test_an_it_that_means_something_is_a_mention():
    assert "It" in found("She found a key. It was rusty.")


def test_characters_are_beings_and_places():
    assert found("The tailor took a needle to the castle.", "characters") == ["The tailor", "the castle"]


def test_a_heading_has_no_mentions():
    assert found("CHAPTER I\n\nThe owl slept.") == ["The owl"]


def test_supplied_tokens_and_sentences_are_parsed_as_they_are():
    story = story_from_tokens([["Mary-Jane", "left"], ["and", "she", "ran", ".", "He", "sat"]], "given")
    parse = parse_story(story)
    assert len(parse.tags) == 8
    assert all((head < 2) == (token < 2) for token, head in enumerate(parse.heads))


def test_a_genitive_cut_in_three_still_marks_an_owner():
    story = story_from_tokens([["The", "king", "’", "s", "son", "slept", "."]], "given")
    parse = parse_story(story)
    mentions = find_mentions(story, parse)
    assert mentions == (Span(0, 5), Span(0, 4))
    assert [t.head for t in analyse(story, parse, mentions).traits] == [4, 1]


def test_supplied_mentions_are_kept_whatever_the_parse_says():
    analysis = read("The owl slept, and the day went by.")
    spans = (Span(1, 5), Span(2, 3), Span(3, 4))
    assert analyse(analysis.story, analysis.parse, spans).mentions == spans


@pytest.mark.parametrize(
    ("wording", "expected"),
    [
        ("The old widow", ("nominal", "female", "singular", True)),
        ("her sons", ("nominal", None, "plural", True)),
        ("a spoon", ("nominal", "neuter", "singular", False)),
        ("Mr. Quill", ("name", "male", "singular", True)),
    ],
)
def test_form_gender_number_and_animacy(wording, expected):
    found = traits("The old widow called her sons. Mr. Quill brought a spoon.", wording)
    assert (found.form, found.gender, found.number, found.animate) == expected


@pytest.mark.parametrize("wording", ["Thou", "thy", "thee"])
def test_thou_is_a_singular_you(wording):
    found = traits("Thou hast lost thy way, and I pity thee.", wording)
    assert (found.nominative, found.person, found.number) == ("you", 2, "singular")


def test_a_thing_that_talks_is_animate():
    assert traits("The kettle boiled.", "The kettle").animate is False
    assert traits('The kettle boiled. "I am hot," said the kettle.', "The kettle").animate


def test_a_story_shows_the_sex_of_an_unknown_name():
    assert traits("Then Zorvana shook her head.", "Zorvana").gender == "female"
