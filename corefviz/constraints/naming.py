"""The naming constraints of Do, Bethard and Moens (2015): a story keeps to its words for a thing."""

from collections.abc import Iterator

from corefviz.analysis.lexicon import DEMONSTRATIVES
from corefviz.constraints.reading import Finding, Reading, grouped, together
from corefviz.story import Mention

# "The rich man" passes over "a poor man" to reach "a rich man", but only over so many.
_INTRODUCTIONS = 4


def exact(reading: Reading) -> Iterator[Finding]:
    phrases = (m for m in reading.phrases if reading.tree.lower[reading.traits[m].head] not in DEMONSTRATIVES)
    for same in grouped(phrases, lambda mention: wording(reading, mention)).values():
        evidence = f"{reading.quote(same[0])} is repeated word for word"
        for later, earlier in reading.pairs(same):
            yield together(later, earlier, evidence)


def definite(reading: Reading) -> Iterator[Finding]:
    introduced: dict[str, list[Mention]] = {}
    for mention in reading.phrases:
        traits = reading.traits[mention]
        noun = reading.tree.lower[traits.head]
        if traits.determiner == "indefinite":
            introduced.setdefault(noun, []).append(mention)
        elif traits.determiner == "definite":
            said = reading.modifiers[mention] - {"the"}
            for first in reversed(introduced.get(noun, [])[-_INTRODUCTIONS:]):
                if said <= reading.modifiers[first] and not first.contains(mention):
                    yield together(
                        mention, first, f"{reading.quote(first)} comes back as {reading.quote(mention)}"
                    )
                    break


def wording(reading: Reading, mention: Mention) -> tuple[str, ...]:
    """The mention's words, but for case, punctuation and a final 's."""
    tree = reading.tree
    return tuple(tree.lower[t] for t in range(*mention) if tree.is_word(t) and not tree.is_genitive(t)) or (
        tree.lower[mention.start],
    )
