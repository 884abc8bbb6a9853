"""What readers and writers share in handling a file: its lines, its name and its faults."""

import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from corefviz.errors import CorefvizError, CorefvizWarning
from corefviz.formats.plain import decode


class Written(NamedTuple):
    """A writer's result."""

    content: bytes | dict[str, bytes]
    """One file, or several by name."""
    losses: Sequence[str] = ()
    """What these particular documents lost, beyond what the format never holds."""


def numbered_lines(data: bytes) -> Iterator[tuple[int, str]]:
    # Not str.splitlines, which also breaks at characters that a token may hold.
    return enumerate(decode(data).replace("\r\n", "\n").replace("\r", "\n").split("\n"), start=1)


def encode_lines(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def fault(line: int, cause: str) -> CorefvizError:
    return CorefvizError(f"line {line}: {cause}")


@contextmanager
def located(place: str) -> Iterator[None]:
    """Puts the file or line in front of any fault inside."""
    try:
        yield
    except CorefvizError as error:
        raise CorefvizError(f"{place}: {error}") from error


def warn_once(name: str, doubts: Sequence[str]) -> None:
    """One warning for all the doubts of a kind, since a file may hold thousands."""
    if doubts:
        more = f" ({len(doubts) - 1:,} more like it follow)" if len(doubts) > 1 else ""
        warnings.warn(f"{name}: {doubts[0]}{more}.", CorefvizWarning, stacklevel=2)


def quoted(text: str) -> str:
    """Part of the input, short enough for a message."""
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def safe_names(names: Iterable[str]) -> list[str]:
    """Distinct names that are harmless as file names on any system, and as identifiers in a column."""
    taken: set[str] = set()
    copies: dict[str, int] = {}
    result = []
    for name in names:
        stem = re.sub(r"[^\w.-]+", "_", name)[:80].strip("._-") or "story"
        stem = stem.encode()[:200].decode(errors="ignore")  # file systems count bytes
        if re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\.|$)", stem):  # devices on Windows
            stem = f"_{stem}"
        unique = stem
        while unique.casefold() in taken:
            copies[stem] = copies.get(stem, 1) + 1
            unique = f"{stem}_{copies[stem]}"
        taken.add(unique.casefold())
        result.append(unique)
    return result
