"""The Evaluate page's comparison of two annotations of one text."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.evaluation.agreement import agreement
from corefviz.evaluation.cases import confirmed_gold
from corefviz.evaluation.table import Table, metric_table
from corefviz.formats.files import counted
from corefviz.letters import letters
from corefviz.ui.shell import Workspace, friendly_errors
from corefviz.ui.studies.gold import uploaded
from corefviz.ui.studies.parts import heading, mistake_row, opened_row, section, static_table

_MOST_DIFFERENCES = 1000


def draw_agreement(workspace: Workspace, rail: DeltaGenerator, stage: DeltaGenerator) -> None:
    second = None
    with rail:
        section("The second annotation")
        with friendly_errors():
            second = _choose_second(workspace)
        singletons = st.toggle("Score singletons", True)
    with stage, friendly_errors():
        title = "Agreement of two annotations"
        if not workspace.gold:
            heading(
                title, "Open an annotated story, or confirm this one's chains: that is the first annotation."
            )
        elif second is None:
            heading(
                title, "The first is the open story's gold. Choose a second of the same text, on the left."
            )
        else:
            heading(
                title,
                f"The gold of {workspace.story.name} as the key, and {second.story.name} as the response.",
            )
            _compare(workspace, second, singletons)


def _choose_second(workspace: Workspace) -> Document | None:
    library, open_id = workspace.library, workspace.session.saved.id
    names = {entry.id: entry.name for entry in library.entries() if entry.confirmed and entry.id != open_id}
    chosen = st.selectbox(
        "From the library",
        list(names),
        None,
        lambda story: f"{story}. {names.get(story)}",
        placeholder="From the library",
        label_visibility="collapsed",
    )
    if chosen is not None:
        annotation = library.load(chosen).annotation
        return Document(annotation.story, annotation.confirmed)
    _, documents = uploaded("second-annotation", "The second annotation")
    if not documents:
        return None
    text = letters(workspace.story)
    document = next((each for each in documents if letters(each.story) == text), documents[0])
    chains, _ = confirmed_gold(document)
    if not chains:
        raise CorefvizError(f"{document.story.name} holds no confirmed chains")
    return replace(document, chains=chains)


def _compare(workspace: Workspace, second: Document, singletons: bool) -> None:
    found = agreement(Document(workspace.story, workspace.gold), second, singletons)
    with st.container(horizontal=True):
        st.metric("CoNLL F1", f"{found.scores.conll:.2f}", border=True)
        st.metric("Mention F1", f"{found.mention_f1:.2f}", border=True)
        st.metric("CoNLL F1 on shared mentions", f"{found.on_shared_mentions.conll:.2f}", border=True)
    scores, differences = st.columns([1, 2], gap="medium")
    with scores:
        section("Every metric")
        static_table(metric_table("Agreement", found.scores, singletons))
    with differences:
        section(f"{counted(len(found.differences), 'difference')} in the second")
        listed = found.differences[:_MOST_DIFFERENCES]
        if listed:
            table = Table("Differences", [mistake_row(workspace.story, each) for each in listed])
            if (row := opened_row(table, "difference-rows", 440)) is not None:
                workspace.show(listed[row].mention)
