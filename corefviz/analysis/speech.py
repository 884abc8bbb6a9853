"""Groups quoted passages into turns of speech, and reads their tags ("said the fox to the hen")."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from corefviz.analysis.frames import recipient_of, subject_of
from corefviz.analysis.lexicon import POSSESSIVES, PRONOUNS, SAYING, words
from corefviz.analysis.traits import head_of, is_being
from corefviz.analysis.tree import Tree
from corefviz.story import Span, mention_order
from corefviz.text.quotes import quoted_spans

_LONGEST_TAG = 14
_LONGEST_LEAD = 60
_STOPS = words(". ! ? ... …")
_DASHES = words("-- — – -")
_LEADS = words(", :") | _DASHES
_BEFORE_NOUN = words("DT JJ JJS JJR PRP$ POS CD HYPH")
_TAKE_A_LISTENER = words("ask tell answer address beg greet warn remind assure implore entreat inform urge")
_IRREGULAR = words("said says quoth spake cried replied answered asked thought")


class Tag(NamedTuple):
    """Token indices."""

    verb: int
    speaker: int | None
    listener: int | None


@dataclass(slots=True)
class Turn:
    parts: list[Span]
    tag: Tag | None
    before: Span
    """The narration since the previous turn."""
    after: Span
    """The narration up to the next turn."""
    inner: list["Turn"] = field(default_factory=list)
    """Speech reported within this turn."""


def find_turns(tree: Tree) -> list[Turn]:
    """The outermost turns, in order."""
    within: dict[Span | None, list[Span]] = {None: []}
    open_spans: list[Span] = []
    for span in sorted(quoted_spans(tree.story), key=mention_order):
        while open_spans and not open_spans[-1].contains(span):
            open_spans.pop()
        if _is_speech(tree, span):
            within.setdefault(open_spans[-1] if open_spans else None, []).append(span)
            open_spans.append(span)
    return _turns(tree, within, None)


def _turns(tree: Tree, within: dict[Span | None, list[Span]], outer: Span | None) -> list[Turn]:
    spans = within.get(outer, [])
    first, last = (outer.start + 1, outer.end) if outer else (0, len(tree.words))
    gaps = list(map(Span, [first] + [s.end for s in spans], [s.start for s in spans] + [last]))
    turns: list[Turn] = []
    trailing: Tag | None = None
    for span, before, after in zip(spans, gaps, gaps[1:], strict=False):
        interrupting, trailing = trailing, _tag_after(tree, span, after)
        leading = _tag_before(tree, before)
        if turns and _continues(tree, turns[-1], before, interrupting, leading, trailing):
            turns[-1].parts.append(span)
            turns[-1].tag = turns[-1].tag or trailing
            turns[-1].after = after
        else:
            fresh = leading if leading and not (interrupting and interrupting.verb == leading.verb) else None
            turns.append(Turn([span], trailing or fresh, before, after))
        turns[-1].inner += _turns(tree, within, span)
    return turns


def _is_speech(tree: Tree, span: Span) -> bool:
    """As against a title or a word in scare quotes."""
    before = span.start - 1
    if not tree.is_word(before) or tree.sentence_of[before] != tree.sentence_of[span.start]:
        return True
    if _is_saying(tree, before) and tree.lower[before] != "called":
        return True
    return tree.word(span.end - 2) in "!?" or any(
        tree.lower[token] in PRONOUNS and PRONOUNS[tree.lower[token]].person < 3
        for token in range(span.start, min(span.end, span.start + _LONGEST_LEAD))
    )


def _continues(
    tree: Tree, turn: Turn, gap: Span, interrupting: Tag | None, leading: Tag | None, trailing: Tag | None
) -> bool:
    """Whether the passage after `gap` belongs to the turn before it."""
    if interrupting is None or (leading and leading.speaker != interrupting.speaker):
        return False
    if tree.sentence_of[gap.start] == tree.sentence_of[gap.end] and tree.lower[gap.end - 1] not in _STOPS:
        return True
    return (
        trailing is None
        and tree.paragraph_of[gap.start] == tree.paragraph_of[gap.end]
        and tree.sentence_of[gap.start] == tree.sentence_of[gap.end - 1]
    )


def _is_saying(tree: Tree, token: int) -> bool:
    word = tree.word(token)
    if word in _IRREGULAR:
        return tree.tag(token - 1) not in ("DT", "PRP$", "JJ") or word != "thought"
    if word in ("went", "goes", "put", "broke", "burst", "cut"):
        return tree.word(token + 1) in ("on", "in", "out") and not tree.is_noun(token + 2) and word != "put"
    if tree.is_verb(token):
        return tree.lemmas[token] in SAYING
    return word.endswith("ed") and (word[:-2] in SAYING or word[:-1] in SAYING)


def _tag_after(tree: Tree, span: Span, gap: Span) -> Tag | None:
    start = gap.start
    while start < gap.end and tree.lower[start] in _LEADS:
        start += 1
    if start == gap.end or tree.paragraph_of[start] != tree.paragraph_of[span.end - 1]:
        return None
    closing = tree.word(span.end - 2)
    capital = tree.words[start][0].isupper()
    named = tree.tags[start].startswith("NNP") or tree.lower[start] == "i"
    if capital and closing != "," and (closing == "." or not named):
        return None
    end = next(
        (token for token in range(start, min(gap.end, start + _LONGEST_TAG)) if tree.lower[token] in ".;!?:"),
        min(gap.end, start + _LONGEST_TAG),
    )
    if tree.lower[start] in ("and", "but", "so", "then", "when", "for", "which", "as"):
        return None
    verb = next((token for token in range(start, end) if _is_saying(tree, token)), None)
    finite = next((token for token in range(start, end) if tree.tags[token] in ("VBD", "VBZ")), None)
    if (closing == "," or not capital) and finite is not None and (verb is None or finite + 3 < verb):
        verb = finite  # any verb will do: “Yes,” nodded Tom
    if verb is None:
        return None
    if capital and closing != "," and end == gap.end and tree.lower[end - 1] in _LEADS:
        return None  # “Who is there?” Tom answered, “I am.”
    subject = _phrase_head(tree, start, verb)
    if subject is None:
        subject = _phrase_head(tree, verb + 1, gap.end)
    return Tag(verb, subject, _listener(tree, verb, subject, gap))


def _tag_before(tree: Tree, gap: Span) -> Tag | None:
    last = gap.end - 1
    if last < gap.start or (tree.lower[last] not in _LEADS and not tree.is_word(last)):
        return None
    start = max(gap.start, last - _LONGEST_LEAD, tree.story.sentences[tree.sentence_of[last]].start)
    verb = next((token for token in range(last, start - 1, -1) if _is_saying(tree, token)), None)
    if verb is None:
        return None
    subject = _leading_subject(tree, verb, Span(start, gap.end))
    return Tag(verb, subject, _listener(tree, verb, subject, gap))


def _leading_subject(tree: Tree, verb: int, lead: Span) -> int | None:
    if verb == lead.start or tree.word(verb - 1) in ("then", "thereupon", "so", "now"):
        inverted = _phrase_head(tree, verb + 1, lead.end)  # "Then said the king"
        if inverted is not None and tree.lower[inverted] not in ("him", "her", "them"):
            return inverted
    subject = subject_of(tree, verb)
    if subject is not None and lead.start <= subject < lead.end and tree.tags[subject][0] in "NPJCD":
        return subject
    # Quotations confuse the parser, so fall back on the last subject that could speak.
    return next(
        (
            token
            for token in range(verb - 1, lead.start - 1, -1)
            if tree.deps[token] in ("nsubj", "nsubjpass")
            and (tree.lower[token] in ("he", "she", "they", "i", "we") or is_being(tree, token))
        ),
        None,
    )


def _phrase_head(tree: Tree, start: int, end: int) -> int | None:
    """The head of the noun phrase that begins at `start`, if one does."""
    while start < end and tree.tags[start] in ("RB", "RP") and tree.lower[start] not in PRONOUNS:
        start += 1
    if start >= end:
        return None
    if tree.lower[start] in PRONOUNS and not (tree.lower[start] in POSSESSIVES and _goes_on(tree, start + 1)):
        return start
    stop = start
    while stop < min(end, start + _LONGEST_TAG) and (
        _goes_on(tree, stop)
        or (stop > start and tree.tags[stop - 1] in ("DT", "PRP$") and tree.is_word(stop))
    ):
        if stop > start and tree.tags[stop] in ("DT", "PRP$"):
            break
        stop += 1
    return head_of(tree, Span(start, stop)) if stop > start else None


def _goes_on(tree: Tree, token: int) -> bool:
    capital = token < len(tree.words) and tree.words[token].istitle() and tree.lower[token] not in PRONOUNS
    return tree.is_noun(token) or tree.tag(token) in _BEFORE_NOUN or capital


def _listener(tree: Tree, verb: int, speaker: int | None, gap: Span) -> int | None:
    return next(
        (token for token in _addressees(tree, verb, speaker, gap) if token is not None and token != speaker),
        None,
    )


def _addressees(tree: Tree, verb: int, speaker: int | None, gap: Span) -> Iterator[int | None]:
    position = max(verb, speaker or 0) + 1
    if tree.lemmas[verb] in _TAKE_A_LISTENER and position == verb + 1:
        yield _phrase_head(tree, position, gap.end)
    for token in range(position, min(gap.end, position + 6)):
        if tree.lower[token] in ("to", "unto") and not tree.is_verb(token + 1):
            yield _phrase_head(tree, token + 1, gap.end)
        if tree.lower[token] in ("and", ".", ";", "as", "when", "who"):
            break
    recipient = recipient_of(tree, verb)
    if recipient is not None and gap.start <= recipient < gap.end:
        yield recipient
