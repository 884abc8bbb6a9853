"""How long work reports on itself."""

from collections.abc import Callable
from typing import TypeAlias

# Called with what is being done and the share of it that is finished. It may raise, to cancel the work.
Progress: TypeAlias = Callable[[str, float], None]


def silent(task: str, share: float) -> None:
    """Progress that nobody watches."""
