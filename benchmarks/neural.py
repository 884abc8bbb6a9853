"""The neural scorer's CoNLL F1 on the dev sets, with and without the ILP, and its calibration."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from corefviz.evaluation.bootstrap import gain, total
from corefviz.evaluation.cases import Case, resolutions
from corefviz.profiles import Profile, load_profile
from corefviz.story import mentions_of
from corefviz.training.neural.penalties import dev_cases

BINS = 10


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    profiles = Profile({}), load_profile("narrative", "neural")
    for name, predicted, given in dev_cases(corpora):
        for mentions, cases in (("predicted", predicted), ("given", given)):
            counts = [[case.count(r.chains) for r in resolutions(case, profiles)] for case in cases]
            off, on = zip(*counts, strict=True)
            yield (
                f"{name} dev, {mentions} mentions: off, narrative, gain",
                f"{total(off).scores().conll:.1f}, {total(on).scores().conll:.1f}, {gain(on, off)}",
            )
        yield f"{name} dev: precision and recall of mentions", _detection(predicted)
        yield f"{name} dev: expected calibration error", f"{_calibration_error(given):.1%}"


def _detection(cases: Sequence[Case]) -> str:
    pairs = [(set(case.scores.mentions), set(mentions_of(case.gold))) for case in cases]
    right, found, marked = np.sum([(len(ours & gold), len(ours), len(gold)) for ours, gold in pairs], axis=0)
    return f"{right / found:.1%}, {right / marked:.1%}"


def _calibration_error(cases: Sequence[Case]) -> float:
    """How far the best pointers' probabilities are from the share of them that are right, over ten bins."""
    probabilities, verdicts = [], []
    for case in cases:
        mentions = case.scores.mentions
        first = {mention: chain[0] for chain in case.gold for mention in chain}
        for mention, ((antecedent, probability), *_) in zip(mentions, case.scores.pointers, strict=True):
            other = mentions[antecedent]
            probabilities.append(probability)
            verdicts.append(first[mention] == (mention if other == mention else first[other]))
    bins = np.minimum(np.multiply(probabilities, BINS).astype(int), BINS - 1)
    return float(np.abs(np.bincount(bins, np.subtract(probabilities, verdicts))).sum() / len(bins))
