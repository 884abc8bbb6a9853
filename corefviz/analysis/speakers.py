"""Who speaks the passages that have no tag: a beam search over whole conversations.

Each choice of speaker earns points from its own cues, and from how it follows the speakers before it. A later
tag can therefore settle an earlier passage. The points were set on LitBank's training documents.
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
_REPLIES = words("yes no nay yea oh ah well why nothing certainly indeed never")
W = {
    "adjacent": -5.0,
    "new_paragraph": -3.0,
    "same_paragraph": 3.0,
    "question": -3.0,
    "both_ask": 2.5,
    "reply": -1.5,
    "beat": 0.5,
    "answer": -2.0,
    "back": 2.5,
    "back_far": 0.3,
    "own_vocative": -4.0,
    "called": 2.0,
    "named": -2.0,
    "power": 3.0,
    "voc": 0.0,
    "actor": 2.0,
    "actor2": 1.0,
    "actor_near": 1.0,
    "being": -1.0,
    "after": 0.8,
    "coming": -0.5,
    "you_asked": -1.0,
    "typeset": 8.0,
    "lead": 2.0,
}


class Choice(NamedTuple):
    speaker: Mention | None
    basis: Basis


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


def _chance(likeness: float) -> float:
    """That two mentions so alike are one person."""
    return ((1 + likeness) / 2) ** W["power"]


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
            passage.tag is None and self._follows_tag(passage) and self._opens_paragraph(passage)
            for passage in passages
        )

    def decode(self, thread: Sequence[int]) -> Iterator[tuple[int, Choice]]:
        beam = [_Path(0.0, Choice(None, "narration"), None, None)]
        for step, index in enumerate(thread):
            beam = self._extend(beam, index, thread[step + 1 : step + 4])
        path = beam[0]
        for index in reversed(thread):
            yield index, path.choice
            path = path.rest or path

    def _extend(self, beam: list[_Path], index: int, coming: Sequence[int]) -> list[_Path]:
        passage, likeness = self.passages[index], self.cast.likeness
        stay = 1 / (1 + exp(-self._staying(passage)))
        newcomer = exp(-W["back"] if self._narrated_sentences(passage) == 0 else -W["back_far"])
        offered = {} if index in self.known else self._offered(index, coming)
        own: dict[Mention | None, tuple[float, float]] = {}
        best: dict[tuple[Mention | None, Mention | None], _Path] = {}
        for path in beam:
            last = path.choice.speaker
            options: dict[Mention | None, tuple[Basis, float]] = dict(offered)
            if index in self.known:
                options[self.known[index].speaker] = self.known[index].basis, 0.0
            else:
                options |= {m: ("turn", 0.0) for m in (path.other, last) if m}
            for speaker, (basis, points) in (options or {None: ("narration", 0.0)}).items():
                if speaker not in own:
                    own[speaker] = self._cues(index, speaker)
                same, returns = (_chance(likeness(speaker, m)) for m in (last, path.other))
                staying = stay * same
                changing = (1 - stay) * (1 - same) * (returns + (1 - returns) * newcomer) * own[speaker][1]
                points += path.points + own[speaker][0] + log(staying + changing + 1e-6)
                continues = staying > changing
                other = path.other if continues or last is None else last
                if (speaker, other) not in best or points > best[speaker, other].points:
                    best[speaker, other] = _Path(points, Choice(speaker, basis), other, path)
        return sorted(best.values(), key=lambda path: -path.points)[:_WIDTH]

    def _staying(self, passage: Passage) -> float:
        """The points for a passage's having the same speaker as the one before."""
        if passage.previous is None:
            return 0.0
        tree, previous = self.tree, self.passages[passage.previous]
        if passage.before.start == passage.before.end:
            return W["adjacent"]
        if not self._follows_tag(passage):
            points = W["beat"]
        elif self._opens_paragraph(passage):
            points = W["new_paragraph"]
        else:
            points = W["typeset"] if self.typeset else W["same_paragraph"]
        if self._is_question(previous):
            points += W["question"] + W["both_ask"] * self._is_question(passage)
            points += W["you_asked"] * bool(previous.tag and tree.lemmas[previous.tag.verb] in ASKING)
        points += W["reply"] * (tree.word(passage.parts[0].start + 1) in _REPLIES)
        return points + W["answer"] * bool(passage.tag and tree.lemmas[passage.tag.verb] in ANSWERING)

    def _offered(self, index: int, coming: Sequence[int]) -> dict[Mention | None, tuple[Basis, float]]:
        """Speakers other than the last two, with their points."""
        cast, passage = self.cast, self.passages[index]
        offered: dict[Mention | None, tuple[Basis, float]] = {}
        for later in coming:
            if later in self.known and self.known[later].speaker:
                offered[self.known[later].speaker] = "turn", W["coming"]
        if passage.previous is not None:
            for called in self._called(passage.previous):
                offered[called] = "vocative", W["voc"]
        for mention in cast.beings(passage.before)[-3:]:
            offered.setdefault(mention, ("narration", W["being"]))
        for mention in self._actors(passage) + self._actor_after(passage):
            offered[mention] = "narration", 0.0
        return offered

    def _cues(self, index: int, speaker: Mention | None) -> tuple[float, float]:
        """The points that a speaker earns in any case, and those earned by taking over from another."""
        if index in self.known:
            return 0.0, 1.0
        cast, passage = self.cast, self.passages[index]

        def among(mentions: Sequence[Mention]) -> float:
            return max([0.0, *(cast.likeness(speaker, mention) for mention in mentions)])

        names = [m for part in passage.parts for m in cast.within(part) if cast.traits[m].form == "name"]
        points = W["own_vocative"] * among(self.vocatives[index]) + W["named"] * (among(names) == 1)
        actors = self._actors(passage)
        near = W["actor_near"] * (self.typeset and not self._opens_paragraph(passage))
        near += W["lead"] * (self.tree.word(passage.before.end - 1) in (":", ",", "--"))
        points += (W["actor"] + near) * among(actors[:1]) + W["actor2"] * among(actors[1:])
        points += W["after"] * among(self._actor_after(passage))
        called = [] if passage.previous is None else self._called(passage.previous)
        return points, exp(W["called"] * among(called))

    def _called(self, index: int) -> list[Mention]:
        tag = self.passages[index].tag
        listener = self.cast.at(tag.listener) if tag else None
        return [*self.vocatives[index], *filter(None, [listener])]

    def _actors(self, passage: Passage) -> list[Mention]:
        """The first subjects of the last two sentences of narration that have any, the later first."""
        if self._follows_tag(passage):
            return []
        subjects = reversed(list(filter(self.cast.is_subject, self.cast.beings(passage.before))))
        return list({self.cast.traits[m].sentence: m for m in subjects}.values())[:2]

    def _actor_after(self, passage: Passage) -> list[Mention]:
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
        return (
            self.tree.sentence_of[end - 1] - self.tree.sentence_of[start] + (not (tag and tag.verb >= start))
        )

    def _follows_tag(self, passage: Passage) -> bool:
        return passage.before.start < passage.before.end and self._narrated_sentences(passage) == 0

    def _opens_paragraph(self, passage: Passage) -> bool:
        start = passage.parts[0].start
        return self.tree.story.paragraphs[self.tree.paragraph_of[start]].start == start

    def _is_question(self, passage: Passage) -> bool:
        return self.tree.lower[passage.parts[-1].end - 2] == "?"
