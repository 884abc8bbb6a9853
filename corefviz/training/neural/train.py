"""`corefviz train neural`: from the corpora to a folder that the scorer can load."""

import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import msgspec
import torch

from corefviz.progress import Progress, silent
from corefviz.scorers.neural.networks import Networks
from corefviz.scorers.neural.scorer import CALIBRATION
from corefviz.training.neural import schedule
from corefviz.training.neural.calibrate import calibrate
from corefviz.training.neural.export import export
from corefviz.training.neural.fit import Trainer
from corefviz.training.neural.lessons import Teacher
from corefviz.training.neural.network import STUDENT, TEACHER
from corefviz.training.neural.tales import read_openings
from corefviz.training.neural.texts import Text, read_gum, read_litbank
from corefviz.training.neural.warm_start import start_from, take_heads


def train(corpora: Path, output: Path, progress: Progress = silent) -> None:
    """A run that was stopped goes on from its last whole epoch."""
    work = output / "unfinished"
    work.mkdir(parents=True, exist_ok=True)
    litbank, gum = read_litbank(corpora, progress), read_gum(corpora, progress)
    openings = read_openings(corpora)
    torch.set_flush_denormal(True)

    def stage(name: str, trainer: Trainer, rates: schedule.Rates, texts: Callable[[int], list[Text]]) -> Path:
        checkpoint = work / f"{name}.safetensors"
        for epoch in range(trainer.resume(checkpoint) if checkpoint.exists() else 0, len(rates)):
            task = f"Training the {name}, epoch {epoch + 1} of {len(rates)}"
            progress(task, 0.0)
            for share, _ in trainer.epoch(texts(epoch), rates[epoch], epoch):
                progress(task, share)
            trainer.save(checkpoint, epoch + 1)
        export(trainer.network, trainer.tokenizer, work / name)
        return work / name

    small, large = Trainer(STUDENT), Trainer(TEACHER)
    first = stage("first model", small, schedule.FIRST_RATES, partial(schedule.first_texts, litbank, gum))
    progress("Calibrating", 0.0)
    calibration = msgspec.json.encode(calibrate(Networks(first), schedule.held_out(litbank, gum)))

    start_from(small, large, [*litbank, *gum[::4]])
    folder = stage("teacher", large, schedule.TEACHER_RATES, partial(schedule.teacher_texts, litbank, gum))
    (folder / CALIBRATION).write_bytes(calibration)
    lessons = Teacher(folder).lessons(litbank, gum, openings, progress)

    take_heads(small, large)
    student = stage("student", small, schedule.TAUGHT_RATES, partial(schedule.taught_texts, lessons))
    shutil.copytree(student, output, dirs_exist_ok=True)
    (output / CALIBRATION).write_bytes(calibration)
    shutil.rmtree(work)
