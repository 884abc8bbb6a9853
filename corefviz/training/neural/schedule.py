"""Which texts each epoch reads, and how fast it learns."""

from collections.abc import Sequence
from random import Random

from corefviz.training.neural.lessons import Lessons
from corefviz.training.neural.texts import Text

# Each epoch's learning rate at its start and its end, as shares of the peak.
Rates = tuple[tuple[float, float], ...]
FIRST_RATES: Rates = ((1.0, 1.0), (1.0, 0.9), (0.9, 0.7), (0.7, 0.45))
TEACHER_RATES: Rates = ((1.0, 1.0), (1.0, 0.75), (0.75, 0.4), (0.4, 0.0))
TAUGHT_RATES: Rates = ((0.9, 0.8), (0.8, 0.6), (0.6, 0.4), (0.4, 0.2), (0.2, 0.0))

HELD_OUT_EVERY = 8


def held_out(litbank: Sequence[Text], gum: Sequence[Text]) -> list[Text]:
    """The texts kept from the student at first, so that the calibration sees honest scores."""
    random, novels = Random(0), litbank[::HELD_OUT_EVERY]
    return [*novels, *(text.retold(random) for text in novels), *gum[::HELD_OUT_EVERY]]


def first_texts(litbank: Sequence[Text], gum: Sequence[Text], epoch: int) -> list[Text]:
    """LitBank, much of it retold, and a part of GUM, which is further from stories."""
    litbank, gum = ([t for i, t in enumerate(texts) if i % HELD_OUT_EVERY] for texts in (litbank, gum))
    return [*_partly_retold(litbank, 0.55, Random(epoch)), *gum[epoch % 2 :: 2]]


def teacher_texts(litbank: Sequence[Text], gum: Sequence[Text], epoch: int) -> list[Text]:
    """Nothing is held out any longer."""
    return [*_partly_retold(litbank, 0.35, Random(100 + epoch)), *gum[epoch % 4 :: 4]]


def taught_texts(lessons: Lessons, epoch: int) -> list[Text]:
    """Half of the tales, which come back in the other scope."""
    random = Random(200 + epoch)
    novels = [retold if random.random() < 0.35 else novel for novel, retold in lessons.novels]
    tales = [scopes[(n + epoch // 2) % 2] for n, scopes in enumerate(lessons.tales[epoch % 2 :: 2])]
    return [*novels, *lessons.gum[epoch % 3 :: 3], *tales]


def _partly_retold(texts: Sequence[Text], share: float, random: Random) -> list[Text]:
    return [text.retold(random) if random.random() < share else text for text in texts]
