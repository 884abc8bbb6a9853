"""What the figures share. The colours read on light and dark alike; the page's theme supplies the text's."""

import html
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from corefviz.story import Chains, Mention, Span, Story

GREY, BLUE, ORANGE, GREEN, PURPLE = "#8a919c", "#3d84e6", "#e2711d", "#1a9e77", "#a06cd5"
HEIGHT = 500
CONTEXT_TOKENS = 6


@dataclass(frozen=True)
class Cast:
    """Chains with the names and colours that they have in the panes."""

    chains: Chains
    names: Sequence[str]
    colours: Sequence[str]

    @cached_property
    def chain_of(self) -> dict[Mention, int]:
        return {mention: index for index, chain in enumerate(self.chains) for mention in chain}

    def largest(self, limit: int, among: Iterable[int] | None = None) -> list[int]:
        indices = range(len(self.chains)) if among is None else among
        return sorted(indices, key=lambda index: (-len(self.chains[index]), index))[:limit]


def label(text: str, width: int = 26) -> str:
    """Users' text for Plotly, which would read it as HTML, TeX and a hover template."""
    text = " ".join(text.split())
    text = html.escape(text if len(text) <= width else text[: width - 1] + "…", quote=False)
    return text.replace("$", "&#36;").replace("%", "&#37;")


def surroundings(story: Story, mention: Mention) -> tuple[str, str, str]:
    """A few words before the mention, the mention, and a few words after it."""
    start, end = story.offsets(mention)
    around = Span(
        max(0, mention.start - CONTEXT_TOKENS), min(len(story.tokens), mention.end + CONTEXT_TOKENS)
    )
    left, right = story.offsets(around)
    before, after = (" ".join(text.split()) for text in (story.text[left:start], story.text[end:right]))
    return before[-60:], story.excerpt(mention), after[:60]


def in_context(story: Story, mention: Mention) -> str:
    return "…{} <b>{}</b> {}…".format(*(label(part, 60) for part in surroundings(story, mention)))


def faded(colour: str, opacity: float) -> str:
    return "rgba({},{},{},{})".format(*hex_to_rgb(colour), opacity)


def mention_markers(mentions: Sequence[Mention], hover: Sequence[str], **trace: Any) -> go.Scatter:
    """Points that carry their mention, so that a click can lead to it."""
    return go.Scatter(
        customdata=[list(mention) for mention in mentions],
        hovertext=hover,
        hoverinfo="text",
        **{"mode": "markers", "showlegend": False, **trace},
    )


def styled(figure: go.Figure, height: int = HEIGHT, **layout: Any) -> go.Figure:
    return figure.update_layout(
        height=height,
        margin={"l": 8, "r": 8, "t": 32, "b": 8},
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        hoverlabel={"align": "left"},
        hovermode="closest",
        paper_bgcolor="rgba(0,0,0,0)",
        plot_bgcolor="rgba(0,0,0,0)",
    ).update_layout(**layout)
