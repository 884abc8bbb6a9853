"""Another model's scores, or its plain chains, as a scorer."""

from collections.abc import Mapping
from pathlib import PureWindowsPath

from corefviz.scorers.protocol import Scorer


def from_files(files: Mapping[str, bytes], confidence: float = 0.8) -> Scorer:
    """The first file names the scorer. `confidence` is for files that hold only chains."""
    from corefviz.scorers.external.reading import read_predictions
    from corefviz.scorers.external.scorer import ExternalScorer

    return ExternalScorer(PureWindowsPath(next(iter(files))).name, read_predictions(files, confidence))
