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
from corefviz.story import Chains, Mention, Story, canonical, mentions_of, without_singletons

if TYPE_CHECKING:  # workers that only solve need not import spaCy
    from corefviz.pipeline import Prepared

Job = TypeVar("Job")
Result = TypeVar("Result")

# A job solves about this many mentions: enough to repay building its problem, few enough to cancel soon.
MENTIONS_A_JOB = 3_000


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
        singletons = counts_singletons(prepared.problem.mentions, gold, singletons, partial)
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


def counts_singletons(mentions: Sequence[Mention], gold: Chains, told: bool | None, partial: bool) -> bool:
    """Unless told, they count except where mentions are predicted and the gold marks none."""
    if told is not None:
        return told
    return partial or without_singletons(gold) != gold or mentions == mentions_of(gold)


def confirmed_gold(document: Document) -> tuple[Chains, bool]:
    """The chains without what a resolver only suggested, and whether that left anything out."""
    suggested = set(document.unconfirmed)
    chains = canonical([m for m in chain if m not in suggested] for chain in document.chains or ())
    return chains, bool(suggested)


def resolutions(case: Case, profiles: Iterable[Profile]) -> Iterator[Resolution]:
    problem = case.problem()
    for profile in profiles:
        yield solve(problem, profile.penalties, muted=profile.muted)


def count_profiles(job: tuple[tuple[Case, ...], tuple[Profile, ...]]) -> list[list[Counts]]:
    """For each profile, the counts of each of the cases, which differ only in their gold."""
    cases, profiles = job
    solved = (resolution.chains for resolution in resolutions(cases[0], profiles))
    return [[case.count(chains) for case in cases] for chains in solved]


class Tally:
    """Each case's counts under each profile, solved once however often they are asked for."""

    def __init__(self, cases: Sequence[Case], mapper: Mapper = map) -> None:
        self.present = [sorted({instance.constraint for instance in case.instances}) for case in cases]
        firsts: dict[tuple[int, int], int] = {}
        self.story = [firsts.setdefault((id(c.scores), id(c.instances)), n) for n, c in enumerate(cases)]
        """For each case, the first that poses the same problem: passages of a story share its solves."""
        self._cases = cases
        self._mapper = mapper
        self._counts: dict[tuple[int, object], Counts] = {}

    def _setting(self, case: int, profile: Profile) -> object:
        # A penalty without instances in the story cannot change it.
        return tuple(profile.penalties.get(name, 0.0) for name in self.present[case]), profile.muted

    def fill(self, wanted: Iterable[tuple[int, Profile]], task: str, progress: Progress = silent) -> None:
        missing: dict[int, dict[object, Profile]] = {}
        for case, profile in wanted:
            if (case, setting := self._setting(case, profile)) not in self._counts:
                missing.setdefault(self.story[case], {})[setting] = profile
        jobs = []
        for story, by_setting in missing.items():
            sharing = [case for case, first in enumerate(self.story) if first == story]
            profiles = tuple(by_setting.values())
            size = max(1, MENTIONS_A_JOB // max(1, len(self._cases[story].scores.mentions)))
            jobs += [(sharing, profiles[first : first + size]) for first in range(0, len(profiles), size)]
        progress(task, 0.0)
        sent = [(tuple(self._cases[case] for case in sharing), profiles) for sharing, profiles in jobs]
        for done, result in enumerate(self._mapper(count_profiles, sent)):
            sharing, profiles = jobs[done]
            for profile, row in zip(profiles, result, strict=True):
                setting = self._setting(sharing[0], profile)
                self._counts.update(
                    {(case, setting): counts for case, counts in zip(sharing, row, strict=True)}
                )
            progress(task, (done + 1) / len(jobs))

    def counts(self, case: int, profile: Profile) -> Counts:
        """What `fill` has been asked for."""
        return self._counts[case, self._setting(case, profile)]
