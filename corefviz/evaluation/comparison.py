"""The baseline against the ILP on gold stories, and what each constraint adds."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.evaluation.bootstrap import Gain, gain, total
from corefviz.evaluation.cases import Case, Mapper, Tally
from corefviz.evaluation.metrics import Counts, Scores, count
from corefviz.evaluation.mistakes import Mistake, mistakes
from corefviz.evaluation.precision import judge_instances
from corefviz.explain.flips import relinked
from corefviz.ilp.solve import solve
from corefviz.profiles import Profile
from corefviz.progress import Progress, silent


@dataclass(frozen=True, slots=True)
class Side:
    counts: Counts
    mistakes: tuple[Mistake, ...]


@dataclass(frozen=True, slots=True)
class StoryResult:
    name: str
    mentions: int
    flips: int
    singletons: bool
    baseline: Side
    ilp: Side
    judged: dict[str, int]
    """For each constraint, how many instances gold can judge."""
    satisfied: dict[str, int]


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    scores: Scores
    gain: Gain | None = None


@dataclass(frozen=True, slots=True)
class Ablation:
    alone: tuple[Row, ...]
    """The baseline, each family alone, all penalties at 1 and the profile, with gains over the first."""
    left_out: tuple[Row, ...]
    """Each constraint that is on, with what leaving it out changes."""


def compare_story(job: tuple[Case, Profile]) -> StoryResult:
    case, profile = job
    problem = case.problem()
    baseline, ilp = solve(problem, {}), solve(problem, profile.penalties, muted=profile.muted)
    sides = [Side(count(*pair), mistakes(*pair)) for pair in (case.scored(r.chains) for r in (baseline, ilp))]
    flips = len(relinked(baseline, ilp))
    judged, satisfied = judge_instances(problem, case.gold)
    return StoryResult(
        case.story.name,
        problem.size,
        flips,
        case.singletons,
        sides[0],
        sides[1],
        dict(judged),
        dict(satisfied),
    )


def compare(
    cases: Sequence[Case], profile: Profile, mapper: Mapper = map, progress: Progress = silent
) -> list[StoryResult]:
    results = []
    for result in mapper(compare_story, [(case, profile) for case in cases]):
        results.append(result)
        progress("Comparing baseline and ILP", len(results) / len(cases))
    return results


def overall(results: Sequence[StoryResult]) -> tuple[Row, Row]:
    baseline, ilp = [r.baseline.counts for r in results], [r.ilp.counts for r in results]
    return Row("baseline", total(baseline).scores()), Row("ILP", total(ilp).scores(), gain(ilp, baseline))


def ablate(
    cases: Sequence[Case], profile: Profile, mapper: Mapper = map, progress: Progress = silent
) -> Ablation:
    on = [name for name in CONSTRAINTS if profile.penalties.get(name)]

    def keeping(wanted: Callable[[str], bool]) -> Profile:
        return replace(profile, penalties={name: profile.penalties[name] for name in on if wanted(name)})

    def family(name: str) -> Profile:
        return keeping(lambda other: CONSTRAINTS[other].family == name)

    off = replace(profile, penalties={})
    alone = {f"{name} alone": family(name) for name in dict.fromkeys(CONSTRAINTS[name].family for name in on)}
    alone["all penalties 1"] = replace(profile, penalties=dict.fromkeys(on, 1.0))
    alone["all constraints"] = profile
    left_out = {f"without {name}": keeping(name.__ne__) for name in on}

    tally, stories = Tally(cases, mapper), range(len(cases))
    profiles = [off, *alone.values(), *left_out.values()]
    tally.fill([(story, each) for story in stories for each in profiles], "Ablating constraints", progress)

    def row(name: str, setting: Profile, over: Profile | None) -> Row:
        counts = [tally.counts(story, setting) for story in stories]
        change = gain(counts, [tally.counts(story, over) for story in stories]) if over else None
        return Row(name, total(counts).scores(), change)

    return Ablation(
        (row("baseline", off, None), *(row(name, setting, off) for name, setting in alone.items())),
        tuple(row(name, setting, profile) for name, setting in left_out.items()),
    )
