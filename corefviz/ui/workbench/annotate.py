"""The Annotate page's view: one pane of confirmed and suggested mentions, and what to look at next."""

from collections.abc import Set

from corefviz.annotation import review, search
from corefviz.annotation.binding import bound, holders
from corefviz.live.solving import Solved
from corefviz.story import Mention, Span
from corefviz.ui.workbench import panes
from corefviz.ui.workbench.actions import Json
from corefviz.ui.workbench.controller import Bench

_QUEUE_LENGTH = 40
_MOST_HITS = 200
_CONTEXT_TOKENS = 6


class Annotating:
    def __init__(self, bench: Bench, solved: Solved) -> None:
        self.bench, self.session, self.solved = bench, bench.session, solved
        session = self.session
        # While a mended novel is read again, the chains that were on screen serve better than its opening's.
        partial = len(solved.problem.story.words) < len(session.story.words)
        self.chains = bound(session.annotation, (partial and session.attention.screen) or solved.chains)
        self.confirmed = session.annotation.confirmed_mentions

    @property
    def provisional(self) -> list[Solved]:
        return [self.solved] if self.solved.waiting else []

    def view(self) -> Json:
        session, story = self.session, self.session.story
        session.attention.screen = self.chains
        total = sum(map(len, self.chains))
        if not self.solved.waiting:
            session.library.record_mentions(session.saved.id, total)
        return {
            "panes": [
                panes.pane(
                    session, self.chains, self.solved.resolution, self.marks(session.page), self.confirmed
                )
            ],
            "progress": {"confirmed": len(self.confirmed), "total": total},
            "history": {"undo": session.saved.undo, "redo": session.saved.redo},
            "notes": {
                f"{note.mention.start}-{note.mention.end}": note.text for note in session.annotation.notes
            },
            "queue": [
                {
                    "mention": d.mention,
                    "text": panes.excerpt(story, d.mention),
                    "context": self._context(d.mention),
                }
                for d in review.queue(self.solved.outcome, _QUEUE_LENGTH)
            ],
            "quotations": self._quotations(),
            "search": self._search(),
        }

    def marks(self, page: Span) -> dict[str, Set[Mention]]:
        notes, in_view = self.session.annotation.notes, panes.on_page(self.chains, page)
        return {
            "confirmed": self.confirmed,
            "suggested": {chain[place] for chain, places in in_view for place in places} - self.confirmed,
            "moved": self.session.attention.moved,
            "noted": {note.mention for note in notes if note.text},
            "ambiguous": {note.mention for note in notes if note.ambiguous},
        }

    def _context(self, span: Span) -> str:
        story = self.session.story
        return story.excerpt(
            Span(max(span.start - _CONTEXT_TOKENS // 2, 0), min(span.end + _CONTEXT_TOKENS, len(story.words)))
        )

    def _quotations(self) -> list[Json]:
        session, page = self.session, self.session.page
        own = {said.quotation: said for said in session.annotation.speech}
        self.bench.speech = speech = [
            own.get(said.quotation, said)
            for said in self.solved.scored.speech
            if said.quotation.start < page.end and page.start < said.quotation.end
        ]
        cast = holders(self.chains, {m for said in speech for m in (said.speaker, said.listener) if m})
        labels, chains = session.labels(self.chains), {chain[0]: chain for chain in cast.values()}
        titles = {first: panes.shortened(session.name(chain, labels)) for first, chain in chains.items()}
        names: dict[Mention | None, str] = {mention: titles[chain[0]] for mention, chain in cast.items()}
        return [
            {
                "span": s.quotation,
                "speaker": names.get(s.speaker, "nobody known"),
                "listener": names.get(s.listener, "nobody known"),
            }
            for s in sorted(speech, key=lambda said: said.quotation.start)
        ]

    def _search(self) -> Json | None:
        query = self.session.attention.query
        if not query:
            return None
        hits = search.find(self.session.story, query, set().union(*self.chains))
        start = self.session.page.start
        nearest = sorted(hits, key=lambda hit: hit.start < start)[:_MOST_HITS]
        return {
            "query": query,
            "count": len(hits),
            "hits": [{"span": hit, "text": self._context(hit)} for hit in nearest],
        }
