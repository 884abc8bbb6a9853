import numpy as np

from corefviz.schemas.store import from_text
from corefviz.scorers import cluster
from corefviz.scorers.cluster.chains import MOST_CANDIDATES, Discourse, predicates
from corefviz.scorers.cluster.features import LINK, PHRASES
from tests.rankers.stories import MILL, analysed, every_token, index_of

FARMING = from_text("*****\nEvents: plant water sell\n[ plant-s water-s sell-s ] ( farmer 1.0 )")


def measured(text, chain, anaphor):
    """What the anaphor measures of a chain of the mentions with these words, in words."""
    analysis = analysed(text)
    discourse, built = Discourse(analysis, "repeated", FARMING), None
    for words in chain:
        built = discourse.add(index_of(analysis, words), built)
    values = discourse.measure(index_of(analysis, anaphor), [built])[0]
    return {name: PHRASES[name][int(value)] for name, value in zip(LINK.pair_values, values, strict=True)}


def test_the_four_predicates_divide_at_none_half_and_all():
    assert predicates(np.arange(5.0), np.full(5, 4.0)).tolist() == [0, 1, 2, 2, 3]


def test_the_papers_features_are_shares_of_the_whole_chain():
    said = measured(
        "A king slept. A bee stung him. He woke. The king ran.", ["A king", "him", "He"], "The king"
    )
    assert said["head"].startswith("under half")
    assert said["subjects"].startswith("half or more")
    assert said["this sentence"] == ""
    assert said["last sentence"].startswith("under half")
    assert said["further"].startswith("half or more")
    assert said["a person"].startswith("3 or 4")


def test_a_schema_role_matches_a_pair_at_once_and_a_cluster_from_two_mentions():
    text = "A man planted beans. He watered the beans. The farmer sold the beans."
    one, two = measured(text, ["A man"], "The farmer"), measured(text, ["A man", "He"], "The farmer")
    assert one["schema pair"].startswith("all") and not one["schema role 0"]
    assert "fills" in two["schema role 0"] and not two["schema role 1"]


def test_another_role_is_no_schema_match():
    said = measured("A man planted beans. A goat sold the farmer.", ["A man"], "the farmer")
    assert not said["schema pair"]


def test_a_mention_meets_a_bounded_number_of_chains():
    analysis = every_token(analysed("He ran. " * 100))
    discourse = Discourse(analysis, "repeated", FARMING)
    for mention in range(len(analysis.mentions)):
        assert len(discourse.candidates(mention)) <= MOST_CANDIDATES
        discourse.add(mention, None)


def test_a_chains_probability_goes_to_its_latest_mention():
    analysis = analysed("A king woke. He rose. He dressed. He ate.")
    assert [pointer.antecedent for pointer in cluster.load().score(analysis, "all").pointers[3]] == [2, 3]


def test_i_joins_a_speaker_who_is_named_after_the_quotation():
    analysis = analysed(MILL)
    pointer = cluster.load().score(analysis, "all").pointers[index_of(analysis, "I")][0]
    assert pointer.antecedent == index_of(analysis, "a soldier")


def test_a_pointer_that_was_never_ranked_has_no_reasons():
    assert cluster.load().reasons(analysed("A king woke. He rose. He dressed. He ate."), "all", 3, 0) == ()
