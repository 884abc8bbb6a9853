"""Figures of sweeps, ablations, precision and tuning."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from corefviz.evaluation.comparison import Row
from corefviz.evaluation.sweep import SweepPoint
from corefviz.evaluation.table import Table
from corefviz.graphs.style import BLUE, GREEN, GREY, ORANGE, PURPLE, faded, styled

ROW_HEIGHT = 24


def sweep_figure(points: Sequence[SweepPoint], present: float) -> go.Figure:
    """A click anywhere picks the nearest penalty, which is that point's custom data."""
    panels: dict[str, list[tuple[str, list[float], str, str]]] = {
        "Links flipped": [("flipped", [p.flips for p in points], PURPLE, "circle")]
    }
    if scores := [point.conll for point in points if point.conll is not None]:
        panels["CoNLL F1"] = [("CoNLL F1", [round(score, 2) for score in scores], GREEN, "circle")]
        panels["Fixed against broken"] = [
            ("fixed", [p.fixed for p in points], BLUE, "triangle-up"),
            ("broken", [p.broken for p in points], ORANGE, "triangle-down"),
        ]
    penalties = [point.penalty for point in points]
    # The square root gives room to the low penalties, where the links flip.
    x = [penalty**0.5 for penalty in penalties]
    figure = make_subplots(len(panels), 1, shared_xaxes=True, vertical_spacing=0.05)
    for row, (title, lines) in enumerate(panels.items(), 1):
        for name, y, colour, symbol in lines:
            figure.add_scatter(
                x=x,
                y=y,
                customdata=[[penalty] for penalty in penalties],
                name=name,
                mode="lines+markers",
                line={"color": colour, "width": 2},
                marker={
                    "size": [13 if p == present else 8 for p in penalties],
                    "symbol": symbol,
                    "opacity": 1,
                    "line": {"width": 0},
                },
                hovertemplate=f"{name} %{{y}} at %{{customdata[0]}}<extra></extra>",
                cliponaxis=False,
                row=row,
                col=1,
            )
            if len(lines) > 1:
                end = {"x": x[-1], "y": y[-1], "xanchor": "left", "xshift": 8, "showarrow": False}
                figure.add_annotation(text=name, font={"color": colour}, row=row, col=1, **end)
        figure.update_yaxes(title={"text": title, "font": {"size": 12}}, fixedrange=True, nticks=5, row=row)
    figure.update_yaxes(rangemode="tozero").update_yaxes(rangemode="normal", row=2)  # counts, but for F1
    figure.add_vline(present**0.5, line={"color": GREY, "width": 1.5, "dash": "dash"})
    figure.add_annotation(
        x=present**0.5, y=1, yref="paper", yanchor="bottom", text=f"<b>now {present:g}</b>", showarrow=False
    )
    ticks = [0, 0.05, 0.2, 0.5, 1, 1.5, 2, 3, 5, 10]
    figure.update_xaxes(tickvals=[t**0.5 for t in ticks], ticktext=ticks, fixedrange=True, zeroline=False)
    figure.update_xaxes(title="penalty", row=len(panels))
    return styled(figure, hovermode="x", hoverdistance=-1, dragmode=False, showlegend=False)


def gain_figure(rows: Sequence[Row]) -> go.Figure:
    """Each row's gain and its interval; filled where the interval is clear of zero."""
    gains = [(row.name, row.gain) for row in rows if row.gain]
    bounds = [gain.interval or (gain.points, gain.points) for _, gain in gains]
    clear = [low < high and low * high > 0 for low, high in bounds]
    figure = go.Figure(
        go.Scatter(
            x=[gain.points for _, gain in gains],
            y=[name for name, _ in gains],
            mode="markers",
            marker={
                "size": 10,
                "color": [BLUE if g.points > 0 else ORANGE if g.points < 0 else GREY for _, g in gains],
                "symbol": ["circle" if each else "circle-open" for each in clear],
            },
            error_x={
                "array": [high - gain.points for (_, gain), (_, high) in zip(gains, bounds, strict=True)],
                "arrayminus": [gain.points - low for (_, gain), (low, _) in zip(gains, bounds, strict=True)],
                "color": faded(GREY, 0.7),
                "thickness": 1.5,
                "width": 0,
            },
            hovertext=[f"{name}: {gain}" for name, gain in gains],
            hoverinfo="text",
        )
    )
    figure.add_vline(0, line={"color": GREY, "width": 1})
    return _by_rows(figure, len(gains), "gain in CoNLL F1")


def precision_figure(table: Table) -> go.Figure:
    rows = sorted(
        (row for row in table.rows if row["instances"]), key=lambda row: -float(row["precision"] or 0)
    )
    bars = go.Bar(
        x=[row["precision"] for row in rows],
        y=[row["constraint"] for row in rows],
        text=[f"{row['precision']:.0f}% of {row['instances']:,}" for row in rows],
        textposition="outside",
        cliponaxis=False,
        orientation="h",
        marker={"color": faded(BLUE, 0.8)},
        hoverinfo="skip",
    )
    figure = _by_rows(go.Figure(bars), len(rows), "instances that gold agrees with, in percent")
    return figure.update_xaxes(range=[0, 120], tickvals=[0, 25, 50, 75, 100])


def change_figure(before: Mapping[str, float], after: Mapping[str, float]) -> go.Figure:
    """An arrow from each penalty that moved to where it went."""
    moves = {name: (before.get(name, 0.0), to) for name, to in after.items() if to != before.get(name, 0.0)}
    figure = go.Figure()
    for name, (start, end) in moves.items():
        figure.add_scatter(
            x=[start, end],
            y=[name, name],
            mode="lines+markers+text",
            text=["", f"  {end:g}  "],
            textposition="middle right" if end > start else "middle left",
            line={"color": BLUE if end > start else ORANGE, "width": 2},
            marker={"symbol": ["circle-open", "arrow"], "angleref": "previous", "size": [8, 12]},
            hovertext=f"{name}: {start:g} → {end:g}",
            hoverinfo="text",
        )
    most = max((max(move) for move in moves.values()), default=1.0)
    return _by_rows(figure, len(moves), "penalty").update_xaxes(
        range=[-0.1 * most, 1.1 * most], zeroline=False
    )


def _by_rows(figure: go.Figure, rows: int, title: str) -> go.Figure:
    return styled(
        figure,
        max(180, ROW_HEIGHT * rows + 70),
        margin={"t": 4},
        showlegend=False,
        dragmode=False,
        xaxis={"title": title, "showgrid": True, "fixedrange": True},
        yaxis={"range": [rows - 0.5, -0.5], "dtick": 1, "fixedrange": True, "showgrid": False},
    )
