"""Preparing a library story under a model, once."""

from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import chain
from threading import Lock

import numpy as np
from cachetools import LRUCache

from corefviz.analysis.records import Parse
from corefviz.annotation.state import Annotation
from corefviz.constraints.catalogue import Reach
from corefviz.digest import digest
from corefviz.document import Attribution
from corefviz.errors import CorefvizError
from corefviz.ilp.problem import TALE_TOKENS
from corefviz.live import models
from corefviz.live.jobs import Job
from corefviz.live.keeping import Shelf
from corefviz.live.scored import Scored, unpack
from corefviz.live.settings import Model
from corefviz.live.worker import call
from corefviz.progress import Progress
from corefviz.story import Mention, Story

_Mentions = frozenset[Mention]

# Sized in tokens, with which memory grows: two novels, or fifty tales.
_memory: LRUCache[str, Scored] = LRUCache(
    320_000, lambda scored: min(max(len(scored.problem.story.words), TALE_TOKENS), 160_000)
)
_lock = Lock()


@cache
def preload(scorer: str) -> Job[None]:
    """A stored story opens without the models. This loads them ahead of a new text."""
    return Job("Loading the models", lambda progress: call(models.load, progress, models.Choice(scorer)))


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
    def choice(self) -> models.Choice:
        file, scope = self.model.file, self.model.scope
        if file is None:
            return models.Choice(self.model.scorer, scope)
        data = self.shelf.load(file.digest, bytes)
        if data is None:
            raise CorefvizError("The file of scores is no longer stored. Choose it again, under Model.")
        return models.Choice(file.name, scope, data, file.confidence)

    @property
    def key(self) -> str:
        """Equal where the results are. Until the mentions are known, it stands for finding them."""
        return self._detection_key if self._detected is None else self._final_key

    def ready(self) -> Scored | None:
        """The result, if it need not be worked out."""
        key = self.key
        with _lock:
            scored = _memory.get(key)
        if scored or key == self._detection_key:
            return scored
        packed = self.shelf.library.cached(self.shelf.story, key)
        return self._remember(packed) if packed else None

    def run(self, progress: Progress) -> Scored:
        story, choice = self.story, self.choice
        parse = self.shelf.keep(self.text_key, Parse, lambda: call(models.parse, progress, choice, story))

        def detect() -> _Mentions:
            return frozenset(call(models.detect, progress, choice, story, parse))

        detected = () if self._own.given else self.shelf.keep(self._detection_key, _Mentions, detect)
        mentions = self._own.mentions(detected)
        packed = call(
            models.prepare, progress, choice, story, parse, mentions, self.model.reach, self._speech
        )
        self.shelf.library.cache(self.shelf.story, self._final_key, packed)
        # Saved again, or a few edits would make these the oldest values, and so the first to make way.
        self.shelf.save(self.text_key, parse)
        if not self._own.given:
            self.shelf.save(self._detection_key, detected)
        return self._remember(packed)

    def opening(self, end: int, progress: Progress) -> Scored:
        """The first tokens alone, to read while the rest is worked on. `end` is where a sentence ends."""
        story = self.story
        head = replace(
            story,
            tokens=story.tokens[:end],
            words=story.words[:end],
            sentences=tuple(s for s in story.sentences if s.end <= end),
            paragraphs=tuple(p._replace(end=min(p.end, end)) for p in story.paragraphs if p.start < end),
        )
        given = tuple(m for m in self._own.mentions() if m.end <= end) if self._own.given else None
        # A file's scores fit only the whole text.
        choice = models.Choice(self.model.scorer, self.model.scope)
        return unpack(call(models.prepare, progress, choice, head, None, given, Reach(), ()), head)

    def _remember(self, packed: bytes) -> Scored:
        key, scored = self._final_key, unpack(packed, self.story)
        with _lock:
            _memory[key] = scored
        return scored

    @property
    def _detected(self) -> _Mentions | None:
        return frozenset() if self._own.given else self.shelf.recall(self._detection_key, _Mentions)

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
        # Every edit asks for this, and NumPy sorts a novel's mentions ten times as fast as Python does.
        ends = np.fromiter(chain.from_iterable(self._own.mention_set(self._detected or ())), np.int32)
        mentions = np.sort(ends.view(np.int64)).tobytes()
        return digest(self._detection_key, mentions, self.model.reach, self._speech)
