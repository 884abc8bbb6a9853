"""Mentions as opening and closing brackets on tokens, which CoNLL-2012 and CorefUD share."""

from collections import defaultdict
from typing import NamedTuple

from corefviz.formats.files import counted, fault, quoted
from corefviz.formats.spans import Marked
from corefviz.limits import MAX_NESTING, MAX_WORDS
from corefviz.story import Chains, Mention, Span, Story, mention_order


def check_cell(cell: str, line: int) -> None:
    """Before a cell is taken apart, which for a huge one would take all the memory."""
    if max(cell.count("("), cell.count(")")) > MAX_NESTING:
        raise fault(line, f"mentions are nested more than {MAX_NESTING} deep")


class BracketReader:
    """Matches brackets with one stack a chain, since mentions of different chains may cross."""

    def __init__(self) -> None:
        self._stacks: dict[str, list[tuple[int, int, int]]] = defaultdict(list)
        self._marks: list[Marked] = []

    def open(self, chain: str, start: int, line: int) -> None:
        if len(self._marks) == MAX_WORDS:
            raise fault(line, f"the document has more than {MAX_WORDS:,} mentions")
        self._stacks[chain].append((len(self._marks), start, line))
        self._marks.append(Marked(Span(start, start), chain, line))

    def close(self, chain: str, end: int, line: int) -> None:
        if not self._stacks[chain]:
            raise fault(line, f"a mention of chain {quoted(chain)} closes here, but none is open")
        index, start, opened = self._stacks[chain].pop()
        self._marks[index] = Marked(Span(start, end), chain, opened)

    def marks(self) -> list[Marked]:
        """In the order that they opened."""
        for chain, stack in self._stacks.items():
            if stack:
                raise fault(stack[0][2], f"a mention of chain {quoted(chain)} opens here and never closes")
        return self._marks


class Bracket(NamedTuple):
    mention: Mention
    chain: int
    opens: bool
    closes: bool


def brackets_by_token(story: Story, chains: Chains) -> tuple[dict[int, list[Bracket]], list[str]]:
    """Each token's brackets, closing before opening and longer mentions outside; and what was lost."""
    kept, crossing = [], []
    for number, chain in enumerate(chains):
        ends: list[int] = []
        for mention in chain:
            while ends and ends[-1] <= mention.start:
                ends.pop()
            # Brackets of one chain nest, so two of its mentions that cross would be read as two others.
            if ends and ends[-1] < mention.end:
                crossing.append(mention)
            else:
                ends.append(mention.end)
                kept.append((mention, number))
    cells: dict[int, list[Bracket]] = defaultdict(list)
    for mention, number in sorted(kept, key=lambda pair: mention_order(pair[0])):
        single = mention.end - mention.start == 1
        cells[mention.start].append(Bracket(mention, number, opens=True, closes=single))
        if not single:
            cells[mention.end - 1].insert(0, Bracket(mention, number, opens=False, closes=True))
    if not crossing:
        return cells, []
    example = f"{quoted(story.excerpt(crossing[0]))} in {story.name}"
    return cells, [f"{counted(len(crossing), 'mention')} crossing another of the same chain ({example})"]
