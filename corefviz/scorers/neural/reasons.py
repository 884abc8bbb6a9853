"""Why the linker scores a pair as it does."""

import numpy as np

from corefviz.links import FeatureWeight
from corefviz.scorers.neural.mentions import NONE, MentionTable
from corefviz.scorers.neural.networks import Networks
from corefviz.scorers.neural.pairs import PAIR_FEATURES, PAIR_OFFSETS, linker_inputs
from corefviz.scorers.neural.words import Array

IN_CONTEXT = "the encoder's reading of the earlier mention in its context"
LEAST_WEIGHT = 0.05


def weigh_features(
    networks: Networks, vectors: Array, table: MentionTable, row: Array, anaphor: int, antecedent: int
) -> tuple[FeatureWeight, ...]:
    """How far the pair's log odds fall when one thing at a time is made like the mention's other candidates'.

    There is nothing to say of "new", or of an antecedent that is no candidate.
    """
    row = row[row != NONE]
    if antecedent not in row:
        return ()
    column = row.tolist().index(antecedent)
    words, inputs = linker_inputs(table, np.array([anaphor]), row[None])
    pairs, antecedents = inputs["pairs"][0], inputs["antecedents"][0]
    # The pair as it is; then with each feature averaged; then with each candidate's vectors.
    features = len(PAIR_FEATURES)
    variants = pairs[[column] * (1 + features + len(row))]
    descriptions = []
    for number, phrases in enumerate(PAIR_FEATURES.values()):
        values = slice(PAIR_OFFSETS[number], PAIR_OFFSETS[number + 1])
        variants[1 + number, values] = pairs[:, values].mean(axis=0)
        descriptions.append(phrases[pairs[column, values].argmax()])
    inputs["pairs"] = variants[None]
    inputs["antecedents"] = np.concatenate([antecedents[[column] * (1 + features)], antecedents])[None]
    actual, *varied = networks.run_linker(vectors, words, inputs)[0].tolist()
    weights = [
        FeatureWeight(description, actual - logit)
        for description, logit in zip(
            [*descriptions, IN_CONTEXT], [*varied[:features], float(np.mean(varied[features:]))], strict=True
        )
    ]
    return tuple(sorted((w for w in weights if abs(w.weight) >= LEAST_WEIGHT), key=lambda w: -abs(w.weight)))
