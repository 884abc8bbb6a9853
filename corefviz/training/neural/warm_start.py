"""Starts a large encoder where the small one stands, so that it need not learn the task from nothing."""

from collections.abc import Sequence

import torch
from sklearn.linear_model import Ridge

from corefviz.story import Span
from corefviz.training.neural.fit import Trainer
from corefviz.training.neural.losses import tensors
from corefviz.training.neural.texts import Text

SAMPLED_WORDS = 250  # of each text
RIDGE = 100.0


def start_from(student: Trainer, teacher: Trainer, texts: Sequence[Text]) -> None:
    """The teacher takes over the detector and the linker, and its vectors are mapped onto the student's."""
    small, large = student.network.eval(), teacher.network.eval()
    states, vectors = [], []
    with torch.no_grad():
        for text in texts:
            words = Span(0, min(SAMPLED_WORDS, len(text.story.words)))
            of_small, of_large = (
                tensors(text.pieces(trainer.tokenizer).window(words)) for trainer in (student, teacher)
            )
            vectors.append(small.encoder(**of_small))
            states.append(large.encoder.read(of_large["ids"], of_large["grammar"])[of_large["firsts"]])
    fitted = Ridge(RIDGE).fit(torch.cat(states).numpy(), torch.cat(vectors).numpy())
    large.encoder.narrow.load_state_dict(tensors({"weight": fitted.coef_, "bias": fitted.intercept_}))
    take_heads(teacher, student)
    small.train()
    large.train()


def take_heads(taker: Trainer, giver: Trainer) -> None:
    taker.network.detector.load_state_dict(giver.network.detector.state_dict())
    taker.network.linker.load_state_dict(giver.network.linker.state_dict())
