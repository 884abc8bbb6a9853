"""Who is in focus when a pronoun comes, after Lappin and Leass (1994).

Each of the last few mentions that agree with the pronoun earns points for its cues, and a softmax turns the
points into shares. The points were set on LitBank's training documents and GUM.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import exp

from corefviz.analysis.lexicon import REFLEXIVES
from corefviz.constraints.reading import Finding, Reading
from corefviz.instances import Kind
from corefviz.story import Mention

_LOOK_BACK = 30
_CANDIDATES = 7
_LEAST_SHARE = 0.1
_ROLES = {"nsubj": "subject", "nsubjpass": "subject", "poss": "owner", "dobj": "object", "dative": "object"}

# A cue is worded to follow "it ...", since those in favour are the evidence.
_POINTS = {
    "is the nearest that agrees": 0.8,
    "is the second nearest that agrees": 0.3,
    "is third": -0.1,
    "is further": -0.5,
    "is in the same sentence": 2.4,
    "is in the sentence before": 0.8,
    "is two sentences back": -0.8,
    "is long ago": -1.9,
    "takes this pronoun elsewhere": 1.1,
    "is the subject of the pronoun's clause": 1.1,
    "is already a pronoun": 0.9,
    "has come up in the conversation": 0.8,
    "does the same thing": 0.7,
    "has the same role": 0.4,
    "is a subject": 0.3,
    "has a minor role": -0.4,
    "only describes": -0.8,
    "is no group of people": -0.8,
    "may be of either sex": -0.8,
    "is part of another phrase": -0.9,
    "takes another pronoun elsewhere": -1.1,
    "is in the narration": -1.5,
    "is present": -1.7,
    "would need a reflexive": -1.9,
    "may be a thing": -2.4,
}
_BY_RANK, _BY_SENTENCE = list(_POINTS)[:4], list(_POINTS)[4:8]
_NOBODY = -0.5


def focus(reading: Reading) -> Iterator[Finding]:
    """A pronoun earns the share of the best candidate in its chain, and no more for having several.

    Hence the instances are nested: the first candidate; the first or the second; one of the first three.
    """
    for pronoun, candidates in Focus(reading).contests():
        odds = {mention: exp(sum(_POINTS[cue] for cue in cues)) for mention, cues in candidates.items()}
        total = sum(odds.values()) + exp(_NOBODY)
        best = [m for m in sorted(odds, key=lambda m: -odds[m])[:3] if odds[m] / total >= _LEAST_SHARE]
        shares = [odds[mention] / total for mention in best]
        for count, (share, following) in enumerate(pairwise([*shares, 0.0]), 1):
            if share - following >= _LEAST_SHARE / 2:
                named = " or ".join(map(reading.quote, best[:count]))
                evidence = f"{named} is in focus at {reading.quote(pronoun)}"
                if count == 1 and (cues := [cue for cue in candidates[best[0]] if _POINTS[cue] > 0]):
                    evidence += f": it {' and '.join(sorted(cues, key=lambda cue: -_POINTS[cue])[:2])}"
                strength = round(share - following, 2)
                yield Finding(Kind.TOGETHER, (pronoun,), tuple(best[:count]), evidence, strength=strength)


class Focus:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.roles = {m: _ROLES.get(reading.tree.deps[t.head], "") for m, t in reading.traits.items()}
        self.roles.update(
            (q.speaker, "subject") for q in reading.quotations if q.speaker and q.speaker_basis == "tag"
        )
        self.inner = {b for a, b in pairwise(reading.mentions) if a.contains(b)}
        self.subjects = {
            mention: reading.clause_subject(traits.head)
            for mention, traits in reading.traits.items()
            if traits.form == "pronoun" and traits.person == 3
        }
        # "The cat licked her paws" shows which pronoun this story gives its cat.
        self.habits = Counter(
            (reading.nouns[subject], reading.traits[pronoun].nominative)
            for pronoun, subject in self.subjects.items()
            if subject and subject in reading.nouns and self.roles[pronoun] == "owner"
        )

    def contests(self) -> Iterator[tuple[Mention, dict[Mention, list[str]]]]:
        """Each pronoun with its candidates' cues. Narration looks past quotations."""
        reading = self.reading
        narration = reading.in_quotation.get(None, [])
        place = {mention: index for index, mention in enumerate(narration)}
        for pronoun in self.subjects:
            pool: Sequence[Mention] = narration if pronoun in place else reading.mentions
            end = place.get(pronoun, reading.position[pronoun])
            candidates: dict[Mention, list[str]] = {}
            sentences = {reading.traits[pronoun].sentence}
            for mention in reversed(pool[max(end - _LOOK_BACK, 0) : end]):
                sentences.add(reading.traits[mention].sentence)
                if reading.agree(pronoun, mention) and reading.traits[mention].head < pronoun.start:
                    candidates[mention] = [
                        _BY_RANK[min(len(candidates), 3)],
                        _BY_SENTENCE[min(len(sentences) - 1, 3)],
                        *self._of_sense(pronoun, mention),
                        *self._of_grammar(pronoun, mention),
                        *self._of_speech(pronoun, mention),
                    ]
                    if len(candidates) == _CANDIDATES:
                        break
            yield pronoun, candidates

    def _of_sense(self, pronoun: Mention, mention: Mention) -> Iterator[str]:
        nominative, traits = self.reading.traits[pronoun].nominative, self.reading.traits[mention]
        if traits.form == "pronoun":
            yield "is already a pronoun"
            return
        if nominative == "they":
            if traits.animate is False or not traits.number:
                yield "is no group of people"
        elif not traits.gender:
            yield "may be of either sex" if traits.animate or nominative == "it" else "may be a thing"
            noun = self.reading.nouns[mention]
            own = self.subjects[pronoun] == mention and self.roles[pronoun] == "owner"
            lead = (
                2 * self.habits[noun, nominative]
                - own
                - sum(self.habits[noun, p] for p in ("he", "she", "it"))
            )
            if lead:
                yield "takes this pronoun elsewhere" if lead > 0 else "takes another pronoun elsewhere"

    def _of_grammar(self, pronoun: Mention, mention: Mention) -> Iterator[str]:
        tree, head = self.reading.tree, self.reading.traits[mention].head
        role, its_role = self.roles[pronoun], self.roles[mention]
        owns = role == "owner" or tree.lower[pronoun.start] in REFLEXIVES
        if its_role == "subject":
            yield "is a subject"
            if role == "subject" and tree.lemmas[tree.heads[pronoun.start]] == tree.lemmas[tree.heads[head]]:
                yield "does the same thing"
        elif not its_role:
            yield "has a minor role"
        if role and role == its_role:
            yield "has the same role"
        if mention == self.subjects[pronoun]:
            yield "is the subject of the pronoun's clause" if owns else "would need a reflexive"
        if mention in self.inner and mention in self.reading.nouns:
            yield "is part of another phrase"
        if tree.deps[head] in ("attr", "appos"):
            yield "only describes"

    def _of_speech(self, pronoun: Mention, mention: Mention) -> Iterator[str]:
        own, its = (self.reading.traits[m].quotation for m in (pronoun, mention))
        if own is None:
            return
        turn = self.reading.quotations[own]
        if mention in (turn.speaker, turn.listener) or (
            its is not None and mention in self.reading.quotations[its].vocatives
        ):
            yield "is present"
        elif its != own:
            yield "is in the narration" if its is None else "has come up in the conversation"
