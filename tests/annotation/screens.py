"""A story on screen, with its mentions picked by their words."""

from itertools import pairwise

from corefviz.annotation.state import Annotation
from corefviz.ilp.problem import build_problem
from corefviz.ilp.solve import solve
from corefviz.links import LinkScores, Pointer
from corefviz.story import Span, mentions_of
from tests.formats.examples import marked, words

TALE = "[Tom]1 met [Will]1 and [Ann]2. Then [he]1 sang, [she]2 danced and [he]1 wept. [They]3 left."


class Screen:
    """Starts with every chain of the marked text as a suggestion, and applies edits without solving again."""

    def __init__(self, text=TALE):
        document = marked(text)
        self.annotation, self.chains = Annotation(document.story), document.chains

    def __getitem__(self, key):
        """The first span of some words, or with ("he", 2) the second."""
        phrase, number = key if isinstance(key, tuple) else (key, 1)
        tokens, wanted = self.annotation.story.words, tuple(phrase.split())
        starts = [start for start in range(len(tokens)) if tokens[start : start + len(wanted)] == wanted]
        return Span(starts[number - 1], starts[number - 1] + len(wanted))

    def do(self, edit, *arguments, **options):
        edited = edit(self.annotation, self.chains, *arguments, **options)
        self.annotation, self.chains = edited.annotation, edited.chains
        return edited

    @property
    def shown(self):
        return words(self.annotation.story, self.chains)

    @property
    def confirmed(self):
        return words(self.annotation.story, self.annotation.confirmed)

    def solved(self):
        """The real solver's chains under the corrections, for a scorer that believes in the marked chains."""
        return solve(self.problem, {}, self.annotation.corrections).chains

    def believe(self):
        self.problem = build_problem(self.annotation.story, scores_for(self.chains), ())
        return self


def scores_for(chains, confidence=0.9):
    """Each mention points to the one before it in its chain."""
    mentions = mentions_of(chains)
    index = {mention: number for number, mention in enumerate(mentions)}
    before = {index[m]: index[previous] for chain in chains for previous, m in pairwise(chain)}
    pointers = (
        (Pointer(before[i], confidence), Pointer(i, 1 - confidence)) if i in before else (Pointer(i, 1.0),)
        for i in range(len(mentions))
    )
    return LinkScores(mentions, tuple(pointers))
