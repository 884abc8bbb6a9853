import json
from dataclasses import replace

import pytest

from corefviz.document import Attribution
from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats.table import read_bytes, write
from corefviz.story import Span
from tests.formats.examples import chains_of, everything, marked, read, there_and_back, written


def record(**fields):
    return json.dumps(fields)


def test_our_json_loses_nothing():
    imported = there_and_back([everything()], "conll")[0]
    documents = [everything(), imported, read("It rained.", "rain.txt")]
    assert there_and_back(documents, "json") == documents


def test_only_our_json_holds_rejected_links_and_deleted_mentions():
    document = marked("[Ann]1 met [Tom]2 at dawn.")
    document = replace(document, rejected=((Span(2, 3), Span(0, 1)),), deleted=(Span(4, 5),))
    assert there_and_back([document], "json") == [document]
    assert write([document], "brat").losses == (
        "brat cannot hold the record of 1 rejected link.",
        "brat cannot hold the record of 1 deleted mention.",
    )


def test_the_chains_outrank_a_rejection_or_deletion_that_they_contradict():
    ann, she = [0, 3], [10, 13]
    text = record(text="Ann left. She ran.", chains=[[ann, she]], rejected=[[she, ann]], deleted=[ann])
    document = read(text, "a.json")
    assert (chains_of(document), document.rejected, document.deleted) == ([["Ann", "She"]], (), ())


def test_a_document_without_its_singletons_says_nothing_of_them_and_reads_back():
    document = marked("“Go,” said [Ann]1 to [Tom]2, and [he]2 went.")
    (ann,), (tom, _) = document.chains
    document = replace(document, speech=(Attribution(Span(0, 4), ann, tom),), rejected=((tom, ann),))
    (pruned,) = there_and_back([document.without_singletons()], "json")
    assert chains_of(pruned) == [["Tom", "he"]]
    assert (pruned.speech, pruned.rejected) == ((Attribution(Span(0, 4), None, tom),), ())


def test_our_json_is_a_line_with_character_offsets_and_provenance_at_the_top():
    (line,) = written(everything(), "json").splitlines()
    fields = json.loads(line)
    assert [fields["text"][start:end] for start, end in fields["chains"][2]] == ["the mill", "it"]
    assert (fields["corefviz_version"], fields["objective"]) == (1, 3.25)


def test_offsets_count_characters_beyond_the_basic_plane_once():
    assert json.loads(written(marked("“Zoë” 😊 [Ann]1"), "json"))["chains"] == [[[8, 11]]]


def test_a_mention_is_trimmed_of_white_space():
    document = read(record(text="Then  she left.", chains=[[[5, 9]]]), "a.json")
    assert chains_of(document) == [["she"]]
    assert "she\t-\t-\t-\t-\t-\t-\t*\t(0)\n" in written(document, "conll")


def test_no_sentence_ends_inside_a_mention():
    document = read(record(text="Cmdt. Bell left.", chains=[[[0, 10]]]), "a.json")
    assert chains_of(document) == [["Cmdt. Bell"]]
    assert len(document.story.sentences) == 1


@pytest.mark.parametrize(
    "layout",
    [lambda x: json.dumps(x[0], indent=2) + json.dumps(x[1]), json.dumps, lambda x: json.dumps(x, indent=1)],
)
def test_documents_may_be_indented_or_in_an_array(layout):
    text = layout([{"text": "It rained."}, {"text": "It snowed."}])
    assert [d.story.text for d in read_bytes(text.encode(), "a.json")] == ["It rained.", "It snowed."]


def test_jsonlines_ends_are_inclusive_and_count_across_sentences():
    text = record(
        doc_key="k", sentences=[["Old", "Mary-Jane", "."], ["She", "ran"]], clusters=[[[0, 1], [3, 3]]]
    )
    document = read(text, "a.jsonlines")
    assert (document.story.name, document.chains) == ("k", ((Span(0, 2), Span(3, 4)),))
    assert json.loads(written(document, "jsonl"))["clusters"] == [[[0, 1], [3, 3]]]


def test_offsets_may_be_written_as_pandas_writes_them():
    assert chains_of(read(record(sentences=[["Ann"]], clusters=[[[0.0, 0.0]]]), "a.jsonl")) == [["Ann"]]


def test_jsonlines_keeps_its_other_keys():
    document = read(record(sentences=[["I"]], speakers=[["Ann"]], genre="nw", clusters=[]), "a.jsonl")
    fields = json.loads(written(document, "jsonl"))
    assert (fields["speakers"], fields["genre"]) == ([["Ann"]], "nw")


def test_predictions_stand_in_for_empty_clusters():
    text = record(sentences=[["Ann", "she"]], clusters=[], predicted_clusters=[[[0, 0], [1, 1]]])
    assert chains_of(read(text, "a.jsonl")) == [["Ann", "she"]]


def test_fastcorefs_null_mention_is_left_out_with_one_warning():
    with pytest.warns(CorefvizWarning, match="null") as caught:
        document = read(record(text="Ann left. She ran.", clusters=[[[0, 3], None, [10, 13]]]), "a.jsonl")
    assert (chains_of(document), len(caught)) == ([["Ann", "She"]], 1)


def test_fastcorefs_token_ends_are_exclusive():
    text = record(text=["Old", "Ann", "left", ".", "She", "ran"], clusters=[[[0, 2], [4, 5]]])
    assert chains_of(read(text, "a.json")) == [["Old Ann", "She"]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"text": "Ann"', "not valid JSON"),
        ("7", "expected a JSON object"),
        (record(name="x"), "missing required field `text`"),
        (record(text="Ann", corefviz_version=2), "a newer corefviz"),
        (record(text="Ann", chains=[[[0, 9]]]), r"\[0, 9\] marks no word"),
        (record(text="Ann", chains=[[0, 3]]), r"Expected `array`.*chains\[0\]\[0\]"),
        (record(text="Ann ran", tokens=[[4, 7], [0, 3]]), "`tokens` must be"),
        (record(text="Ann", chains=[], notes=[{"mention": [0, 3]}]), "is in no chain"),
        (record(sentences=[["Ann"]], clusters=[[[0, 1]]]), "ends are inclusive"),
        (record(sentences=[["An", "##n"]], clusters=[], subtoken_map=[0, 0]), "word pieces"),
        (record(text="Ann \ud83d"), "not valid"),
        ('{"text": "Ann", "x": ' + "[" * 60 + "]" * 60 + "}", "nested more than 50"),
        (record(text="Ann", source={"format": "corefud", "lines": ["1\tAnn"]}), "`source` is damaged"),
        (record(text="Ann", source={"format": "jsonl", "lines": ["{"]}), "`source` is damaged"),
        ("[" * 100_000, "nested more than 50"),
    ],
    ids=lambda value: value[:30],
)
def test_a_malformed_record_is_refused_by_cause_and_line(text, message):
    with pytest.raises(CorefvizError, match=f"a.jsonl: line 2: .*{message}"):
        read(record(text="Fine.") + "\n" + text, "a.jsonl")
