"""Reads the tag beside a quotation: "said the fox to the hen"."""

from collections.abc import Iterator
from typing import NamedTuple

from corefviz.analysis.frames import recipient_of, subject_of
from corefviz.analysis.lexicon import POSSESSIVES, PRONOUNS, SAYING, words
from corefviz.analysis.traits import head_of, is_being
from corefviz.analysis.tree import Tree
from corefviz.story import Span

_LONGEST_TAG = 14
_LONGEST_LEAD = 60
_LEADS = words(", : --")
_BEFORE_NOUN = words("DT JJ JJS JJR PRP$ POS CD HYPH")
_TAKE_A_LISTENER = words("ask tell answer address beg greet warn remind assure implore entreat inform urge")
# Beside a quotation, the tagger often takes these for something else.
_SURELY_SAYING = words("said says quoth spake cried replied answered asked thought")
_GOING_ON = {
    ("went", "on"),
    ("goes", "on"),
    ("going", "on"),
    ("broke", "in"),
    ("burst", "out"),
    ("put", "in"),
}
_CONJUNCTIONS = words("and but so then when for which as while until till")


class Tag(NamedTuple):
    """Token indices."""

    verb: int
    speaker: int | None
    listener: int | None


def is_saying(tree: Tree, token: int) -> bool:
    word = tree.word(token)
    if word in _SURELY_SAYING:
        return tree.tag(token - 1) not in ("DT", "PRP$", "JJ") or word != "thought"
    if (word, tree.word(token + 1)) in _GOING_ON:
        return (
            not tree.is_word(token + 2) or tree.word(token - 1) == "”" or tree.tag(token + 2) in ("RB", "IN")
        )
    if tree.is_verb(token):
        return tree.lemmas[token] in SAYING
    return word.endswith("ed") and (word[:-2] in SAYING or word[:-1] in SAYING)


def tag_after(tree: Tree, span: Span, gap: Span) -> Tag | None:
    start = gap.start
    while start < gap.end and tree.lower[start] in _LEADS:
        start += 1
    if start == gap.end:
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
    if tree.lower[start] in _CONJUNCTIONS:
        return None
    verb = next((token for token in range(start, end) if is_saying(tree, token)), None)
    finite = next((token for token in range(start, end) if tree.tags[token] in ("VBD", "VBZ")), None)
    if (closing == "," or not capital) and finite is not None and (verb is None or finite + 3 < verb):
        verb = finite  # any verb will do: “Yes,” nodded Tom
    if verb is None or tree.lemmas[verb] == "be":
        return None
    if capital and closing != "," and end == gap.end and tree.lower[end - 1] in _LEADS:
        return None  # “Who is there?” Tom answered, “I am.”
    # Paragraphs are a guess in a file of tokens, so a plain enough tag outweighs a break.
    plain = verb - start <= 3 and (tree.tag(verb + 1) in ("RB", "TO") or not tree.is_word(verb + 1))
    if tree.paragraph_of[start] != tree.paragraph_of[span.end - 1] and not plain:
        return None
    heard = next((token for token in range(start, verb) if tree.lemmas[token] == "hear"), start - 1)
    subject = _phrase_head(tree, heard + 1, verb)
    if subject is None:
        particle = (tree.lower[verb], tree.word(verb + 1)) in _GOING_ON
        subject = _phrase_head(tree, verb + 1 + particle, gap.end)
    return Tag(verb, _owner(tree, subject), _listener(tree, verb, subject, gap))


def tag_before(tree: Tree, gap: Span) -> Tag | None:
    last = gap.end - 1
    if last < gap.start:
        return None
    announced = tree.lower[last] == "." and "spoke" in tree.lower[max(gap.start, last - 2) : last]
    if tree.lower[last] not in _LEADS and not tree.is_word(last) and not announced:
        return None
    start = max(gap.start, last - _LONGEST_LEAD, tree.story.sentences[tree.sentence_of[last]].start)
    verb = next((token for token in range(last, start - 1, -1) if is_saying(tree, token)), None)
    if verb is None:
        return None
    subject = _leading_subject(tree, verb, Span(start, gap.end))
    return Tag(verb, _owner(tree, subject), _listener(tree, verb, subject, gap))


def _owner(tree: Tree, subject: int | None) -> int | None:
    """Where a voice speaks, whose it is."""
    if subject is None or tree.lower[subject] != "voice":
        return subject
    if tree.word(subject + 1) == "of":
        return _phrase_head(tree, subject + 2, len(tree.words))
    owner = tree.child(subject, "poss")
    return subject if owner is None else owner


def _leading_subject(tree: Tree, verb: int, lead: Span) -> int | None:
    if verb == lead.start or tree.word(verb - 1) in ("then", "thereupon", "so", "now"):
        inverted = _phrase_head(tree, verb + 1, lead.end)  # "Then said the king"
        if inverted is not None and tree.lower[inverted] not in ("him", "her", "them"):
            return inverted
    subject = subject_of(tree, verb)
    if subject is None or not lead.start <= subject < lead.end or tree.tags[subject][0] not in "NPJCD":
        subject = None
    elif tree.heads[subject] == verb or tree.tags[subject] not in ("NN", "NNS") or is_being(tree, subject):
        return subject
    # Quotations confuse the parser, so fall back on the last subject that could speak.
    return next(
        (
            token
            for token in range(verb - 1, lead.start - 1, -1)
            if tree.deps[token] in ("nsubj", "nsubjpass")
            and (tree.lower[token] in ("he", "she", "they", "i", "we") or is_being(tree, token))
        ),
        subject,
    )


def _phrase_head(tree: Tree, start: int, end: int) -> int | None:
    """The head of the noun phrase that begins at `start`, if one does."""
    while start < end and tree.tags[start] in ("RB", "RBR", "RP", ",") and tree.lower[start] not in PRONOUNS:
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
    if recipient is not None and gap.start <= recipient < gap.end and is_saying(tree, verb):
        yield recipient
