"""Trains the chain ranker on texts that the networks have not seen, which also calibrates the scorer."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from corefviz.scorers.neural.chains import CHAINS, ChainRanker, choices
from corefviz.scorers.neural.mentions import tabulate
from corefviz.scorers.neural.networks import Networks
from corefviz.scorers.neural.pairs import find_candidates
from corefviz.scorers.neural.words import Array
from corefviz.story import without_singletons
from corefviz.training.neural.texts import Text

HIDDEN = 48
EPOCHS = 12
BATCH = 256
DECAY = 1e-4


class Decisions(NamedTuple):
    """A row a mention, padded to CHAINS chains."""

    features: Array
    summed: Array
    right: Array


def decisions(
    networks: Networks, text: Text, vectors: Array, ranker: ChainRanker | None
) -> Iterator[Decisions]:
    """The choices met in a text, with all its mentions and with only those that are in chains."""
    for chains in (text.chains, without_singletons(text.chains)):
        analysis, labels = Text(text.story, text.parse, chains, text.scope).analysed()
        table, gold = tabulate(analysis), np.array(labels)
        candidates = find_candidates(table)
        made = list(choices(table, candidates, networks.link(vectors, table, candidates), ranker))
        yield Decisions(
            _padded((choice.features for choice in made), 0),
            _padded((choice.summed for choice in made), -1e4),
            _padded((gold[choice.antecedents] == gold[i] for i, choice in enumerate(made)), False),
        )


def _padded(rows: Iterable[Array], filler: float) -> Array:
    return np.stack(
        [np.concatenate([row, np.full((CHAINS - len(row), *row.shape[1:]), filler)]) for row in rows]
    )


def fit_ranker(examples: Iterable[Decisions]) -> ChainRanker:
    features, summed, right = (torch.from_numpy(np.concatenate(part)) for part in zip(*examples, strict=True))
    features, logits = features.float(), summed.float()
    allowed = torch.cat([~right.any(1, keepdim=True), right], dim=1)
    torch.manual_seed(0)
    hidden, output = nn.Linear(features.shape[2], HIDDEN), nn.Linear(HIDDEN, 1, bias=False)
    model = nn.Sequential(hidden, nn.ReLU(), output)
    optimiser = torch.optim.Adam(model.parameters(), weight_decay=DECAY)
    batches = [batch for _ in range(EPOCHS) for batch in torch.randperm(len(features)).split(BATCH)]
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, total_steps=len(batches))
    for batch in batches:
        scores = nn.functional.pad(logits[batch] + model(features[batch])[..., 0], (1, 0))
        (scores.logsumexp(1) - scores.masked_fill(~allowed[batch], -1e4).logsumexp(1)).mean().backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return ChainRanker(
        *(array.detach().numpy() for array in (hidden.weight.T, hidden.bias, output.weight[0]))
    )
