"""Agreement over a whole chain. Each mention votes for a value, the surer ones more strongly."""

from collections import Counter
from collections.abc import Iterator

from corefviz.analysis.lexicon import ANIMALS, MOSTLY_MALE
from corefviz.constraints.reading import DESCRIBING, Finding, Reading, valued
from corefviz.constraints.synonyms import GENERAL, RELATIONAL, sense_of

_RECURRING = 3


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
    """A thing's mentions vote more softly, since the words for things vary more than those for animals."""
    senses = {}
    for mention, noun in reading.nouns.items():
        traits = reading.traits[mention]
        if noun in GENERAL or not reading.tree.is_noun(traits.head) or reading.is_group(mention):
            continue
        if noun in ANIMALS or traits.animate is False or (traits.form == "nominal" and noun in MOSTLY_MALE):
            senses[mention] = sense_of(noun)
    counts = Counter(senses.values())
    for mention, sense in senses.items():
        strength = 1.0 if reading.traits[mention].animate else round(counts[sense] ** -0.5, 2)
        yield valued(
            mention,
            sense,
            f"{reading.quote(mention)} tells what kind of thing its chain is: {sense}",
            strength,
        )


def cast(reading: Reading) -> Iterator[Finding]:
    parts = {}
    for mention in reading.in_quotation.get(None, ()):
        traits, noun = reading.traits[mention], reading.nouns.get(mention)
        if noun is None or reading.is_group(mention) or reading.tree.deps[traits.head] in DESCRIBING:
            continue
        if mention in reading.bearers:
            parts[mention] = str(reading.bearers[mention])
        elif traits.animate and noun not in GENERAL and noun not in RELATIONAL:
            parts[mention] = f"the {sense_of(noun)}"
    counts = Counter(parts.values())
    for mention, part in parts.items():
        if counts[part] >= _RECURRING:
            yield valued(mention, part, f"{reading.quote(mention)} is the recurring character “{part}”")
