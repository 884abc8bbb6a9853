"""The main job in a few calls. `import corefviz` offers these."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from corefviz.atomic import write_atomically
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.evaluation import metrics
from corefviz.evaluation.alignment import align
from corefviz.formats import table
from corefviz.pipeline import prepare, provenance
from corefviz.profiles import DEFAULT_PROFILE, Profile, load_profile
from corefviz.scorers.catalogue import DEFAULT_SCORER, load_scorer
from corefviz.scorers.protocol import Scope, Scorer, check_scope
from corefviz.story import mentions_of
from corefviz.text.segment import story_from_text


def read(path: str | Path) -> list[Document]:
    """A file in any format that corefviz reads. It may hold several stories."""
    return table.read_path(path)


def resolve(
    story: str | Document,
    *,
    scorer: str | Path | Scorer = DEFAULT_SCORER,
    profile: str | Path | Profile = DEFAULT_PROFILE,
    penalties: Mapping[str, float] | None = None,
    mentions: Scope = "all",
    given_mentions: bool = False,
) -> Document:
    """The chains of a text or a document. `penalties` override the profile's."""
    document = Document(story_from_text(story)) if isinstance(story, str) else story
    check_scope(mentions)
    if given_mentions and document.chains is None:
        raise CorefvizError("`given_mentions` needs annotations, and this is plain text.")
    if isinstance(scorer, str | Path):
        scorer = load_scorer(scorer)
    if not isinstance(profile, Profile):
        profile = load_profile(profile, scorer.name)
    profile = replace(profile, penalties={**profile.penalties, **(penalties or {})})
    given = mentions_of(document.chains or ()) if given_mentions else None
    resolution = prepare(document.story, scorer, mentions=given, scope=mentions, reach=profile.reach).resolve(
        profile
    )
    return Document(
        document.story,
        resolution.chains,
        unconfirmed=resolution.mentions,
        provenance=provenance(scorer.name, profile, resolution),
        source=document.source,
    )


def score(key: Document, response: Document, singletons: bool = True) -> metrics.Scores:
    alignment = align(key, response)
    return metrics.count(alignment.key, alignment.response, singletons).scores()


def write(documents: Document | Iterable[Document], format_name: str, path: str | Path) -> tuple[str, ...]:
    """Returns a sentence for each thing that the format cannot hold."""
    export = table.write([documents] if isinstance(documents, Document) else list(documents), format_name)
    write_atomically(Path(path), export.data)
    return export.losses
