"""What the app asks of the parser and the scorers. Each function is for `worker.call`."""

from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock

from corefviz import pipeline
from corefviz.analysis.records import Parse
from corefviz.constraints.catalogue import Reach
from corefviz.document import Attribution
from corefviz.ilp.problem import TALE_TOKENS
from corefviz.links import FeatureWeight
from corefviz.live.scored import pack, unpack_analysis
from corefviz.progress import Progress
from corefviz.scorers.catalogue import load_scorer
from corefviz.scorers.protocol import Scope, Scorer
from corefviz.story import Mention, Story
from corefviz.text.segment import story_from_text

# A scorer knows an analysis that it has worked on by its identity.
_decoded = lru_cache(maxsize=2)(unpack_analysis)
# Cancelled work takes seconds to notice on a novel, and a run of edits must not pile it up in memory.
_long_story = Lock()


@dataclass(frozen=True, slots=True)
class Choice:
    """A shipped scorer, or a file of another model's output."""

    name: str
    scope: Scope = "all"
    file: bytes | None = None
    confidence: float = 0.0


@lru_cache(maxsize=4)
def scorer(choice: Choice) -> Scorer:
    if choice.file is None:
        return load_scorer(choice.name)
    from corefviz.scorers.external import from_files

    return from_files({choice.name: choice.file}, choice.confidence)


def load(progress: Progress, choice: Choice) -> None:
    parse(progress, choice, story_from_text("Ready."))


def parse(progress: Progress, choice: Choice, story: Story) -> Parse:
    return pipeline.parse_for(story, scorer(choice), progress)


def detect(progress: Progress, choice: Choice, story: Story, parse: Parse) -> tuple[Mention, ...]:
    return pipeline.detect(story, scorer(choice), parse, choice.scope, progress)


def prepare(
    progress: Progress,
    choice: Choice,
    story: Story,
    parse: Parse | None,
    mentions: tuple[Mention, ...] | None,
    reach: Reach,
    speech: tuple[Attribution, ...],
) -> bytes:
    """For `scored.unpack`."""
    with _long_story if len(story.words) > TALE_TOKENS else nullcontext():
        progress("Reading the story", 0.0)  # it may have been cancelled while it waited
        prepared = pipeline.prepare(
            story,
            scorer(choice),
            parse=parse,
            mentions=mentions,
            scope=choice.scope,
            reach=reach,
            attributions=speech,
            progress=progress,
        )
        return pack(prepared)


def reasons(
    progress: Progress, choice: Choice, analysis: bytes, anaphor: int, antecedent: int
) -> tuple[FeatureWeight, ...]:
    return scorer(choice).reasons(_decoded(analysis), choice.scope, anaphor, antecedent)
