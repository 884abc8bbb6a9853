"""The cluster ranker's features, in blocks: Irwin, Komachi and Matsumoto's (2011), and then ours."""

from typing import NamedTuple

from corefviz.scorers.cluster.attributes import ENTITY_TYPES
from corefviz.scorers.linear.relations import RELATIONS
from corefviz.scorers.linear.templates import Hasher, Reads, Template, conjoin

PAPER_BLOCKS = ("HEAD", "DIST", "SUBJ", "PRO", "DEF_DEM", "NE", "SCHEMA")
EXTRA_BLOCKS = ("AGREEMENT", "SALIENCE", "WORDING", "SYNTAX", "SPEECH", "CONTEXT")


class Share(NamedTuple):
    """A test of each of a chain's mentions: whether its attribute `has` is among the anaphor's `wants`."""

    phrase: str
    has: str
    wants: tuple[str, ...]
    differ: bool = False
    """Count instead the mentions that have some other value."""


def _same(phrase: str, attribute: str) -> Share:
    return Share(phrase, attribute, (attribute,))


def _other(phrase: str, attribute: str) -> Share:
    return Share(phrase, attribute, (attribute,), differ=True)


SHARES = {
    "head": _same("have the mention's head", "head"),
    "this sentence": _same("are in this sentence", "sentence"),
    "last sentence": Share("are in the sentence before", "sentence", ("sentence before",)),
    "further": Share(
        "are further back than the sentence before", "sentence", ("sentence", "sentence before"), True
    ),
    "subjects": Share("are subjects", "subject", ("yes",)),
    "same pronoun": _same("are forms of the same pronoun", "nominative"),
    "other pronoun": _other("are other pronouns", "nominative"),
    "no pronoun": Share("are no pronouns", "noun", (), differ=True),
    "same gender": _same("have the same gender", "known gender"),
    "other gender": _other("have another gender", "known gender"),
    "same number": _same("have the same number", "known number"),
    "other number": _other("have another number", "known number"),
    "same animacy": _same("have the same animacy", "animacy"),
    "other animacy": _other("have another animacy", "animacy"),
    "names": Share("are names", "named", ("yes",)),
    "subject here": Share("are subjects in this sentence", "subject in sentence", ("sentence",)),
    "subject before": Share(
        "are subjects in the sentence before", "subject in sentence", ("sentence before",)
    ),
    "text": _same("have the mention's words", "text"),
    "noun": _same("have the mention's noun", "noun"),
    "other noun": _other("have another noun", "noun"),
    "noun within": Share("hold the mention's noun", "words", ("noun",)),
    "modifier": Share("hold the mention's modifier", "words", ("modifier",)),
    "other modifier": _other("have another modifier", "modifier"),
    "other title": _other("have another title", "title"),
    "other first name": _other("have another first name", "first name"),
    "clause's subject": Share("are the subject of the mention's clause", "subject of", ("clause",)),
    "same verb": _same("depend on the same verb", "argument of"),
    "same slot": _same("fill the same slot of the same verb elsewhere", "slot"),
    "renamed": Share("have the mention in apposition", "head token", ("renames",)),
    "voice": _same("are the speaker or listener that the mention stands for", "voice"),
    "other party": Share("are the other party to the quotation", "voice", ("other party",)),
    "voice's head": Share("have the head of that speaker or listener", "head", ("voice's head",)),
    **{
        f"{pronoun} {when}": Share(f"are “{pronoun}” in {words}", f"{pronoun} in turn", (when,))
        for pronoun in ("I", "you")
        for when, words in (
            ("turn", "this quotation"),
            ("turn before", "the quotation before"),
            ("turn before last", "the quotation before last"),
        )
    },
}

# The paper's four predicates, and a fifth for a test that does not apply to the anaphor.
_PREDICATES = ("none", "under half", "half or more", "all")
NOT_APPLICABLE = len(_PREDICATES)
COUNT_BOUNDS = (1, 2, 3, 5, 10, 25)
_COUNTS = ("0", "1", "2", "3 or 4", "5 to 9", "10 to 24", "25 or more")
RANKS = ("first", "second", "third", "fourth", "fifth", "sixth or later")
SCHEMA_RANKS = 3


# Where these hold of no mention, that is news. Of the other shares it is the usual thing.
_TELLING_WHEN_ABSENT = ("head", "noun", "text", "subjects", "same gender", "same number")


def _share_phrases(name: str, phrase: str) -> tuple[str, ...]:
    none, *some = (f"{predicate} of the chain's mentions {phrase}" for predicate in _PREDICATES)
    return (none if name in _TELLING_WHEN_ABSENT else "", *some, "")


def _rank_phrases(by: str, among: str) -> tuple[str, ...]:
    return (
        *(f"by {by}, the chain is {rank} of those {among}" for rank in RANKS),
        f"the chain is not of those {among}",
    )


PHRASES: dict[str, tuple[str, ...]] = {
    **{name: _share_phrases(name, share.phrase) for name, share in SHARES.items()},
    **{
        kind: tuple(
            f"{count} of the chain's mentions are {kind}" if count != "0" else "" for count in _COUNTS
        )
        for kind in ENTITY_TYPES
    },
    "size": tuple(f"the chain's mentions number {count}" for count in _COUNTS),
    "recency": _rank_phrases("recency", "that agree with the mention"),
    "salience": _rank_phrases("salience", "that agree with the mention"),
    "namesake": _rank_phrases("recency", "with the mention's head"),
    "schema pair": _share_phrases("schema pair", "share a schema's role with the mention"),
    **{
        f"schema role {rank}": ("", f"the mention fills the chain's {RANKS[rank]} schema role")
        for rank in range(SCHEMA_RANKS)
    },
    **{name: relation.phrases for name, relation in RELATIONS.items()},
}
"""For everything that is measured of a mention and a chain, its values in words."""

_ALONE, _TYPE, _KIND, _FORM = Reads(), Reads(("type",)), Reads(("kind",)), Reads(("form",))
_SELECTION, _SELECTED_KIND = Reads(("selection",)), Reads(("selection", "kind"))
_QUOTED_TYPE = Reads(("type", "quoted"))


def _own(block: str, contexts: list[Reads], *names: str) -> list[Template]:
    return conjoin([Reads(tuple(name.split("+"))) for name in names], contexts, block)


def _chain(block: str, contexts: list[Reads], *names: str) -> list[Template]:
    return conjoin([Reads(pair=tuple(name.split("+"))) for name in names], contexts, block)


def _latest(block: str, contexts: list[Reads], *names: str) -> list[Template]:
    """The mention's attribute beside that of the chain's latest mention."""
    return conjoin([Reads((name,), (name,)) for name in names], contexts, block)


NEW = Hasher(
    "null chain",
    # The bias belongs to no block, so that no ablation removes it.
    _own("", [_ALONE], "selection")
    + _own("PRO", [_SELECTION], "pronoun", "nominative")
    + _own("DEF_DEM", [_SELECTION], "definiteness")
    + _own("NE", [_SELECTION], "entity type")
    + _own(
        "CONTEXT", [_ALONE, _SELECTION], "kind+being", "kind+function", "kind+number", "type+quoted", "first"
    )
    + _own("CONTEXT", [_FORM], "head", "before", "after", "length", "ancestry", "tag after", "head tag"),
)
LINK = Hasher(
    "chain",
    _chain("HEAD", [_ALONE], "head")
    + _chain("DIST", [_ALONE], "this sentence", "last sentence", "further")
    + _chain("SUBJ", [_ALONE], "subjects")
    + _chain("PRO", [_ALONE], "same pronoun", "other pronoun", "no pronoun")
    + _chain("NE", [_ALONE, Reads(("entity type",))], *ENTITY_TYPES)
    + _chain("SCHEMA", [_ALONE], "schema pair", *(f"schema role {rank}" for rank in range(SCHEMA_RANKS)))
    + _chain("AGREEMENT", [_FORM, _TYPE], "same gender+other gender", "same number+other number")
    + _chain("AGREEMENT", [_TYPE], "same animacy+other animacy", "same pronoun+other pronoun")
    + _latest("AGREEMENT", [_ALONE], "type", "kind")
    + _chain("SALIENCE", [_FORM, _TYPE], "recency", "salience", "sentences", "mentions")
    + _chain("SALIENCE", [_SELECTED_KIND, _TYPE], "size")
    + _chain("SALIENCE", [_KIND], "recency", "names", "subjects")
    + _chain("SALIENCE", [Reads(("kind", "function"))], "subject here", "subject before")
    + _chain("WORDING", [_KIND], "text", "noun+other noun", "noun within", "head in anaphor", "namesake")
    + _chain("WORDING", [_FORM], "noun+modifier", "noun+other modifier", "other title", "other first name")
    + _chain("WORDING", [Reads(("being",)), _SELECTED_KIND], "noun")
    + _chain("WORDING", [_FORM], "namesake+sentences", "same text")
    + _chain("SYNTAX", [_KIND], "clause's subject", "same verb", "nested", "same slot", "renamed")
    + _latest("SYNTAX", [_FORM, Reads(("form",), pair=("sentences",))], "function")
    + _chain("SPEECH", [_FORM, _TYPE], "voice", "other party", "voice's head")
    + _chain("SPEECH", [_QUOTED_TYPE], *(name for name in SHARES if name.startswith(("I ", "you "))))
    + _latest("SPEECH", [Reads(("type",), ("type",))], "quoted")
    + conjoin([Reads(antecedent=(name,)) for name in ("first", "before", "after")], [_FORM], "CONTEXT"),
)
