"""Which texts each epoch reads, and how fast it learns."""

from collections.abc import Sequence
from random import Random

from corefviz.training.neural.texts import Text

HELD_OUT_EVERY = 8
RETOLD_SHARE = 0.55


def held_out(texts: Sequence[Text]) -> list[Text]:
    """The texts kept from the networks at first, so that the chain ranker sees honest scores."""
    return list(texts[::HELD_OUT_EVERY])


def epoch_texts(litbank: Sequence[Text], gum: Sequence[Text], epoch: int) -> list[Text]:
    """All of LitBank, much of it retold, and half of GUM, which is further from stories."""
    random = Random(epoch)
    novels, others = ([t for i, t in enumerate(texts) if i % HELD_OUT_EVERY] for texts in (litbank, gum))
    retold = [text.retold(random) if random.random() < RETOLD_SHARE else text for text in novels]
    return retold + others[epoch % 2 :: 2]
