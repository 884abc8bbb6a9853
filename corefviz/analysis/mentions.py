"""Finds mentions by rule: pronouns, and noun phrases with all that modifies them."""

from collections.abc import Iterator
from typing import Literal

from corefviz.analysis.lexicon import PLACES, PRONOUNS, SAYING, words
from corefviz.analysis.records import Parse
from corefviz.analysis.traits import head_of, is_being, noun_of
from corefviz.analysis.tree import Tree
from corefviz.story import Mention, Span, Story, in_order
from corefviz.text.headings import headings

_LONGEST = 40
_ARGUMENTS = words("nsubj nsubjpass dobj pobj dative poss")
_INSIDE_A_PHRASE = words("compound amod nmod nummod det predet quantmod advmod aux intj punct case")
_BEFORE_HEAD = words("det predet amod compound nummod poss nmod quantmod")
_ATTACHING = words("of in with from")
_ARTICLES = words("the a an")
_NOT_REFERRING = words("nothing nobody none anything everything")
_WEATHER = words("rain snow hail thunder freeze dawn drizzle")
_RAISING = words("seem appear happen chance befall")
_AMBIENT = words(
    """dark late early cold warm hot light night day morning evening noon midnight time o'clock dusk winter
    summer spring autumn daylight"""
)
_PLACE_TYPES = words("GPE LOC FAC ORG")


def find_mentions(
    story: Story, parse: Parse, scope: Literal["all", "characters"] = "all"
) -> tuple[Mention, ...]:
    """None lies in a title or a chapter's heading.

    With scope "characters", there are only people, animals and places, bounded as in LitBank.
    """
    tree = Tree(story, parse)
    skipped = {token for heading in headings(story) for token in range(*heading)}
    tokens = (token for token in range(len(story.words)) if token not in skipped)
    mentions = in_order(mention for token in tokens for mention in _headed_by(tree, token))
    if scope == "characters":
        return in_order(_without_genitive(tree, m) for m in mentions if _is_character(tree, head_of(tree, m)))
    return mentions


def _headed_by(tree: Tree, token: int) -> Iterator[Mention]:
    word = tree.lower[token]
    if word in PRONOUNS and not (word == "mine" and tree.child(token, "det") is not None):
        if not (word == "it" and is_pleonastic(tree, token)):
            yield Span(token, token + 1)
    elif _heads_a_phrase(tree, token):
        yield _phrase(tree, token)
    else:
        return
    if tree.deps[token] != "conj" and (group := _coordination(tree, token)):
        yield group


def _heads_a_phrase(tree: Tree, token: int) -> bool:
    word, tag, dep = tree.lower[token], tree.tags[token], tree.deps[token]
    if not tree.is_word(token) or word in _NOT_REFERRING:
        return False
    if tree.is_noun(token):
        return dep not in _INSIDE_A_PHRASE or not (tree.is_noun(tree.heads[token]) or tree.is_noun(token + 1))
    if dep not in _ARGUMENTS:
        return False
    if tag in ("JJ", "JJS", "JJR", "CD"):  # "the eldest", "the two"
        return tree.child(token, "det", "poss") is not None or (tag == "CD" and tree.word(token + 1) == "of")
    return tag == "DT" and word in ("these", "those", "both")


def _phrase(tree: Tree, head: int) -> Mention:
    return Span(_start(tree, head), _end(tree, head))


def _start(tree: Tree, head: int) -> int:
    modifiers = [child for child in tree.children(head, *_BEFORE_HEAD) if child < head]
    start = min((token for child in modifiers for token in tree.subtree(child)), default=head)
    start = max(start, head - _LONGEST // 2)
    for token in range(head - 1, start - 1, -1):
        if tree.lower[token] in ("“", "”") or tree.tags[token] in ("VBD", "VBZ", "MD", "UH"):
            start = token + 1
            break
        if tree.lower[token] in _ARTICLES or tree.tags[token] == "PRP$":
            start = token - (token > start and tree.lower[token - 1] in ("all", "both", "such"))
            break
    while start < head and (not tree.is_word(start) or tree.tags[start] in ("IN", "CC", "WRB")):
        start += 1
    return start


def _end(tree: Tree, head: int) -> int:
    end = head + 1
    if tree.tags[head] == "NNP" and tree.word(end) == "the" and tree.tag(end + 1) == "NNP":
        return end + 2  # "Alfred the Great"
    for child in tree.children(head):
        if child < head or tree.deps[child] == "punct":
            continue
        last = max(tree.subtree(child))
        if not _restricts(tree, child) or last - head >= _LONGEST:
            break
        if any(word in ("“", "”", ";") for word in tree.lower[end:last]):
            break
        end = last + 1
    while end > head + 1 and not tree.is_genitive(end - 1) and _dangles(tree, end - 1):
        end -= 1
    return end


def _restricts(tree: Tree, child: int) -> bool:
    """Whether a modifier after the head is part of the phrase. The parser attaches many that are not."""
    if tree.deps[child] == "prep":
        return tree.lower[child] in _ATTACHING and bool(tree.children(child))
    if tree.deps[child] == "acl":
        return tree.lower[child] in ("called", "named")
    return tree.deps[child] in ("relcl", "case", "nummod")


def _dangles(tree: Tree, token: int) -> bool:
    return not tree.is_word(token) or tree.tags[token] == "CC"


def _without_genitive(tree: Tree, mention: Mention) -> Mention:
    return Span(
        mention.start, mention.end - (tree.is_genitive(mention.end - 1) and mention.end - mention.start > 1)
    )


def _coordination(tree: Tree, first: int) -> Mention | None:
    last, joined = first, False
    while (following := tree.child(last, "conj")) is not None and following > last:
        if not (tree.is_noun(following) or tree.lower[following] in PRONOUNS):
            break
        joined |= any(tree.lower[child] == "and" for child in tree.children(last, "cc"))
        last = following
    if not joined:
        return None
    group = Span(_phrase(tree, first).start, _phrase(tree, last).end)
    return group if group.end - group.start <= _LONGEST else None


def is_pleonastic(tree: Tree, token: int) -> bool:
    """Whether an "it" refers to nothing: "it rained", "it was late", "it is hard to say"."""
    verb = tree.heads[token]
    if tree.deps[token] not in ("nsubj", "nsubjpass"):
        return False
    lemma = tree.lemmas[verb]
    clause = any(child > verb for child in tree.children(verb, "ccomp", "xcomp"))
    if lemma in _WEATHER or (lemma in _RAISING and tree.child(verb, "ccomp") is not None):
        return True
    if lemma == "come" and tree.lower[verb + 1 : verb + 3] == ["to", "pass"]:
        return True
    if tree.deps[token] == "nsubjpass":
        return any(child > verb for child in tree.children(verb, "ccomp"))
    complement = tree.child(verb, "acomp", "attr")
    if complement is None:
        return False
    # "It is good to eat" is about the food, which is the missing object.
    infinitive = tree.child(complement, "xcomp", "ccomp")
    if infinitive is not None:
        clause |= tree.lemmas[infinitive] in SAYING or len(tree.children(infinitive)) > 1
    return tree.lower[complement] in _AMBIENT or (lemma == "be" and clause)


def _is_character(tree: Tree, head: int) -> bool:
    if pronoun := PRONOUNS.get(tree.lower[head]):
        return pronoun.nominative != "it"
    if tree.tags[head] == "NNP" and not tree.entities[head]:
        return tree.words[head].istitle()
    return is_being(tree, head) or noun_of(tree, head) in PLACES or tree.entities[head] in _PLACE_TYPES
