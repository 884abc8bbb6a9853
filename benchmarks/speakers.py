"""Quotations and their speakers, against LitBank's annotations.

The analysis is given the gold mentions, and a speaker is right if the mention that it names is in the gold
speaker's chain. A quotation that is not found counts as wrong.
"""

from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from corefviz.analysis.analyse import analyse
from corefviz.analysis.parse import parse_story
from corefviz.analysis.records import Analysis, Quotation
from corefviz.formats.table import read_path
from corefviz.story import Span, mentions_of


class Verdict(NamedTuple):
    span: Span
    found: Quotation | None
    right: bool


def judge(analysis: Analysis, litbank: Path, name: str) -> Iterator[Verdict]:
    """One verdict for each gold quotation."""
    lines = (litbank / "quotations" / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    starts = [0, *accumulate(len(line.split()) for line in lines)]

    def span(row: list[str]) -> Span:
        first_line, first, last_line, last = map(int, row[2:6])
        return Span(starts[first_line] + first, starts[last_line] + last + 1)

    entities, speech = (_rows(litbank / folder / f"{name}.ann") for folder in ("entities", "quotations"))
    spans = {row[1]: span(row) for row in entities if row[0] == "MENTION"}
    chain_of = {spans[row[1]]: row[2] for row in entities if row[0] == "COREF"}
    speakers = {row[1]: row[2] for row in speech if row[0] == "ATTRIB"}
    for row in speech:
        if row[0] == "QUOTE":
            gold = span(row)
            found = next((q for q in analysis.quotations if any(_match(gold, p) for p in q.parts)), None)
            named = chain_of.get(found.speaker) if found and found.speaker else None
            yield Verdict(gold, found, named is not None and named == speakers.get(row[1]))


def _rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def _match(a: Span, b: Span) -> bool:
    """Both ends agree to within a token, which allows for the marks."""
    return abs(a.start - b.start) <= 1 and abs(a.end - b.end) <= 1


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    litbank = corpora / "litbank"
    verdicts: list[Verdict] = []
    for path in sorted((litbank / "dev").glob("*.conll")):
        (document,) = read_path(path)
        analysis = analyse(document.story, parse_story(document.story), mentions_of(document.chains or ()))
        verdicts += judge(analysis, litbank, path.stem)
    tagged = [v for v in verdicts if v.found and v.found.verb is not None]
    untagged = [v for v in verdicts if v.found and v.found.verb is None]
    yield "LitBank dev, quotations found", _share(len(tagged) + len(untagged), len(verdicts))
    for what, some in (("all", verdicts), ("tagged", tagged), ("untagged", untagged)):
        yield f"LitBank dev, right speaker, {what} quotations", _share(sum(v.right for v in some), len(some))


def _share(count: int, total: int) -> str:
    return f"{100 * count / total:.1f}% ({count} of {total})"
