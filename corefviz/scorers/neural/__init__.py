"""The neural scorer."""

from pathlib import Path

from corefviz.scorers.linear.weights import MODELS
from corefviz.scorers.protocol import Scorer

WEIGHTS = MODELS / "neural"


def load(folder: Path | None = None) -> Scorer:
    """The shipped model, or one that `corefviz train` wrote to `folder`."""
    from corefviz.scorers.neural.scorer import NeuralScorer

    return NeuralScorer(folder or WEIGHTS)
