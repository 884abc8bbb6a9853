import pytest
import spacy

import corefviz.spacy_component  # noqa: F401 (registers the factory)
from corefviz.errors import CorefvizError

TEXT = "A heron waited by the pond.\n\n  She was hungry."


def pipeline(**config):
    nlp = spacy.blank("en")
    nlp.add_pipe("corefviz", config=config)
    return nlp


def groups(doc):
    return {key: [span.text for span in spans] for key, spans in doc.spans.items()}


def test_chains_become_span_groups():
    assert groups(pipeline()(TEXT)) == {"coref_clusters_1": ["A heron", "She"]}


def test_singletons_are_kept_on_request():
    assert groups(pipeline(singletons=True)(TEXT))["coref_clusters_2"] == ["the pond"]


def test_the_documents_own_sentences_are_accepted():
    nlp = pipeline()
    nlp.add_pipe("sentencizer", first=True)
    assert groups(nlp(TEXT)) == {"coref_clusters_1": ["A heron", "She"]}


def test_earlier_chains_are_replaced_and_other_groups_kept():
    nlp = pipeline()
    doc = nlp.make_doc(TEXT)
    doc.spans["coref_clusters_7"] = doc.spans["mine"] = [doc[:1]]
    assert set(nlp(doc).spans) == {"mine", "coref_clusters_1"}


def test_an_empty_document_has_no_chains():
    assert groups(pipeline()(" \n")) == {}


def test_a_saved_pipeline_loads(tmp_path):
    pipeline().to_disk(tmp_path)
    assert groups(spacy.load(tmp_path)(TEXT)) == {"coref_clusters_1": ["A heron", "She"]}


def test_an_unknown_scorer_is_refused():
    with pytest.raises(CorefvizError, match="neither a scorer"):
        pipeline(scorer="oracle")
