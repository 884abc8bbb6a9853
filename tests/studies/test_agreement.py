import pytest

from corefviz.document import Document
from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.evaluation.agreement import agreement
from corefviz.evaluation.alignment import paired
from corefviz.evaluation.mistakes import Mistake
from corefviz.story import Span
from corefviz.text.segment import story_from_tokens
from tests.studies.cases import chains, word


def document(text, marked=(), name="tale"):
    return Document(story_from_tokens([text.split()], name), marked)


def test_different_tokens_of_one_text_are_aligned():
    whole = document("Mary-Jane left . She ran", chains([0, 3]))
    cut = document("Mary - Jane left . She ran", ((Span(0, 3), word(5)),))
    assert agreement(whole, cut).scores.conll == pytest.approx(100)


def test_part_of_a_token_is_not_the_token():
    whole = document("Mary-Jane left . She ran", chains([0, 3]))
    assert agreement(whole, document("Mary - Jane left . She ran", chains([0, 5]))).mention_f1 == 50


def test_disagreement_on_mentions_is_told_from_disagreement_on_links():
    text = "Ann left and she took her hat"
    found = agreement(document(text, chains([0, 3, 5])), document(text, chains([0, 3])))
    assert found.scores.conll < found.on_shared_mentions.conll == pytest.approx(100)
    assert (found.mention_f1, found.differences) == (80, (Mistake("missing", word(5)),))


def test_different_texts_are_refused_at_the_place_where_they_part():
    with pytest.raises(CorefvizError, match=r"different texts.*left"):
        agreement(document("Ann left early"), document("Ann ran"))


def test_documents_pair_by_name_and_then_by_text():
    keys = [document("one", name="a"), document("two", name="b"), document("three", name="c")]
    responses = [document("three", name="x"), document("two", name="y"), document("one", name="a")]
    assert [response.story.name for _, response in paired(keys, responses)] == ["a", "y", "x"]


def test_a_document_missing_from_the_response_counts_as_missed():
    keys = [document("one", chains([0]), "a"), document("two", chains([0]), "b")]
    with pytest.warns(CorefvizWarning, match="b is not in the response"):
        assert paired(keys, keys[:1])[1][1].chains == ()
