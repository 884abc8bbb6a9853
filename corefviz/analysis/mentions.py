"""Finds mentions by rule: pronouns, and noun phrases with all that modifies them."""

from collections.abc import Iterator
from typing import Literal

from corefviz.analysis.lexicon import PLACES, PRONOUNS, words
from corefviz.analysis.records import Parse
from corefviz.analysis.traits import head_of, is_being
from corefviz.analysis.tree import Tree
from corefviz.story import Mention, Span, Story, in_order
from corefviz.text.headings import headings

_LONGEST = 40
_ARGUMENTS = words("nsubj nsubjpass dobj pobj dative poss")
_INSIDE_A_PHRASE = words("compound amod nmod nummod det predet quantmod advmod aux intj punct case")
_BEFORE_HEAD = words("det predet amod compound nummod poss nmod quantmod")
_AFTER_HEAD = words("prep relcl acl case nummod")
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
    """None in a title or a chapter's heading. With scope "characters", only people, animals and places."""
    tree = Tree(story, parse)
    skipped = {token for heading in headings(story) for token in range(*heading)}
    tokens = (token for token in range(len(story.words)) if token not in skipped)
    mentions = in_order(mention for token in tokens for mention in _headed_by(tree, token))
    if scope == "characters":
        return tuple(mention for mention in mentions if _is_character(tree, head_of(tree, mention)))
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
        return dep not in _INSIDE_A_PHRASE
    if dep not in _ARGUMENTS:
        return False
    if tag in ("JJ", "JJS", "JJR", "CD"):  # "the eldest", "the two"
        return tree.child(token, "det", "poss") is not None
    return tag == "DT" and word in ("these", "those", "both")


def _phrase(tree: Tree, head: int) -> Mention:
    start = min(
        (
            token
            for child in tree.children(head)
            if child < head and tree.deps[child] in _BEFORE_HEAD
            for token in tree.subtree(child)
        ),
        default=head,
    )
    end = head + 1
    for child in tree.children(head):
        if child < head or tree.deps[child] == "punct":
            continue
        last = max(tree.subtree(child))
        if tree.deps[child] not in _AFTER_HEAD or last - start >= _LONGEST:
            break
        if any(word in "“”;" for word in tree.lower[end:last]):
            break
        end = last + 1
    start = max(start, end - _LONGEST) if end - _LONGEST <= head else head
    start = next((i + 1 for i in range(head - 1, start - 1, -1) if tree.lower[i] in "“”"), start)
    while start < head and not tree.is_word(start):
        start += 1
    while end > head + 1 and not tree.is_word(end - 1) and tree.tags[end - 1] != "POS":
        end -= 1
    return Span(start, end)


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
    return tree.lower[complement] in _AMBIENT or (lemma == "be" and clause)


def _is_character(tree: Tree, head: int) -> bool:
    if pronoun := PRONOUNS.get(tree.lower[head]):
        return pronoun.nominative != "it"
    return is_being(tree, head) or tree.lemmas[head] in PLACES or tree.entities[head] in _PLACE_TYPES
