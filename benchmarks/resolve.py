"""The live solve on the Grimm dev tales: its speed, its distance from the optimum, and its steadiness."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.tales import everything_on, tales
from corefviz.explain.flips import relinked
from corefviz.ilp.exact import solve_exactly
from corefviz.ilp.solve import solve

PROOF_SECONDS = 10
SLIDERS = ("exact", "speaker", "gender", "famdef")
NUDGE = 0.01


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    problems, penalties = [tale.problem for tale in tales(corpora)], everything_on()
    live = [solve(problem, penalties) for problem in problems]

    settings = [{**penalties, name: penalty} for name in SLIDERS for penalty in (0.1, 2.0)]
    seconds = [solve(problem, each).seconds for problem in problems for each in settings]
    median, tail = 1000 * np.percentile(seconds, [50, 95])
    yield f"re-solve, median of {len(seconds)}", f"{median:.0f} ms"
    yield "re-solve, 95th percentile", f"{tail:.0f} ms"

    steady = [
        not relinked(before, solve(problem, {**penalties, name: penalties[name] + NUDGE}))
        for problem, before in zip(problems, live, strict=True)
        for name in SLIDERS
    ]
    yield f"slider moves of {NUDGE} that change no link", f"{sum(steady)} of {len(steady)}"

    proofs = [solve_exactly(problem, penalties, time_limit=PROOF_SECONDS) for problem in problems]
    found = np.array([resolution.objective for resolution in live])
    for what, values in (
        ("the best known objective", [proof.resolution.objective for proof in proofs]),
        ("the upper bound", [proof.bound for proof in proofs]),
    ):
        gaps = 1 - found / values
        yield f"live result under {what}", f"{gaps.mean():.3%} on average, {gaps.max():.3%} at worst"
    proved = [proof.resolution.seconds for proof in proofs if proof.proved]
    yield f"tales proved optimal within {PROOF_SECONDS} s", f"{len(proved)} of {len(proofs)}"
    yield "time of a proof, median", f"{np.median(proved):.1f} s"
    yield "largest gap left", f"{max(proof.gap for proof in proofs):.2%}"
