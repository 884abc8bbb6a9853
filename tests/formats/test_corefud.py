from dataclasses import replace

import pytest
import udapi

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats.table import read_path, write
from corefviz.story import Span, canonical
from tests.formats.examples import TALE, chains_of, conllu, everything, marked, read, there_and_back, written


def udapi_chains(data):
    """As spans over the whole file's words."""
    document = udapi.Document()
    document.from_conllu_string(data.decode())
    index = {id(node): number for number, node in enumerate(document.nodes)}
    return canonical(
        [Span(index[id(m.words[0])], index[id(m.words[-1])] + 1) for m in entity.mentions]
        for entity in document.coref_entities
    )


def end_to_end(documents):
    chains, start = [], 0
    for document in documents:
        chains += [[Span(a + start, b + start) for a, b in chain] for chain in document.chains]
        start += len(document.story.tokens)
    return canonical(chains)


def test_the_text_is_rebuilt_from_spacing_multiword_lines_and_paragraphs():
    document = read(TALE, "a.conllu")
    assert document.story.text == "Old Ann's door shut.\n\nHinges woke her"
    assert chains_of(document) == [["Old Ann's door"], ["Old Ann's", "her"], ["Hinges"]]


def test_an_unchanged_file_is_written_as_it_was():
    assert written(read(TALE, "a.conllu"), "corefud") == TALE


def test_fields_are_read_by_their_declared_names():
    text = conllu(
        "1 Ann 0 Entity=(person-7)",
        "2 Tom 1 Entity=(person-8)",
        "3 her 1 Entity=(person-7)",
        fields="etype-GRP",
    )
    assert chains_of(read(text, "a.conllu")) == [["Ann", "her"], ["Tom"]]


def test_a_deleted_mention_takes_its_bridge_along_and_leaves_other_items():
    document = read(TALE, "a.conllu")
    text = written(replace(document, chains=document.chains[1:]), "corefud")
    assert "Bridge" not in text and "e5" not in text
    assert "Entity=(e9-person-1)|Gloss=she" in text


def test_a_new_mentions_head_comes_from_the_tree():
    document = replace(read(TALE, "a.conllu"), chains=((Span(1, 5),),))
    assert "Entity=(e1--4|Gloss=name" in written(document, "corefud")


def test_without_a_tree_the_head_is_the_last_word_before_a_postmodifier():
    assert "Entity=(e1--3\n" in written(marked("[The old king of Spain]1 died."), "corefud")


def test_groups_and_provenance_survive():
    (again,) = there_and_back([everything()], "corefud")
    assert again.labels == everything().labels[1:]
    assert again.provenance == everything().provenance


def test_a_mention_across_our_sentences_joins_them():
    document = replace(marked("Ann left. Tom came. It rained."), chains=((Span(0, 4),),))
    assert udapi_chains(write([document], "corefud").data) == document.chains


def test_a_mention_across_an_imported_files_sentences_is_named_as_a_loss():
    document = replace(read(TALE, "a.conllu"), chains=((Span(4, 7),),))
    assert "1 mention across the imported file's sentences" in write([document], "corefud").losses[0]


def test_ids_are_unique_across_documents():
    documents = [read(TALE, "a.conllu"), everything(), read(TALE, "a.conllu")]
    assert udapi_chains(write(documents, "corefud").data) == end_to_end(documents)


def test_a_mention_in_parts_is_bridged_with_a_warning():
    text = conllu(
        "1 a 0 Entity=(e1[1/2]--1)", "2 b 1 _", "3 c 1 Entity=(e1[2/2]--1)", "4 it 1 Entity=(e1--1)"
    )
    with pytest.warns(CorefvizWarning, match="line 5: a mention in several parts"):
        assert chains_of(read(text, "a.conllu")) == [["a b c", "it"]]


def test_a_mention_of_an_empty_node_is_left_out_with_a_warning():
    with pytest.warns(CorefvizWarning, match="line 4: a mention of an empty node"):
        document = read(conllu("1 Ann 0 Entity=(e1--1)", "1.1 she _ Entity=(e1--1)", "2 ran 1 _"), "a.conllu")
    assert chains_of(document) == [["Ann"]]


def test_plain_conllu_is_a_text_without_annotations():
    assert read("1\tRain\t_\t_\t_\t_\t0\t_\t_\t_\n", "a.conllu").chains is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TALE.replace("# global.Entity", "# Entity"), "line 5: `Entity` needs an earlier line"),
        (TALE.replace("\t_\t5\t", "\t5\t"), "line 9: CoNLL-U has 10 columns"),
        (TALE.replace("Entity=e5)", "_"), "line 5: .* never closes"),
        (TALE.replace("Entity=e5)", "Entity=e5"), "line 9: the brackets"),
    ],
)
def test_a_malformed_file_is_refused_by_cause_and_line(text, message):
    with pytest.raises(CorefvizError, match=message):
        read(text, "a.conllu")


@pytest.mark.parametrize(
    "pattern",
    [
        "corpora/grimm/dev.conll",
        "corpora/litbank/train/2891_*.conll",
        "corpora/gum/all-mentions/GUM_news_c*.conll",
        "formats/samples/*.conllu",
        "formats/samples/*.sty",
    ],
)
def test_udapi_reads_the_same_chains(shared, pattern):
    documents = [document for path in sorted(shared.glob(pattern)) for document in read_path(path)]
    assert documents
    assert udapi_chains(write(documents, "corefud").data) == end_to_end(documents)


def test_we_read_the_same_chains_as_udapi_and_keep_every_other_column(shared):
    path = shared / "formats" / "samples" / "GUM_news_iodine.conllu"
    (document,) = read_path(path)
    assert document.chains == udapi_chains(path.read_bytes())
    assert write([document], "corefud").data == path.read_bytes()
