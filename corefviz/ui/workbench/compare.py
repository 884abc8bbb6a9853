"""The Compare page's view: two panes, and what differs between them."""

from collections.abc import Set

import numpy as np

from corefviz.explain.flips import Flip, by_root_cause, find_flips
from corefviz.explain.links import Comparison
from corefviz.live.session import Session
from corefviz.live.solving import Solved
from corefviz.progress import Progress
from corefviz.resolution import Resolution
from corefviz.scorers.catalogue import SCORERS
from corefviz.story import Mention, Span
from corefviz.ui.workbench import panes
from corefviz.ui.workbench.actions import Json
from corefviz.ui.workbench.controller import Bench


class Comparing:
    def __init__(self, bench: Bench, solved: Solved, progress: Progress) -> None:
        session = bench.session
        self.bench, self.session, self.solved = bench, session, solved
        self.chains, settings = solved.chains, session.settings
        self.sources = _sources(session)
        self.chosen = [
            source if source in self.sources else default
            for source, default in ((settings.left, "baseline"), (settings.right, "ilp"))
        ]
        self.results = {
            source: solved if source == "ilp" else session.solved(source, settings.corrected, progress)
            for source in self.chosen
            if source != "gold"
        }
        # The table of flips is about the ILP: against the other pane where that is a resolver's.
        self.against = next((source for source in self.results if source != "ilp"), None)
        if "ilp" not in self.chosen:
            self.against = None

    @property
    def provisional(self) -> list[Solved]:
        return [result for result in (self.solved, *self.results.values()) if result.waiting]

    def view(self) -> Json:
        session = self.session
        flips = self._flips(session.page)
        marks = self.marks(session.page, flips)
        # The ILP's pane is drawn first, because its chains are the ones to keep their colours.
        drawn = {source: self._pane(source, marks) for source in sorted(self.chosen, key="ilp".__ne__)}
        return {
            "panes": [drawn[source] for source in self.chosen],
            "sources": [(source, title) for source, (title, _) in self.sources.items()],
            "changed": len(marks["changed"]),
            "flips": [self._row(flip) for group in by_root_cause(flips).values() for flip in group],
            "correctable": session.annotation.gold is not None or bool(session.annotation.rejected),
            "corrected": session.settings.corrected,
        }

    def marks(self, page: Span, flips: tuple[Flip, ...] | None = None) -> dict[str, Set[Mention]]:
        if self.against:
            flips = self._flips(page) if flips is None else flips
            kinds = {"changed": "chain", "relinked": "antecedent"}
            return {
                mark: {flip.mention for flip in flips if flip.change == kind} for mark, kind in kinds.items()
            }
        left, right = map(self._resolution, self.chosen)
        moved = np.flatnonzero(Comparison(left, right).moved).tolist()
        return {"changed": {mention for i in moved if page.contains(mention := right.mentions[i])}}

    def _resolution(self, source: str) -> Resolution:
        if source == "gold":
            return Resolution.of(self.session.annotation.confirmed)
        return self.results[source].resolution

    def _flips(self, page: Span) -> tuple[Flip, ...]:
        other = self.results.get(self.against or "")
        return find_flips(
            other.resolution if other else self.solved.scored.baseline,
            self.solved.outcome,
            gold=self.session.annotation.gold,
            earlier_penalties=other.profile.penalties if other else None,
            within=page,
        )

    def _pane(self, source: str, marks: dict[str, Set[Mention]]) -> Json:
        session, result = self.session, self.results.get(source)
        chains = result.chains if result else session.annotation.confirmed
        if source == "ilp":
            marks = marks | {"moved": session.attention.moved}
        if result and result.corrections.confirmed:
            marks = marks | {"confirmed": session.annotation.confirmed_mentions}
        return panes.pane(session, chains, result.resolution if result else None, marks) | {
            "source": source,
            "title": self.sources[source][1],
            "score": result and self._score(source, result),
        }

    def _score(self, source: str, result: Solved) -> Json | None:
        """Remembered, since a slider leaves the other pane's as it was."""
        session, scores = self.session, self.bench.scores
        question = result, session.saved.id, session.saved.revision, session.settings.scored_singletons
        if source not in scores or scores[source][0] != question:
            scores[source] = question, panes.score(session, result)
        return scores[source][1]

    def _row(self, flip: Flip) -> Json:
        story, annotation = self.session.story, self.session.annotation
        # Gold that is still being made can judge only a link whose ends have been confirmed.
        ends = {m for m in (flip.mention, flip.before, flip.after) if m}
        judged = not annotation.is_partial
        verdict = flip.verdict if flip.verdict and (judged or ends <= annotation.confirmed_mentions) else None
        return {
            "mention": flip.mention,
            "text": panes.excerpt(story, flip.mention),
            "before": panes.excerpt(story, flip.before),
            "after": panes.excerpt(story, flip.after),
            "change": flip.change,
            "root": f"{flip.root.start}-{flip.root.end}",
            "follows": flip.root != flip.mention and panes.excerpt(story, flip.root),
            "constraints": flip.constraints,
            "verdict": verdict,
        }


def _sources(session: Session) -> dict[str, tuple[str, str]]:
    """What a pane can show, with its long and its short title."""
    model, kept = session.model, session.settings.kept
    sources = {
        "baseline": (f"Baseline: {model.scorer_name}", "Baseline"),
        "ilp": ("B: ILP as it is now" if kept else "ILP with constraints", "ILP"),
    }
    if kept:
        sources["kept"] = "A: ILP as you kept it", "A"
    if session.annotation.gold:
        sources["gold"] = "Gold", "Gold"
    for name in SCORERS:
        if name != model.scorer_name:
            sources[f"baseline:{name}"] = f"Baseline: {name}", name
            sources[f"ilp:{name}"] = f"ILP over {name}", f"{name} ILP"
    return sources
