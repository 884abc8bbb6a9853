"""Who speaks each turn, and to whom, where the tags do not say."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from corefviz.analysis.lexicon import THINKING, words
from corefviz.analysis.records import Basis, Quotation, Traits
from corefviz.analysis.speech import Turn
from corefviz.analysis.traits import noun_of
from corefviz.analysis.tree import Tree
from corefviz.document import Attribution
from corefviz.story import Mention, Span

# More narration than this, in tokens, ends a conversation.
_LONGEST_PAUSE = 60
_LOOK_BACK = 150
_BEFORE_VOCATIVE = words("“ , ! ; . ? -- — oh o ah you thou")
_AFTER_VOCATIVE = words("” , ! ; . ? : -- —")


class Cast:
    """The story's mentions, as candidates for speaking and listening."""

    def __init__(self, tree: Tree, traits: Mapping[Mention, Traits], headed: Mapping[int, Mention]) -> None:
        self.tree, self.traits, self.headed = tree, traits, headed
        self.mentions = list(traits)
        self.starts = [mention.start for mention in traits]

    def within(self, span: Span) -> list[Mention]:
        return self.mentions[bisect_left(self.starts, span.start) : bisect_left(self.starts, span.end)]

    def differ(self, a: Mention, b: Mention) -> bool | None:
        """Whether two speakers are two people; None where their words cannot tell."""
        x, y = self.traits[a], self.traits[b]
        if a == b or x.nominative == y.nominative == "i":
            return False
        if x.person != y.person or (x.gender and y.gender and x.gender != y.gender):
            return True
        if x.number and y.number and x.number != y.number:
            return True
        if x.form != y.form or x.form == "pronoun":
            return None
        return noun_of(self.tree, x.head) != noun_of(self.tree, y.head)

    def actors(self, narration: Span) -> Iterator[Mention]:
        """The animate subjects of a stretch of narration, the last sentence's first."""
        subjects = [
            mention
            for mention in self.within(Span(max(narration.start, narration.end - _LOOK_BACK), narration.end))
            if self.traits[mention].animate
            and self.tree.deps[self.traits[mention].head] in ("nsubj", "nsubjpass")
        ]
        yield from sorted(subjects, key=lambda mention: -self.traits[mention].sentence)

    def vocatives(self, turn: Turn, index: int) -> Iterator[Mention]:
        for part in turn.parts:
            for mention in self.within(part):
                traits = self.traits[mention]
                if (
                    traits.quotation == index
                    and traits.form != "pronoun"
                    and (traits.animate or (traits.form == "name" and traits.animate is None))
                    and (traits.determiner is None or self.tree.lower[mention.start] == "my")
                    and self.tree.word(mention.start - 1) in _BEFORE_VOCATIVE
                    and self.tree.word(mention.end) in _AFTER_VOCATIVE
                ):
                    yield mention


def attribute(
    cast: Cast, turns: Sequence[Turn], previous: Sequence[int | None], attributions: Sequence[Attribution]
) -> tuple[Quotation, ...]:
    """`previous` gives, for each turn, the one before it at the same depth."""
    given = {attribution.quotation.start: attribution for attribution in attributions}
    quotations: list[Quotation] = []
    for index, (turn, before) in enumerate(zip(turns, previous, strict=True)):
        tag = turn.tag
        quotation = Quotation(
            tuple(turn.parts),
            tag.verb if tag else None,
            cast.headed.get(tag.speaker) if tag and tag.speaker is not None else None,
            cast.headed.get(tag.listener) if tag and tag.listener is not None else None,
            vocatives=tuple(cast.vocatives(turn, index)),
            follows=before if turn.before.end - turn.before.start <= _LONGEST_PAUSE else None,
        )
        if user := next((given[part.start] for part in turn.parts if part.start in given), None):
            speaker, listener = (m if m in cast.traits else None for m in (user.speaker, user.listener))
            quotation = replace(
                quotation, speaker=speaker, listener=listener, speaker_basis="user", listener_basis="user"
            )
        elif tag is None:
            speaker, basis = _untagged_speaker(cast, turn, quotation, quotations)
            quotation = replace(quotation, speaker=speaker, speaker_basis=basis)
        quotations.append(quotation)
    following = {q.follows: q for q in quotations}
    return tuple(
        _with_listener(cast, q, None if q.follows is None else quotations[q.follows], following.get(index))
        for index, q in enumerate(quotations)
    )


def _untagged_speaker(
    cast: Cast, turn: Turn, quotation: Quotation, earlier: Sequence[Quotation]
) -> tuple[Mention | None, Basis]:
    last = None if quotation.follows is None else earlier[quotation.follows]
    if last and last.follows is not None and earlier[last.follows].speaker:
        return earlier[last.follows].speaker, "turn"
    return next(cast.actors(turn.before), None), "narration"


def _with_listener(
    cast: Cast, quotation: Quotation, before: Quotation | None, after: Quotation | None
) -> Quotation:
    if quotation.listener or quotation.listener_basis == "user":
        return quotation
    if quotation.verb is not None and cast.tree.lemmas[quotation.verb] in THINKING:
        return quotation
    for other in (before, after):
        if (
            other
            and other.speaker
            and not (quotation.speaker and cast.differ(other.speaker, quotation.speaker) is False)
        ):
            return replace(quotation, listener=other.speaker, listener_basis="turn")
    if quotation.vocatives:
        return replace(quotation, listener=quotation.vocatives[0], listener_basis="vocative")
    return quotation
