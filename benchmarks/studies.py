"""A sweep, each graph as far as the JSON that the browser gets, and scoring."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks.texts import SIZES, passage
from corefviz.chain_names import chain_names
from corefviz.document import Document
from corefviz.evaluation.cases import Case
from corefviz.evaluation.metrics import score
from corefviz.evaluation.sweep import SWEPT_TOKENS, sweep
from corefviz.graphs.characters import network_figure, scene_network, seats, speech_network
from corefviz.graphs.links import link_figure, link_graph
from corefviz.graphs.sankey import sankey_figure
from corefviz.graphs.style import GREY, Cast
from corefviz.graphs.timeline import timeline_figure
from corefviz.pipeline import prepare
from corefviz.profiles import DEFAULT_PROFILE, load_profile
from corefviz.schemas.evoke import evoked_schemas
from corefviz.scorers.catalogue import DEFAULT_SCORER, load_scorer
from corefviz.text.segment import story_from_text


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    for words in SIZES:
        for what, work in _tasks(passage(corpora, words)).items():
            seconds = []
            for _ in range(3):
                began = time.perf_counter()
                result = work()
                seconds.append(time.perf_counter() - began)
            size = f", {len(result) / 1000:,.0f} kB" if isinstance(result, str) else ""
            yield f"{what}, {words:,} words", f"{median(seconds) * 1000:,.0f} ms{size}"


def _tasks(text: str) -> dict[str, Callable[[], object]]:
    story, profile = story_from_text(text), load_profile(DEFAULT_PROFILE, DEFAULT_SCORER)
    prepared = prepare(story, load_scorer(DEFAULT_SCORER))
    analysis, before, after = prepared.analysis, prepared.baseline, prepared.resolve(profile)
    baseline, ilp = (
        Cast(chains, chain_names(Document(story, chains)), [GREY] * len(chains))
        for chains in (before.chains, after.chains)
    )
    # The ILP's own chains stand in for gold: only the time matters here.
    case = Case.of(prepared, ilp.chains)

    def links() -> object:
        graph = link_graph(before, after, range(len(after.mentions)))
        return link_figure(story, graph, after.mentions, baseline, ilp).to_json()

    return {
        "sweep": lambda: sweep(case.opening(SWEPT_TOKENS), profile, "speaker"),
        "link graph": links,
        "timeline": lambda: timeline_figure(story, ilp).to_json(),
        "Sankey": lambda: sankey_figure(story, {"Baseline": baseline, "ILP": ilp}).to_json(),
        "scene network": lambda: network_figure(
            scene_network(analysis, ilp), seats(analysis, ilp, baseline)
        ).to_json(),
        "speech network": lambda: network_figure(
            speech_network(analysis, ilp), seats(analysis, ilp, baseline)
        ).to_json(),
        "evoked schemas": lambda: evoked_schemas(analysis, ilp.chains),
        "scoring": lambda: score([(ilp.chains, baseline.chains)]),
    }
