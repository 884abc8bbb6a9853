"""Names keep a character's chain whole over any distance, and apart from everyone else's."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from corefviz.constraints.reading import Finding, Reading, grouped, together, valued
from corefviz.story import Mention

_FORMULAS = [f.split() for f in ("called", "named", "who was called", "who was named", "whose name was")]
_LONGEST_NAME = 4
_ESTABLISHED = 20  # uses of a name


def alias(reading: Reading) -> Iterator[Finding]:
    for same in grouped(reading.bearers, reading.bearers.__getitem__).values():
        for earlier, later in pairwise(same):
            yield together(
                later, earlier, f"{reading.quote(later)} and {reading.quote(earlier)} are one name"
            )
    yield from _christenings(reading)


def namesake(reading: Reading) -> Iterator[Finding]:
    """A name that is seldom used may be a nickname or a title, and so counts for less."""
    uses = Counter(reading.bearers.values())
    for mention, bearer in reading.bearers.items():
        strength = round(min(uses[bearer] / _ESTABLISHED, 1.0), 2)
        evidence = f"{reading.quote(mention)} tells whose chain it is: {bearer}"
        yield valued(mention, str(bearer), evidence, strength)


def _christenings(reading: Reading) -> Iterator[Finding]:
    """“A dog called Bran” is the next “Bran”."""
    tree = reading.tree
    waiting: dict[str, tuple[Mention, int]] = {}
    for mention in reading.phrases:
        head = reading.traits[mention].head
        named, verb = waiting.get(tree.lower[head], (None, 0))
        if named and not named.contains(mention):
            del waiting[tree.lower[head]]
            yield together(
                mention,
                named,
                f"{reading.quote(mention)} is the name given to {reading.quote(named)}",
                cue=verb,
            )
        start = head + 1 + (tree.word(head + 1) == ",")
        for formula in _FORMULAS:
            end = start + len(formula)
            if tree.lower[start:end] == formula and reading.headed[head] == mention:
                name = takewhile(lambda token: tree.tag(token) == "NNP", range(end, end + _LONGEST_NAME))
                waiting.update((tree.lower[token], (mention, end - 1)) for token in list(name)[-1:])
