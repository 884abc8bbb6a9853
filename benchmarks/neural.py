"""The neural scorer's CoNLL F1 on the dev sets, with and without the ILP, and its calibration."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from corefviz.document import Document
from corefviz.evaluation.bootstrap import gain, total
from corefviz.evaluation.cases import Case, count_profiles
from corefviz.formats.table import read_path
from corefviz.pipeline import prepare
from corefviz.profiles import Profile, load_profile
from corefviz.scorers.catalogue import load_scorer
from corefviz.scorers.protocol import Scope
from corefviz.story import mentions_of

CORPORA: tuple[tuple[str, str, Scope], ...] = (
    ("Grimm", "grimm/dev.conll", "all"),
    ("LitBank", "litbank/dev/*.conll", "characters"),
)
BINS = 10


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    profiles = Profile({}), load_profile("narrative", "neural")
    for name, pattern, scope in CORPORA:
        documents = [document for path in sorted(corpora.glob(pattern)) for document in read_path(path)]
        for given in (False, True):
            cases = [_case(document, scope, given) for document in documents]
            off, on = zip(*(count_profiles((case, profiles)) for case in cases), strict=True)
            yield (
                f"{name} dev, {'given' if given else 'predicted'} mentions: off, narrative, gain",
                f"{total(off).scores().conll:.1f}, {total(on).scores().conll:.1f}, {gain(on, off)}",
            )
            if given:
                yield f"{name} dev: expected calibration error", f"{_calibration_error(cases):.1%}"
            else:
                yield f"{name} dev: precision and recall of mentions", _detection(cases)


def _case(document: Document, scope: Scope, given: bool) -> Case:
    gold = document.chains or ()
    mentions = mentions_of(gold) if given else None
    return Case.of(prepare(document.story, load_scorer("neural"), mentions=mentions, scope=scope), gold)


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
