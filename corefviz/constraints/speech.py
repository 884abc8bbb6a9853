"""The direct-speech constraints of Do, Bethard and Moens (2015).

They concern quotations with a verb of saying or an attribution by the user. `turns` takes the others.
"""

from collections.abc import Iterator
from itertools import product

from corefviz.analysis.lexicon import ANSWERING, ASKING
from corefviz.analysis.records import Basis, Quotation
from corefviz.constraints.reading import Finding, Reading, together
from corefviz.story import Mention

_MOST_IN_EXCHANGE = 6
_LONGEST_WAIT = 10  # tokens between a question and a reply that is not called one

# How far a speaker or listener can be trusted, and why.
SURENESS: dict[Basis, float] = {"user": 1.0, "tag": 1.0, "vocative": 0.8, "turn": 0.8, "narration": 0.4}
GROUNDS: dict[Basis, str] = {
    "user": ", as you have said",
    "tag": "",
    "vocative": ", to judge by who is called by name",
    "turn": ", to judge by whose turn it is",
    "narration": ", to judge by the narration around it",
}


def speaker(reading: Reading) -> Iterator[Finding]:
    for index, quotation in enumerate(reading.quotations):
        party = quotation.speaker if is_tagged(quotation) else None
        yield from _all_pairs(
            reading, quotation, first_person(reading, index), party, "by", quotation.speaker_basis
        )


def listener(reading: Reading) -> Iterator[Finding]:
    for index, quotation in enumerate(reading.quotations):
        party = quotation.listener if is_tagged(quotation) else None
        yield from _all_pairs(
            reading, quotation, reading.pronouns(index, "you"), party, "to", quotation.listener_basis
        )


def conversation(reading: Reading) -> Iterator[Finding]:
    for second, answer in enumerate(reading.quotations):
        first = answer.follows
        if first is None or not _is_exchange(reading, reading.quotations[first], answer):
            continue
        question = reading.quotations[first]
        answering = [*filter(None, [answer.speaker]), *first_person(reading, second)]
        asking = [*filter(None, [question.speaker]), *first_person(reading, first)]
        asked = [*question.vocatives, *reading.pronouns(first, "you")]
        if question.listener and question.listener_basis in ("tag", "user"):
            asked.insert(0, question.listener)
        for later, earlier, clause in (
            (answering, asked, "answers, and so is the one addressed as"),
            (reading.pronouns(second, "you"), asking, "gets the answer, and so is the one who spoke first,"),
        ):
            for a, b in product(later[:_MOST_IN_EXCHANGE], earlier[:_MOST_IN_EXCHANGE]):
                yield together(a, b, f"{reading.quote(a)} {clause} {reading.quote(b)}", cue=answer.verb)


def is_tagged(quotation: Quotation) -> bool:
    return quotation.speaker_basis in ("tag", "user")


def first_person(reading: Reading, index: int) -> list[Mention]:
    """The pronouns by which a quotation's speaker is meant: "we" only where several speak."""
    speaker = reading.quotations[index].speaker
    return reading.pronouns(index, "we" if speaker and reading.traits[speaker].number == "plural" else "i")


def _all_pairs(
    reading: Reading,
    quotation: Quotation,
    pronouns: list[Mention],
    party: Mention | None,
    way: str,
    basis: Basis,
) -> Iterator[Finding]:
    for pair in reading.pairs([*pronouns, party] if party else pronouns):
        if party and party in pair:
            pronoun = pair[pair[0] == party]
            evidence = f"{reading.quote(pronoun)} is spoken {way} {reading.quote(party)}{GROUNDS[basis]}"
            yield together(*pair, evidence, SURENESS[basis], quotation.verb)
        else:
            evidence = (
                f"{reading.quote(pair[1])} and {reading.quote(pair[0])} are spoken {way} the same person"
            )
            yield together(*pair, evidence)


def _is_exchange(reading: Reading, question: Quotation, answer: Quotation) -> bool:
    """Either verb will do, since a story seldom has both "asked" and "answered"."""
    if question.verb is None or answer.verb is None or question.speaker == answer.speaker:
        return False
    lemmas = reading.tree.lemmas
    if lemmas[answer.verb] in ANSWERING:
        return True
    asks = lemmas[question.verb] in ASKING or reading.tree.lower[question.span.end - 2] == "?"
    return (
        asks and answer.span.start - question.span.end <= _LONGEST_WAIT and lemmas[answer.verb] not in ASKING
    )
