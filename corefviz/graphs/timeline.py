"""The timeline: where along the story each chain is mentioned."""

from collections.abc import Set
from itertools import groupby

import plotly.graph_objects as go

from corefviz.graphs.style import GREY, Cast, faded, in_context, label, mention_markers, styled
from corefviz.story import Mention, Story
from corefviz.text.headings import chapters

ROWS = 24
# Mentions closer than a pixel or two share a mark, which bounds the figure whatever the story's length.
STRETCHES = 400
MAX_CHAPTER_TICKS = 12


def timeline_figure(story: Story, cast: Cast, moved: Set[Mention] = frozenset()) -> go.Figure:
    """The largest chains, in the order that they enter. `moved` mentions are drawn as diamonds."""
    shown = sorted(cast.largest(ROWS))
    length = len(story.tokens)
    figure = go.Figure()
    for row, index in enumerate(shown):
        chain, colour = cast.chains[index], cast.colours[index]
        stretches = [list(run) for _, run in groupby(chain, key=lambda m: m.start * STRETCHES // length)]
        marks = [next((mention for mention in run if mention in moved), run[0]) for run in stretches]
        diamond = [mark in moved and len(run) <= 2 for mark, run in zip(marks, stretches, strict=True)]
        figure.add_scatter(
            x=[chain[0].start, chain[-1].start],
            y=[row, row],
            mode="lines",
            line={"color": faded(colour, 0.16), "width": 14},
            hoverinfo="skip",
            showlegend=False,
        )
        figure.add_trace(
            mention_markers(
                marks,
                [
                    in_context(story, mark) + (f"<br>and {len(run) - 1} more here" if len(run) > 1 else "")
                    for mark, run in zip(marks, stretches, strict=True)
                ],
                x=[mark.start for mark in marks],
                y=[row] * len(marks),
                marker={
                    "symbol": ["diamond" if flag else "line-ns" for flag in diamond],
                    "size": [
                        8 if flag else min(18, 8 + len(run))
                        for flag, run in zip(diamond, stretches, strict=True)
                    ],
                    "color": colour,
                    "opacity": 1,
                    "line": {"color": colour, "width": [0 if flag else 2 for flag in diamond]},
                },
            )
        )
    if moved:
        marker = {"symbol": "diamond", "color": GREY}
        figure.add_scatter(x=[None], y=[None], mode="markers", marker=marker, name="link flipped")
    return styled(
        figure,
        dragmode="zoom",
        xaxis={
            "range": [-length / 100, length * 1.01],
            "zeroline": False,
            "showgrid": True,
            **_story_axis(story),
        },
        yaxis={
            "tickvals": list(range(len(shown))),
            "ticktext": [f"{label(cast.names[index], 22)} · {len(cast.chains[index]):,}" for index in shown],
            "range": [max(len(shown), 12) - 0.4, -0.6],
            "fixedrange": True,
            "showgrid": False,
            "zeroline": False,
        },
    )


def _story_axis(story: Story) -> dict[str, object]:
    headed = chapters(story)
    if len(headed) < 2:
        return {"title": "tokens into the story"}
    ticks = headed[:: -(-len(headed) // MAX_CHAPTER_TICKS)]
    return {
        "tickvals": [span.start for _, span in ticks],
        "ticktext": [label(title, 14) for title, _ in ticks],
    }
