"""Which texts each epoch reads, and how fast it learns."""

from collections.abc import Sequence
from random import Random

from corefviz.training.neural.texts import Text

# Each epoch's learning rate at its start and its end, as shares of the peak.
RATES = ((1.0, 1.0), (1.0, 0.9), (0.9, 0.7), (0.7, 0.45), (0.45, 0.22), (0.22, 0.0))
# After these epochs the scorer is calibrated; the rest add the held-out texts and model-labelled tales.
GOLD_EPOCHS = 4
TALES_AN_EPOCH = 60
HELD_OUT_EVERY = 8
RETOLD_SHARE = 0.55


def held_out(litbank: Sequence[Text], gum: Sequence[Text]) -> list[Text]:
    """The texts kept from the networks at first, so that the calibration sees honest scores."""
    random, novels = Random(0), litbank[::HELD_OUT_EVERY]
    return [*novels, *(text.retold(random) for text in novels), *gum[::HELD_OUT_EVERY]]


def epoch_texts(litbank: Sequence[Text], gum: Sequence[Text], epoch: int) -> list[Text]:
    """All of LitBank, much of it retold, and a part of GUM, which is further from stories."""
    random, parts = Random(epoch), 4
    if epoch < GOLD_EPOCHS:
        litbank, gum = ([t for i, t in enumerate(texts) if i % HELD_OUT_EVERY] for texts in (litbank, gum))
        parts = 2
    retold = [text.retold(random) if random.random() < RETOLD_SHARE else text for text in litbank]
    return [*retold, *gum[epoch % parts :: parts]]
