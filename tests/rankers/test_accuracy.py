"""The shipped weights still suit the analysis that feeds them."""

from functools import cache

import pytest

from corefviz.analysis.analyse import analyse
from corefviz.evaluation.metrics import score
from corefviz.formats.table import read_path
from corefviz.scorers import cluster, news
from corefviz.story import chains_from_labels, mentions_of
from corefviz.training.corpora import annotated


@cache
def grimm(shared):
    return [annotated(document) for document in read_path(shared / "corpora" / "grimm" / "dev.conll")]


def resolved(scorer, text, given):
    mentions = mentions_of(text.chains) if given else scorer.detect(text.story, text.parse, "all")
    labels = []
    for mention, (best, *_) in enumerate(
        scorer.score(analyse(text.story, text.parse, mentions), "all").pointers
    ):
        labels.append(mention if best.antecedent == mention else labels[best.antecedent])
    return chains_from_labels(mentions, labels)


@pytest.mark.parametrize(
    ("ranker", "given", "least"),
    [(news, True, 60), (news, False, 50), (cluster, True, 65), (cluster, False, 54)],
)
def test_grimm_dev(shared, ranker, given, least):
    pairs = [(text.chains, resolved(ranker.load(), text, given)) for text in grimm(shared)]
    assert score(pairs, singletons=given).conll >= least
