import csv
import io
from dataclasses import replace

import lxml.html
from spacy.tokens import DocBin
from spacy.vocab import Vocab

from corefviz.document import ChainLabel, Note
from corefviz.formats.table import write
from corefviz.story import Span, canonical
from corefviz.text.segment import story_from_text
from tests.formats.examples import chains_of, everything, marked, written

MARKUP = "<b> <img src=x onerror=alert(1)> *stars* $5 and $6 {{ 7 * 7 }} </script> =1+1"


def rows(document, format_name):
    return list(csv.DictReader(io.StringIO(write([document], format_name).data.decode("utf-8-sig"))))


def test_a_docbin_has_the_exact_text_with_sentences_chains_and_names():
    (doc,) = DocBin().from_bytes(write([everything()], "spacy").data).get_docs(Vocab())
    assert doc.text == everything().story.text
    assert [[span.text for span in doc.spans[f"coref_clusters_{n}"]] for n in (1, 2, 3, 4)] == chains_of(
        everything()
    )
    assert doc.spans["coref_clusters_1"][0].label_ == "Ann Lee"
    assert len(list(doc.sents)) == 2
    assert doc.user_data["corefviz"]["scorer"] == "news"


def test_the_table_of_mentions_has_a_row_each_in_reading_order():
    table = rows(everything(), "csv")
    assert [row["mention"] for row in table] == ["Ann", "Tom", "the mill", "I", "you", "she", "they", "it"]
    assert (table[5]["chain_name"], table[5]["sentence"], table[6]["group_of"]) == ("Ann Lee", "2", "1 2")
    assert [table[7][key] for key in ("status", "ambiguous", "note")] == [
        "suggested",
        "yes",
        "or the village",
    ]
    assert everything().story.text[int(table[7]["start_char"]) : int(table[7]["end_char"])] == "it"


def test_the_table_of_speech_says_who_said_what_to_whom():
    (row,) = rows(everything(), "speech-csv")
    assert (row["speaker"], row["listener"], row["quotation"]) == ("Ann Lee", "Tom", "“I know you,”")


def test_a_chain_without_a_name_goes_by_its_usual_wording_that_is_no_pronoun():
    document = marked("[He]1 was [a miller]1, [he]1 said. [Tom's]1 mill was [his]1, [he]1 said, said [Tom]1.")
    assert rows(document, "csv")[0]["chain_name"] == "Tom"


def test_no_cell_is_a_formula():
    document = marked("[=1+1]1 is two.", name="@name")
    mention = document.chains[0][0]
    document = replace(document, labels=(ChainLabel(mention, "+x"),), notes=(Note(mention, "\t-2"),))
    (row,) = rows(document, "csv")
    assert [row[key] for key in ("document", "chain_name", "mention", "note")] == [
        "'@name",
        "'+x",
        "'=1+1",
        "'\t-2",
    ]


def test_markup_in_a_story_name_or_note_stays_text_in_the_page():
    story = story_from_text(MARKUP, name=MARKUP)
    mention = Span(0, len(story.tokens))
    document = replace(
        everything(),
        story=story,
        chains=((mention, Span(1, 2)),),
        labels=(ChainLabel(mention, f'"{MARKUP}'),),
        notes=(Note(mention, MARKUP),),
        speech=(),
        provenance={MARKUP: MARKUP},
    )
    page = lxml.html.fromstring(written(document, "html"))
    assert page.xpath("string(//section/p)") == page.xpath("string(//h1)") == MARKUP
    assert page.xpath("//mark/@title")[0] == f'"{MARKUP}'
    assert (page.xpath("//img"), len(page.xpath("//script"))) == ([], 1)


def test_the_page_shows_crossing_mentions_in_both_chains():
    document = replace(marked("a b c d"), chains=canonical([[Span(0, 2)], [Span(1, 3)]]))
    page = lxml.html.fromstring(written(document, "html"))
    assert [page.xpath(f"//mark[contains(@data-chains, '{n}')]/text()") for n in (1, 2)] == [
        ["a", " ", "b"],
        ["b", " ", "c"],
    ]


def test_the_page_loads_nothing_from_elsewhere():
    page = lxml.html.fromstring(written(everything(), "html"))
    assert list(page.iterlinks()) == []
    assert "default-src 'none'" in page.xpath("//meta[@http-equiv]/@content")[0]
