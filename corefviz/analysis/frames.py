"""Semantic roles from the parse: who does what to whom."""

from collections.abc import Iterator, Mapping

from corefviz.analysis.lexicon import SAYING, words
from corefviz.analysis.records import Frame
from corefviz.analysis.tree import Tree
from corefviz.story import Mention

# "She promised him to go": she goes. After other verbs with an object, the object does.
_SUBJECT_CONTROL = words("promise vow swear")
_ADDRESSING_AT = words("shout scream yell roar growl snap call")
_LONGEST_SHARING = 12
_DEEPEST = 6


def find_frames(tree: Tree, headed: Mapping[int, Mention]) -> Iterator[Frame]:
    """`headed` gives, for a token, the widest mention that it heads."""
    for verb in range(len(tree.words)):
        if not tree.is_verb(verb) or tree.deps[verb] in ("aux", "auxpass", "amod"):
            continue
        subject, patient = subject_of(tree, verb), tree.child(verb, "dobj")
        if patient is None:
            patient = _raised_object(tree, verb)
        if patient is not None and patient == subject:
            patient = None
        recipient = recipient_of(tree, verb)
        if _is_passive(tree, verb):
            if patient is None:
                patient = subject
            else:  # "he was given a ring"
                recipient = subject
            subject = _object_of(tree, tree.child(verb, "agent"))
        elif patient is None and tree.deps[verb] == "relcl" and subject != tree.heads[verb]:
            patient = tree.heads[verb]  # "the egg that she laid"
        roles = [
            None
            if token is None or not tree.one_voice(token, verb)
            else headed.get(_antecedent(tree, token, verb))
            for token in (subject, patient, recipient)
        ]
        if any(roles):
            yield Frame(verb, tree.lemmas[verb], *roles)


def subject_of(tree: Tree, verb: int) -> int | None:
    """The grammatical subject, be it the verb's own or one that it shares."""
    for _ in range(_LONGEST_SHARING):
        if (subject := _own_subject(tree, verb)) is not None:
            return _antecedent(tree, subject, verb)
        dep, governor = tree.deps[verb], tree.heads[verb]
        if dep in ("acl", "relcl"):
            return governor if tree.word(verb - 1) != "to" else None
        if dep == "pcomp":  # "without looking"
            governor = tree.heads[governor]
        elif dep not in ("conj", "xcomp", "advcl", "dep", "acomp"):
            return None
        if not tree.one_voice(verb, governor) or _is_imperative(tree, verb):
            return None
        controller = tree.child(governor, "dobj") if dep == "xcomp" else None
        if controller is not None and tree.lemmas[governor] not in _SUBJECT_CONTROL:
            return controller
        verb = governor
    return None


def clause_subject(tree: Tree, token: int) -> int | None:
    """The subject of the nearest verb above the token."""
    verb = token
    for _ in range(_DEEPEST):
        verb = tree.heads[verb]
        if tree.is_verb(verb):
            subject = subject_of(tree, verb)
            return subject if subject is not None and tree.one_voice(token, subject) else None
    return None


def _is_imperative(tree: Tree, verb: int) -> bool:
    """A bare verb that no "to" or "will" accounts for: "I am hungry, give me bread"."""
    if tree.tags[verb] != "VB" or tree.deps[verb] == "xcomp" or tree.child(verb, "aux") is not None:
        return False
    return tree.deps[verb] != "conj" or tree.tags[tree.heads[verb]] != "VB"


def _own_subject(tree: Tree, verb: int) -> int | None:
    if subjects := tree.children(verb, "nsubj", "nsubjpass"):
        return subjects[-1]
    if tree.child(verb, "expl") is not None:  # "there lived a king"
        return tree.child(verb, "attr", "dobj")
    if tree.lemmas[verb] in SAYING and tree.word(verb - 1) == "”":  # "said the fox"
        return tree.child(verb, "dobj")
    return None


def recipient_of(tree: Tree, verb: int) -> int | None:
    for child in tree.children(verb, "dative", "prep"):
        word = tree.lower[child]
        if word in ("to", "unto") or (word == "at" and tree.lemmas[verb] in _ADDRESSING_AT):
            return _object_of(tree, child)
        if tree.deps[child] == "dative":
            return _object_of(tree, child) if tree.tags[child] == "IN" else child
    return None


def _raised_object(tree: Tree, verb: int) -> int | None:
    """The parser takes "him" in "she let him go" for the subject of "go" alone."""
    clause = tree.child(verb, "ccomp")
    if clause is None or clause < verb or tree.tags[clause] in ("VBD", "VBZ", "VBP", "MD"):
        return None
    if any(tree.lower[child] != "to" for child in tree.children(clause, "aux", "auxpass", "mark")):
        return None
    return tree.child(clause, "nsubj")


def _is_passive(tree: Tree, verb: int) -> bool:
    if tree.tags[verb] != "VBN":
        return False
    if tree.deps[verb] == "conj" and tree.child(verb, "nsubj", "aux", "dobj") is None:
        verb = tree.heads[verb]
    return tree.deps[verb] == "acl" or tree.child(verb, "auxpass", "nsubjpass") is not None


def _object_of(tree: Tree, preposition: int | None) -> int | None:
    return None if preposition is None else tree.child(preposition, "pobj")


def _antecedent(tree: Tree, token: int, verb: int) -> int:
    """A relative pronoun stands for the noun that its clause modifies."""
    relative = tree.tags[token] in ("WP", "WDT") and tree.deps[verb] == "relcl"
    return tree.heads[verb] if relative else token
