"""What conversation implies beyond its tags."""

from collections.abc import Iterator
from itertools import pairwise, product

from corefviz.analysis.records import Quotation
from corefviz.constraints.reading import DESCRIBING, Finding, Reading, apart, together
from corefviz.constraints.speech import GROUNDS, SURENESS, first_person, is_tagged
from corefviz.story import Mention

_MOST_LINKS = 3
_BRISK = 12  # tokens between two turns
_LOOK_BACK = 20


def turns(reading: Reading) -> Iterator[Finding]:
    for index, quotation in enumerate(reading.quotations):
        if is_tagged(quotation):
            continue
        for way, party, basis, pronouns in (
            ("by", quotation.speaker, quotation.speaker_basis, first_person(reading, index)),
            ("to", quotation.listener, quotation.listener_basis, reading.pronouns(index, "you")),
        ):
            for pronoun in pronouns[:_MOST_LINKS]:
                if party and party != pronoun:
                    evidence = (
                        f"{reading.quote(pronoun)} is spoken {way} {reading.quote(party)}{GROUNDS[basis]}"
                    )
                    yield together(pronoun, party, evidence, SURENESS[basis])


def vocative(reading: Reading) -> Iterator[Finding]:
    for index, quotation in enumerate(reading.quotations):
        listener, basis = quotation.listener, quotation.listener_basis
        for called in quotation.vocatives[:_MOST_LINKS]:
            calls = f"{reading.quote(called)} is what the speaker calls"
            if yous := reading.pronouns(index, "you"):
                you = min(yous, key=lambda pronoun: abs(pronoun.start - called.start))
                yield together(called, you, f"{calls} {reading.quote(you)}")
            if listener and listener not in quotation.vocatives:
                yield together(
                    called, listener, f"{calls} {reading.quote(listener)}{GROUNDS[basis]}", SURENESS[basis]
                )


def parties(reading: Reading) -> Iterator[Finding]:
    for index, quotation in enumerate(reading.quotations):
        speaking = [quotation.speaker] if quotation.speaker and is_tagged(quotation) else []
        speaking += reading.pronouns(index, "i")[:1]
        listening = reading.pronouns(index, "you")[:1] + list(quotation.vocatives[:1])
        for a, b in product(speaking, listening):
            yield apart(a, b, f"{reading.quote(a)} is the speaker and {reading.quote(b)} the listener")
        for other in _spoken_of(reading, index):
            for role, party in (("speaker", speaking), ("listener", listening)):
                if party:
                    evidence = (
                        f"{reading.quote(other)} is spoken of, and {reading.quote(party[0])} is the {role}"
                    )
                    yield apart(other, party[0], evidence, 0.8)


def alternation(reading: Reading) -> Iterator[Finding]:
    for quotation in reading.quotations:
        before = _briskly_before(reading, quotation)
        if not (before and before.speaker and quotation.speaker and is_tagged(quotation)):
            continue
        speaker, quoted = quotation.speaker, reading.quote(quotation.speaker)
        if is_tagged(before) and before.speaker != speaker:
            strength = 1.0 if before.span.end == quotation.span.start else 0.7
            evidence = f"{quoted} takes over from {reading.quote(before.speaker)}"
            yield apart(speaker, before.speaker, evidence, strength, quotation.verb)
        first = _briskly_before(reading, before)
        if not (first and first.speaker and is_tagged(first)) or first.speaker == speaker:
            continue
        # Two different nouns are as likely a third voice.
        named_twice = speaker in reading.nouns and first.speaker in reading.nouns
        if reading.agree(speaker, first.speaker) and not named_twice:
            evidence = f"{quoted} speaks when it is again the turn of {reading.quote(first.speaker)}"
            yield together(speaker, first.speaker, evidence, cue=quotation.verb)


def narrator(reading: Reading) -> Iterator[Finding]:
    for nominative, who, strength in (
        ("i", "narrator", 1.0),
        ("we", "narrator's party", 0.2),
        ("you", "reader", 0.1),
    ):
        for earlier, later in pairwise(reading.pronouns(None, nominative)):
            evidence = (
                f"{reading.quote(later)}, like {reading.quote(earlier)}, is in no quotation: it is the {who}"
            )
            yield together(later, earlier, evidence, strength)


def we(reading: Reading) -> Iterator[Finding]:
    said = [
        m
        for m, traits in reading.traits.items()
        if traits.nominative == "we" and traits.quotation is not None
    ]
    for earlier, later in pairwise(said):
        same = reading.traits[earlier].quotation == reading.traits[later].quotation
        if same or reading.position[later] - reading.position[earlier] <= _LOOK_BACK:
            stretch = "speech" if same else "scene"
            evidence = f"{reading.quote(later)} follows {reading.quote(earlier)} in one {stretch}"
            yield together(later, earlier, evidence, 1.0 if same else 0.5)
    for index, quotation in enumerate(reading.quotations):
        if (ours := reading.pronouns(index, "we")) and (group := _last_group(reading, quotation)):
            evidence = f"{reading.quote(ours[0])} is said just after the narrator's {reading.quote(group)}"
            yield together(ours[0], group, evidence, 0.4)


def _briskly_before(reading: Reading, quotation: Quotation) -> Quotation | None:
    before = None if quotation.follows is None else reading.quotations[quotation.follows]
    return before if before and quotation.span.start - before.span.end <= _BRISK else None


def _last_group(reading: Reading, quotation: Quotation) -> Mention | None:
    position = reading.first_from(quotation.span.start)
    for mention in reversed(reading.mentions[max(0, position - _LOOK_BACK) : position]):
        traits = reading.traits[mention]
        if traits.number == "plural" and traits.quotation is None and traits.animate is not False:
            return mention
    return None


def _spoken_of(reading: Reading, index: int) -> Iterator[Mention]:
    """The beings that a quotation mentions in the third person, each wording once."""
    seen = {reading.tree.lower[reading.traits[called].head] for called in reading.quotations[index].vocatives}
    for mention in reading.in_quotation.get(index, ()):
        traits = reading.traits[mention]
        word = traits.nominative or reading.tree.lower[traits.head]
        if (
            traits.person == 3
            and traits.animate
            and word not in seen
            and reading.tree.deps[traits.head] not in DESCRIBING
        ):
            seen.add(word)
            yield mention
