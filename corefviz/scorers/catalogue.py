"""The scorers that ship with corefviz, and loading any scorer by name."""

from functools import cache
from importlib import import_module
from pathlib import Path

from corefviz.errors import CorefvizError
from corefviz.scorers.protocol import Scorer

# Each name is a module beside this one with a `load()`; it is imported only when it is asked for.
SCORERS = {
    "neural": "A small transformer trained on novels and non-fiction: the best first guess.",
    "news": "Durrett and Klein's mention ranker, trained on non-fiction only: the paper's setting.",
    "cluster": "Irwin, Komachi and Matsumoto's cluster ranker, with narrative schemas.",
}
DEFAULT_SCORER = "neural"


def load_scorer(name_or_path: str | Path, confidence: float = 0.8) -> Scorer:
    """A shipped scorer, or another model's scores or chains from a file.

    `confidence` is the probability given to each link of a file that holds only chains.
    """
    if str(name_or_path) in SCORERS:
        return _shipped(str(name_or_path))
    path = Path(name_or_path)
    if not path.is_file():
        raise CorefvizError(f"{name_or_path} is neither a scorer ({', '.join(SCORERS)}) nor a file.")
    from corefviz.formats.table import files_at
    from corefviz.scorers.external import from_files

    return from_files(files_at(path), confidence)


@cache
def _shipped(name: str) -> Scorer:
    scorer: Scorer = import_module(f"corefviz.scorers.{name}").load()
    return scorer
