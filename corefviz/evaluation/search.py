"""The search for the best penalties, and how well it does on stories that it did not see.

A round solves each story under its own Latin hypercube of settings around the present one, and fits its
effect on the score as a sum of one curve for each penalty. A penalty moves where the summed curves promise
a gain that survives resampling the stories. What is tried depends on no score, so every fold of the
cross-validation reuses the same solves and learns nothing of its held-out stories.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.stats import qmc
from sklearn.linear_model import Ridge

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.errors import CorefvizError
from corefviz.evaluation.bootstrap import Gain, conll_of, draws, gain, total
from corefviz.evaluation.cases import Case, Mapper, Tally
from corefviz.evaluation.metrics import Counts
from corefviz.ilp.arrays import Floats
from corefviz.profiles import Profile
from corefviz.progress import Progress, silent
from corefviz.story import canonical, mentions_of

# Multiples of a penalty's present value. The present one is drawn most often, to keep trials near the start.
FACTORS = (0, 0.25, 0.5, 1, 1, 1, 2, 4)
# The same for a constraint that is off, as multiples of its declared penalty.
FACTORS_WHEN_OFF = (0, 0, 0, 0, 0.25, 0.5, 1, 2)
# Each gives a proposal, from careful to bold: a move must gain in all but this share of the resamples.
DOUBTS = (5, 20, 50)
SHRINKAGE = 5.0
LEAST_GAIN = 0.02  # points of CoNLL F1 that a move must promise
HIGHEST = 5.0  # far above any difference between two pointers' probabilities
# One story is cut into passages to hold out, if each would have this many gold mentions.
PASSAGE_MENTIONS = 10


@dataclass(frozen=True, slots=True)
class Tuning:
    profile: Profile
    """Tuned on all the stories."""
    start: float
    """CoNLL F1, as are the next two."""
    tuned: float
    held_out: float | None
    """Each story scored with penalties tuned without it; None where there is too little gold to hold out."""
    held_out_gain: Gain | None
    folds: int
    by_passage: bool
    """One story was cut into passages, which were scored apart."""


def search(
    cases: Sequence[Case],
    start: Profile,
    *,
    names: Sequence[str] | None = None,
    trials: int = 80,
    rounds: int = 1,
    folds: int = 5,
    seed: int = 0,
    mapper: Mapper = map,
    progress: Progress = silent,
) -> Tuning:
    """Tunes `names` (by default every constraint that has instances). `progress` may raise to cancel.

    The first round solves each story `trials` times. Each later one costs `folds` times as much, since by
    then every fold has a starting point of its own.
    """
    if not any(case.gold for case in cases):
        raise CorefvizError("there is no gold to tune on")
    units = _passages(cases[0], folds) if len(cases) == 1 else list(cases)
    present = {instance.constraint for case in units for instance in case.instances}
    tuned = [name for name in CONSTRAINTS if name in present and (names is None or name in names)]
    if not tuned:
        raise CorefvizError("none of the constraints to tune has an instance in these stories")
    everything = range(len(units))
    folds = min(folds, len(units)) if min(folds, len(units)) > 1 else 0
    training = [[unit for unit in everything if unit % folds != fold] for fold in range(folds)]
    training.append(list(everything))

    tally = Tally(units, mapper)
    best = [start] * len(training)
    for number in range(rounds):
        stage = f"Round {number + 1} of {rounds}: " if rounds > 1 else ""
        designs = [
            {unit: _design(centre, tuned, trials, [seed, number, tally.story[unit]]) for unit in fold}
            for fold, centre in zip(training, best, strict=True)
        ]
        wanted = [(unit, trial) for design in designs for unit, tried in design.items() for trial in tried]
        tally.fill(wanted, f"{stage}Trying penalties", progress)
        finalists = [_finalists(tally, *fold, tuned) for fold in zip(best, designs, strict=True)]
        tally.fill(_all_pairs(training, finalists), f"{stage}Checking the best", progress)
        best = [_best(tally, *fold) for fold in zip(training, finalists, strict=True)]

    before = [tally.counts(unit, start) for unit in everything]
    after = _conll(tally, everything, best[-1])
    if not folds:
        return Tuning(best[-1], total(before).scores().conll, after, None, None, 0, False)
    unseen = [(unit, best[unit % folds]) for unit in everything]
    tally.fill(unseen, "Scoring held-out stories", progress)
    held_out: list[Counts] = [tally.counts(*pair) for pair in unseen]
    return Tuning(
        profile=best[-1],
        start=total(before).scores().conll,
        tuned=after,
        held_out=total(held_out).scores().conll,
        held_out_gain=gain(held_out, before),
        folds=folds,
        by_passage=len(cases) == 1,
    )


def _passages(case: Case, most: int) -> list[Case]:
    mentions = mentions_of(case.gold)
    number = min(most, len(mentions) // PASSAGE_MENTIONS)
    if case.partial:
        case = case.opening(mentions[-1].end)
    if number < 2:
        return [case]
    passage = {mention: index * number // len(mentions) for index, mention in enumerate(mentions)}
    golds = [canonical([m for m in chain if passage[m] == n] for chain in case.gold) for n in range(number)]
    return [replace(case, gold=gold, partial=True, singletons=True) for gold in golds]


def _all_pairs(training: list[list[int]], profiles: list[list[Profile]]) -> list[tuple[int, Profile]]:
    folds = zip(training, profiles, strict=True)
    return [(unit, profile) for units, tried in folds for unit in units for profile in tried]


def _with(profile: Profile, names: Sequence[str], values: Floats) -> Profile:
    return replace(profile, penalties={**profile.penalties, **dict(zip(names, values.tolist(), strict=True))})


def _design(centre: Profile, names: Sequence[str], trials: int, seed: list[int]) -> list[Profile]:
    """The centre, then the trials around it."""
    levels = np.array([_levels(centre, name) for name in names])
    picks = qmc.LatinHypercube(len(names), seed=np.random.default_rng(seed)).integers(len(FACTORS), n=trials)
    return [centre, *(_with(centre, names, row) for row in levels[np.arange(len(names)), picks])]


def _levels(centre: Profile, name: str) -> list[float]:
    present = centre.penalties.get(name, 0.0)
    if not present:
        return [round(factor * (CONSTRAINTS[name].penalty or 1.0), 2) for factor in FACTORS_WHEN_OFF]
    return sorted(present if factor == 1 else round(min(factor * present, HIGHEST), 2) for factor in FACTORS)


def _finalists(
    tally: Tally, centre: Profile, designs: dict[int, list[Profile]], names: Sequence[str]
) -> list[Profile]:
    """The centre and what the fitted curves propose. The best of many trials would be mostly lucky."""
    levels = np.array([_levels(centre, name) for name in names])
    whole = total([tally.counts(unit, centre) for unit in designs])
    curves = np.array(
        [_curves(tally, unit, design, whole, names, levels) for unit, design in designs.items()]
    )
    gains = np.percentile(np.tensordot(draws(len(designs)), curves, 1), DOUBTS, axis=0)
    proposed = levels[np.arange(len(names)), gains.argmax(axis=2)]
    present = [centre.penalties.get(name, 0.0) for name in names]
    return [
        centre,
        *(_with(centre, names, row) for row in np.where(gains.max(axis=2) > LEAST_GAIN, proposed, present)),
    ]


def _curves(
    tally: Tally, unit: int, design: list[Profile], whole: Counts, names: Sequence[str], levels: Floats
) -> Floats:
    """For each penalty and level, what moving there adds to the score of all the stories through this one."""
    counts = np.array([tally.counts(unit, profile).as_vector() for profile in design])
    scores = conll_of(np.array(whole.as_vector()) + counts - counts[0])
    values = np.array([[profile.penalties.get(name, 0.0) for name in names] for profile in design])
    # A feature says that a penalty is at least this high, so shrinking its weight flattens that curve.
    steps = (values[:, :, None] >= levels) & (np.diff(levels, prepend=np.inf) > 0)
    steps &= np.isin(names, tally.present[unit])[:, None]
    weights = Ridge(alpha=SHRINKAGE).fit(steps.reshape(len(design), -1), scores).coef_.reshape(levels.shape)
    curves: Floats = weights.cumsum(axis=1) - (weights * steps[0]).sum(axis=1, keepdims=True)
    return curves


def _conll(tally: Tally, units: Sequence[int], profile: Profile) -> float:
    return total([tally.counts(unit, profile) for unit in units]).scores().conll


def _best(tally: Tally, units: list[int], profiles: list[Profile]) -> Profile:
    """A tie goes to the earlier, which has moved less."""
    return max(profiles, key=lambda profile: _conll(tally, units, profile))
