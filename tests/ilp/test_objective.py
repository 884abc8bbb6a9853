import numpy as np
import pytest

from corefviz.errors import CorefvizError
from corefviz.ilp.objective import account, violations, weigh
from corefviz.instances import Kind
from tests.ilp.toys import instance, partitions, plain_objective, random_problem, toy

THREE = [{0: 1.0}, {0: 0.6, 1: 0.4}, {1: 0.5, 0: 0.3, 2: 0.2}]


def ledger(problem, labels, penalties=None, muted=frozenset()):
    return account(problem, weigh(problem, penalties or {}, muted), np.array(labels))


@pytest.mark.parametrize("seed", range(20))
def test_every_partition_scores_as_the_plain_definition_says(seed):
    problem, penalties = random_problem(seed, size=5)
    muted = {problem.instances[0].key}
    for labels in partitions(5):
        expected = plain_objective(problem, penalties, labels, muted)
        assert ledger(problem, labels, penalties, muted).objective == pytest.approx(expected)


def test_a_mention_takes_its_best_pointer_into_its_chain():
    assert ledger(toy(THREE), [0, 1, 0]).antecedents.tolist() == [0, 1, 0]


def test_a_mention_with_no_pointer_into_its_chain_earns_nothing_and_links_to_the_latest():
    found = ledger(toy([{0: 1.0}, {0: 1.0}, {2: 1.0}]), [0, 0, 0])
    assert (found.antecedents[2], found.earned[2]) == (1, 0)


def test_labels_may_be_any_numbers():
    assert ledger(toy(THREE), [7, 2, 7]).labels.tolist() == [0, 1, 0]


def test_a_chain_takes_its_strongest_value():
    votes = [
        instance("gender", Kind.VALUE, [i], value=v, strength=s)
        for i, v, s in [(0, "m", 1), (1, "m", 1), (2, "f", 3)]
    ]
    assert violations(toy(THREE, votes), [0, 0, 0]) == (0, 1)


def test_a_muted_instance_costs_nothing_but_is_still_reported():
    problem = toy(THREE, [instance("differ", Kind.APART, [0], [1])])
    found = ledger(problem, [0, 0, 0], {"differ": 1}, {problem.instances[0].key})
    assert (found.paid.tolist(), found.violated.tolist()) == ([0], [True])


@pytest.mark.parametrize("penalty", [-0.1, float("nan"), float("inf"), 1e7])
def test_an_impossible_penalty_is_refused(penalty):
    with pytest.raises(CorefvizError, match="penalty of same"):
        weigh(toy(THREE), {"same": penalty})
