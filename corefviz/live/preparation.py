"""Preparing a library story under a model, once."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from threading import Lock

from cachetools import LRUCache

from corefviz.analysis.parse import parse_story
from corefviz.analysis.records import Analysis, Frame, Parse, Quotation, Traits
from corefviz.annotation.state import Annotation
from corefviz.digest import digest
from corefviz.document import Attribution
from corefviz.errors import CorefvizError
from corefviz.ilp.problem import TALE_TOKENS, build_problem
from corefviz.instances import Instance
from corefviz.links import LinkScores
from corefviz.live.jobs import Job
from corefviz.live.keeping import Shelf
from corefviz.live.settings import Model
from corefviz.pipeline import Prepared, detect, prepare
from corefviz.progress import Progress, silent
from corefviz.scorers.catalogue import load_scorer
from corefviz.scorers.protocol import Scorer
from corefviz.story import Mention, Story
from corefviz.text.segment import story_from_text

_Mentions = tuple[Mention, ...]

# Sized in tokens, with which memory grows: two novels, or fifty tales.
_memory: LRUCache[str, Prepared] = LRUCache(
    320_000, lambda p: min(max(len(p.story.words), TALE_TOKENS), 160_000)
)
_lock = Lock()


@cache
def preload(scorer: str) -> Job[Scorer]:
    """A stored story opens without the models. This loads them ahead of a new text or a new mention."""

    def load(progress: Progress) -> Scorer:
        parse_story(story_from_text("Ready."), progress)
        return load_scorer(scorer)

    return Job("Loading the models", load)


@dataclass(frozen=True, slots=True)
class _Stored:
    traits: tuple[Traits, ...]
    frames: tuple[Frame, ...]
    quotations: tuple[Quotation, ...]
    scores: LinkScores
    instances: tuple[Instance, ...]


@dataclass(frozen=True, eq=False)
class Preparation:
    """Penalties and the user's links play no part in it."""

    shelf: Shelf
    annotation: Annotation = field(repr=False)
    text_key: str
    """The story's digest."""
    model: Model
    corrected: bool
    """The user's mentions, speakers and listeners bind."""

    @property
    def story(self) -> Story:
        return self.annotation.story

    @property
    def is_long(self) -> bool:
        return len(self.story.words) > TALE_TOKENS

    @cached_property
    def scorer(self) -> Scorer:
        file = self.model.file
        if file is None:
            return load_scorer(self.model.scorer)
        from corefviz.scorers.external import from_bytes

        data = self.shelf.load(file.digest, bytes)
        if data is None:
            raise CorefvizError("The file of scores is no longer stored. Choose it again, under Model.")
        return from_bytes(data, file.name, file.confidence)

    @property
    def key(self) -> str:
        """Equal where the results are. Until the mentions are known, it stands for finding them."""
        known = self._own.given or self.shelf.recall(self._detection_key, _Mentions) is not None
        return self._final_key if known else self._detection_key

    def ready(self) -> Prepared | None:
        """The result, if it need not be worked out."""
        key = self.key
        with _lock:
            prepared = _memory.get(key)
        if prepared or key == self._detection_key:
            return prepared
        stored = self.shelf.load(key, _Stored)
        parse = stored and self.shelf.recall(self.text_key, Parse)
        if not (stored and parse):
            return None
        scores = stored.scores
        analysis = Analysis(
            self.story, parse, scores.mentions, stored.traits, stored.frames, stored.quotations
        )
        return self._remember(Prepared(analysis, build_problem(self.story, scores, stored.instances)))

    def run(self, progress: Progress) -> Prepared:
        prepared = prepare(
            self.story,
            self.scorer,
            parse=self._parse(progress),
            mentions=self._mentions(progress),
            scope=self.model.scope,
            reach=self.model.reach,
            attributions=self._speech,
            progress=progress,
        )
        self._remember(prepared)
        found = prepared.analysis
        stored = _Stored(found.traits, found.frames, found.quotations, prepared.scores, prepared.instances)
        self.shelf.save(self._final_key, stored)
        return prepared

    def opening(self, end: int, progress: Progress) -> Prepared:
        """The first tokens alone, to read while the rest is worked on. `end` is where a sentence ends."""
        story = self.story
        head = replace(
            story,
            tokens=story.tokens[:end],
            words=story.words[:end],
            sentences=tuple(s for s in story.sentences if s.end <= end),
            paragraphs=tuple(p._replace(end=min(p.end, end)) for p in story.paragraphs if p.start < end),
        )
        given = [m for m in self._own.mentions() if m.end <= end] if self._own.given else None
        # A file's scores fit only the whole text.
        scorer = load_scorer(self.model.scorer)
        return prepare(head, scorer, mentions=given, scope=self.model.scope, progress=progress)

    def _parse(self, progress: Progress) -> Parse:
        return self.shelf.keep(self.text_key, Parse, lambda: parse_story(self.story, progress))

    def _mentions(self, progress: Progress) -> _Mentions:
        def find() -> _Mentions:
            return detect(self.story, self.scorer, self._parse(progress), self.model.scope, progress)

        return self._own.mentions(
            () if self._own.given else self.shelf.keep(self._detection_key, _Mentions, find)
        )

    def _remember(self, prepared: Prepared) -> Prepared:
        key = self._final_key
        with _lock:
            _memory[key] = prepared
        return prepared

    @property
    def _own(self) -> Annotation:
        return self.annotation if self.model.given or self.corrected else Annotation(self.story)

    @property
    def _speech(self) -> tuple[Attribution, ...]:
        return self.annotation.speech if self.corrected else ()

    @cached_property
    def _detection_key(self) -> str:
        return digest(self.text_key, self.model.file or self.model.scorer, self.model.scope)

    @cached_property
    def _final_key(self) -> str:
        return digest(self._detection_key, self._mentions(silent), self.model.reach, self._speech)
