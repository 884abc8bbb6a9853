"""Real text, of several lengths, that nothing was tuned to."""

import re
from itertools import islice
from pathlib import Path

SIZES = (300, 2_000, 20_000, 120_000)


def passage(corpora: Path, words: int) -> str:
    """The opening of Pride and Prejudice, up to the end of the paragraph that holds that many words."""
    text = (corpora / "novels" / "1342_pride_and_prejudice.txt").read_text(encoding="utf-8")
    last = next(islice(re.finditer(r"\S+", text), words - 1, None))
    return text[: text.index("\n\n", last.end())]
