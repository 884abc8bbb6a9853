"""A story's mentions, as candidates for speaking and listening."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

from corefviz.analysis.lexicon import POSSESSIVES, REFLEXIVES, words
from corefviz.analysis.names import name_of
from corefviz.analysis.records import Traits
from corefviz.analysis.traits import noun_of, traits_of
from corefviz.analysis.tree import Tree
from corefviz.analysis.usage import Usage
from corefviz.story import Mention, Span

_LOOK_BACK = 150
_LONGEST_VOCATIVE = 5
_BEFORE_VOCATIVE = words("“ , ! ; . ? -- oh o ah you thou ye")
_AFTER_VOCATIVE = words("” , ! ; . ? : --")


class Cast:
    def __init__(
        self, tree: Tree, traits: Mapping[Mention, Traits], headed: Mapping[int, Mention], usage: Usage
    ) -> None:
        self.tree = tree
        self.traits = dict(traits)
        self._marked = frozenset(traits)
        self._headed = headed
        self._usage = usage
        self._mentions = list(traits)
        self._starts = [mention.start for mention in traits]
        self._likeness: dict[tuple[Mention, Mention], float] = {}

    def at(self, head: int | None) -> Mention | None:
        """The mention with this head. A word that nobody marked still takes its turn, so gets a stand-in."""
        if head is None:
            return None
        if head in self._headed:
            return self._headed[head]
        stand_in = Span(head, head + 1)
        self.traits[stand_in] = traits_of(self.tree, stand_in, head, None, self._usage)
        return stand_in

    def if_marked(self, mention: Mention | None) -> Mention | None:
        """The user may have named a mention that has since gone."""
        return mention if mention in self._marked else None

    def marked_as(self, mention: Mention | None) -> Mention | None:
        """For a stand-in, the nearest real mention with its noun, if any is near."""
        if mention is None or mention in self._marked:
            return mention
        if self.traits[mention].form == "pronoun":
            return None
        near = self.within(Span(mention.start - _LOOK_BACK, mention.start + _LOOK_BACK))
        same = [m for m in near if self.tree.lower[self.traits[m].head] == self.tree.lower[mention.start]]
        return min(same, key=lambda m: abs(m.start - mention.start), default=None)

    def within(self, span: Span) -> list[Mention]:
        return self._mentions[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]

    def likeness(self, a: Mention | None, b: Mention | None) -> float:
        """From 1 where two mentions are plainly one person to -1 where they are plainly two."""
        if a is None or b is None:
            return 0.0
        if (a, b) not in self._likeness:
            self._likeness[a, b] = 1.0 if a == b else self._compare(a, b)
        return self._likeness[a, b]

    def _compare(self, a: Mention, b: Mention) -> float:
        x, y = self.traits[a], self.traits[b]
        if x.person != y.person or (x.number and y.number and x.number != y.number):
            return -1.0
        if {x.gender, y.gender} == {"male", "female"}:
            return -1.0
        if x.form == y.form == "pronoun":
            return 1.0 if x.person == 1 else 0.6 if x.nominative == y.nominative else -0.5
        if x.form == y.form == "name":
            first, second = name_of(self.tree, a, x.head), name_of(self.tree, b, y.head)
            if not (first and second and set(first.parts) & set(second.parts)):
                return -1.0
            return -0.5 if first.title and second.title and first.title != second.title else 1.0
        if x.form == y.form:
            if noun_of(self.tree, x.head) != noun_of(self.tree, y.head):
                return -0.5
            return 1.0 if self.tree.word(x.head - 1) == self.tree.word(y.head - 1) else 0.3
        if x.gender and x.gender == y.gender:
            return 0.5 if "pronoun" in (x.form, y.form) else 0.2
        return 0.2 if "pronoun" in (x.form, y.form) else -0.1

    def beings(self, narration: Span) -> list[Mention]:
        """Those in the last of a stretch of narration who could speak or listen."""
        return [
            mention
            for mention in self.within(Span(max(narration.start, narration.end - _LOOK_BACK), narration.end))
            if self._could_speak(self.traits[mention])
        ]

    def _could_speak(self, traits: Traits) -> bool:
        if self.tree.lower[traits.head] in REFLEXIVES:
            return False
        return bool(traits.animate) or (
            traits.animate is None and traits.form != "nominal" and not traits.determiner
        )

    def is_subject(self, mention: Mention) -> bool:
        """Its owner stands in for a subject such as "his eyes"."""
        head = self.traits[mention].head
        if self.tree.deps[head] == "poss":
            head = self.tree.heads[head]
            if head in self._headed and self.traits[self._headed[head]].animate:
                return False
        return self.tree.deps[head] in ("nsubj", "nsubjpass")

    def is_owner(self, mention: Mention) -> bool:
        head = self.traits[mention].head
        return self.tree.deps[head] == "poss" or self.tree.lower[head] in POSSESSIVES - {"her"}

    def vocatives(self, part: Span, passage: int) -> Iterator[Mention]:
        for mention in self.within(part):
            traits = self.traits[mention]
            if (
                traits.quotation == passage
                and traits.form != "pronoun"
                and mention.end - mention.start <= _LONGEST_VOCATIVE
                and self.tree.word(mention.start - 1) in _BEFORE_VOCATIVE
                and self.tree.word(mention.end) in _AFTER_VOCATIVE
                and (traits.animate or (traits.animate is None and traits.form == "name"))
                and (traits.determiner is None or self.tree.lower[mention.start] == "my")
                and not (
                    traits.number == "plural" and self.tree.deps[traits.head] in ("conj", "dobj", "pobj")
                )
            ):
                yield mention
