"""One browser tab: its story, its settings, and where in the story it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from secrets import token_hex
from threading import RLock
from typing import Any

from corefviz.annotation.binding import holders
from corefviz.annotation.draft import Edited
from corefviz.annotation.state import Annotation
from corefviz.annotation.store import Library, Saved
from corefviz.document import ChainLabel
from corefviz.errors import CorefvizError
from corefviz.live.identities import Identities
from corefviz.live.jobs import Jobs
from corefviz.live.keeping import Shelf
from corefviz.live.paging import Book
from corefviz.live.preparation import Preparation
from corefviz.live.settings import Model, Settings
from corefviz.live.solving import Solved, Solver
from corefviz.profiles import Profile
from corefviz.progress import Progress, silent
from corefviz.resolution import Corrections
from corefviz.story import Chain, Chains, Mention, Span, Story, in_order


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    error: bool = False


@dataclass
class Attention:
    """What the reader is looking at. It names spans, and so goes when the text does."""

    position: int = 0
    """A token on the page in view."""
    goto: Mention | None = None
    """For the browser to select."""
    asked: tuple[Mention, Mention | None] | None = None
    """The mention to explain, and the antecedent of "why not that one?"."""
    listing: str | None = None
    """The constraint whose violations are listed; empty for all."""
    query: str = ""
    dragging: bool = False
    """A slider has been moved and not let go."""
    moved: frozenset[Mention] = frozenset()
    """By the last edit or slider."""
    screen: Chains = ()
    """What Annotate shows, and so what the next edit is made on."""


class Session:
    def __init__(self, library: Library, saved: Saved, settings: Settings) -> None:
        self.token = token_hex(8)
        self.library, self.saved, self.settings = library, saved, settings
        self.message: Message | None = None
        self.jobs = Jobs()
        self.lock = RLock()
        """Held by whichever thread is answering this tab."""
        self._start_text()

    def _start_text(self) -> None:
        self.jobs.cancel()
        self.book = Book(self.story)
        self.attention = Attention()
        self.identities = Identities()
        self.identities.number(self.annotation.confirmed)  # the surest guide to who is who
        self.exact: tuple[Solved, Solved] | None = None
        """A live result, and what solving it to optimality gave."""
        self._solver = Solver(self.jobs)
        self._preparations: dict[str, tuple[object, Preparation]] = {}

    @property
    def annotation(self) -> Annotation:
        return self.saved.annotation

    @property
    def story(self) -> Story:
        return self.annotation.story

    @property
    def model(self) -> Model:
        return self.settings.model

    @property
    def shelf(self) -> Shelf:
        return Shelf(self.library, self.saved.id)

    @property
    def page(self) -> Span:
        return self.book.pages[self.book.page_number(self.attention.position)]

    def change(self, **settings: Any) -> None:
        self.settings = replace(self.settings, **settings)

    def show(self, mention: Mention) -> None:
        self.attention.position, self.attention.goto = mention.start, mention

    def open(self, saved: Saved) -> None:
        if saved.id == self.saved.id:
            self.adopt(saved)
        else:
            self.saved = saved
            self._leave_text()
        self.message = Message(saved.notice) if saved.notice else None

    def refresh(self) -> None:
        """Catches up with what other tabs have saved."""
        self.adopt(self.library.load(self.saved.id))

    def adopt(self, saved: Saved) -> None:
        old, self.saved = self.story, saved
        if self.story is not old and replace(self.story, name=old.name) != old:
            position = self.attention.position
            (self._start_text if self.story.words == old.words else self._leave_text)()
            self.attention.position = position

    def _leave_text(self) -> None:
        kept = self.settings.kept
        self.change(model=self.model.for_another_text(), kept=kept and kept.for_another_text())
        self._start_text()

    def edit(self, make: Callable[[Annotation, Chains], Edited]) -> Edited:
        """Returns once the edit is on the disk."""
        edited = make(self.annotation, self.attention.screen)
        self.adopt(self.library.commit(self.saved.id, self.saved.revision, edited.annotation, edited.message))
        self.attention.screen = edited.chains
        self.message = Message(edited.message + (f" {edited.overrode}" if edited.overrode else ""))
        return edited

    def step(self, forward: bool) -> None:
        """Redo, or undo."""
        self.adopt((self.library.redo if forward else self.library.undo)(self.saved.id, self.saved.revision))
        self.message = Message(self.saved.notice)
        self.attention.moved = frozenset()

    def labels(self, chains: Chains) -> dict[Mention, ChainLabel]:
        """The user's names and groups for any resolver's chains, by first mention.

        Each goes to the chain that has its own first mention.
        """
        own = self.annotation.labels
        home = holders(chains, {mention for label in own for mention in (label.chain, *label.members)})
        return {
            home[x.chain][0]: replace(x, members=in_order(home[m][0] for m in x.members if m in home))
            for x in reversed(own)
            if x.chain in home
        }

    def name(self, chain: Chain, labels: Mapping[Mention, ChainLabel]) -> str:
        return (chain[0] in labels and labels[chain[0]].name) or self.book.wording(chain)

    def preparation(self, model: Model, corrected: bool) -> Preparation:
        # Working out a preparation's key reads every mention, which a slider should not pay for.
        basis = self.saved.revision, model.file, model.scope, model.given, model.reach, corrected
        if self._preparations.get(model.scorer_name, (None,))[0] != basis:
            fresh = Preparation(self.shelf, self.annotation, self.book.key, model, corrected)
            self._preparations[model.scorer_name] = basis, fresh
        return self._preparations[model.scorer_name][1]

    def solved(self, source: str = "ilp", corrected: bool = False, progress: Progress = silent) -> Solved:
        """`source` is "ilp", "baseline" or "kept"; "ilp:news" is the ILP over another scorer."""
        kind, _, scorer = source.partition(":")
        model = self.settings.kept if kind == "kept" else self.model
        if model is None:
            raise CorefvizError("No setting has been kept as A.")
        if scorer:
            model = replace(model, scorer=scorer, file=None)
        binding = corrected and kind != "baseline"
        return self._solver.solved(
            source,
            self.preparation(model, corrected),
            Profile({}) if kind == "baseline" else model.profile,
            self.annotation.corrections if binding else Corrections(),
            self.page,
            self.book.opening,
            self.attention.dragging,
            progress,
        )

    def settled(self, source: str = "ilp", corrected: bool = False, progress: Progress = silent) -> Solved:
        """Waits until the result is no longer provisional."""
        while (solved := self.solved(source, corrected, progress)).waiting:
            solved.waiting.result(progress)
        return self.exact[1] if self.exact and self.exact[0] is solved else solved
