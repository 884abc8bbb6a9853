"""A linear model's weights: a table indexed by feature slot, stored as its non-zero entries."""

from pathlib import Path
from typing import TypeAlias
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from corefviz.errors import CorefvizError

SLOT_BITS = 23
SLOTS = 1 << SLOT_BITS
MODELS = Path(__file__).parents[2] / "models"

Weights: TypeAlias = NDArray[np.float32]


def save_weights(weights: Weights, path: Path) -> None:
    slots = np.flatnonzero(weights)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        # Gaps between slots compress to half the size of the slots themselves.
        gaps = np.diff(slots, prepend=0).astype(np.uint32)
        np.savez_compressed(file, gaps=gaps, values=weights[slots].astype(np.float16))


def load_weights(path: Path) -> Weights:
    weights = np.zeros(SLOTS, np.float32)
    try:
        with np.load(path, allow_pickle=False) as stored:
            weights[np.cumsum(stored["gaps"])] = stored["values"]
    except (OSError, EOFError, ValueError, TypeError, LookupError, BadZipFile) as error:
        raise CorefvizError(f"{path} does not hold weights made by `corefviz train`: {error}") from error
    return weights
