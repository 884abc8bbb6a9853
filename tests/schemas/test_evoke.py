import pytest

from corefviz.constraints import schema as constraint
from corefviz.constraints.reading import Reach, Reading
from corefviz.schemas.evoke import evoked_schemas
from corefviz.schemas.store import from_text
from tests.rankers.stories import analysed, chains_of

HUNT = from_text("*****\nEvents: chase catch escape\n[ chase-s catch-s ] ()\n[ chase-o catch-o escape-s ] ()")


@pytest.fixture
def found(monkeypatch):
    monkeypatch.setattr(constraint, "load_schemas", lambda: HUNT)

    def find(text):
        analysis = analysed(text)
        findings = list(constraint.schema(Reading(analysis, Reach())))
        return [tuple(map(analysis.story.excerpt, f.mentions + f.others)) for f in findings], findings

    return find


def test_characters_are_cast_in_the_roles_that_they_fill():
    analysis = analysed("A fox chased a hen. He caught her. She escaped.")
    chains = chains_of(analysis, ("a fox", "he"), ("a hen", "her", "she"))
    (evoked,) = evoked_schemas(analysis, chains, HUNT)
    assert [(casting.chain, casting.slots) for casting in evoked.cast] == [
        (1, ("chase-o", "catch-o", "escape-s")),
        (0, ("chase-s", "catch-s")),
    ]
    assert [analysis.story.words[verb] for verb in evoked.verbs] == ["chased", "caught", "escaped"]


def test_one_verb_evokes_nothing():
    analysis = analysed("A fox chased a hen.")
    assert evoked_schemas(analysis, chains_of(analysis, ("a fox",), ("a hen",)), HUNT) == ()


def test_the_constraint_follows_the_role_rather_than_the_subject(found):
    pairs, (finding,) = found("A soldier chased a thief. He escaped.")
    assert pairs == [("He", "a thief")]
    assert "the object of “chased”" in finding.evidence and "chase, catch, escape" in finding.evidence


@pytest.mark.parametrize(
    "text",
    [
        "A soldier chased a girl. He escaped.",
        "A soldier chased a thief. Night fell. Owls hooted. He escaped.",
    ],
    ids=["another gender", "too far back"],
)
def test_the_constraint_passes_over_unlikely_fillers(found, text):
    assert found(text)[0] == []
