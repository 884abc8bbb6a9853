"""Inequalities that every partition satisfies and a solution of the relaxation breaks.

d(a,b) is the least sum of 1 - v along any path from a to b: at least 1 between chains, in a partition.

    transitivity    1 - v[a,b]                   <= d(a,b)
    weaker pointer  2 u[i,r] + v[i,q] - v[i,r]   <= d(q,r)   where i prefers q to r; so too within a choice
    new             n[i]                         <= d(i,k)   for k before i
    one start       the sum of n[a] - d(x,a) over any mentions a after k  <= d(x,k)
    two values      kept[k] + kept[l] - 1        <= d(k,l)   for votes that differ
    one value       the sum of kept[k] - d(x,k) over any votes that all differ  <= 1

Path cuts alone give a loose bound, because a mention can be half in each of several chains. "Weaker pointer"
stops that where they are really one chain, and the two sums stop it where there are more than two.
"""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components, dijkstra

from corefviz.ilp.arrays import Floats, Ints, leads
from corefviz.ilp.program import Builder, Rows
from corefviz.ilp.relaxation import Relaxation, pair_keys

_SLACK = 1e-3
# Of equally short paths, the one with fewest steps makes the sparsest cut.
_STEP = 1e-6
_FAR = 2.0


def suggested_labels(relaxation: Relaxation, solution: Floats) -> Ints:
    """The chains that the solution's pairs make."""
    return np.array(connected_components(_network(relaxation, solution, 0.6), directed=False)[1], np.int64)


def broken_cuts(relaxation: Relaxation, solution: Floats) -> Rows:
    finder = _Finder(relaxation, solution)
    finder.transitivity()
    finder.weaker_pointers()
    finder.starts()
    graph = relaxation.graph
    for attribute in np.unique(graph.attribute[graph.votes.value]):
        finder.values(np.flatnonzero(graph.attribute[graph.votes.value] == attribute))
    return finder.rows()


def _network(relaxation: Relaxation, solution: Floats, least: float) -> csr_array:
    v, size = solution[: len(relaxation.pairs)], relaxation.graph.size
    lengths = (1 - v[v > least]).clip(min=0) + _STEP
    return csr_array((lengths, np.divmod(relaxation.pairs[v > least], size)), shape=(size, size))


class _Finder:
    def __init__(self, relaxation: Relaxation, solution: Floats) -> None:
        self._relaxation, self._solution = relaxation, solution
        network = _network(relaxation, solution, _SLACK)
        distance, self._previous = dijkstra(network, directed=False, return_predecessors=True, limit=_FAR)
        self._distance: Floats = distance.clip(max=_FAR)
        self._everyone = np.arange(relaxation.graph.size)
        # Mentions that are wholly together would give the same sums.
        self._centres = np.unique((self._distance < _SLACK).argmax(axis=1))
        self._builder = Builder()
        self._paths: list[tuple[Ints, Ints, Ints]] = []

    def transitivity(self) -> None:
        pairs = self._relaxation.pairs
        self._single_paths(*np.divmod(pairs, len(self._everyone)), -1, (np.arange(len(pairs)), -1))

    def weaker_pointers(self) -> None:
        q, r, v_q, v_r, u_r = self._relaxation.rivals
        self._single_paths(q, r, 0, (u_r, 2), (v_q, 1), (v_r, -1))

    def starts(self) -> None:
        new, everyone = self._relaxation.new, self._everyone
        nearest = np.where(everyone < everyone[:, None], self._distance, _FAR).argmin(axis=1)
        self._single_paths(everyone[1:], nearest[1:], 0, (new[1:], 1))

        distance = self._distance[self._centres]
        pull = (self._solution[new] - distance).clip(min=0)
        excess = pull.sum(axis=1, keepdims=True) - pull.cumsum(axis=1) - distance
        broken = excess.max(axis=1) > _SLACK
        centre, k = self._centres[broken], excess.argmax(axis=1)[broken]
        rows = self._builder.rows(len(centre), 0)
        self._paths.append((rows, centre, k))
        cut, a = np.nonzero((pull[broken] > _STEP) & (everyone > k[:, None]))
        self._builder.add(rows[cut], new[a], 1)
        self._paths.append((rows[cut], centre[cut], a))

    def values(self, votes: Ints) -> None:
        """The cuts among the votes of one attribute."""
        mention, value, _ = self._relaxation.graph.votes
        votes = votes[np.argsort(value[votes], kind="stable")]
        mention, value, kept = mention[votes], value[votes], self._relaxation.kept[votes]
        pull = self._solution[kept] - self._distance[:, mention]

        rival = np.where(value != value[:, None], pull[mention], -np.inf).argmax(axis=1)
        one, other = np.unique(
            np.sort([np.arange(len(votes)), rival], axis=0)[:, value != value[rival]], axis=1
        )
        self._single_paths(mention[one], mention[other], 1, (kept[one], 1), (kept[other], 1))

        pull = pull[self._centres].clip(min=0)
        strongest = np.maximum.reduceat(pull, np.flatnonzero(leads(value)), axis=1)
        broken = strongest.sum(axis=1) > 1 + _SLACK
        group = np.cumsum(leads(value)) - 1
        cut, k = np.nonzero((pull[broken] > _STEP) & (pull[broken] == strongest[broken][:, group]))
        once = leads(cut * len(votes) + group[k])
        cut, k = cut[once], k[once]
        rows = self._builder.rows(broken.sum(), 1)
        self._builder.add(rows[cut], kept[k], 1)
        self._paths.append((rows[cut], self._centres[broken][cut], mention[k]))

    def rows(self) -> Rows:
        """Subtracts each path's length from its row, walking all the paths at once."""
        relaxation, walked = self._relaxation, []
        row, source, at = map(np.concatenate, zip(*self._paths, strict=True))
        while (walking := source != at).any():
            row, source, at = row[walking], source[walking], at[walking]
            back = self._previous[source, at].astype(np.int64)
            self._builder.add(
                row, np.searchsorted(relaxation.pairs, pair_keys(relaxation.graph, at, back)), 1
            )
            walked.append(row)
            at = back
        rows = self._builder.build_rows()
        for row in walked:
            np.add.at(rows.limit, row, 1)
        return rows

    def _single_paths(self, source: Ints, target: Ints, limit: float, *terms: tuple[Ints, float]) -> None:
        """Of the inequalities "sum of terms - d(source, target) <= limit", adds those that are broken."""
        distance = self._distance[source, target]
        excess = sum(self._solution[columns] * factor for columns, factor in terms) - distance - limit
        broken = np.flatnonzero((excess > _SLACK) & (distance < _FAR))
        # Most say much the same, so only the worst are kept, and of those the ones with short paths.
        merit = excess[broken] - distance[broken] % _SLACK / _SLACK
        broken = broken[np.argsort(-merit, kind="stable")[: len(self._everyone)]]
        rows = self._builder.rows(len(broken), limit)
        for columns, factor in terms:
            self._builder.add(rows, columns[broken], factor)
        self._paths.append((rows, source[broken], target[broken]))
