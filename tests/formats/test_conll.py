from dataclasses import replace

import pytest

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats.table import read_bytes, write
from corefviz.story import Span, canonical
from tests.formats.examples import chains_of, marked, read, there_and_back, written

HEADER = "#begin document (tale); part 000"


def conll(*rows, header=HEADER):
    """Each row is "word cell"; an empty one ends a sentence."""
    lines = ["\t".join(["tale", "0", "0", *row.split(" ")]) if row else "" for row in rows]
    return "\n".join([header, *lines, "", "#end document", ""])


def test_sentences_may_have_different_numbers_of_columns():
    text = conll(f"Ann {'- ' * 7}(0)", "", f"She {'- ' * 9}(0)")
    assert chains_of(read(text, "a.conll")) == [["Ann", "She"]]


def test_columns_may_be_separated_by_spaces():
    assert chains_of(read(conll("Ann (0)", "she (0)").replace("\t", "   "), "a.conll")) == [["Ann", "she"]]


def test_a_mention_may_lie_inside_another_of_its_chain():
    document = read(conll("girls (0", "who -", "love -", "their (0)", "work 0)"), "a.conll")
    assert chains_of(document) == [["girls who love their work", "their"]]


def test_mentions_of_different_chains_may_cross():
    document = read(conll("a (0", "b (1", "c 0)", "d 1)"), "a.conll")
    assert chains_of(document) == [["a b c"], ["b c d"]]
    assert there_and_back([document], "conll")[0].chains == document.chains


@pytest.mark.parametrize("cell", ["0)|(1)|(2", "(2|(1)|0)", "(2(1)0)", "0)(2(1)"])
def test_a_cells_brackets_come_in_any_order(cell):
    assert chains_of(read(conll("a (0", f"b {cell}", "c 2)"), "a.conll")) == [["a b"], ["b c"], ["b"]]


def test_a_span_marked_twice_is_reported_by_line_and_exported_once():
    with pytest.warns(CorefvizWarning, match="line 2: “Ann” is marked twice"):
        document = read(conll("Ann (0)|(1)", "said -", "she (1)"), "a.conll")
    assert [line.split("\t")[-1] for line in written(document, "conll").split("\n")[1:4]] == [
        "(0)",
        "-",
        "(1)",
    ]


def test_litbanks_empty_cell_is_the_empty_string():
    text = conll("Ann _ _ (0)", "ran _ _ ", header="#begin document (tale); part 0")
    document = read(text, "a.conll")
    assert chains_of(document) == [["Ann"]]
    assert written(document, "conll") == text


def test_a_stray_tab_after_the_cell_loses_no_mention():
    assert chains_of(read(conll("Ann (0) ", "ran - ", "she (0) "), "a.conll")) == [["Ann", "she"]]


def test_gum_has_three_columns_named_ids_and_no_sentence_breaks():
    rows = [
        "Old\t(person-2(place-3-X_Y)",
        "Ann\tperson-2)",
        "ran\t_",
        ".\t_",
        "She\t(person-2)",
        "\t_",
        "sat\t_",
    ]
    text = (
        "# begin document tale\n"
        + "".join(f"{i}\t{row}\n" for i, row in enumerate(rows))
        + "# end document\n"
    )
    document = read(text, "a.conll")
    assert chains_of(document) == [["Old Ann", "She"], ["Old"]]
    assert document.story.sentences == (Span(0, 4), Span(4, 7))
    assert written(document, "conll").startswith("# begin document tale\n0\tOld\t(0|(1)\n")


def test_supplied_tokens_are_never_split_again():
    document = read(conll("Mary-Jane (0)", "didn't -", ". -", "", "She (0)"), "a.conll")
    assert document.story.words == ("Mary-Jane", "didn't", ".", "She")


def test_each_part_is_a_document():
    text = conll("Ann (0)") + conll("Tom (0)", header="#begin document (tale); part 001")
    assert [d.story.name for d in read_bytes(text.encode(), "a.conll")] == ["tale", "tale part 1"]


def test_a_name_may_hold_commas_and_brackets():
    assert (
        read(conll("Ann -", header="#begin document (A,_B_(C)); part 000"), "a.conll").story.name
        == "A,_B_(C)"
    )


def test_an_imported_file_keeps_its_header_and_columns_when_its_chains_change():
    document = read(conll("`` `` * -", "Ann NNP (PERSON) (7)", "she PRP * -"), "a.conll")
    changed = replace(document, chains=((Span(1, 2), Span(2, 3)),))
    assert written(changed, "conll") == conll("`` `` * -", "Ann NNP (PERSON) (0)", "she PRP * (0)")


def test_what_the_reference_scorer_cannot_read_is_not_written():
    text = "\ufeff" + conll("Ann (x)").replace("\t", " ").replace("tale 0", "# a comment\ntale 0")
    assert written(read(text, "a.conll"), "conll") == conll("Ann (0)")


def test_documents_of_one_name_get_different_headers():
    lines = write([marked("[Ann]1 ran."), marked("[Tom]1 sat.")], "conll").data.decode().split("\n")
    assert [x for x in lines if "begin" in x] == [f"#begin document (story); part 00{n}" for n in (0, 1)]


def test_closing_brackets_are_written_before_opening_ones():
    document = replace(marked("a b c"), chains=canonical([[Span(0, 2)], [Span(1, 3)]]))
    assert "\t0)|(1\n" in written(document, "conll")


@pytest.mark.parametrize("format_name", ["conll", "corefud"])
def test_crossing_mentions_of_one_chain_are_named_as_a_loss(format_name):
    document = replace(marked("a b c d"), chains=((Span(0, 2), Span(1, 3), Span(3, 4)),))
    assert "1 mention crossing another of the same chain (“b c”" in write([document], format_name).losses[0]
    assert chains_of(there_and_back([document], format_name)[0]) == [["a b", "d"]]


def test_a_file_that_is_cut_short_is_reported():
    with pytest.warns(CorefvizWarning, match="line 1: .* cut short"):
        read(conll("Ann (0)").replace("#end document", ""), "a.conll")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (conll("a -", "b (0", "c -"), "a.conll: line 3: .* never closes"),
        (conll("a -", "b 0)"), "line 3: .* none is open"),
        (conll("a -", "b *"), "line 3: the last column"),
        (conll("a (0", "b 0"), "line 3: the last column"),
        (f"{HEADER}\nword\n#end document", "line 2: expected a word and a coreference column"),
        (f"{HEADER}\n#end document", "line 1: the document has no tokens"),
        ("# only a comment", "no token lines"),
        (conll("a " + "(1" * 1000), "line 2: .* nested more than 50"),
        (conll(*["a (1"] * 60, *["b 1)"] * 60), "line 52: .* nested more than 50"),
    ],
)
def test_a_malformed_file_is_refused_by_cause_and_line(text, message):
    with pytest.raises(CorefvizError, match=message):
        read(text, "a.conll")
