import pytest

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats.table import read_path
from tests.formats.examples import ENTITIES, STY, TOKENS, chains_of, read


def test_story_workbench_is_read_by_token_ids_not_offsets():
    document = read(STY, "a.sty")
    assert chains_of(document) == [["Old Ann", "She"], ["Tom"]]
    assert [label.name for label in document.labels] == ["Ann|the elder"]
    assert len(document.story.sentences) == 2


def test_a_referring_expression_in_parts_is_bridged_with_a_warning():
    with pytest.warns(CorefvizWarning, match="line 16: a mention in several parts"):
        assert chains_of(read(STY.replace(">1~2<", ">1,3<"), "a.sty"))[0][0] == "Old Ann left"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (STY.replace(">5<", ">55<"), "line 17: no token has the id “55”"),
        (STY.replace("20,21", "20,29"), "line 21: no referring expression has the id “29”"),
        (STY.replace("Old<", "Old&<"), "line 3: not valid XML"),
        ("<story/>", "no tokens"),
        ("<a>" * 1000, "nested more than 50"),
        ('<!DOCTYPE story [<!ENTITY a "aaaa">]>' + STY, "line 1: the XML declares entities"),
        ('<?xml version="1.0" encoding="nonesuch"?>' + STY, "line 1: .*encoding"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_malformed_story_workbench_file_is_refused_by_cause_and_line(text, message):
    with pytest.raises(CorefvizError, match=message):
        read(text, "a.sty")


def test_a_real_story_workbench_file_has_named_chains(shared):
    (document,) = read_path(shared / "formats" / "samples" / "ralston_tale.sty")
    longest = max(document.chains, key=len)
    assert {label.chain: label.name for label in document.labels}[longest[0]] == "Ivan"


def test_booknlp_has_inclusive_ends_and_unquoted_quotation_marks():
    document = read(ENTITIES, "a.entities", tokens=TOKENS)
    assert (document.story.text, chains_of(document)) == ('"Old Ann\n\nShe', [["Old Ann", "She"]])


def test_a_booknlp_mention_outside_the_tokens_is_refused_by_line():
    with pytest.raises(CorefvizError, match="line 3: tokens 3 to 9"):
        read(ENTITIES.replace("3\t3", "3\t9"), "a.entities", tokens=TOKENS)
