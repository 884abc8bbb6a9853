"""The naming constraints of Do, Bethard and Moens (2015): a story keeps to its words for a thing."""

from collections.abc import Iterator

from corefviz.analysis.lexicon import DEMONSTRATIVES
from corefviz.constraints.reading import Finding, Reading, grouped, together
from corefviz.story import Mention


def exact(reading: Reading) -> Iterator[Finding]:
    phrases = (m for m in reading.phrases if reading.tree.lower[reading.traits[m].head] not in DEMONSTRATIVES)
    for same in grouped(phrases, lambda mention: wording(reading, mention)).values():
        evidence = f"{reading.quote(same[0])} is repeated word for word"
        traits = reading.traits[same[0]]
        # "His wife", "a bird" and "sir" may well be somebody else each time.
        sure = traits.form == "name" or traits.determiner in ("definite", "demonstrative")
        for later, earlier in reading.pairs(same):
            yield together(later, earlier, evidence, 1.0 if sure else 0.5)


def definite(reading: Reading) -> Iterator[Finding]:
    # For each noun, its latest indefinite mention, and whether a definite one has taken that up.
    introduced: dict[str, tuple[Mention, bool]] = {}
    for mention in reading.phrases:
        traits = reading.traits[mention]
        noun = reading.tree.lower[traits.head]
        if traits.determiner == "indefinite":
            introduced[noun] = mention, False
        elif traits.determiner == "definite" and noun in introduced:
            first, taken_up = introduced[noun]
            near = reading.position[mention] - reading.position[first] <= reading.reach.window
            said = set(reading.tree.lower[mention.start + 1 : traits.head]) <= set(wording(reading, first))
            if (near or not taken_up) and said and not first.contains(mention):
                introduced[noun] = first, True
                evidence = f"{reading.quote(first)} comes back as {reading.quote(mention)}"
                yield together(mention, first, evidence)


def wording(reading: Reading, mention: Mention) -> tuple[str, ...]:
    """The mention's words, but for case, punctuation and a final 's."""
    tree = reading.tree
    return tuple(tree.lower[t] for t in range(*mention) if tree.is_word(t) and not tree.is_genitive(t)) or (
        tree.lower[mention.start],
    )
