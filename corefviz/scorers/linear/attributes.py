"""What a ranker knows of one mention alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from corefviz.analysis.lexicon import PRONOUNS
from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.records import Analysis, Traits
from corefviz.analysis.tree import Tree
from corefviz.scorers.protocol import Scope
from corefviz.story import Mention
from corefviz.text.headings import headings

# Which mentions a list holds. Most of "every phrase" are never referred to again, whereas
# annotators mark only the "repeated" referents, so the odds of "new" differ greatly.
Selection: TypeAlias = Literal["every phrase", "repeated", "characters"]

# A list with this share of the detector's noun phrases is the detector's, give or take a user's edits.
_FULL_COVERAGE = 0.85
# Longer mentions are told apart well enough by their beginning.
LONGEST_PHRASE = 12


def selection_of(analysis: Analysis, scope: Scope) -> Selection:
    if scope == "characters":
        return "characters"
    present, words = set(analysis.mentions), analysis.story.words
    covered = [
        mention in present
        for mention in find_mentions(analysis.story, analysis.parse)
        if words[mention.end - 1].lower() not in PRONOUNS
    ]
    return "every phrase" if sum(covered) >= _FULL_COVERAGE * len(covered) else "repeated"


class Context:
    """An analysis with the indexes that attributes look things up in."""

    def __init__(self, analysis: Analysis, selection: Selection) -> None:
        self.analysis = analysis
        self.selection = selection
        self.tree = Tree(analysis.story, analysis.parse)
        # Neighbouring words are looked for across headings, so that a title changes no score.
        self.past_heading: dict[int, int] = {}
        self.before_heading: dict[int, int] = {}
        titles = headings(analysis.story)
        for start, end in titles:
            self.before_heading[end - 1] = self.before_heading.get(start - 1, start - 1)
        for start, end in reversed(titles):
            self.past_heading[start] = self.past_heading.get(end, end)
        self.mentions = {
            span: InContext(self, self.tree, span, traits)
            for span, traits in zip(analysis.mentions, analysis.traits, strict=True)
        }


class InContext(NamedTuple):
    """A mention and the story around it."""

    context: Context
    tree: Tree
    span: Mention
    traits: Traits

    @property
    def before(self) -> int:
        return self.context.before_heading.get(self.span.start - 1, self.span.start - 1)

    @property
    def after(self) -> int:
        return self.context.past_heading.get(self.span.end, self.span.end)

    @property
    def governor(self) -> int:
        return self.tree.heads[self.traits.head]

    @property
    def function(self) -> str:
        return self.tree.deps[self.traits.head]


class Attribute(NamedTuple):
    phrase: str
    """Completes "the mention ...", with {} for the value; empty if explanations leave it unsaid."""
    of: Callable[[InContext], str]


def _type(mention: InContext) -> str:
    """Durrett and Klein's mention type: each pronoun is a type of its own."""
    return f"“{mention.traits.nominative}”" if mention.traits.nominative else f"a {mention.traits.form}"


def _text(mention: InContext) -> str:
    start, end = mention.span
    if mention.tree.word(end - 1) in ("'s", "'") and end - start > 1:
        end -= 1
    return " ".join(mention.tree.lower[start : min(end, start + LONGEST_PHRASE)])


def _ancestry(mention: InContext) -> str:
    side = "before" if mention.traits.head < mention.governor else "after"
    return f"{mention.function}, {side} {mention.tree.tag(mention.governor)}"


def _length(mention: InContext) -> str:
    length = mention.span.end - mention.span.start
    return str(length) if length < 5 else "5 to 8" if length < 9 else "9 or more"


ATTRIBUTES = {
    "selection": Attribute("", lambda m: m.context.selection),
    "type": Attribute("is {}", _type),
    "form": Attribute("is a {}", lambda m: m.traits.form),
    "text": Attribute("reads “{}”", _text),
    "head": Attribute("has the head “{}”", lambda m: m.traits.nominative or m.tree.word(m.traits.head)),
    "first": Attribute("begins with “{}”", lambda m: m.tree.word(m.span.start)),
    "last": Attribute("ends with “{}”", lambda m: m.tree.word(m.span.end - 1)),
    "before": Attribute("follows “{}”", lambda m: m.tree.word(m.before)),
    "after": Attribute("is followed by “{}”", lambda m: m.tree.word(m.after)),
    "head tag": Attribute("has a head tagged {}", lambda m: m.tree.tag(m.traits.head)),
    "first tag": Attribute("begins with a word tagged {}", lambda m: m.tree.tag(m.span.start)),
    "tag before": Attribute("follows a word tagged {}", lambda m: m.tree.tag(m.before)),
    "tag after": Attribute("is followed by a word tagged {}", lambda m: m.tree.tag(m.after)),
    "length": Attribute("has a length in words of {}", _length),
    "ancestry": Attribute("is parsed as {}", _ancestry),
    "determiner": Attribute("is {}", lambda m: m.traits.determiner or "without a determiner"),
    "gender": Attribute("is {}", lambda m: m.traits.gender or "of unknown gender"),
    "number": Attribute("is {}", lambda m: m.traits.number or "of unknown number"),
}


@dataclass(frozen=True, slots=True)
class MentionTable:
    """The attributes of a story's mentions, a column an attribute."""

    values: dict[str, list[str]]
    hashes: dict[str, NDArray[np.uint32]]
    starts: NDArray[np.intp]
    ends: NDArray[np.intp]
    sentences: NDArray[np.intp]
    words: NDArray[np.uint32]
    """Hashes of each mention's first words, padded with 0."""

    def __len__(self) -> int:
        return len(self.starts)


def hash_words(words: list[str]) -> NDArray[np.uint32]:
    """The same on every machine and in every process, unlike `hash`."""
    hashes = {word: crc32(word.encode(errors="replace"), 1) for word in set(words)}
    return np.array([hashes[word] for word in words], dtype=np.uint32)


def tabulate(analysis: Analysis, selection: Selection, attributes: dict[str, Attribute]) -> MentionTable:
    context = Context(analysis, selection)
    mentions = context.mentions.values()
    values = {name: list(map(attribute.of, mentions)) for name, attribute in attributes.items()}
    starts, ends = np.array(analysis.mentions, dtype=np.intp).reshape(-1, 2).T
    tokens = starts[:, None] + np.arange(LONGEST_PHRASE)
    words = hash_words(context.tree.lower).take(tokens, mode="clip")
    return MentionTable(
        values,
        {name: hash_words(column) for name, column in values.items()},
        starts,
        ends,
        np.array([traits.sentence for traits in analysis.traits], dtype=np.intp),
        words * (tokens < ends[:, None]),
    )
