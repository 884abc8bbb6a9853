"""The Sankey diagram: how the baseline's chains merge and split into the ILP's, and those into gold's.

It is drawn from bands and markers, because Streamlit reports no clicks on Plotly's own Sankey trace.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import numpy as np
import plotly.graph_objects as go

from corefviz.graphs.style import GREY, Cast, faded, in_context, label, mention_markers, styled
from corefviz.story import Mention, Story

CHAINS_A_COLUMN = 16
SMALLER, ABSENT = -1, -2  # the nodes that stand for all other chains, and for no chain
GAPS = 0.42  # the share of the height that lies between nodes, and keeps small ones' labels apart
HALF_WIDTH = 0.012


@dataclass(frozen=True)
class _Column:
    cast: Cast
    node_of: dict[Mention, int]
    members: dict[int, list[Mention]]
    """From top to bottom."""
    top: dict[int, float]

    def name(self, node: int) -> str:
        if node == SMALLER:
            return f"<i>{len({self.cast.chain_of[m] for m in self.members[node]}):,} smaller chains</i>"
        return "<i>not marked</i>" if node == ABSENT else label(self.cast.names[node])

    def colour(self, node: int) -> str:
        return GREY if node < 0 else self.cast.colours[node]


def sankey_figure(story: Story, casts: Mapping[str, Cast]) -> go.Figure:
    """A column for each of `casts`, under its name. The first one's order is fixed, and sets the others'."""
    first = next(iter(casts.values()))
    named = [set(cast.largest(CHAINS_A_COLUMN)) for cast in casts.values()]
    mentions = sorted({mention for cast in casts.values() for mention in cast.chain_of})
    unit = (1 - GAPS) / max(1, len(mentions))
    rank = {chain: place for place, chain in enumerate(first.largest(CHAINS_A_COLUMN))}
    place = {m: rank[chain] for m, chain in first.chain_of.items() if chain in rank}
    columns = [_column(*each, mentions, place, unit) for each in zip(casts.values(), named, strict=True)]
    figure = go.Figure()
    for x, (left, right) in enumerate(pairwise(columns)):
        figure.add_traces(_bands(story, left, right, x, unit, columns[1]))
    for x, column in enumerate(columns):
        figure.add_traces(_nodes(column, x, unit))
    return styled(
        figure,
        showlegend=False,
        dragmode=False,
        barmode="overlay",
        xaxis={
            "tickvals": list(range(len(casts))),
            "ticktext": [f"<b>{name}</b> · {len(cast.chains):,} chains" for name, cast in casts.items()],
            "side": "top",
            "range": [-0.22 * (len(casts) - 1), 1.22 * (len(casts) - 1)],
            "showgrid": False,
            "zeroline": False,
        },
        yaxis={"visible": False, "range": [1.01, -0.02]},
    )


def _column(
    cast: Cast, named: set[int], mentions: list[Mention], place: dict[Mention, int], unit: float
) -> _Column:
    node_of, members = {}, dict[int, list[Mention]]()
    for mention in mentions:
        chain = cast.chain_of.get(mention)
        node_of[mention] = ABSENT if chain is None else chain if chain in named else SMALLER
        members.setdefault(node_of[mention], []).append(mention)

    def height_in_first_column(node: int) -> tuple[int, float]:
        return max(0, -node), median(place.get(m, CHAINS_A_COLUMN) for m in members[node])

    members = {node: members[node] for node in sorted(members, key=height_in_first_column)}
    top, y = {}, 0.0
    for node, held in members.items():
        top[node] = y
        y += unit * len(held) + GAPS / max(1, len(members) - 1)
    return _Column(cast, node_of, members, top)


def _bands(
    story: Story, left: _Column, right: _Column, x: int, unit: float, colouring: _Column
) -> list[go.Scatter]:
    flows: dict[tuple[int, int], list[Mention]] = {}
    for mention, node in left.node_of.items():
        flows.setdefault((node, right.node_of[mention]), []).append(mention)
    t = np.linspace(0, 1, 17)
    along = x + HALF_WIDTH + (1 - 2 * HALF_WIDTH) * t
    used_left, used_right = Counter[int](), Counter[int]()
    bands, middles, hover = [], [], []
    ordered = sorted(flows.items(), key=lambda flow: (left.top[flow[0][0]], right.top[flow[0][1]]))
    for (source, target), held in ordered:
        start = left.top[source] + unit * used_left[source]
        end = right.top[target] + unit * used_right[target]
        used_left[source] += len(held)
        used_right[target] += len(held)
        upper = start + (end - start) * t * t * (3 - 2 * t)
        colour = colouring.colour(colouring.node_of[held[0]])
        bands.append(
            go.Scatter(
                x=[*along.round(4), *along[::-1].round(4)],
                y=[*upper.round(4), *(upper[::-1] + unit * len(held)).round(4)],
                fill="toself",
                fillcolor=faded(colour, 0.14 if colour == GREY else 0.38),
                mode="none",
                hoverinfo="skip",
            )
        )
        middles.append(upper[1::2] + unit * len(held) / 2)
        route = f"{left.name(source)} → {right.name(target)}"
        hover.append(f"{route}: {len(held):,}, the first in<br>{in_context(story, held[0])}")
    # Unseen points along each band take its hovers and clicks.
    steps = along[1::2].round(4).tolist()
    handles = mention_markers(
        [held[0] for _, held in ordered for _ in steps],
        [text for text in hover for _ in steps],
        x=steps * len(ordered),
        y=np.round(middles, 4).ravel().tolist(),
        marker={"size": 14, "color": faded(GREY, 0)},
    )
    return [*bands, handles]


def _nodes(column: _Column, x: int, unit: float) -> list[go.Bar | go.Scatter]:
    nodes = list(column.members)
    heights = [unit * len(column.members[node]) for node in nodes]
    texts = [f" {column.name(node)} · {len(column.members[node]):,} " for node in nodes]
    bars = go.Bar(
        x=[x] * len(nodes),
        y=heights,
        base=list(column.top.values()),
        width=2 * HALF_WIDTH,
        marker={"color": [column.colour(node) for node in nodes], "line": {"width": 0}},
        customdata=[list(column.members[node][0]) for node in nodes],
        hovertext=texts,
        hoverinfo="text",
    )
    names = mention_markers(
        [column.members[node][0] for node in nodes],
        texts,
        x=[x + (HALF_WIDTH if x else -HALF_WIDTH)] * len(nodes),
        y=[top + height / 2 for top, height in zip(column.top.values(), heights, strict=True)],
        mode="text",
        text=texts,
        textposition="middle right" if x else "middle left",
        textfont={"size": 11},
    )
    return [bars, names]
