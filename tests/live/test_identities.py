from corefviz.live.identities import Identities
from corefviz.story import Span, canonical


def chains(*groups):
    return canonical([Span(token, token + 1) for token in group] for group in groups)


def test_the_largest_chain_is_first_and_singletons_have_no_number():
    assert Identities().number(chains([0, 9], [1, 2, 3], [4])) == [2, 1, 0]


def test_a_chain_keeps_its_number_through_a_merge_and_back():
    identities, apart = Identities(), chains([0, 2, 4], [1, 3])
    first = identities.number(apart)
    assert identities.number(chains([0, 1, 2, 3, 4])) == [first[0]]
    assert identities.number(apart) == first


def test_a_chain_keeps_its_number_when_its_first_mention_leaves():
    identities = Identities()
    [number] = identities.number(chains([0, 1, 2]))
    assert identities.number(chains([0], [1, 2])) == [0, number]


def test_a_part_that_splits_off_has_the_same_number_each_time():
    identities, split = Identities(), chains([0, 1, 2], [3, 4])
    identities.number(chains([0, 1, 2, 3, 4]))
    assert identities.number(split) == identities.number(split) == [1, 2]
