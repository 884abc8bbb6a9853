"""The Graph page."""

from collections import Counter

import plotly.graph_objects as go
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from corefviz.explain.flips import relinked
from corefviz.formats.files import counted, safe_names
from corefviz.graphs.characters import network_figure, scene_network, seats, speech_network, to_graphml
from corefviz.graphs.links import MAX_MENTIONS, link_figure, link_graph
from corefviz.graphs.sankey import sankey_figure
from corefviz.graphs.style import Cast
from corefviz.graphs.timeline import timeline_figure
from corefviz.story import Chains, Span
from corefviz.ui.shell import Workspace, friendly_errors, page
from corefviz.ui.studies.parts import choose_view, clicked, frame, heading, section
from corefviz.ui.studies.schemas import draw_schemas

_MOST_CHAINS_LISTED = 200
_CLOSE, _NEAR = 60, 200


def draw() -> None:
    workspace = page("Graph")
    rail, stage = frame()
    views = {
        "Timeline": _timeline,
        "Links": _links,
        "Merges and splits": _sankey,
        "Characters": _characters,
        "Schemas": _schemas,
    }
    with rail:
        view = choose_view("graph", views)
    with stage, friendly_errors():
        if workspace.resolution.mentions:
            views[view](workspace, rail)
        else:
            heading(view, "This story has no mentions to draw.")


def _cast(workspace: Workspace, chains: Chains) -> Cast:
    return Cast(chains, workspace.chain_names(chains), workspace.chain_colours(chains))


def _sources(workspace: Workspace) -> dict[str, Chains]:
    sources = {"Baseline": workspace.baseline.chains, "ILP": workspace.resolution.chains}
    return sources | ({"Gold": workspace.gold} if workspace.gold else {})


def _choose_source(workspace: Workspace) -> tuple[str, Cast]:
    sources = _sources(workspace)
    section("Chains")
    name = st.segmented_control(
        "Chains",
        list(sources),
        default="ILP",
        required=True,
        key="graph-source",
        label_visibility="collapsed",
        width="stretch",
        persist_state="session",
    )
    name = name if name in sources else "ILP"
    return name, _cast(workspace, sources[name])


def _leading_to_mentions(workspace: Workspace, figure: go.Figure, alt: str) -> None:
    if point := clicked(figure, "graph", alt):
        workspace.show(Span(*map(int, point)))


def _timeline(workspace: Workspace, rail: DeltaGenerator) -> None:
    with rail:
        source, cast = _choose_source(workspace)
    moved = set(relinked(workspace.baseline, workspace.resolution)) if source != "Gold" else set()
    heading(
        "Chains along the story",
        f"The largest of {counted(len(cast.chains), 'chain')}. Click a mark to read it, or drag to zoom.",
    )
    _leading_to_mentions(workspace, timeline_figure(workspace.story, cast, moved), "Timeline of the chains")


def _links(workspace: Workspace, rail: DeltaGenerator) -> None:
    prepared, resolution, story_id = workspace.prepared, workspace.resolution, workspace.session.saved.id
    ilp, size = _cast(workspace, resolution.chains), len(resolution.mentions)
    instances = Counter(
        each.constraint for each in prepared.instances if len(each.mentions) == len(each.others) == 1
    )
    # A chain is chosen by its first mention, which outlasts a re-solve as its index would not.
    names = {
        ilp.chains[index][0]: f"{ilp.names[index][:40]} · {len(ilp.chains[index]):,}"
        for index in ilp.largest(_MOST_CHAINS_LISTED)
    }
    with rail:
        section("Show")
        first = st.selectbox(
            "Chain",
            list(names),
            None,
            lambda mention: names.get(mention, ""),
            f"graph-chain-{story_id}",
            placeholder="The whole story",
            persist_state="session",
        )
        constraints = st.multiselect(
            "Constraint edges",
            [name for name, _ in instances.most_common()],
            placeholder="None",
            key=f"graph-constraints-{story_id}",
            persist_state="session",
        )
        window = _choose_window(size, story_id, prepared.problem.index.get(first, 0) if first else 0)
    graph = link_graph(prepared.baseline, resolution, window, prepared.instances, constraints)
    chain = ilp.chain_of.get(first) if first else None
    baseline = _cast(workspace, prepared.baseline.chains)
    heading(
        "Links kept, dropped and added",
        "Lanes are the baseline's chains and colours the ILP's. A diamond is a mention whose link flipped. "
        "Click one to read why.",
    )
    figure = link_figure(workspace.story, graph, resolution.mentions, baseline, ilp, chain)
    _leading_to_mentions(workspace, figure, "Graph of the links between mentions")


def _choose_window(size: int, story_id: int, begin: int) -> range:
    """It starts at the mention `begin`, until the user moves it."""
    widths = [width for width in (_CLOSE, _NEAR) if width < size] + [min(size, MAX_MENTIONS)]
    width = widths[-1]
    if len(widths) > 1:
        chosen = st.segmented_control(
            "Mentions at once",
            widths,
            default=width,
            required=True,
            format_func=lambda each: f"All {size}" if each == size else str(each),
            key=f"graph-width-{story_id}-{size}",
            width="stretch",
            persist_state="session",
        )
        width = chosen or width
    if width == size:
        return range(size)
    start = st.slider(
        "From mention",
        0,
        size - width,
        min(begin, size - width),
        key=f"graph-start-{story_id}-{width}-{begin}",
        persist_state="session",
    )
    st.caption("Links that leave these mentions are not drawn.")
    return range(start, start + width)


def _sankey(workspace: Workspace, rail: DeltaGenerator) -> None:
    sources = _sources(workspace)
    with rail:
        if "Gold" in sources:
            section("Show")
            if not st.toggle("Gold", True, "graph-gold", persist_state="session"):
                del sources["Gold"]
    heading(
        "Merges and splits",
        "Bands that meet are a merge, and bands that part are a split. Click one to read its first mention.",
    )
    figure = sankey_figure(
        workspace.story, {name: _cast(workspace, chains) for name, chains in sources.items()}
    )
    _leading_to_mentions(workspace, figure, "Sankey diagram of the chains")


def _characters(workspace: Workspace, rail: DeltaGenerator) -> None:
    analysis = workspace.prepared.analysis
    with rail:
        _, cast = _choose_source(workspace)
        section("Joined by")
        by = st.segmented_control(
            "Joined by",
            ["Scenes", "Speech"],
            default="Scenes",
            required=True,
            key="graph-joined",
            label_visibility="collapsed",
            width="stretch",
            persist_state="session",
        )
        graph = (speech_network if by == "Speech" else scene_network)(analysis, cast)
        filename = f"{safe_names([workspace.story.name])[0]}-{str(by).lower()}.graphml"
        st.download_button(
            "Download GraphML",
            lambda: to_graphml(graph),
            filename,
            "application/xml",
            on_click="ignore",
            icon=":material/download:",
            width="stretch",
        )
    title, edges = (
        ("Who speaks to whom", "An arrow is as thick as its turns of speech")
        if by == "Speech"
        else ("Who shares scenes", "A line is as thick as the scenes that two characters share")
    )
    if not graph:
        heading(title, "No chain in this story is a person or an animal that is mentioned twice.")
        return
    angles = seats(analysis, cast, _cast(workspace, workspace.baseline.chains))
    shown = (
        f" These are the {len(angles)} most mentioned of {len(graph):,}." if len(angles) < len(graph) else ""
    )
    lede = (
        f"{edges}. Click to read the first." if graph.edges else "No two characters are joined in this way."
    )
    heading(title, lede + shown)
    _leading_to_mentions(workspace, network_figure(graph, angles), "Network of the characters")


def _schemas(workspace: Workspace, rail: DeltaGenerator) -> None:
    with rail:
        _, cast = _choose_source(workspace)
    draw_schemas(workspace, cast)
