"""The link graph: which pointers the ILP kept, dropped and added.

A mention's place depends on the text and the baseline alone: along the story, in its baseline chain's lane.
So nothing moves when the story is solved again, and a link that changes lanes is a change of chain.
"""

from collections.abc import Collection, Sequence

import networkx as nx
import numpy as np
import plotly.graph_objects as go

from corefviz.graphs.style import (
    BLUE,
    GREY,
    ORANGE,
    PURPLE,
    Cast,
    faded,
    in_context,
    label,
    mention_markers,
    styled,
)
from corefviz.instances import Instance
from corefviz.resolution import Resolution
from corefviz.story import Mention, Story

MAX_MENTIONS = 800
MAX_CONSTRAINT_EDGES = 1500
NAMED_LANES, OTHER_LANES = 15, 6
MAX_LABELS = 70
LABEL_LETTERS, LETTERS_ACROSS = 12, 140

# Each kind has a dash of its own as well as a colour; its arcs bow up (1) or down (-1).
STROKES = {
    "kept": ({"color": faded(GREY, 0.55), "width": 1}, 1),
    "constraint met": ({"color": faded(PURPLE, 0.5), "width": 1, "dash": "dot"}, -1),
    "constraint violated": ({"color": PURPLE, "width": 2, "dash": "dashdot"}, -1),
    "dropped": ({"color": faded(ORANGE, 0.9), "width": 1.5, "dash": "4px,3px"}, -1),
    "added": ({"color": faded(BLUE, 0.85), "width": 1.5}, 1),
}


def link_graph(
    baseline: Resolution,
    resolution: Resolution,
    window: range,
    instances: Sequence[Instance] = (),
    constraints: Collection[str] = (),
) -> nx.MultiDiGraph:
    """Over the indices of the mentions in `window`, with the pairs of `constraints` as further edges."""
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(window[:MAX_MENTIONS])
    for anaphor in window[:MAX_MENTIONS]:
        before, after = baseline.antecedents[anaphor], resolution.antecedents[anaphor]
        graph.nodes[anaphor]["flipped"] = before != after
        for antecedent, kind in (
            [(after, "kept")] if before == after else [(before, "dropped"), (after, "added")]
        ):
            if antecedent != anaphor and antecedent in graph:
                graph.add_edge(anaphor, antecedent, kind=kind)
    index = {resolution.mentions[node]: node for node in graph}
    violated = set(resolution.violated)
    pairs = [
        (index[instance.mentions[0]], index[instance.others[0]], number in violated)
        for number, instance in enumerate(instances)
        if instance.constraint in constraints
        and len(instance.mentions) == len(instance.others) == 1
        and instance.mentions[0] in index
        and instance.others[0] in index
    ]
    for one, other, broken in sorted(pairs, key=lambda pair: not pair[2])[:MAX_CONSTRAINT_EDGES]:
        graph.add_edge(one, other, kind="constraint violated" if broken else "constraint met")
    return graph


def link_figure(
    story: Story,
    graph: nx.MultiDiGraph,
    mentions: Sequence[Mention],
    baseline: Cast,
    ilp: Cast,
    chain: int | None = None,
) -> go.Figure:
    """With a `chain` of the ILP's, only the links that touch it are drawn."""
    lane, ticks = _lanes(list(graph), mentions, baseline)
    focus = {node for node in graph if chain is None or ilp.chain_of[mentions[node]] == chain}
    edges = [edge for edge in graph.edges(data="kind") if focus.intersection(edge[:2])]
    figure = go.Figure()
    for kind, (line, bow) in STROKES.items():
        if pairs := [edge[:2] for edge in edges if edge[2] == kind]:
            x, y = _arcs(pairs, lane, bow, len(graph))
            figure.add_scatter(
                x=x, y=y, mode="lines", line=line, name=f"{kind} ({len(pairs)})", hoverinfo="skip"
            )

    nodes = list(graph)
    lit = focus.union(*(edge[:2] for edge in edges))
    flipped = [graph.nodes[node]["flipped"] for node in nodes]
    chains = [ilp.chain_of[mentions[node]] for node in nodes]
    size = 10 if len(nodes) <= 200 else 6
    worded = sorted(lit) if chain is not None or len(nodes) <= MAX_LABELS else []
    labels = _spaced({node: story.excerpt(mentions[node]) for node in worded}, lane, len(nodes))
    figure.add_trace(
        mention_markers(
            [mentions[node] for node in nodes],
            [
                f"{in_context(story, mentions[node])}<br>ILP: {label(ilp.names[index])}<br>"
                f"Baseline: {label(baseline.names[baseline.chain_of[mentions[node]]])}"
                for node, index in zip(nodes, chains, strict=True)
            ],
            x=nodes,
            y=[lane[node] for node in nodes],
            mode="markers+text",
            text=[labels.get(node, "") for node in nodes],
            textposition="bottom center",
            textfont={"size": 11},
            marker={
                "color": [
                    ilp.colours[i] if n in lit else faded(GREY, 0.2)
                    for n, i in zip(nodes, chains, strict=True)
                ],
                "symbol": ["diamond" if flip else "circle" for flip in flipped],
                "size": [size + 2 * flip for flip in flipped],
                "opacity": 1,
                "line": {"width": 0},
            },
        )
    )
    return styled(
        figure,
        showlegend=True,
        dragmode="zoom",
        xaxis={"title": "mentions, in the order of the story", "showgrid": False, "zeroline": False},
        yaxis={
            "title": "baseline chains",
            "tickvals": list(ticks),
            "ticktext": list(ticks.values()),
            "range": [max(lane.values(), default=0) + 0.8, -0.8],
            "fixedrange": True,
            "zeroline": False,
        },
    )


def _lanes(
    nodes: list[int], mentions: Sequence[Mention], baseline: Cast
) -> tuple[dict[int, int], dict[int, str]]:
    """The largest chains have a lane each; the rest take turns in a few more."""
    members: dict[int, list[int]] = {}
    for node in nodes:
        members.setdefault(baseline.chain_of[mentions[node]], []).append(node)
    by_size = sorted(members, key=lambda chain: -len(members[chain]))
    named = [chain for chain in by_size[:NAMED_LANES] if len(members[chain]) > 1]
    lane = {node: row for row, chain in enumerate(named) for node in members[chain]}
    ticks = {row: label(baseline.names[chain], 20) for row, chain in enumerate(named)}
    busy_until = dict.fromkeys(range(len(named), len(named) + OTHER_LANES), -1)
    for chain, held in members.items():
        if chain not in named:
            row = min(busy_until, key=busy_until.__getitem__)
            busy_until[row] = held[-1]
            lane.update(dict.fromkeys(held, row))
            ticks[len(named)] = "<i>smaller chains</i>"
    return lane, ticks


def _spaced(words: dict[int, str], lane: dict[int, int], width: int) -> dict[int, str]:
    """The labels that have room after the last one in their lane."""
    chosen, free_from = {}, dict[int, float]()
    for node, text in words.items():
        half = (min(len(text), LABEL_LETTERS) + 2) / 2 * width / LETTERS_ACROSS
        if node - half >= free_from.get(lane[node], -width):
            chosen[node] = label(text, LABEL_LETTERS)
            free_from[lane[node]] = node + half
    return chosen


def _arcs(
    pairs: list[tuple[int, int]], lane: dict[int, int], bow: int, width: int
) -> tuple[list[float], list[float]]:
    """All in one trace, with a gap after each. Within a lane a link is an arc; across lanes it is an S."""
    x0, x1 = np.array(pairs, dtype=float).T[:, :, None]
    y0, y1 = np.array([(lane[a], lane[b]) for a, b in pairs], dtype=float).T[:, :, None]
    t = np.append(np.linspace(0, 1, 13), np.nan)
    height = np.where(y0 == y1, np.minimum(0.45, 0.12 + 4 * abs(x1 - x0) / width), 0)
    y = y0 + (y1 - y0) * t * t * (3 - 2 * t) - bow * height * 4 * t * (1 - t)
    return (x0 + (x1 - x0) * t).round(2).ravel().tolist(), y.round(3).ravel().tolist()
