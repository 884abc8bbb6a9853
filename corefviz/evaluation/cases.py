"""Stories made ready to be solved many times over and scored against gold."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol, TypeVar

from corefviz.document import Document
from corefviz.evaluation.agreement import only_mentions_of
from corefviz.evaluation.metrics import Counts, count
from corefviz.ilp.problem import Problem, build_problem
from corefviz.ilp.solve import solve
from corefviz.instances import Instance
from corefviz.links import LinkScores
from corefviz.profiles import Profile
from corefviz.progress import Progress, silent
from corefviz.resolution import Resolution
from corefviz.story import Chains, Story, canonical, mentions_of, without_singletons

if TYPE_CHECKING:  # workers that only solve need not import spaCy
    from corefviz.pipeline import Prepared

Job = TypeVar("Job")
Result = TypeVar("Result")

# A job solves about this many mentions: enough to repay building its problem, few enough to cancel soon.
MENTIONS_A_JOB = 8_000


class Mapper(Protocol):
    """Works as `map` does; the command line passes one that spreads the jobs over cores or a cluster."""

    def __call__(self, function: Callable[[Job], Result], jobs: Iterable[Job], /) -> Iterator[Result]: ...


@dataclass(frozen=True, slots=True)
class Case:
    """A scored story with its gold, as plain values that can be stored or sent to a worker."""

    story: Story
    scores: LinkScores
    instances: tuple[Instance, ...]
    gold: Chains
    singletons: bool = True
    partial: bool = False
    """The gold covers only some mentions, so the others are neither right nor wrong."""

    @classmethod
    def of(
        cls, prepared: "Prepared", gold: Chains, singletons: bool | None = None, partial: bool = False
    ) -> "Case":
        """Unless told, singletons count except where mentions are predicted and the gold marks none."""
        if singletons is None:
            given = prepared.scores.mentions == mentions_of(gold)
            singletons = given or partial or without_singletons(gold) != gold
        return cls(prepared.story, prepared.scores, prepared.instances, gold, singletons, partial)

    def problem(self) -> Problem:
        return build_problem(self.story, self.scores, self.instances)

    def opening(self, tokens: int) -> "Case":
        """The same case with only the mentions that start in its first `tokens` tokens."""
        mentions = tuple(mention for mention in self.scores.mentions if mention.start < tokens)
        return replace(
            self,
            scores=LinkScores(mentions, self.scores.pointers[: len(mentions)]),
            instances=tuple(i for i in self.instances if max(i.mentions + i.others).start < tokens),
            gold=canonical([m for m in chain if m.start < tokens] for chain in self.gold),
        )

    def scored(self, chains: Chains) -> tuple[Chains, Chains]:
        """Key and response, as far as they are compared."""
        key, response = self.gold, only_mentions_of(self.gold, chains) if self.partial else chains
        if self.singletons:
            return key, response
        return without_singletons(key), without_singletons(response)

    def count(self, chains: Chains) -> Counts:
        return count(*self.scored(chains))


def confirmed_gold(document: Document) -> tuple[Chains, bool]:
    """The chains without what a resolver only suggested, and whether that left anything out."""
    suggested = set(document.unconfirmed)
    chains = canonical([m for m in chain if m not in suggested] for chain in document.chains or ())
    return chains, bool(suggested)


def resolutions(case: Case, profiles: Iterable[Profile]) -> Iterator[Resolution]:
    problem = case.problem()
    for profile in profiles:
        yield solve(problem, profile.penalties, muted=profile.muted)


def count_profiles(job: tuple[Case, tuple[Profile, ...]]) -> list[Counts]:
    case, profiles = job
    return [case.count(resolution.chains) for resolution in resolutions(case, profiles)]


class Tally:
    """Each story's counts under each profile, solved once however often they are asked for."""

    def __init__(self, cases: Sequence[Case], mapper: Mapper = map) -> None:
        self._cases = cases
        self._mapper = mapper
        self.present = [sorted({instance.constraint for instance in case.instances}) for case in cases]
        self._counts: dict[object, Counts] = {}

    def _key(self, story: int, profile: Profile) -> object:
        # A penalty without instances in the story cannot change it.
        return story, tuple(profile.penalties.get(name, 0.0) for name in self.present[story]), profile.muted

    def fill(self, wanted: Iterable[tuple[int, Profile]], task: str, progress: Progress = silent) -> None:
        missing: dict[int, dict[object, Profile]] = {}
        for story, profile in wanted:
            if (key := self._key(story, profile)) not in self._counts:
                missing.setdefault(story, {})[key] = profile
        jobs = []
        for story, by_key in missing.items():
            profiles = tuple(by_key.values())
            size = max(1, MENTIONS_A_JOB // max(1, len(self._cases[story].scores.mentions)))
            jobs += [(story, profiles[first : first + size]) for first in range(0, len(profiles), size)]
        progress(task, 0.0)
        results = self._mapper(count_profiles, [(self._cases[story], profiles) for story, profiles in jobs])
        for done, ((story, profiles), counts) in enumerate(zip(jobs, results, strict=True), 1):
            self._counts.update(zip((self._key(story, p) for p in profiles), counts, strict=True))
            progress(task, done / len(jobs))

    def counts(self, story: int, profile: Profile) -> Counts:
        """What `fill` has been asked for."""
        return self._counts[self._key(story, profile)]
