from dataclasses import replace

import pytest

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats.table import read_bytes, read_files, read_path, write
from tests.formats.examples import TALE, chains_of, everything, marked, read, there_and_back, written

TEXT = "Ann left.\r\nShe ran."
ANN = "T1\tPerson 0 3\tAnn\nT2\tPerson 11 14\tShe\n"


def test_a_crlf_counts_as_two_characters():
    assert chains_of(read(ANN + "R1\tCoref Arg1:T2 Arg2:T1\n", "a.ann", txt=TEXT)) == [["Ann", "She"]]


@pytest.mark.parametrize("line_end", ["\n", "\r"])
def test_offsets_still_hold_after_the_texts_line_ends_were_changed(line_end):
    assert chains_of(read(ANN, "a.ann", txt=TEXT.replace("\r\n", line_end))) == [["Ann"], ["She"]]


def test_offsets_may_count_a_byte_order_mark():
    assert chains_of(read("T1\tPerson 1 4\tAnn\n", "a.ann", txt="\ufeffAnn left.")) == [["Ann"]]


def test_text_that_disagrees_with_its_offsets_is_reported():
    with pytest.warns(CorefvizWarning, match="line 2: “Tom” disagrees with its offsets, which mark “She”"):
        assert chains_of(read(ANN.replace("She", "Tom"), "a.ann", txt=TEXT)) == [["Ann"]]


def test_equivalences_that_share_a_member_merge():
    lines = "".join(f"T{n}\tM {2 * n} {2 * n + 1}\t{word}\n" for n, word in enumerate("abcd"))
    document = read(lines + "*\tCoref T0 T1\n*\tCoref T3 T1\n", "a.ann", txt="a b c d")
    assert chains_of(document) == [["a", "b", "d"], ["c"]]


@pytest.mark.parametrize("relation", ["cop", "appos", "Bridging"])
def test_some_relations_are_not_coreference(relation):
    assert len(read(f"{ANN}R1\t{relation} Arg1:T2 Arg2:T1\n", "a.ann", txt=TEXT).chains) == 2


def test_litbanks_brat_files_name_the_chain_in_the_type():
    text = ANN + "T3\tAnn-1 0 3\tAnn\nT4\tAnn-1 11 14\tShe\n"
    assert chains_of(read(text, "a.ann", txt=TEXT)) == [["Ann", "She"]]


def test_a_mention_over_a_line_end_is_one_line_and_comes_back_whole():
    document = marked("[Mr.\nBell]1 ran.")
    assert write([document], "brat").files["story.ann"] == b"T1\tMention 0 3;4 8\tMr. Bell\n"
    assert chains_of(there_and_back([document], "brat")[0]) == [["Mr. Bell"]]


def test_a_text_that_looks_wrongly_decoded_comes_back_as_it_was():
    document = marked("[Ann]1 met Tom by the mill. â€œ I know, and they left it.")
    assert there_and_back([document], "brat") == [document]


def test_brat_holds_every_kind_of_annotation():
    assert there_and_back([everything()], "brat") == [everything()]


def test_the_text_and_annotations_are_enough_without_our_layout():
    files = write([everything()], "brat").files
    documents = read_files({name: files[name] for name in ("Mill.txt", "Mill.ann")})
    assert documents == [replace(everything(), provenance={})]


def test_an_imported_files_other_columns_come_back_from_brat():
    assert written(there_and_back([read(TALE, "a.conllu")], "brat")[0], "corefud") == TALE


def test_a_mention_added_in_brat_may_cut_an_exported_token():
    files = dict(write([marked("Mary-Jane ran.")], "brat").files, **{"story.ann": b"T1\tMention 5 9\tJane\n"})
    assert chains_of(read_bytes(files["story.ann"], "story.ann", files)[0]) == [["Jane"]]


def test_the_text_is_found_beside_the_annotations_whatever_the_case_of_the_extension(tmp_path):
    (tmp_path / "a.ANN").write_text(ANN)
    (tmp_path / "a.TXT").write_bytes(TEXT.encode())
    assert chains_of(read_path(tmp_path / "a.ANN")[0]) == [["Ann"], ["She"]]


def test_annotations_without_their_text_say_what_is_missing():
    with pytest.raises(CorefvizError, match=r"together with a\.txt"):
        read(ANN, "a.ann")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ANN + "T3\tPerson zero three\tAnn", "line 3: expected an id, a type"),
        (ANN + "T1\tPerson 4 8\tleft", "line 3: “T1” is defined twice"),
        (ANN + "*\tCoref T1 T9", "line 3: “T9” is linked here, but no line defines it"),
        (ANN + "nonsense", "line 3: .* is no brat annotation"),
        ("T1\tPerson 50 53\tAnn", r"line 1: .* is a\.txt the text that was annotated"),
        ("MENTION\tT1\t0\t1\t0\t1\tAnn\tPER\tPROP", "line 1: “Ann” is not at that place"),
    ],
)
def test_a_malformed_file_is_refused_by_cause_and_line(text, message):
    with pytest.raises(CorefvizError, match=message):
        read(text, "a.ann", txt=TEXT)


def test_mentions_nested_too_deeply_are_refused():
    lines = "".join(f"T{n}\tM 0 {400 - 2 * n - 1}\n" for n in range(100))
    with pytest.raises(CorefvizError, match="nested more than 50"):
        read(lines, "a.ann", txt="a " * 200)


def test_litbanks_three_renderings_of_one_book_agree(shared):
    name = "11_alices_adventures_in_wonderland_brat"
    (conll,) = read_path(next(shared.glob(f"corpora/litbank/*/{name}.conll")))
    (table,) = read_path(shared / "corpora" / "litbank" / "entities" / f"{name}.ann")
    (brat,) = read_path(shared / "formats" / "samples" / f"{name}.ann")

    def letters(document):
        return [[words.replace(" ", "") for words in chain] for chain in chains_of(document)]

    assert letters(brat) == letters(table) == letters(conll)
