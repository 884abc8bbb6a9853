"""The options that say how a story is resolved, as one value that can be sent to a worker."""

import hashlib
from argparse import Namespace
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from corefviz.analysis.records import Parse
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.formats.table import files_at
from corefviz.pipeline import Prepared, prepare
from corefviz.profiles import Profile, load_profile
from corefviz.progress import Progress
from corefviz.resolution import Corrections, Resolution
from corefviz.scorers.catalogue import SCORERS, load_scorer
from corefviz.scorers.protocol import Scope, Scorer
from corefviz.story import mentions_of


@dataclass(frozen=True, slots=True)
class Exact:
    solver: str
    time_limit: float

    @classmethod
    def of(cls, arguments: Namespace) -> "Exact":
        from corefviz.ilp.solvers import check_solver

        solver = arguments.solver or "HiGHS"
        if not arguments.scheduler:  # a cluster may have solvers that this machine lacks
            check_solver(solver)
        return cls(solver, arguments.time_limit)


@dataclass(frozen=True, slots=True)
class Settings:
    scorer: str
    scorer_digest: str
    """Of a scorer's file, so that results made with an older one are not reused."""
    confidence: float
    profile: Profile
    scope: Scope
    given_mentions: bool
    singletons: bool | None
    exact: Exact | None

    @classmethod
    def of(cls, arguments: Namespace) -> "Settings":
        scorer = name = arguments.scorer
        digest = ""
        if scorer not in SCORERS:
            name = load_scorer(scorer, arguments.confidence).name
            scorer = str(Path(scorer).resolve())
            digest = hashlib.sha256(b"".join(files_at(Path(scorer)).values())).hexdigest()
        profile = load_profile(arguments.profile, name)
        return cls(
            scorer,
            digest,
            arguments.confidence,
            replace(profile, penalties=profile.penalties | dict(arguments.set)),
            arguments.mentions,
            arguments.given_mentions,
            arguments.singletons,
            Exact.of(arguments) if "exact" in arguments and (arguments.exact or arguments.solver) else None,
        )

    def prepare(self, document: Document, progress: Progress, parse: Parse | None = None) -> Prepared:
        if self.given_mentions and document.chains is None:
            raise CorefvizError("--given-mentions needs annotations, and this is plain text")
        return prepare(
            document.story,
            _scorer(self.scorer, self.scorer_digest, self.confidence),
            mentions=mentions_of(document.chains or ()) if self.given_mentions else None,
            scope=self.scope,
            reach=self.profile.reach,
            parse=parse,
            progress=progress,
        )

    def solve(self, prepared: Prepared, progress: Progress) -> tuple[Resolution, dict[str, object]]:
        """With what an exact solve has proved."""
        if self.exact is None:
            progress("Solving", 0.0)
            return prepared.resolve(self.profile), {}
        from corefviz.ilp.exact import solve_exactly

        proof = solve_exactly(
            prepared.problem,
            self.profile.penalties,
            Corrections(),
            self.profile.muted,
            solver=self.exact.solver,
            time_limit=self.exact.time_limit,
            progress=progress,
        )
        return proof.resolution, {"proved": proof.proved, "bound": proof.bound, "gap": proof.gap}


@lru_cache(maxsize=1)
def _scorer(name: str, digest: str, confidence: float) -> Scorer:
    return load_scorer(name, confidence)
