"""Gives each chain a number and a colour that it keeps, in either pane, as the sliders move."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import count

from corefviz.story import Chain, Mention

# Neighbours differ in lightness as well as hue. Past these they repeat, and the number tells chains apart.
PALETTE = (
    *("#2f7de1", "#e8821e", "#1fa36f", "#d8479a", "#8a63e0", "#c2a500", "#14a8bd"),
    *("#dc4a41", "#7aa52b", "#a9744f", "#5b6fb5", "#c46ad4", "#4b9a94", "#d9787f"),
)
SINGLETON_COLOUR = "#8d9099"


def colour(number: int) -> str:
    return PALETTE[(number - 1) % len(PALETTE)] if number else SINGLETON_COLOUR


class Identities:
    """A chain takes the number of the chain, among those first seen, that it overlaps most."""

    def __init__(self) -> None:
        self._home: dict[Mention, int] = {}
        self._offshoots: dict[Mention, int] = {}
        self._fresh = count(1)

    def number(self, chains: Sequence[Chain], wanted: Set[Mention] = frozenset()) -> list[int]:
        """0 for a singleton, unless it is `wanted`."""
        counted = [i for i, chain in enumerate(chains) if len(chain) > 1 or chain[0] in wanted]
        homes = {i: Counter(map(self._home.get, chains[i])) for i in counted}
        overlaps = [(-shared, i, home) for i in counted for home, shared in homes[i].items() if home]
        numbers, taken = [0] * len(chains), set()
        for _, i, home in sorted(overlaps):
            if not numbers[i] and home not in taken:
                numbers[i] = home
                taken.add(home)
        for i in sorted(counted, key=lambda i: -len(chains[i])):
            if not numbers[i]:
                first = chains[i][0]
                if first not in self._offshoots or self._offshoots[first] in taken:
                    self._offshoots[first] = next(self._fresh)
                numbers[i] = self._offshoots[first]
                taken.add(numbers[i])
            for mention in chains[i] if None in homes[i] else ():
                self._home.setdefault(mention, numbers[i])
        return numbers
