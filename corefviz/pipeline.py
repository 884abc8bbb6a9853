"""From a story to a problem that can be solved again and again."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property

from corefviz.analysis.analyse import analyse
from corefviz.analysis.parse import parse_story
from corefviz.analysis.records import Analysis, Parse
from corefviz.constraints.catalogue import Reach, find_instances
from corefviz.document import Attribution
from corefviz.ilp.problem import Problem, build_problem
from corefviz.ilp.solve import solve
from corefviz.instances import Instance
from corefviz.links import LinkScores
from corefviz.profiles import Profile
from corefviz.progress import Progress, silent
from corefviz.resolution import Corrections, Resolution
from corefviz.scorers.protocol import Encoder, Scope, Scorer
from corefviz.story import Mention, Story, in_order


@dataclass(frozen=True, eq=False)
class Prepared:
    """Everything about a story that no penalty or correction changes."""

    analysis: Analysis
    problem: Problem

    @property
    def story(self) -> Story:
        return self.analysis.story

    @property
    def scores(self) -> LinkScores:
        return self.problem.scores

    @property
    def instances(self) -> tuple[Instance, ...]:
        return self.problem.instances

    @cached_property
    def baseline(self) -> Resolution:
        return solve(self.problem, {})

    @cached_property
    def instance_counts(self) -> Counter[str]:
        return Counter(instance.constraint for instance in self.instances)

    def resolve(self, profile: Profile, corrections: Corrections = Corrections()) -> Resolution:
        return solve(self.problem, profile.penalties, corrections, profile.muted)


def parse_for(story: Story, scorer: Scorer, progress: Progress) -> Parse:
    """The same parse for every scorer, though some get on with their own work meanwhile."""
    return scorer.parse(story, progress) if isinstance(scorer, Encoder) else parse_story(story, progress)


def detect(
    story: Story, scorer: Scorer, parse: Parse, scope: Scope, progress: Progress
) -> tuple[Mention, ...]:
    _encode(story, scorer, parse, progress)
    progress("Finding mentions", 0.0)
    return scorer.detect(story, parse, scope)


def prepare(
    story: Story,
    scorer: Scorer,
    *,
    mentions: Iterable[Mention] | None = None,
    scope: Scope = "all",
    reach: Reach = Reach(),
    attributions: Sequence[Attribution] = (),
    parse: Parse | None = None,
    progress: Progress = silent,
) -> Prepared:
    """Without `mentions` the scorer finds them. A `parse` from earlier saves parsing again."""
    if parse is None:
        parse = parse_for(story, scorer, progress)
    if mentions is None:
        mentions = detect(story, scorer, parse, scope, progress)
    _encode(story, scorer, parse, progress)
    progress("Reading roles and speech", 0.0)
    analysis = analyse(story, parse, in_order(mentions), attributions)
    progress("Scoring links", 0.0)
    scores = scorer.score(analysis, scope)
    progress("Finding constraints", 0.0)
    return Prepared(analysis, build_problem(story, scores, find_instances(analysis, reach)))


def provenance(scorer: str, profile: Profile, resolution: Resolution) -> dict[str, object]:
    """What an export records of where its chains came from."""
    return {
        "scorer": scorer,
        "penalties": profile.penalties,
        **asdict(profile.reach),
        **({"muted": sorted(profile.muted)} if profile.muted else {}),
        "objective": resolution.objective,
    }


def _encode(story: Story, scorer: Scorer, parse: Parse, progress: Progress) -> None:
    if isinstance(scorer, Encoder):
        scorer.encode(story, parse, progress)
