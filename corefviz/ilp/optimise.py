"""The search for a part's best partition, at two scales.

Beams propose partitions and annealing polishes them. What they agree on is contracted into fragments, which
a beam, annealing and the ILP then rearrange: that makes the large changes, such as telling two characters
apart. All work is bounded by counts.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from corefviz.ilp.arrays import Ints
from corefviz.ilp.fragments import Grain, coarsen
from corefviz.ilp.fusion import fuse
from corefviz.ilp.graph import Part
from corefviz.ilp.search import BeamSettings, Found, Search


class Round(NamedTuple):
    grain: Grain
    sweeps: int
    """Of annealing on the mentions afterwards."""
    fused: bool = False


# A mistake that every proposal makes is frozen into a fragment, so the beams are slanted to differ.
BEAMS = (BeamSettings(40, 20), BeamSettings(12, 10, novelty=0.4), BeamSettings(12, 6, trust=0.4))
ROUNDS = (Round(Grain(0.5, 0.9), 30), Round(Grain(0.15, 0.3), 50, fused=True), Round(Grain(0.3, 0.6), 50))
FIRST_SWEEPS, HEAT = 40, 0.03
COARSE_BEAM, COARSE_SWEEPS, COARSE_HEAT = BeamSettings(60, 31), 50, 0.1


def optimise(part: Part, labels: Ints, starts: Sequence[Ints] = ()) -> Ints:
    """`labels` gives the held mentions' chains. Any `starts` are polished along with the beams' proposals."""
    search = Search(part)
    proposals = [*starts, *(search.beam(labels, settings) for settings in BEAMS)]
    found = [search.run(proposal, FIRST_SWEEPS, HEAT, seed) for seed, proposal in enumerate(proposals)]
    for grain, sweeps, fused in ROUNDS:
        seed = len(found)
        coarse, firsts, fragment = coarsen(part, [each.labels for each in found], grain)
        rough, best = Search(coarse), _best(found)[firsts]
        tries = [
            rough.run(each, COARSE_SWEEPS, COARSE_HEAT, seed)
            for each in (best, rough.beam(best, COARSE_BEAM))
        ]
        best = _best(tries)
        if fused:
            best = fuse(coarse, best, [each.labels[firsts] for each in found], exactly=False)
        found.append(search.run(best[fragment], sweeps, HEAT, seed))
    return _best(found)


def _best(found: Iterable[Found]) -> Ints:
    return max(found, key=lambda each: each.worth).labels
