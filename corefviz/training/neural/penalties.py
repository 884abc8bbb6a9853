"""Tunes the `narrative` penalties for the neural scorer, on both dev sets at once, and prints the profile."""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from corefviz.analysis.parse import parse_story
from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.evaluation.cases import Case
from corefviz.evaluation.search import search
from corefviz.formats.table import read_path
from corefviz.pipeline import prepare
from corefviz.profiles import Profile, to_toml
from corefviz.scorers.catalogue import load_scorer
from corefviz.scorers.protocol import Scope
from corefviz.story import mentions_of

DEV: tuple[tuple[str, str, Scope], ...] = (
    ("Grimm", "grimm/dev.conll", "all"),
    ("LitBank", "litbank/dev/*.conll", "characters"),
)
START = 0.25  # of the declared penalties, which suit weaker scorers
TRIALS = 64


def dev_cases(corpora: Path) -> Iterator[tuple[str, list[Case], list[Case]]]:
    """Each dev set's name, and its cases with predicted and with given mentions."""
    scorer = load_scorer("neural")
    for name, pattern, scope in DEV:
        predicted: list[Case] = []
        given: list[Case] = []
        for document in (document for path in sorted(corpora.glob(pattern)) for document in read_path(path)):
            story, gold = document.story, document.chains or ()
            parse = parse_story(story)
            for cases, mentions in ((predicted, None), (given, mentions_of(gold))):
                cases.append(
                    Case.of(prepare(story, scorer, mentions=mentions, scope=scope, parse=parse), gold)
                )
        yield name, predicted, given


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    # Each list's length is a multiple of the five folds, so a story's two cases are held out together.
    cases = [case for _, *lists in dev_cases(parser.parse_args().corpora) for each in lists for case in each]
    start = Profile({name: START * constraint.penalty for name, constraint in CONSTRAINTS.items()})
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        tuning = search(cases, start, trials=TRIALS, mapper=pool.map)
    print(f"# CoNLL F1 of both dev sets pooled: {tuning.start:.2f} at the start, {tuning.tuned:.2f} tuned,")
    print(f"# {tuning.held_out:.2f} held out in {tuning.folds} folds, {tuning.held_out_gain}")
    print(to_toml(tuning.profile), end="")


if __name__ == "__main__":
    main()
