"""The first half of induction, a story at a time: which verb slots coreferent mentions fill."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from corefviz.analysis.records import Analysis, Traits
from corefviz.schemas.slots import Filling, fillings
from corefviz.schemas.store import event_of
from corefviz.story import Chains, Span, Story
from corefviz.text.headings import headings
from corefviz.text.segment import story_from_text

# A tale's hero does everything, so only events this near in one chain are said to go together.
REACH = 5
_SHORTEST_TALE, _LONGEST_TALE = 100, 5000  # tokens


@dataclass(frozen=True, slots=True)
class SlotCounts:
    pairs: dict[str, dict[str, int]]
    """For two slots, sorted and joined by a space: how many chains fill both, by the chain's head word."""


def tales(book: Story) -> tuple[Story, ...]:
    """A book cut at its headings, so that no chain runs from one tale into the next.

    A long stretch without a heading is cut between paragraphs, so that cores can share the work.
    """
    titles = set(headings(book))
    starts = [0]
    for paragraph in book.paragraphs:
        if paragraph.start - starts[-1] >= (_SHORTEST_TALE if paragraph in titles else _LONGEST_TALE):
            starts.append(paragraph.start)
    pieces = [
        book.text[slice(*book.offsets(Span(*bounds)))] for bounds in pairwise([*starts, len(book.words)])
    ]
    return tuple(
        story_from_text(text, f"{book.name} {number}")
        for number, text in enumerate(pieces, 1)
        if any(map(str.isalnum, text))
    )


def _head_word(analysis: Analysis, chain: list[Traits]) -> str:
    """The chain's commonest noun; else its kind of name; empty for a chain of pronouns."""
    lemmas = (analysis.parse.lemmas[traits.head].lower() for traits in chain if traits.form == "nominal")
    words = Counter(filter(str.isalpha, lemmas))
    words = words or Counter("person" for traits in chain if traits.form == "name" and traits.animate)
    return words.most_common(1)[0][0] if words else ""


def count_slots(analysis: Analysis, chains: Chains) -> SlotCounts:
    chain_of = {mention: number for number, chain in enumerate(chains) for mention in chain}
    events: dict[int, list[Filling]] = {}
    for filling in fillings(analysis):
        if filling.mention in chain_of:
            events.setdefault(chain_of[filling.mention], []).append(filling)

    traits = dict(zip(analysis.mentions, analysis.traits, strict=True))
    pairs: dict[str, dict[str, int]] = {}
    for number, filled in events.items():
        head = _head_word(analysis, [traits[mention] for mention in chains[number] if mention in traits])
        near = {
            " ".join(sorted((first.slot, second.slot)))
            for place, first in enumerate(filled)
            for second in filled[place + 1 : place + 1 + REACH]
            if event_of(first.slot) != event_of(second.slot)
        }
        for pair in sorted(near):
            heads = pairs.setdefault(pair, {})
            heads[head] = heads.get(head, 0) + 1
    return SlotCounts(pairs)
