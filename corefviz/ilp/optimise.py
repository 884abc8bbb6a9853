"""The search for a part's best partition, at two scales.

Beams propose partitions and annealing polishes them. What they agree on is contracted into fragments, which
annealing and the ILP then rearrange: that makes the large changes, such as telling two characters apart.
All work is bounded by counts.
"""

from collections.abc import Sequence
from typing import NamedTuple

from corefviz.ilp.arrays import Ints
from corefviz.ilp.fragments import Grain, coarsen
from corefviz.ilp.fusion import fuse
from corefviz.ilp.graph import Part
from corefviz.ilp.search import Search


class Round(NamedTuple):
    grain: Grain
    fused: bool
    sweeps: int


# Each beam's width, and how many decisions its hypotheses must share to be merged.
BEAMS = ((20, 20), (20, 10), (5, 6))
ROUNDS = (
    Round(Grain(0.3, 0.6), False, 30),
    Round(Grain(0.05, 0.2), False, 30),
    Round(Grain(0.5, 0.9), False, 30),
    Round(Grain(0.15, 0.3), True, 50),
)
FIRST_SWEEPS, HEAT = 40, 0.03
COARSE_SWEEPS, COARSE_HEAT = 120, 0.1


def optimise(part: Part, labels: Ints, starts: Sequence[Ints] = ()) -> Ints:
    """`labels` gives the held mentions' chains. Any `starts` are polished along with the beams' proposals."""
    search = Search(part)
    proposals = [*starts, *(search.beam(labels, width, memory) for width, memory in BEAMS)]
    found = [search.run(proposal, FIRST_SWEEPS, HEAT, seed) for seed, proposal in enumerate(proposals)]
    for grain, fused, sweeps in ROUNDS:
        coarse, firsts, fragment = coarsen(part, [each.labels for each in found], grain)
        best = max(found, key=lambda each: each.worth).labels[firsts]
        best = Search(coarse).run(best, COARSE_SWEEPS, COARSE_HEAT, len(found)).labels
        if fused:
            best = fuse(coarse, best, [each.labels[firsts] for each in found], exactly=False)
        found.append(search.run(best[fragment], sweeps, HEAT, len(found)))
    return max(found, key=lambda each: each.worth).labels
