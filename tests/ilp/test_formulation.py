import numpy as np
import pytest

from corefviz.ilp.arrays import by_first
from corefviz.ilp.fusion import fuse
from corefviz.ilp.graph import fold, restrict
from corefviz.ilp.objective import weigh
from corefviz.ilp.search import Search
from tests.ilp.toys import plain_objective, random_problem


def held_problem(seed, size):
    """A random partition, part of which is set free; and the objective of any labels for that part."""
    problem, penalties = random_problem(seed, size)
    rng = np.random.default_rng(seed)
    labels, free = rng.integers(0, 4, size), rng.random(size) < 0.6
    part = restrict(fold(problem, weigh(problem, penalties)), labels, free, labels)

    def objective(found):
        names = {found[n]: labels[i] for n, i in enumerate(part.nodes) if not free[i]}
        whole = labels.copy()
        whole[part.nodes] = [names.get(label, 4 + label) for label in found]
        return plain_objective(problem, penalties, by_first(whole))

    return part, labels[part.nodes], objective


@pytest.mark.parametrize("seed", range(25))
def test_the_search_gains_what_it_says_it_does(seed):
    part, start, objective = held_problem(seed, 30)
    found, worth = Search(part).run(start, sweeps=20, heat=0.2, seed=seed)
    gain = worth - Search(part).run(start, sweeps=0, heat=0, seed=0)[1]
    assert gain > 0
    assert objective(found) - objective(start) == pytest.approx(gain)


@pytest.mark.parametrize("seed", range(25))
def test_fusion_is_at_least_as_good_as_each_of_its_sources(seed):
    part, start, objective = held_problem(seed, 30)
    sources = [Search(part).run(start, sweeps=2, heat=0.5, seed=run)[0] for run in range(3)]
    assert objective(fuse(part, start, sources, exactly=True)) >= max(map(objective, sources)) - 1e-4
