"""Makes a Story from text, from tokens, or from both."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

from corefviz.errors import CorefvizError
from corefviz.story import Span, Story, divide
from corefviz.text import dashes, layout, marks
from corefviz.text.paragraphs import paragraph_starts
from corefviz.text.sentences import find_sentences
from corefviz.text.tokens import TREEBANK_BRACKETS, Offsets, check_tokens, spell, tokenize

_TREEBANK = frozenset(("``", "''", "`", *TREEBANK_BRACKETS))


def story_from_text(text: str, name: str = "story") -> Story:
    return story_from_offsets(text, tokenize(text), name)


def story_from_offsets(
    text: str, tokens: Sequence[Offsets], name: str, sentence_starts: Sequence[int] | None = None
) -> Story:
    """Keeps the tokens, and the sentences if their first tokens' indices are given."""
    words = _spelled([text[start:end] for start, end in tokens])
    glued = [False, *(_is_glued(text[before[1] : after[0]]) for before, after in pairwise(tokens))]
    # A hyphen with a space on each side is a dash.
    words = ["--" if word == "-" and not any(glued[at : at + 2]) else word for at, word in enumerate(words)]
    breaks = paragraph_starts(text, tokens, words)
    if sentence_starts is None:
        view = dashes.mark_speech(marks.orient(words, glued, breaks, ()), breaks)
        starts = find_sentences(view, breaks)
    else:
        starts = sorted({0, *(start for start in sentence_starts if 0 < start < len(tokens))})
        breaks = sorted(set(breaks).intersection(starts))
        view = dashes.mark_speech(marks.orient(words, glued, breaks, starts), breaks)
    return _story(name, text, tokens, view, starts, breaks)


def story_from_tokens(
    sentences: Sequence[Sequence[str]], name: str, *, split_sentences: bool = False
) -> Story:
    """Keeps tokens and sentences, and sets a text in which each token stands exactly as supplied.

    `split_sentences` is for a file that marks no sentences.
    """
    tokens = [token for sentence in sentences for token in sentence]
    starts = [0, *accumulate(len(sentence) for sentence in sentences if sentence)][:-1]
    view = marks.orient(_spelled(tokens), [False] * len(tokens), [0], starts)
    if split_sentences:
        starts = find_sentences(view, starts)
    breaks = layout.turn_starts(view, starts)
    text, offsets = layout.set_text(tokens, view, set(breaks))
    return _story(name, text, offsets, view, starts, breaks)


def story_with_spans(text: str, char_spans: Sequence[Offsets], name: str) -> tuple[Story, list[Span | None]]:
    """A story that can hold the character spans, and each as a token span; None where it holds no token.

    Tokens are cut at the spans' ends, and no sentence or paragraph ends inside a span.
    """
    valid = [span if 0 <= span[0] < span[1] <= len(text) else None for span in char_spans]
    cuts = sorted({end for span in valid if span for end in span})
    tokens = [
        piece
        for start, end in tokenize(text)
        for piece in pairwise([start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end])
        if not text[piece[0] : piece[1]].isspace()
    ]
    story = story_from_offsets(text, tokens, name)
    starts = [start for start, _ in tokens]
    found = [span and Span(bisect_left(starts, span[0]), bisect_left(starts, span[1])) for span in valid]
    spans = [span if span and span.start < span.end else None for span in found]
    return keeping_whole(story, [span for span in spans if span]), spans


def keeping_whole(story: Story, spans: Sequence[Span]) -> Story:
    """The story without the sentence and paragraph breaks that fall inside the spans."""
    change = [0] * (len(story.tokens) + 1)
    for span in spans:
        change[span.start + 1] += 1
        change[span.end] -= 1
    inside = list(accumulate(change))

    def merged(units: Sequence[Span]) -> tuple[Span, ...]:
        return divide([unit.start for unit in units if not inside[unit.start]], len(story.tokens))

    return replace(story, sentences=merged(story.sentences), paragraphs=merged(story.paragraphs))


def printed_tokens(story: Story) -> list[str]:
    """Each token as a reader should see it: as typed, but with real marks for the treebank's `` and -LRB-."""
    typed = (story.text[start:end] for start, end in story.tokens)
    return [word if token in _TREEBANK else token for token, word in zip(typed, story.words, strict=True)]


def _spelled(tokens: Sequence[str]) -> list[str]:
    if not tokens:
        raise CorefvizError("the story is empty: it holds no words")
    check_tokens(len(tokens))
    if blank := next((number for number, token in enumerate(tokens, 1) if not token.strip()), None):
        raise CorefvizError(f"token {blank} is blank")
    return [spell(token) for token in tokens]


def _is_glued(gap: str) -> bool:
    return not any(map(str.isspace, gap))


def _story(
    name: str,
    text: str,
    tokens: Sequence[Offsets],
    view: Sequence[str],
    starts: Sequence[int],
    breaks: Sequence[int],
) -> Story:
    offsets = tuple((start, end) for start, end in tokens)
    return Story(name, text, offsets, tuple(view), divide(starts, len(view)), divide(breaks, len(view)))
