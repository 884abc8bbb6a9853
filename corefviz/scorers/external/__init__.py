"""Another model's scores, or its plain chains, as a scorer."""

from pathlib import PureWindowsPath

from corefviz.scorers.protocol import Scorer


def from_bytes(data: bytes, filename: str, confidence: float = 0.8) -> Scorer:
    """`confidence` is the probability given to each decision of a file that holds only chains."""
    from corefviz.scorers.external.reading import read_predictions
    from corefviz.scorers.external.scorer import ExternalScorer

    return ExternalScorer(PureWindowsPath(filename).name, read_predictions(data, filename, confidence))
