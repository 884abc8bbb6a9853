"""What the cluster ranker knows of one mention, beyond what `news` does. Empty means not applicable."""

from corefviz.analysis import lexicon
from corefviz.analysis.names import name_of
from corefviz.analysis.traits import noun_of
from corefviz.scorers.linear import attributes
from corefviz.scorers.linear.attributes import LONGEST_PHRASE, Attribute, InContext

ENTITY_TYPES = ("a person", "a place", "an organisation", "of no entity type")
_ENTITY_TYPE = {"PERSON": 0, "LOC": 1, "GPE": 1, "FAC": 1, "ORG": 2, "NORP": 2}
_FUNCTIONS = {
    "nsubj": "a subject",
    "nsubjpass": "a subject",
    "dobj": "an object",
    "dative": "an object",
    "pobj": "a preposition's object",
    "poss": "a possessor",
    "attr": "a predicate",
    "appos": "in apposition",
    "conj": "a conjunct",
    "npadvmod": "an aside",
}
_LONGEST_CLIMB = 4


def _party(mention: InContext, person: int) -> InContext | None:
    """Whom the first or the second person stands for in the quotation around the mention."""
    if mention.traits.quotation is None:
        return None
    quotation = mention.context.analysis.quotations[mention.traits.quotation]
    party = quotation.speaker if person == 1 else quotation.listener
    return None if party is None else mention.context.mentions.get(party)


def _referent(mention: InContext) -> InContext:
    """The speaker for "I" and the listener for "you", where they are known; else the mention itself."""
    if mention.traits.nominative in ("i", "you"):
        return _party(mention, mention.traits.person) or mention
    return mention


def _identity(mention: InContext | None) -> str:
    if mention is None:
        return ""
    narrator = mention.traits.nominative == "i" and mention.traits.quotation is None
    return "narrator" if narrator else f"{mention.span.start}-{mention.span.end}"


def _other_party(mention: InContext) -> str:
    """Whom the mention can hardly be: "I" is not the listener, and nobody else is the speaker."""
    return _identity(_party(mention, 2 if mention.traits.person == 1 else 1))


def _voice_head(mention: InContext) -> str:
    """The head of "the fox" for the "I" that the fox says, even if "said the fox" is still to come."""
    referent = _referent(mention)
    return (
        "" if referent is mention else referent.traits.nominative or referent.tree.lower[referent.traits.head]
    )


def _noun(mention: InContext) -> str:
    return "" if mention.traits.nominative else noun_of(mention.tree, mention.traits.head)


def _content(mention: InContext, end: int) -> list[str]:
    tokens = range(mention.span.start, min(end, mention.span.start + LONGEST_PHRASE))
    return [mention.tree.lower[t] for t in tokens if mention.tree.tags[t].startswith(("NN", "JJ", "CD"))]


def _modified(mention: InContext) -> str:
    modifiers = _content(mention, mention.traits.head)
    return modifiers[0] if modifiers and _noun(mention) else ""


def _name_part(part: str) -> Attribute:
    def of(mention: InContext) -> str:
        name = mention.traits.form == "name" and name_of(mention.tree, mention.span, mention.traits.head)
        if not name:
            return ""
        return name.title if part == "title" else name.parts[0] if len(name.parts) > 1 else ""

    return Attribute(f"has the {part} “{{}}”", of)


def _clause(mention: InContext) -> int:
    """The verb that the mention depends on. Verbs that share a subject count as one."""
    tree, token = mention.tree, mention.governor
    for _ in range(_LONGEST_CLIMB):
        shares = tree.deps[token] in ("conj", "xcomp", "advcl") and tree.child(token, "nsubj") is None
        if tree.is_verb(token) and not shares:
            break
        token = tree.heads[token]
    return token


def _argument_of(mention: InContext) -> int:
    return mention.tree.heads[mention.governor] if mention.function == "pobj" else mention.governor


def _is_subject(mention: InContext) -> bool:
    return mention.function in ("nsubj", "nsubjpass")


def _kind(mention: InContext) -> str:
    """Finer than the mention's type, for how it refers."""
    word = mention.tree.lower[mention.traits.head]
    if mention.traits.nominative:
        case = (
            "reflexive"
            if word in lexicon.REFLEXIVES
            else "possessive"
            if mention.function == "poss"
            else "plain"
        )
        return f"a {case} pronoun"
    return "a name" if mention.traits.form == "name" else f"a {mention.traits.determiner or 'bare'} phrase"


def _definiteness(mention: InContext) -> str:
    determiner = mention.traits.determiner
    return determiner if determiner in ("definite", "demonstrative") else "neither definite nor demonstrative"


def _in_turn(nominative: str) -> Attribute:
    return Attribute("", lambda m: _turn(m, 0) if m.traits.nominative == nominative else "")


def _turn(mention: InContext, back: int) -> str:
    return "" if mention.traits.quotation is None else str(mention.traits.quotation - back)


def _animacy(mention: InContext) -> str:
    return {True: "animate", False: "inanimate", None: ""}[mention.traits.animate]


def _known_gender(mention: InContext) -> str:
    return _referent(mention).traits.gender or ""


ATTRIBUTES = attributes.ATTRIBUTES | {
    "nominative": Attribute("has the subject form “{}”", lambda m: m.traits.nominative),
    "pronoun": Attribute("is {}", lambda m: "a pronoun" if m.traits.nominative else "no pronoun"),
    "definiteness": Attribute("is {}", _definiteness),
    "entity type": Attribute("is {}", lambda m: ENTITY_TYPES[_ENTITY_TYPE.get(m.traits.entity_type, -1)]),
    "kind": Attribute("is {}", _kind),
    "function": Attribute("is {}", lambda m: _FUNCTIONS.get(m.function, "in some other function")),
    "quoted": Attribute("is in {}", lambda m: "narration" if m.traits.quotation is None else "speech"),
    "being": Attribute("is {}", lambda m: _animacy(m) or "of unknown animacy"),
    "title": _name_part("title"),
    "first name": _name_part("first name"),
    # The rest are only compared with a chain's mentions, so no explanation names their values.
    "yes": Attribute("", lambda m: "yes"),
    "subject": Attribute("", lambda m: "yes" if _is_subject(m) else ""),
    "named": Attribute("", lambda m: "yes" if m.traits.form == "name" else ""),
    "sentence": Attribute("", lambda m: str(m.traits.sentence)),
    "sentence before": Attribute("", lambda m: str(m.traits.sentence - 1)),
    "subject in sentence": Attribute("", lambda m: str(m.traits.sentence) if _is_subject(m) else ""),
    "known gender": Attribute("", _known_gender),
    "known number": Attribute("", lambda m: _referent(m).traits.number or ""),
    "animacy": Attribute("", _animacy),
    "noun": Attribute("", _noun),
    "words": Attribute("", lambda m: "\t".join(dict.fromkeys(_content(m, m.span.end)))),
    "modifier": Attribute("", _modified),
    "clause": Attribute("", lambda m: str(_clause(m))),
    "subject of": Attribute("", lambda m: str(m.governor) if _is_subject(m) else ""),
    "argument of": Attribute("", lambda m: "" if m.function == "poss" else str(_argument_of(m))),
    "slot": Attribute("", lambda m: f"{m.tree.lemmas[m.governor]} {m.function}"),
    "head token": Attribute("", lambda m: str(m.traits.head)),
    "renames": Attribute("", lambda m: str(m.governor) if m.function == "appos" else ""),
    "voice": Attribute("", lambda m: _identity(_referent(m))),
    "other party": Attribute("", _other_party),
    "voice's head": Attribute("", _voice_head),
    "turn": Attribute("", lambda m: _turn(m, 0)),
    "turn before": Attribute("", lambda m: _turn(m, 1)),
    "turn before last": Attribute("", lambda m: _turn(m, 2)),
    "I in turn": _in_turn("i"),
    "you in turn": _in_turn("you"),
}
