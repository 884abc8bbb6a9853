"""Training from end to end, on a corpus of a few made-up sentences."""

import numpy as np
import pytest

from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.table import write
from corefviz.schemas.store import SHIPPED
from corefviz.scorers import cluster, news
from corefviz.scorers.cluster.features import EXTRA_BLOCKS, PAPER_BLOCKS
from corefviz.scorers.cluster.ranker import ClusterScorer
from corefviz.scorers.linear.weights import load_weights
from corefviz.story import Span, canonical
from corefviz.training import cluster as cluster_training
from corefviz.training import news as news_training
from corefviz.training.cluster_tables import NEWSWIRE, cluster_tables
from corefviz.training.corpora import (
    GUM,
    GUM_ALL_MENTIONS,
    LITBANK,
    UNANNOTATED,
    Annotated,
    with_given_mentions,
    with_predicted_mentions,
)
from tests.rankers.stories import analysed, chains_of, index_of

CASTS = [
    ("king", "queen"),
    ("boy", "girl"),
    ("man", "woman"),
    ("monk", "nun"),
    ("lord", "lady"),
    ("son", "aunt"),
]


def meeting(him, her):
    analysis = analysed(
        f"A {him} met a {her}. He smiled. She waved. The {him} left. The {her} stayed at home."
    )
    chains = chains_of(analysis, (f"a {him}", f"the {him}", "he"), (f"a {her}", f"the {her}", "she"))
    return analysis, canonical(chains)


@pytest.fixture(scope="module")
def corpora(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpora")
    documents = [Document(analysis.story, chains) for analysis, chains in (meeting(*cast) for cast in CASTS)]
    for corpus, share in ((GUM, documents), (GUM_ALL_MENTIONS, documents[:1]), (LITBANK, documents[:2])):
        (folder / corpus).mkdir(parents=True)
        for number, document in enumerate(share):
            (folder / corpus / f"{number}.conll").write_bytes(write([document], "conll").data)
    (folder / NEWSWIRE).parent.mkdir()
    (folder / NEWSWIRE).write_bytes(SHIPPED.read_bytes())
    return folder


@pytest.mark.parametrize(("training", "ranker"), [(news_training, news), (cluster_training, cluster)])
def test_training_is_repeatable_and_carries_over_to_new_words(corpora, tmp_path, training, ranker):
    for name in "ab":
        training.train(corpora, tmp_path / name)
    assert np.array_equal(load_weights(tmp_path / "a"), load_weights(tmp_path / "b"))
    analysis, chains = meeting("prince", "witch")
    scores = ranker.load(tmp_path / "a").score(analysis, "all")
    for words, chain in (("He", 0), ("She", 1), ("The prince", 0), ("The witch", 1)):
        mention = index_of(analysis, words)
        antecedent = scores.pointers[mention][0].antecedent
        assert antecedent < mention and analysis.mentions[antecedent] in chains[chain]


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(CorefvizError, match="gum/ontonotes-scheme"):
        news_training.train(tmp_path, tmp_path / "weights")


def test_a_predicted_mention_takes_the_chain_of_a_gold_one_with_its_head():
    analysis = analysed("A king slept in a barn. He snored.")
    text = Annotated(analysis.story, analysis.parse, ((Span(1, 2), Span(7, 8)),))
    assert with_predicted_mentions(text, with_given_mentions(text, "repeated")).labels == (0, UNANNOTATED, 0)


def test_a_removed_block_gets_no_weight():
    examples = [
        with_given_mentions(Annotated(a.story, a.parse, c), "repeated")
        for a, c in (meeting(*c) for c in CASTS)
    ]
    lessons = [cluster_training.lesson_of(example, ()) for example in examples]
    scorer = ClusterScorer(cluster_training.fit(lessons, blocks=["HEAD"]), ())
    reasons = scorer.reasons(examples[0].analysis, "all", 1, 0)
    assert [reason.description for reason in reasons] == [
        "none of the chain's mentions have the mention's head"
    ]


def test_the_tables_have_a_row_for_each_inventory_and_block(corpora):
    analysis, chains = meeting("prince", "witch")
    schemas, paper, whole = cluster_tables(corpora, [Document(analysis.story, chains)]).values()
    assert (len(schemas), len(paper), len(whole)) == (
        6,
        1 + len(PAPER_BLOCKS),
        1 + len(PAPER_BLOCKS + EXTRA_BLOCKS),
    )
    assert paper["without SCHEMA"] == schemas["the paper's features, no schemas"]
    assert whole["all features"].conll == pytest.approx(100)


def test_the_tables_need_gold(corpora):
    with pytest.raises(CorefvizError, match="gold chains"):
        cluster_tables(corpora, [Document(analysed("It rained.").story)])
