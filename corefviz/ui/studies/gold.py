"""Choosing gold stories for Tune and Evaluate, and making them ready."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from corefviz.analysis.parse import parse_story
from corefviz.analysis.records import Parse
from corefviz.annotation.documents import from_document
from corefviz.annotation.store import Library, Saved
from corefviz.digest import digest
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.evaluation.cases import Case, confirmed_gold
from corefviz.formats.table import READABLE_EXTENSIONS, read_files
from corefviz.limits import MAX_FILE_MB
from corefviz.live.keeping import Shelf
from corefviz.live.paging import Book
from corefviz.live.settings import Model
from corefviz.pipeline import detect, prepare
from corefviz.progress import Progress
from corefviz.scorers.protocol import Scorer
from corefviz.ui.shell import Workspace, plain
from corefviz.ui.state import samples
from corefviz.ui.studies.parts import computed, section

_MODEL_LABELLED = "This gold is model-labelled: it shows how the page works, and measures nothing."


@dataclass(frozen=True)
class GoldStory:
    name: str
    source: int | Document
    """Its number in the library, or else what a file held."""

    def saved(self, library: Library) -> Saved:
        return library.load(self.source) if isinstance(self.source, int) else library.add(self.source)


@dataclass(frozen=True)
class GoldSet:
    stories: list[GoldStory]
    version: object
    """Changes when the stories do."""
    advice: str
    """What to do if there are none."""


def choose_gold(workspace: Workspace) -> GoldSet:
    section("Gold")
    source = st.selectbox(
        "Gold",
        ["This story", "The library", "The samples", "Files"],
        key="gold-source",
        label_visibility="collapsed",
        persist_state="session",
    )
    saved = workspace.session.saved
    if source == "This story":
        stories = [GoldStory(workspace.story.name, saved.id)] if workspace.gold else []
        advice = (
            "This story has no gold yet. Confirm some mentions on Annotate, or choose other gold on the left."
        )
        if saved.annotation.provenance.get("annotation") == "model-labelled":
            st.caption(_MODEL_LABELLED)
        return GoldSet(stories, (saved.id, saved.revision), advice)
    if source == "The library":
        entries = sorted((e for e in workspace.library.entries() if e.confirmed), key=lambda entry: entry.id)
        stories = [GoldStory(entry.name, entry.id) for entry in entries]
        whole = GoldSet(
            stories, [(e.id, e.updated) for e in entries], "No story in the library has gold yet."
        )
    elif source == "The samples":
        st.caption(_MODEL_LABELLED)
        whole = GoldSet(_with_gold(samples()), source, "")
    else:
        names, documents = uploaded("gold-files", "Annotated files")
        whole = GoldSet(_with_gold(documents), names, "Add files that hold gold chains, on the left.")
    if len(whole.stories) < 2:
        return whole
    numbers = st.multiselect(
        "Stories",
        range(len(whole.stories)),
        format_func=lambda number: f"{number + 1}. {whole.stories[number].name}",
        placeholder=f"All {len(whole.stories):,} stories",
        key=f"gold-stories-{digest([story.name for story in whole.stories])}",
        label_visibility="collapsed",
        persist_state="session",
    )
    chosen = [whole.stories[number] for number in sorted(numbers)] or whole.stories
    return replace(whole, stories=chosen, version=(whole.version, sorted(numbers)))


def uploaded(key: str, label: str) -> tuple[list[str], list[Document]]:
    """The files' identities and documents. They are kept when the page is left, which empties the box."""
    held = f"{key}-held"

    def changed() -> None:
        st.session_state[held] = st.session_state[key]

    st.file_uploader(
        label,
        READABLE_EXTENSIONS,
        True,
        key,
        on_change=changed,
        max_upload_size=MAX_FILE_MB,
        label_visibility="collapsed",
    )
    files: list[UploadedFile] = st.session_state.get(held, [])
    if files and not st.session_state[key]:
        st.caption(plain(f"Using {files[0].name}" + (f" and {len(files) - 1} more" if files[1:] else "")))
    identities = [file.file_id for file in files]
    return identities, _read(identities, files)


@st.cache_resource(max_entries=4, show_spinner=False, scope="session")
def _read(identities: list[str], _files: Sequence[UploadedFile]) -> list[Document]:
    return read_files({file.name: file.getvalue() for file in _files})


def _with_gold(documents: Sequence[Document]) -> list[GoldStory]:
    return [GoldStory(document.story.name, document) for document in documents if confirmed_gold(document)[0]]


@dataclass(frozen=True, eq=False)
class Ready:
    stories: list[GoldStory]
    cases: dict[str, list[Case]]
    """Under "given" and "predicted": one for each of `stories`."""
    failures: list[str]


def ready(
    workspace: Workspace, gold: GoldSet, conditions: Sequence[str], singletons: bool | None
) -> Ready | None:
    """None if the user has cancelled."""
    model, scorer, library = workspace.session.model, workspace.scorer, workspace.library

    def work(progress: Progress) -> Ready:
        result = Ready([], {condition: [] for condition in conditions}, [])
        for number, story in enumerate(gold.stories):

            def report(task: str, share: float, number: int = number) -> None:
                progress(f"{gold.stories[number].name}: {task.lower()}", number / len(gold.stories))

            try:
                cases = _cases(library, story, scorer, model, conditions, singletons, report)
            except CorefvizError as error:
                result.failures.append(f"{story.name} is left out: {error}")
                continue
            result.stories.append(story)
            for condition, case in zip(conditions, cases, strict=True):
                result.cases[condition].append(case)
        return result

    question = gold.version, model.scorer, model.file, model.scope, model.reach, conditions, singletons
    found = computed("gold", question, "Reading the stories", work)
    for failure in found.failures if found else ():
        st.warning(plain(failure))
    return found if found and found.stories else None


def _cases(
    library: Library,
    gold: GoldStory,
    scorer: Scorer,
    model: Model,
    conditions: Sequence[str],
    singletons: bool | None,
    progress: Progress,
) -> list[Case]:
    if isinstance(gold.source, int):
        annotation = library.load(gold.source).annotation
        story = annotation.story
        parse = Shelf(library, gold.source).keep(Book(story).key, Parse, lambda: parse_story(story, progress))
    else:
        annotation, story = from_document(gold.source), gold.source.story
        parse = parse_story(story, progress)
    needs_detection = "predicted" in conditions or not annotation.given
    detected = detect(story, scorer, parse, model.scope, progress) if needs_detection else ()
    mentions = {"given": annotation.mentions(detected), "predicted": detected}
    return [
        Case.of(
            prepare(
                story,
                scorer,
                mentions=mentions[each],
                scope=model.scope,
                reach=model.reach,
                parse=parse,
                progress=progress,
            ),
            annotation.confirmed,
            singletons,
            annotation.is_partial,
        )
        for each in conditions
    ]
