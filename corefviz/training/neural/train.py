"""`corefviz train neural`: from the corpora to a folder that the scorer can load."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import torch

from corefviz.progress import Progress, silent
from corefviz.scorers.neural.networks import Networks
from corefviz.scorers.neural.scorer import CALIBRATION, NeuralScorer
from corefviz.story import Story
from corefviz.training.neural.calibrate import calibrate
from corefviz.training.neural.export import export
from corefviz.training.neural.fit import Trainer
from corefviz.training.neural.schedule import GOLD_EPOCHS, RATES, TALES_AN_EPOCH, epoch_texts, held_out
from corefviz.training.neural.tales import label, read_openings
from corefviz.training.neural.texts import Text, read_gum, read_litbank

CHECKPOINT = "checkpoint.safetensors"


def train(corpora: Path, output: Path, progress: Progress = silent) -> None:
    """A run that was stopped goes on from its last whole epoch."""
    output.mkdir(parents=True, exist_ok=True)
    litbank, gum = read_litbank(corpora, progress), read_gum(corpora, progress)
    openings = read_openings(corpora)
    torch.set_flush_denormal(True)
    trainer, checkpoint = Trainer(), output / CHECKPOINT
    for epoch in range(trainer.resume(checkpoint) if checkpoint.exists() else 0, len(RATES)):
        texts = epoch_texts(litbank, gum, epoch)
        if epoch == GOLD_EPOCHS:
            progress("Calibrating", 0.0)
            write_teacher(trainer, held_out(litbank, gum), output)
        if epoch >= GOLD_EPOCHS:
            progress("Labelling tales", 0.0)
            texts += labelled_tales(openings, epoch, output)
        for share, _ in trainer.epoch(texts, RATES[epoch], epoch):
            progress(f"Epoch {epoch + 1} of {len(RATES)}", share)
        trainer.save(checkpoint, epoch + 1)
    export(trainer.network, trainer.tokenizer, output)
    checkpoint.unlink()


def write_teacher(trainer: Trainer, unseen: Sequence[Text], folder: Path) -> None:
    """The networks as they are, with a calibration, which the finished model keeps."""
    export(trainer.network, trainer.tokenizer, folder)
    (folder / CALIBRATION).write_bytes(msgspec.json.encode(calibrate(Networks(folder), unseen)))


def labelled_tales(openings: Sequence[Story], epoch: int, teacher: Path) -> list[Text]:
    scorer, first = NeuralScorer(teacher), (epoch - GOLD_EPOCHS) * TALES_AN_EPOCH
    return [label(story, scorer) for story in openings[first : first + TALES_AN_EPOCH]]
