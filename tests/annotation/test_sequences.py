"""Random sequences of edit, undo, redo, slider and restart, against the real solver and library."""

import tempfile
from itertools import pairwise
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from corefviz.annotation import edits
from corefviz.annotation.documents import from_document, to_document
from corefviz.annotation.store import Library
from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.ilp.problem import build_problem
from corefviz.ilp.solve import solve
from corefviz.instances import Instance, Kind
from corefviz.story import Span, canonical, chains_from_labels, mentions_of
from tests.annotation.screens import TALE, scores_for
from tests.formats.examples import marked, there_and_back

NUMBERS = st.integers(0, 30)
TEXTS = st.sampled_from(["", "Meg", "the old one", "he.", "“", "a\n\nb"])

# Each takes a mention, another, any span and a text.
EDITS = {
    edits.add_mention: lambda m, other, span, text: (span,),
    edits.delete_mentions: lambda m, other, span, text: ([m],),
    edits.resize_mention: lambda m, other, span, text: (m, span),
    edits.move: lambda m, other, span, text: ([m, span] if text else [m], other),
    edits.split: lambda m, other, span, text: ([m, other],),
    edits.reject: lambda m, other, span, text: (m,),
    edits.merge: lambda m, other, span, text: (m, other),
    edits.accept_link: lambda m, other, span, text: (m, other if text else None),
    edits.confirm: lambda m, other, span, text: ([m],),
    edits.confirm_chain: lambda m, other, span, text: (m,),
    edits.confirm_up_to: lambda m, other, span, text: (m,),
    edits.unconfirm: lambda m, other, span, text: ([m],),
    edits.name_chain: lambda m, other, span, text: (m, text),
    edits.set_group: lambda m, other, span, text: (m, [other]),
    edits.set_note: lambda m, other, span, text: (m, text, m < other),
    edits.attribute: lambda m, other, span, text: (span, m, other if text else None),
    edits.mend_text: lambda m, other, span, text: (span, text),
}


class Annotating(RuleBasedStateMachine):
    @initialize(imported=st.booleans())
    def open(self, imported):
        self.folder = tempfile.TemporaryDirectory()
        self.library = Library(Path(self.folder.name))
        document = marked(TALE)
        self.saved = self.library.add(
            there_and_back([document], "conll")[0] if imported else Document(document.story)
        )
        self.past, self.future = [], []
        self.slide(0.0)

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()

    @rule(penalty=st.sampled_from([0.0, 0.5, 5.0]))
    def slide(self, penalty):
        self.penalty = penalty
        annotation = self.saved.annotation
        mentions = annotation.mentions(Span(t, t + 1) for t in range(0, len(annotation.story.tokens), 2))
        scores = scores_for(chains_from_labels(mentions, (mention.start % 3 for mention in mentions)))
        pulls = [Instance("pull", Kind.TOGETHER, (b,), (a,)) for a, b in pairwise(mentions)]
        problem = build_problem(annotation.story, scores, pulls)
        self.chains = solve(problem, {"pull": penalty}, annotation.corrections).chains

    @rule(
        steps=st.lists(st.tuples(st.sampled_from(list(EDITS)), *[NUMBERS] * 4, TEXTS), min_size=1, max_size=4)
    )
    def edit(self, steps):
        """Several at a time, as when keys are pressed faster than the solver runs."""
        for action, first, second, start, length, text in steps:
            annotation, mentions = self.saved.annotation, mentions_of(self.chains) or (Span(0, 1),)
            start %= len(annotation.story.tokens)
            picked = (mentions[first % len(mentions)], mentions[second % len(mentions)])
            arguments = EDITS[action](*picked, Span(start, start + 1 + length % 3), text)
            try:
                edited = action(annotation, *[self.chains] * (action is not edits.accept_link), *arguments)
            except CorefvizError:
                continue
            self.saved = self.library.commit(
                self.saved.id, self.saved.revision, edited.annotation, edited.message
            )
            assert self.saved.annotation == edited.annotation
            self.chains = edited.chains
            if edited.annotation != annotation:
                self.past, self.future = [*self.past, annotation], []
        self.slide(self.penalty)

    @rule(times=st.integers(1, 8), back=st.booleans())
    def undo_or_redo(self, times, back):
        step, source, target = (
            (self.library.undo, self.past, self.future)
            if back
            else (self.library.redo, self.future, self.past)
        )
        for _ in range(min(times, len(source))):
            target.append(self.saved.annotation)
            self.saved = step(self.saved.id, self.saved.revision)
            assert self.saved.annotation == source.pop()
        self.slide(self.penalty)

    @rule()
    def restart(self):
        self.library = Library(Path(self.folder.name))
        assert self.library.load(self.saved.id).annotation == self.saved.annotation

    @invariant()
    def corrections_bind(self):
        annotation = self.saved.annotation
        confirmed = annotation.confirmed_mentions
        assert canonical(confirmed.intersection(chain) for chain in self.chains) == annotation.confirmed
        assert not any(a in chain and b in chain for a, b in annotation.rejected for chain in self.chains)
        assert set(annotation.deleted).isdisjoint(mentions_of(self.chains))

    @invariant()
    def an_export_holds_the_screen_and_comes_back_the_same(self):
        document = to_document(self.saved.annotation, self.chains)
        assert document.chains == self.chains
        assert there_and_back([document], "json") == [document]
        assert to_document(from_document(document), self.chains) == document


TestAnnotating = Annotating.TestCase
TestAnnotating.settings = settings(max_examples=25, stateful_step_count=20)
