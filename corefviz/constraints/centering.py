"""The discourse constraints of Do, Bethard and Moens (2015), after centering theory."""

from collections.abc import Iterator

from corefviz.analysis.lexicon import REFLEXIVES, words
from corefviz.analysis.records import Frame
from corefviz.constraints.reading import Finding, Reading, apart, together
from corefviz.instances import Kind
from corefviz.story import Mention

# The two sides of these may well be one thing.
_EQUATING = words("be become seem remain call name mean")
_EQUATING_PREPOSITIONS = words("as into like")
# After these a plain pronoun does for a reflexive: "he took it with him".
_AROUND_ONESELF = words("with about before behind around round beside near after within above beneath under")


def disjoint(reading: Reading) -> Iterator[Finding]:
    for verb, subject, other, role in _arguments(reading):
        if other != subject and not _is_reflexive(reading, other):
            evidence = (
                f"{reading.quote(subject)} is the subject of {reading.quote_word(verb)} "
                f"and {reading.quote(other)} {role}"
            )
            yield apart(other, subject, evidence, cue=verb)


def _arguments(reading: Reading) -> Iterator[tuple[int, Mention, Mention, str]]:
    """Each verb and its subject, with each of its other arguments."""
    tree = reading.tree
    for frame in reading.analysis.frames:
        if frame.subject is None or frame.lemma in _EQUATING:
            continue
        for other in filter(None, (frame.object, frame.recipient)):
            yield frame.verb, frame.subject, other, "its object"
        for preposition in tree.children(frame.verb, "prep"):
            word, token = tree.lower[preposition], tree.child(preposition, "pobj")
            if token is None or word in _EQUATING_PREPOSITIONS or not tree.one_voice(token, frame.verb):
                continue
            oblique = reading.headed.get(token)
            if oblique and not (word in _AROUND_ONESELF and reading.traits[oblique].form == "pronoun"):
                yield frame.verb, frame.subject, oblique, f"its object after “{word}”"
    for quotation in reading.quotations:
        if quotation.verb is not None and quotation.speaker and quotation.listener:
            yield quotation.verb, quotation.speaker, quotation.listener, "the one spoken to"


def protop(reading: Reading) -> Iterator[Finding]:
    back = 3 if reading.reach.relaxed_protop else 1
    where = "the three sentences before" if back > 1 else "the sentence before"
    window = reading.reach.window
    for sentence, pronouns in _narrated_pronouns(reading):
        earlier = [m for s in range(sentence - back, sentence) for m in reading.in_sentence.get(s, ())]
        phrases = [m for m in reading.in_sentence[sentence] if m in reading.nouns][:window]
        # "The king lost his crown" has no need of the sentence before.
        pronouns = [
            pronoun
            for pronoun in pronouns[:window]
            if reading.traits[pronoun].person == 3
            and not any(m < pronoun and reading.agree(m, pronoun) for m in phrases)
        ]
        # Where nothing agrees, the story has plainly changed its topic.
        fitting = [m for m in earlier[-window:] if any(reading.agree(m, pronoun) for pronoun in pronouns)]
        if fitting:
            evidence = (
                f"{reading.quote(pronouns[0])}, or another pronoun of its sentence, goes back to {where}"
            )
            yield Finding(Kind.TOGETHER, tuple(pronouns), tuple(fitting), evidence)


def famdef(reading: Reading) -> Iterator[Finding]:
    for _, pronouns in _narrated_pronouns(reading):
        for pronoun in pronouns:
            evidence = f"{reading.quote(pronoun)} is a pronoun, so stands for something already known"
            yield Finding(Kind.NOT_NEW, (pronoun,), (), evidence)


def align(reading: Reading) -> Iterator[Finding]:
    frames: dict[int, list[Frame]] = {}
    for frame in reading.analysis.frames:
        frames.setdefault(reading.tree.sentence_of[frame.verb], []).append(frame)
    for sentence, pronouns in _narrated_pronouns(reading):
        before = frames.get(sentence - 1, [])
        if len(pronouns) == len(before) == 1 and (subject := before[0].subject):
            if not reading.agree(pronouns[0], subject):
                continue
            evidence = (
                f"{reading.quote(pronouns[0])} is its sentence's only pronoun, and {reading.quote(subject)} "
                "the only subject of the sentence before"
            )
            yield together(pronouns[0], subject, evidence, cue=before[0].verb)


def _is_reflexive(reading: Reading, mention: Mention) -> bool:
    return reading.tree.lower[reading.traits[mention].head] in REFLEXIVES


def _narrated_pronouns(reading: Reading) -> Iterator[tuple[int, list[Mention]]]:
    """The pronouns of each sentence that has some, and holds no quotation."""
    sentence_of = reading.tree.sentence_of
    quoted = {
        sentence
        for quotation in reading.quotations
        for start, end in quotation.parts
        for sentence in range(sentence_of[start], sentence_of[end - 1] + 1)
    }
    for sentence, mentions in reading.in_sentence.items():
        pronouns = [mention for mention in mentions if reading.traits[mention].form == "pronoun"]
        if pronouns and sentence not in quoted:
            yield sentence, pronouns
