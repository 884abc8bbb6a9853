"""What every constraint reads, and the few ways in which they pair mentions."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple, TypeVar

from corefviz.analysis.frames import clause_subject
from corefviz.analysis.lexicon import MOSTLY_MALE
from corefviz.analysis.names import Name, name_of
from corefviz.analysis.records import Analysis
from corefviz.analysis.traits import is_group, noun_of
from corefviz.analysis.tree import Tree
from corefviz.constraints.aliases import find_bearers
from corefviz.instances import Kind
from corefviz.story import Mention, Span, in_order

_LONGEST_EXCERPT = 10
# In "you are a fool" and "I, the king", the noun only describes someone already meant.
DESCRIBING = ("attr", "appos", "oprd", "npadvmod")
Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True, slots=True)
class Reach:
    """How far the paper's constraints look."""

    window: int = 40
    """Pairs are at most this many mentions apart, except that each always reaches its predecessor."""
    relaxed_protop: bool = False
    """Whether `protop` looks three sentences back, rather than one."""


class Finding(NamedTuple):
    """An instance, before the catalogue gives it its constraint's name."""

    kind: Kind
    mentions: tuple[Mention, ...]
    others: tuple[Mention, ...]
    evidence: str
    cues: tuple[Span, ...] = ()
    value: str = ""
    strength: float = 1.0


def together(a: Mention, b: Mention, evidence: str, strength: float = 1.0, cue: int | None = None) -> Finding:
    return Finding(Kind.TOGETHER, (a,), (b,), evidence, _cues(cue), strength=strength)


def apart(a: Mention, b: Mention, evidence: str, strength: float = 1.0, cue: int | None = None) -> Finding:
    return Finding(Kind.APART, (a,), (b,), evidence, _cues(cue), strength=strength)


def valued(mention: Mention, value: str, evidence: str, strength: float = 1.0) -> Finding:
    return Finding(Kind.VALUE, (mention,), (), evidence, (), value, strength)


def _cues(token: int | None) -> tuple[Span, ...]:
    return () if token is None else (Span(token, token + 1),)


class Reading:
    """An analysis with the indexes that several constraints share."""

    def __init__(self, analysis: Analysis, reach: Reach) -> None:
        self.analysis = analysis
        self.reach = reach
        self.tree = Tree(analysis.story, analysis.parse)
        self.mentions = analysis.mentions
        self.quotations = analysis.quotations
        self.traits = dict(zip(analysis.mentions, analysis.traits, strict=True))
        self.position = {mention: index for index, mention in enumerate(analysis.mentions)}
        self._excerpts: dict[Span, str] = {}

    def quote(self, span: Span) -> str:
        """The span's words in quotation marks, for a piece of evidence."""
        if span not in self._excerpts:
            end = min(span.end, span.start + _LONGEST_EXCERPT)
            excerpt = self.analysis.story.excerpt(Span(span.start, end))
            self._excerpts[span] = f"“{excerpt}{' …' if end < span.end else ''}”"
        return self._excerpts[span]

    def quote_word(self, token: int) -> str:
        return self.quote(Span(token, token + 1))

    @cached_property
    def phrases(self) -> list[Mention]:
        """The mentions that are no pronouns."""
        return [mention for mention, traits in self.traits.items() if traits.form != "pronoun"]

    @cached_property
    def nouns(self) -> dict[Mention, str]:
        return {mention: noun_of(self.tree, self.traits[mention].head) for mention in self.phrases}

    @cached_property
    def bearers(self) -> dict[Mention, Name]:
        """For each mention that is a name, whose it is."""
        named = (m for m in self.phrases if self.traits[m].form == "name")
        return find_bearers({m: name for m in named if (name := name_of(self.tree, m, self.traits[m].head))})

    @cached_property
    def in_sentence(self) -> dict[int, list[Mention]]:
        return grouped(self.mentions, lambda mention: self.traits[mention].sentence)

    @cached_property
    def in_quotation(self) -> dict[int | None, list[Mention]]:
        """Under None, the mentions of the narration."""
        return grouped(self.mentions, lambda mention: self.traits[mention].quotation)

    @cached_property
    def headed(self) -> dict[int, Mention]:
        """For a token, the widest mention that it heads."""
        return {traits.head: mention for mention, traits in reversed(self.traits.items())}

    @cached_property
    def modifiers(self) -> dict[Mention, frozenset[str]]:
        """The words before each phrase's head."""
        return {m: frozenset(self.tree.lower[m.start : self.traits[m].head]) for m in self.phrases}

    @cached_property
    def _groups(self) -> frozenset[Mention]:
        plurals = (m for m in self.phrases if self.traits[m].number == "plural")
        return frozenset(m for m in plurals if is_group(self.tree, m, self.traits[m].head))

    @cached_property
    def _coarguments(self) -> frozenset[tuple[Mention | None, ...]]:
        frames = self.analysis.frames
        return frozenset(pair for f in frames for pair in permutations((f.subject, f.object, f.recipient), 2))

    def coarguments(self, a: Mention, b: Mention) -> bool:
        """Whether two mentions fill roles of one verb."""
        return (a, b) in self._coarguments

    def is_group(self, mention: Mention) -> bool:
        return mention in self._groups

    def agree(self, a: Mention, b: Mention) -> bool:
        """Whether nothing in their grammar keeps two mentions apart."""
        x, y = self.traits[a], self.traits[b]
        if x.person != y.person or (x.number and y.number and x.number != y.number):
            return False
        if x.gender and y.gender:
            return x.gender == y.gender
        if "male" in (x.gender, y.gender) or "female" not in (x.gender, y.gender):
            return True
        return self.nouns.get(a) not in MOSTLY_MALE and self.nouns.get(b) not in MOSTLY_MALE

    def clause_subject(self, token: int) -> Mention | None:
        subject = clause_subject(self.tree, token)
        return None if subject is None else self.headed.get(subject)

    def first_from(self, token: int) -> int:
        """The position of the first mention that starts at the token or later."""
        return bisect_left(self.mentions, token, key=lambda mention: mention.start)

    def pronouns(self, quotation: int | None, nominative: str) -> list[Mention]:
        return [m for m in self.in_quotation.get(quotation, ()) if self.traits[m].nominative == nominative]

    def pairs(self, mentions: Iterable[Mention]) -> Iterator[tuple[Mention, Mention]]:
        """Each mention with its predecessor, and with every earlier one inside the window."""
        ordered: Sequence[Mention] = in_order(mentions)
        for i, later in enumerate(ordered):
            for j in range(i - 1, -1, -1):
                if j < i - 1 and self.position[later] - self.position[ordered[j]] > self.reach.window:
                    break
                yield later, ordered[j]


def grouped(mentions: Iterable[Mention], key: Callable[[Mention], Key]) -> dict[Key, list[Mention]]:
    groups: dict[Key, list[Mention]] = {}
    for mention in mentions:
        groups.setdefault(key(mention), []).append(mention)
    return groups
