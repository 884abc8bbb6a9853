"""Agreement over a whole chain. Each mention votes for a value, the surer ones more strongly."""

from collections import Counter
from collections.abc import Iterator

from corefviz.analysis.lexicon import ANIMALS, MOSTLY_MALE, words
from corefviz.constraints.reading import Finding, Reading, valued
from corefviz.constraints.synonyms import sense_of

# Words that fit a creature of any kind.
_ANY_CREATURE = words("animal beast bird fish creature insect fowl")


def gender(reading: Reading) -> Iterator[Finding]:
    for mention, traits in reading.traits.items():
        if traits.gender in ("male", "female"):
            yield valued(mention, traits.gender, f"{reading.quote(mention)} is {traits.gender}")
        elif traits.number == "singular" and reading.nouns.get(mention) in MOSTLY_MALE:
            yield valued(mention, "male", f"{reading.quote(mention)} is mostly male in stories", 0.5)


def number(reading: Reading) -> Iterator[Finding]:
    for mention, traits in reading.traits.items():
        if traits.number:
            yield valued(mention, traits.number, f"{reading.quote(mention)} is {traits.number}")


def animacy(reading: Reading) -> Iterator[Finding]:
    for mention, traits in reading.traits.items():
        quoted = reading.quote(mention)
        if traits.nominative == "it":
            yield valued(mention, "a thing", f"{quoted} mostly stands for a thing", 0.3)
        elif traits.animate is False:
            yield valued(mention, "a thing", f"{quoted} is a thing")
        elif traits.animate:
            # An animal or a child is as easily "it".
            doubtful = traits.form == "nominal" and not traits.gender
            yield valued(mention, "a being", f"{quoted} is a living being", 0.5 if doubtful else 1.0)


def kind(reading: Reading) -> Iterator[Finding]:
    """A noun's mentions share one vote, so that a change of word costs the same however long the chain."""
    senses = {}
    for mention, noun in reading.nouns.items():
        traits = reading.traits[mention]
        if noun in _ANY_CREATURE or not reading.tree.is_noun(traits.head) or reading.is_group(mention):
            continue
        if noun in ANIMALS or traits.animate is False or (traits.form == "nominal" and noun in MOSTLY_MALE):
            senses[mention] = sense_of(noun)
    counts = Counter(senses.values())
    for mention, sense in senses.items():
        evidence = (
            f"{reading.quote(mention)} is a kind of {sense}"
            if sense != reading.nouns[mention]
            else f"{reading.quote(mention)} calls its chain “{sense}”"
        )
        yield valued(
            mention, sense, evidence, 1.0 if reading.traits[mention].animate else counts[sense] ** -0.5
        )
