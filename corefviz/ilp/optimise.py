"""The search for a part's best partition, at two scales.

Beams propose partitions and annealing polishes them. What they agree on is contracted into fragments, which
a beam, annealing and the ILP then rearrange: that makes the large changes, such as telling two characters
apart. All work is bounded by counts.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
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


class Effort(NamedTuple):
    beams: tuple[BeamSettings, ...]
    rounds: tuple[Round, ...]


# A mistake that every proposal makes is frozen into a fragment, so the beams are slanted to differ.
FULL = Effort(
    (BeamSettings(40, 20), BeamSettings(12, 10, novelty=0.4), BeamSettings(12, 6, trust=0.4)),
    (Round(Grain(0.5, 0.9), 30), Round(Grain(0.15, 0.3), 50, fused=True), Round(Grain(0.3, 0.6), 50)),
)
# For a provisional result, which starts from the last one.
QUICK = Effort((BeamSettings(12, 10),), (Round(Grain(0.3, 0.6), 30, fused=True),))
FIRST_SWEEPS, HEAT = 40, 0.03
COARSE_BEAM, COARSE_SWEEPS, COARSE_HEAT = BeamSettings(60, 31), 50, 0.1


def optimise(
    part: Part,
    labels: Ints,
    starts: Sequence[Ints] = (),
    effort: Effort = FULL,
    pause: Callable[[], None] = lambda: None,
) -> Ints:
    """`labels` gives the held mentions' chains. Any `starts` are polished along with the beams' proposals.

    `pause` is called between the stages, and may raise to cancel the search.
    """
    search = Search(part)

    def propose(seed: int, settings: BeamSettings) -> Found:
        return search.run(search.beam(labels, settings), FIRST_SWEEPS, HEAT, seed)

    # The first beam is as much work as the rest together, and compiled code does not hold the GIL.
    first, *others = enumerate(effort.beams, len(starts))
    with ThreadPoolExecutor(1) as beside:
        widest = beside.submit(propose, *first)
        polished = [search.run(start, FIRST_SWEEPS, HEAT, seed) for seed, start in enumerate(starts)]
        narrower = [propose(*other) for other in others]
    found = [*polished, widest.result(), *narrower]
    for grain, sweeps, fused in effort.rounds:
        pause()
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
