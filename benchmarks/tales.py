"""The Grimm dev tales with their mentions given, ready to solve with every constraint on."""

from pathlib import Path

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.formats.table import read_path
from corefviz.pipeline import Prepared, prepare
from corefviz.profiles import load_profile
from corefviz.scorers.catalogue import DEFAULT_SCORER, load_scorer
from corefviz.story import mentions_of


def tales(corpora: Path) -> list[Prepared]:
    """From the fewest mentions to the most."""
    scorer = load_scorer(DEFAULT_SCORER)
    prepared = [
        prepare(document.story, scorer, mentions=mentions_of(document.chains or ()))
        for document in read_path(corpora / "grimm" / "dev.conll")
    ]
    return sorted(prepared, key=lambda tale: tale.problem.size)


def everything_on() -> dict[str, float]:
    """The `narrative` penalties; a constraint that they turn off takes its declared one."""
    tuned = load_profile("narrative", DEFAULT_SCORER).penalties
    return {name: tuned.get(name) or constraint.penalty for name, constraint in CONSTRAINTS.items()}
