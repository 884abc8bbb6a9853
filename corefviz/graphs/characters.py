"""The characters' network: who shares scenes with whom, and who speaks to whom."""

import math
import re
from collections import Counter
from itertools import combinations

import networkx as nx
import plotly.graph_objects as go

from corefviz.analysis.records import Analysis
from corefviz.graphs.style import GREY, Cast, faded, label, mention_markers, styled
from corefviz.story import Mention, Span, Story

SCENE_TOKENS = 100
SEATS = 14
MAX_EDGES = 45
# A scene with more characters than this is a list, and only its largest chains count.
MAX_IN_SCENE = 30


def characters(analysis: Analysis, cast: Cast) -> list[int]:
    """The chains of two or more mentions that are more often animate than not, largest first."""
    animate = {m: traits.animate for m, traits in zip(analysis.mentions, analysis.traits, strict=True)}
    votes = [Counter(animate.get(mention) for mention in chain) for chain in cast.chains]
    living = [i for i, vote in enumerate(votes) if vote.total() > 1 and vote[True] > vote[False]]
    return cast.largest(len(living), living)


def scene_network(analysis: Analysis, cast: Cast) -> nx.Graph:
    """An edge's weight is the number of scenes that mention both."""
    graph = _with_characters(nx.Graph(), analysis, cast)
    scene_of = _scenes(analysis.story)
    present: dict[int, dict[int, Mention]] = {}
    for character in graph:
        for mention in cast.chains[character]:
            present.setdefault(scene_of[mention.start], {}).setdefault(character, mention)
    for _, scene in sorted(present.items()):
        for one, other in combinations(list(scene)[:MAX_IN_SCENE], 2):
            _strengthen(graph, one, other, max(scene[one], scene[other]))
    return graph


def speech_network(analysis: Analysis, cast: Cast) -> nx.DiGraph:
    """An edge runs from speaker to listener, and its weight is the number of turns."""
    graph = _with_characters(nx.DiGraph(), analysis, cast)
    for turn in analysis.quotations:
        if turn.speaker and turn.listener:
            speaker, listener = cast.chain_of.get(turn.speaker), cast.chain_of.get(turn.listener)
            if speaker in graph and listener in graph and speaker != listener:
                _strengthen(graph, speaker, listener, turn.speaker)
    return graph


def to_graphml(graph: nx.Graph) -> bytes:
    return "\n".join(['<?xml version="1.0" encoding="utf-8"?>', *nx.generate_graphml(graph), ""]).encode()


def _with_characters(graph: nx.Graph, analysis: Analysis, cast: Cast) -> nx.Graph:
    for index in characters(analysis, cast):
        chain = cast.chains[index]
        name = re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", cast.names[index])  # XML has no way to write these
        graph.add_node(
            index,
            label=name,
            colour=cast.colours[index],
            mentions=len(chain),
            start=chain[0].start,
            end=chain[0].end,
        )
    return graph


def _strengthen(graph: nx.Graph, one: int | None, other: int | None, mention: Mention) -> None:
    if not graph.has_edge(one, other):
        graph.add_edge(one, other, weight=0, start=mention.start, end=mention.end)
    graph.edges[one, other]["weight"] += 1


def _scenes(story: Story) -> list[int]:
    """Each token's scene: a run of whole sentences that has just reached SCENE_TOKENS."""
    scene_of: list[int] = []
    start = 0
    for sentence in story.sentences:
        if sentence.start - start >= SCENE_TOKENS:
            start = sentence.start
        scene_of += [start] * (sentence.end - sentence.start)
    return scene_of


def seats(analysis: Analysis, cast: Cast, baseline: Cast) -> dict[int, float]:
    """An angle for each main character: that of the baseline chain that most of its mentions come from.

    The baseline never changes, so a character stays where it is as the penalties do.
    """
    seated = characters(analysis, cast)[:SEATS]
    anchors = characters(analysis, baseline)[:SEATS]
    places = max(len(anchors), len(seated))
    # A stride that shares no factor with the number of places spreads the largest around the circle.
    stride = next(step for step in range(places // 3 + 1, places + 2) if math.gcd(step, places) == 1)
    angles = [2 * math.pi * (place * stride % places) / places for place in range(places)]
    free = dict(zip([*anchors, *range(-places, 0)], angles, strict=False))
    taken = {}
    for character in seated:
        origins = Counter(baseline.chain_of.get(mention, -1) for mention in cast.chains[character])
        if (origin := next((chain for chain, _ in origins.most_common() if chain in free), None)) is not None:
            taken[character] = free.pop(origin)
    return taken | dict(zip([each for each in seated if each not in taken], free.values(), strict=False))


def network_figure(graph: nx.Graph, angles: dict[int, float]) -> go.Figure:
    point = {node: complex(-math.cos(angle), math.sin(angle)) for node, angle in angles.items()}
    edges = sorted(graph.subgraph(point).edges(data=True), key=lambda edge: (-edge[2]["weight"], edge[:2]))
    edges = edges[:MAX_EDGES]
    directed = graph.is_directed()
    name = {node: label(graph.nodes[node]["label"]) for node in point}
    figure = go.Figure()
    middles = []
    for one, other, data in reversed(edges):
        weight = data["weight"] / edges[0][2]["weight"]
        a, b = point[one], point[other]
        # Speech bends to its left, which parts the two directions; scenes bend towards the centre.
        bend = (a + b) / 2 + (b - a) * 0.13j if directed else (a + b) * 0.38
        curve = [
            (1 - t) ** 2 * a + 2 * t * (1 - t) * bend + t**2 * b for t in (step / 16 for step in range(17))
        ]
        middles.append(curve[8])
        colour = (
            faded(graph.nodes[one]["colour"], 0.75) if directed else faded(GREY, 0.12 + 0.7 * weight**1.5)
        )
        arrow = [12 + 12 * weight if directed and step == 11 else 0 for step in range(17)]
        figure.add_scatter(
            x=[round(z.real, 3) for z in curve],
            y=[round(z.imag, 3) for z in curve],
            mode="lines+markers",
            line={"color": colour, "width": 0.8 + 7 * weight**1.5, "backoff": 0},
            marker={
                "symbol": "arrow-wide",
                "angleref": "previous",
                "size": arrow,
                "opacity": 1,
                "color": colour,
                "line": {"width": 0},
            },
            hoverinfo="skip",
        )
    verb = "{} speaks to {}: {:,}" if directed else "Scenes with {} and {}: {:,}"
    figure.add_trace(
        mention_markers(
            [Span(data["start"], data["end"]) for *_, data in reversed(edges)],
            [verb.format(name[one], name[other], data["weight"]) for one, other, data in reversed(edges)],
            x=[z.real for z in middles],
            y=[z.imag for z in middles],
            marker={"size": 14, "color": faded(GREY, 0)},
        )
    )
    nodes = [graph.nodes[node] for node in point]
    most = max((node["mentions"] for node in nodes), default=1)
    figure.add_trace(
        mention_markers(
            [Span(node["start"], node["end"]) for node in nodes],
            [f"<b>{name[node]}</b>: {graph.nodes[node]['mentions']:,} mentions" for node in point],
            x=[z.real for z in point.values()],
            y=[z.imag for z in point.values()],
            mode="markers+text",
            text=list(name.values()),
            textposition=[_outwards(z) for z in point.values()],
            textfont={"size": 13},
            marker={
                "color": [node["colour"] for node in nodes],
                "size": [10 + 34 * math.sqrt(node["mentions"] / most) for node in nodes],
                "opacity": 1,
                "line": {"width": 0},
            },
        )
    )
    axis = {"visible": False, "fixedrange": True}
    return styled(
        figure,
        showlegend=False,
        dragmode=False,
        xaxis={**axis, "range": [-1.75, 1.75]},
        yaxis={**axis, "range": [-1.2, 1.2]},
    )


def _outwards(point: complex) -> str:
    vertical = "top" if point.imag > 0.7 else "bottom" if point.imag < -0.7 else "middle"
    return f"{vertical} {'right' if point.real > 0.4 else 'left' if point.real < -0.4 else 'center'}"
