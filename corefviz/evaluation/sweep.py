"""One penalty swept from off to strong, with the others held."""

from dataclasses import dataclass, replace

from corefviz.evaluation.cases import Case, resolutions
from corefviz.explain.flips import link_verdicts, relinked
from corefviz.profiles import Profile
from corefviz.progress import Progress, silent

# Pointers differ by at most 1, so most flips come below that.
PENALTIES = (0.0, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1.0, 1.25, 1.5, 2.0, 3.0)
# The app sweeps no more of a novel than this, so that it answers in seconds.
SWEPT_TOKENS = 6_000


@dataclass(frozen=True, slots=True)
class SweepPoint:
    penalty: float
    flips: int
    """Mentions whose antecedent is not the baseline's."""
    fixed: int
    broken: int
    conll: float | None
    """None, with nothing fixed or broken, where the case has no gold."""


def sweep(case: Case, profile: Profile, constraint: str, progress: Progress = silent) -> list[SweepPoint]:
    """At each of `PENALTIES`, and at the profile's own value."""
    penalties = sorted({*PENALTIES, profile.penalties.get(constraint, 0.0)})
    profiles = [replace(profile, penalties=profile.penalties | {constraint: value}) for value in penalties]
    solved = resolutions(case, [Profile({}), *profiles])
    baseline = next(solved)
    points = []
    for penalty, resolution in zip(penalties, solved, strict=True):
        verdicts = list(link_verdicts(baseline, resolution, case.gold).values()) if case.gold else []
        conll = case.count(resolution.chains).scores().conll if case.gold else None
        flips = len(relinked(baseline, resolution))
        points.append(SweepPoint(penalty, flips, verdicts.count("fixed"), verdicts.count("broken"), conll))
        progress(f"Sweeping {constraint}", len(points) / len(penalties))
    return points
