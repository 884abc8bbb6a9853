import io
from dataclasses import replace

import networkx as nx
import pytest

from corefviz.analysis.records import Analysis, Parse, Quotation, Traits
from corefviz.evaluation.cases import resolutions
from corefviz.evaluation.sweep import sweep
from corefviz.graphs.characters import network_figure, scene_network, seats, speech_network, to_graphml
from corefviz.graphs.links import MAX_MENTIONS, link_figure, link_graph
from corefviz.graphs.results import sweep_figure
from corefviz.graphs.sankey import sankey_figure
from corefviz.graphs.style import BLUE, Cast
from corefviz.graphs.timeline import timeline_figure
from corefviz.profiles import Profile
from corefviz.story import Span, mentions_of
from corefviz.text.segment import story_from_tokens
from tests.studies.cases import chains, pairs_case, word

MARKUP = "<b>$5&$6%{x}\x00"


def cast(of, name="chain"):
    return Cast(of, [f"{name}{number}" for number in range(len(of))], [BLUE] * len(of))


def analysis_of(story, mentions, inanimate=(), quotations=()):
    alive = Traits(0, "name", None, None, None, 3, True, "", "", 0, None)
    traits = tuple(replace(alive, animate=mention.start not in inanimate) for mention in mentions)
    return Analysis(story, Parse((), (), (), (), ()), mentions, traits, (), tuple(quotations))


def links(case, penalties, constraints=()):
    baseline, ilp = resolutions(case, [Profile({}), Profile(penalties)])
    graph = link_graph(baseline, ilp, range(len(ilp.mentions)), case.instances, constraints)
    return graph, link_figure(case.story, graph, ilp.mentions, cast(baseline.chains), cast(ilp.chains))


def chain_figures(story, before, after, name="chain"):
    analysis, baseline, ilp = analysis_of(story, mentions_of(after)), cast(before, name), cast(after, name)
    return [
        timeline_figure(story, ilp),
        sankey_figure(story, {"Baseline": baseline, "ILP": ilp}),
        network_figure(scene_network(analysis, ilp), seats(analysis, ilp, baseline)),
    ]


def test_links_are_told_apart():
    graph, _ = links(pairs_case(1, 1), {"exact": 1}, ["exact", "speaker"])
    assert sorted(graph.edges(data="kind")) == [
        (1, 0, "added"),
        (1, 0, "constraint met"),
        (3, 2, "constraint violated"),
        (5, 4, "kept"),
    ]


def test_a_link_that_the_ilp_gives_up_is_dropped():
    case = pairs_case(1, 0)
    joined, apart = resolutions(case, [Profile({"exact": 1}), Profile({})])
    assert (1, 0, "dropped") in list(link_graph(joined, apart, range(4)).edges(data="kind"))


def test_mentions_stay_still_between_solves_and_lead_to_themselves():
    one, other = (
        links(pairs_case(), penalties)[1].data[-1] for penalties in ({}, {"exact": 1, "speaker": 1})
    )
    assert (one.x, one.y) == (other.x, other.y)
    assert [Span(*point) for point in one.customdata] == list(pairs_case().scores.mentions)


def test_a_character_keeps_its_seat_when_others_merge():
    story = story_from_tokens([["x"] * 9], "tale")
    before, after = chains([0, 1, 2], [3, 4], [5, 6], [7, 8]), chains([0, 1, 2], [3, 4, 5, 6], [7, 8])
    analysis = analysis_of(story, mentions_of(before))
    then, now = (seats(analysis, cast(each), cast(before)) for each in (before, after))
    assert (now[0], now[1], now[2]) == (then[0], then[1], then[3])
    assert len(set(then.values())) == 4


def test_the_sankey_shows_a_merge_and_the_mentions_that_gold_lacks():
    story = story_from_tokens([["x"] * 5], "tale")
    casts = {"Baseline": cast(chains([0, 1], [2, 3, 4]), "b"), "ILP": cast(chains(range(5)), "i")}
    figure = sankey_figure(story, casts | {"Gold": cast(chains(range(4)), "g")})
    routes = {
        text.partition(",")[0] for trace in figure.data for text in trace.hovertext or () if "→" in text
    }
    assert routes == {"b0 → i0: 2", "b1 → i0: 3", "i0 → g0: 4", "i0 → <i>not marked</i>: 1"}


def test_scenes_join_only_the_living_who_are_near():
    story = story_from_tokens([["x"] * 100] * 3, "tale")
    people = chains([0, 100], [1, 101, 200], [2, 102], [201, 202])
    graph = scene_network(analysis_of(story, mentions_of(people), inanimate={2, 102}), cast(people))
    assert {frozenset(edge[:2]): edge[2] for edge in graph.edges(data="weight")} == {
        frozenset({0, 1}): 2,
        frozenset({1, 3}): 1,
    }


def test_speech_is_directed_and_survives_graphml():
    story, people = story_from_tokens([["x"] * 6], "tale"), chains([0, 2], [1, 3])
    turns = [Quotation((word(5),), None, word(a), word(b)) for a, b in [(0, 1), (2, 3), (3, 0), (0, 2)]]
    graph = speech_network(analysis_of(story, mentions_of(people), quotations=turns), cast(people, MARKUP))
    again = nx.read_graphml(io.BytesIO(to_graphml(graph)))
    assert sorted(again.edges(data="weight")) == [("0", "1", 2), ("1", "0", 1)]
    assert again.nodes["0"]["label"] == "<b>$5&$6%{x} 0"


def test_users_text_stays_text():
    story, pairs = story_from_tokens([["<img/src=x>", "$5", "$6", "%{x}"]], "tale"), chains([0, 1], [2, 3])
    figures = [
        *chain_figures(story, pairs, pairs, MARKUP),
        links(replace(pairs_case(1, 0), story=story), {})[1],
    ]
    for figure in figures:
        drawn = str([trace.to_plotly_json() for trace in figure.data]) + str(figure.layout.yaxis.ticktext)
        assert "&lt;" in drawn
        assert not [markup for markup in ("<img", "$", "%{") if markup in drawn]


def test_a_story_without_mentions_draws():
    case = pairs_case().opening(0)
    for figure in [*chain_figures(case.story, (), ()), links(case, {})[1]]:
        assert not any(trace.customdata for trace in figure.data)


def test_a_novel_is_bounded():
    story = story_from_tokens([["x"] * 20] * 1500, "novel")
    before, after = (chains(*(range(n, 30_000, step) for n in range(step))) for step in (23, 29))
    for figure in chain_figures(story, before, after):
        assert sum(len(trace.x) for trace in figure.data) < 20_000
    assert len(links(pairs_case(MAX_MENTIONS), {})[0]) == MAX_MENTIONS


@pytest.mark.parametrize(("gold", "lines"), [(True, 4), (False, 1)])
def test_a_sweeps_points_carry_their_penalties(gold, lines):
    points = sweep(pairs_case() if gold else replace(pairs_case(), gold=()), Profile({}), "exact")
    figure = sweep_figure(points, 0.0)
    assert [[penalty for [penalty] in trace.customdata] for trace in figure.data] == [
        [point.penalty for point in points]
    ] * lines
