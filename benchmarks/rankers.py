"""How long the linear rankers take to score a story, which they do again whenever a mention is added."""

import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.texts import passage
from corefviz.analysis.analyse import analyse
from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.parse import parse_story
from corefviz.scorers.catalogue import load_scorer
from corefviz.text.segment import story_from_text


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    for words in (2_000, 20_000):
        story = story_from_text(passage(corpora, words))
        parse = parse_story(story)
        analysis = analyse(story, parse, find_mentions(story, parse))
        for name in ("news", "cluster"):
            scorer, seconds = load_scorer(name), []
            for _ in range(3):
                # A copy, since a scorer remembers the analyses that it has seen.
                copy, start = replace(analysis), time.perf_counter()
                scorer.score(copy, "all")
                seconds.append(time.perf_counter() - start)
            yield f"{name} scores {words:,} words, median of 3", f"{sorted(seconds)[1] * 1000:.0f} ms"
