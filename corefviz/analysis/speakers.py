"""Who speaks the passages that have no tag: a beam search over whole conversations.

A speaker earns points, which are log odds, from the passage's own cues and from the speakers before it.
A later tag can therefore settle an earlier passage. The points were set on LitBank's training documents.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import exp, log
from typing import NamedTuple

from corefviz.analysis.cast import Cast
from corefviz.analysis.lexicon import ANSWERING, ASKING, words
from corefviz.analysis.records import Basis
from corefviz.analysis.speech import Passage
from corefviz.story import Mention, Span

_WIDTH = 6
_LOOK_AHEAD = 3
_REPLIES = words("yes no nay yea oh ah well why nothing certainly indeed never")

# For keeping the last passage's speaker, by what lies between the two ...
_ADJACENT, _NARRATION = -5.0, 0.5
_TAG_AND_BREAK, _TAG_ALONE, _TAG_IN_PARAGRAPH = -3.0, 3.0, 8.0
# ... and by their words.
_AFTER_QUESTION, _AFTER_ASKED, _SECOND_QUESTION = -3.0, -1.0, 2.5
_SOUNDS_LIKE_REPLY, _TAGGED_AS_REPLY = -1.5, -2.0
# For a third voice, rather than the last but one.
_NEWCOMER, _NEWCOMER_AFTER_NARRATION = -2.5, -0.3
# For who the speaker is.
_ADDRESSED_NOW, _NAMED_NOW, _ADDRESSED_BEFORE = -4.0, -2.0, 2.0
_LAST_ACTOR, _ACTOR_BEFORE, _NEXT_ACTOR = 2.0, 1.0, 0.8
_ACTS_IN_PARAGRAPH, _LEADS_IN = 1.0, 2.0
_BYSTANDER, _SPEAKS_SOON = -1.0, -0.5


class Choice(NamedTuple):
    speaker: Mention | None
    basis: Basis


_NOBODY = Choice(None, "narration")


@dataclass(frozen=True, slots=True)
class _Path:
    points: float
    choice: Choice
    other: Mention | None
    """Who spoke before the present speaker took over."""
    rest: "_Path | None"


def choose_speakers(
    cast: Cast,
    passages: Sequence[Passage],
    vocatives: Sequence[Sequence[Mention]],
    known: Mapping[int, Choice],
) -> list[Choice]:
    """`known` holds the speakers that a tag or the user has given, by passage."""
    chooser = _Chooser(cast, passages, vocatives, known)
    threads: dict[int, list[int]] = {}
    for index, passage in enumerate(passages):
        threads[index] = [] if passage.previous is None else threads.pop(passage.previous)
        threads[index].append(index)
    choices: dict[int, Choice] = {}
    for thread in threads.values():
        choices.update(chooser.decode(thread))
    return [choices[index] for index in range(len(passages))]


class _Chooser:
    def __init__(
        self,
        cast: Cast,
        passages: Sequence[Passage],
        vocatives: Sequence[Sequence[Mention]],
        known: Mapping[int, Choice],
    ) -> None:
        self.cast, self.tree = cast, cast.tree
        self.passages, self.vocatives, self.known = passages, vocatives, known
        # A file of tokens has no paragraphs of its own, and then a missing break says little.
        self.typeset = any(
            p.tag is None and self._follows_tag(p) and self._opens_paragraph(p) for p in passages
        )

    def decode(self, thread: Sequence[int]) -> Iterator[tuple[int, Choice]]:
        beam = [_Path(0.0, _NOBODY, None, None)]
        for step, index in enumerate(thread, 1):
            beam = self._extend(beam, index, thread[step : step + _LOOK_AHEAD])
        path = beam[0]
        for index in reversed(thread):
            yield index, path.choice
            path = path.rest or path

    def _extend(self, beam: list[_Path], index: int, coming: Sequence[int]) -> list[_Path]:
        passage = self.passages[index]
        stay = 1 / (1 + exp(-self._staying(passage)))
        newcomer = exp(_NEWCOMER_AFTER_NARRATION if self._narrated_sentences(passage) else _NEWCOMER)
        offered = {self.known[index]: 0.0} if index in self.known else self._offered(index, coming)
        cues: dict[Mention | None, tuple[float, float]] = {}
        best: dict[tuple[Mention | None, Mention | None], _Path] = {}
        for path in beam:
            last = path.choice.speaker
            talking = [] if index in self.known else filter(None, (path.other, last))
            options = {Choice(mention, "turn"): 0.0 for mention in talking} | offered
            for choice, points in (options or {_NOBODY: 0.0}).items():
                speaker = choice.speaker
                if speaker not in cues:
                    cues[speaker] = (0.0, 0.0) if index in self.known else self._cues(index, speaker)
                own, taking_over = cues[speaker]
                same, returns = self._chance(speaker, last), self._chance(speaker, path.other)
                staying = stay * same
                changing = (1 - stay) * (1 - same) * (returns + (1 - returns) * newcomer) * exp(taking_over)
                points += path.points + own + log(staying + changing + 1e-6)
                other = path.other if staying > changing or last is None else last
                if (speaker, other) not in best or points > best[speaker, other].points:
                    best[speaker, other] = _Path(points, choice, other, path)
        return sorted(best.values(), key=lambda path: -path.points)[:_WIDTH]

    def _chance(self, a: Mention | None, b: Mention | None) -> float:
        """That two mentions are one person."""
        return ((1 + self.cast.likeness(a, b)) / 2) ** 3

    def _staying(self, passage: Passage) -> float:
        """The points for a passage's having the same speaker as the one before."""
        if passage.previous is None:
            return 0.0
        previous = self.passages[passage.previous]
        if passage.before.start == passage.before.end:
            return _ADJACENT
        if not self._follows_tag(passage):
            points = _NARRATION
        elif self._opens_paragraph(passage):
            points = _TAG_AND_BREAK
        else:
            points = _TAG_IN_PARAGRAPH if self.typeset else _TAG_ALONE
        if self._is_question(previous):
            points += _AFTER_QUESTION + _AFTER_ASKED * (self._verb(previous) in ASKING)
            points += _SECOND_QUESTION * self._is_question(passage)
        points += _SOUNDS_LIKE_REPLY * (self.tree.word(passage.parts[0].start + 1) in _REPLIES)
        return points + _TAGGED_AS_REPLY * (self._verb(passage) in ANSWERING)

    def _offered(self, index: int, coming: Sequence[int]) -> dict[Choice, float]:
        """Speakers besides the last two, with their points."""
        passage = self.passages[index]
        soon = (self.known[later].speaker for later in coming if later in self.known)
        return (
            {Choice(mention, "turn"): _SPEAKS_SOON for mention in soon if mention}
            | {Choice(mention, "vocative"): 0.0 for mention in self._addressed_before(passage)}
            | {Choice(mention, "narration"): _BYSTANDER for mention in self.cast.beings(passage.before)[-3:]}
            | {
                Choice(mention, "narration"): 0.0
                for mention in self._actors(passage) + self._next_actor(passage)
            }
        )

    def _cues(self, index: int, speaker: Mention | None) -> tuple[float, float]:
        """The points that a speaker earns in any case, and those earned by taking over from another."""
        cast, passage = self.cast, self.passages[index]

        def among(mentions: Sequence[Mention]) -> float:
            return max([0.0, *(cast.likeness(speaker, mention) for mention in mentions)])

        names = [m for part in passage.parts for m in cast.within(part) if cast.traits[m].form == "name"]
        actors = self._actors(passage)
        acting = _LAST_ACTOR + _ACTS_IN_PARAGRAPH * (self.typeset and not self._opens_paragraph(passage))
        acting += _LEADS_IN * (self.tree.word(passage.before.end - 1) in (":", ",", "--"))
        points = (
            _ADDRESSED_NOW * among(self.vocatives[index])
            + _NAMED_NOW * (among(names) == 1)
            + acting * among(actors[:1])
            + _ACTOR_BEFORE * among(actors[1:])
            + _NEXT_ACTOR * among(self._next_actor(passage))
        )
        return points, _ADDRESSED_BEFORE * among(self._addressed_before(passage))

    def _addressed_before(self, passage: Passage) -> list[Mention]:
        if passage.previous is None:
            return []
        tag = self.passages[passage.previous].tag
        listener = self.cast.at(tag.listener) if tag else None
        return [*self.vocatives[passage.previous][-3:], *filter(None, [listener])]

    def _actors(self, passage: Passage) -> list[Mention]:
        """The first subjects of the last two sentences of narration that have any, the later first."""
        if self._follows_tag(passage):
            return []
        subjects = reversed(list(filter(self.cast.is_subject, self.cast.beings(passage.before))))
        return list({self.cast.traits[m].sentence: m for m in subjects}.values())[:2]

    def _next_actor(self, passage: Passage) -> list[Mention]:
        start, end = passage.after
        if start == end:
            return []
        end = min(end, self.tree.story.sentences[self.tree.sentence_of[start]].end)
        return list(filter(self.cast.is_subject, self.cast.beings(Span(start, end))))[:1]

    def _narrated_sentences(self, passage: Passage) -> int:
        """How many sentences stand between this passage and the last, not counting that one's tag."""
        start, end = passage.before
        if start == end:
            return 0
        tag = None if passage.previous is None else self.passages[passage.previous].tag
        tagged = tag is not None and tag.verb >= start
        return self.tree.sentence_of[end - 1] - self.tree.sentence_of[start] + (not tagged)

    def _follows_tag(self, passage: Passage) -> bool:
        return passage.before.start < passage.before.end and self._narrated_sentences(passage) == 0

    def _opens_paragraph(self, passage: Passage) -> bool:
        start = passage.parts[0].start
        return self.tree.story.paragraphs[self.tree.paragraph_of[start]].start == start

    def _is_question(self, passage: Passage) -> bool:
        return self.tree.word(passage.parts[-1].end - 2) == "?"

    def _verb(self, passage: Passage) -> str:
        return self.tree.lemmas[passage.tag.verb] if passage.tag else ""
