"""`corefviz train`."""

from argparse import Namespace
from importlib import import_module
from pathlib import Path

from corefviz.cli.console import Console
from corefviz.errors import CorefvizError

TRAINERS = {"news": "news", "cluster": "cluster", "neural": "neural.train"}


def run(arguments: Namespace, console: Console) -> None:
    output = Path(arguments.output)
    if not arguments.corpora.is_dir():
        raise CorefvizError(f"{arguments.corpora} is not a folder")
    if output.is_file() and output.resolve().is_relative_to(arguments.corpora.resolve()):
        raise CorefvizError(f"{output} is among the corpora, and will not be overwritten")
    try:
        trainer = import_module(f"corefviz.training.{TRAINERS[arguments.scorer]}")
    except ModuleNotFoundError as error:
        raise CorefvizError(f'training needs {error.name}: in a checkout, pip install ".[train]"') from None
    trainer.train(arguments.corpora, output, console.progress)
    console.note(f"Wrote {output}.")
