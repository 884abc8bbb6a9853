"""The direct-speech constraints of Do, Bethard and Moens (2015)."""

from collections.abc import Iterator
from itertools import product

from corefviz.analysis.lexicon import ANSWERING, ASKING
from corefviz.constraints.reading import Finding, Reading, together
from corefviz.story import Mention

# The text or the user says so. What is only inferred is left to the constraint `turns`.
STATED = ("tag", "user")


def speaker(reading: Reading) -> Iterator[Finding]:
    for index, quotation in enumerate(reading.quotations):
        for pair in reading.pairs(speaker_set(reading, index)):
            if quotation.speaker in pair:
                pronoun = pair[pair[0] == quotation.speaker]
                evidence = (
                    f"{reading.quote(pronoun)} is in a quotation spoken by {reading.quote(quotation.speaker)}"
                )
            else:
                evidence = f"{reading.quote(pair[1])} and {reading.quote(pair[0])} are said by one speaker"
            yield together(*pair, evidence, cue=quotation.verb)


def listener(reading: Reading) -> Iterator[Finding]:
    for index, quotation in enumerate(reading.quotations):
        for pair in reading.pairs(listener_set(reading, index)):
            if quotation.listener in pair:
                pronoun = pair[pair[0] == quotation.listener]
                evidence = f"{reading.quote(pronoun)} is in a quotation addressed to {reading.quote(quotation.listener)}"
            else:
                evidence = f"{reading.quote(pair[1])} and {reading.quote(pair[0])} are said to one listener"
            yield together(*pair, evidence, cue=quotation.verb)


def conversation(reading: Reading) -> Iterator[Finding]:
    lemmas = reading.tree.lemmas
    for second, answer in enumerate(reading.quotations):
        first = answer.follows
        if first is None or answer.verb is None or lemmas[answer.verb] not in ANSWERING:
            continue
        question = reading.quotations[first]
        if question.verb is None or lemmas[question.verb] not in ASKING:
            continue
        for role, later, earlier in (
            ("who answers, and so who was asked", speaker_set(reading, second), listener_set(reading, first)),
            ("who is answered, and so who asked", listener_set(reading, second), speaker_set(reading, first)),
        ):
            window = reading.reach.window
            for a, b in product(later[:window], earlier[-window:]):
                if a != b:
                    evidence = f"{reading.quote(a)} is {role}: {reading.quote(b)}"
                    yield together(a, b, evidence, cue=answer.verb)


def first_person(reading: Reading, index: int) -> list[Mention]:
    """The pronouns by which a quotation's speaker means themself: "we" only where several speak."""
    speaker = reading.quotations[index].speaker
    singular = reading.pronouns(index, "i")
    if speaker and reading.traits[speaker].number == "plural":
        return reading.pronouns(index, "we")
    return singular


def speaker_set(reading: Reading, index: int) -> list[Mention]:
    quotation = reading.quotations[index]
    stated = [quotation.speaker] if quotation.speaker and quotation.speaker_basis in STATED else []
    return stated + first_person(reading, index)


def listener_set(reading: Reading, index: int) -> list[Mention]:
    quotation = reading.quotations[index]
    stated = [quotation.listener] if quotation.listener and quotation.listener_basis in STATED else []
    return stated + reading.pronouns(index, "you")
