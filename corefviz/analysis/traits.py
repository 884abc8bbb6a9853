"""Each mention's head, form, gender, number, person and animacy."""

from typing import Literal

from corefviz.analysis import lexicon
from corefviz.analysis.lexicon import PRONOUNS, Gender, Number
from corefviz.analysis.names import name_of
from corefviz.analysis.records import Traits
from corefviz.analysis.tree import Tree
from corefviz.analysis.usage import Usage
from corefviz.story import Mention

_MODIFIER_TAGS = lexicon.words("IN WDT WP WP$ WRB TO , : -LRB- CC")
_THING_TYPES = lexicon.words("DATE TIME MONEY QUANTITY PERCENT LANGUAGE LAW EVENT")
# These take their sense from another noun, and may be a person or a thing.
_VAGUE = lexicon.words(
    "one other first second third last latter former eldest youngest this that voice thing"
)


def head_of(tree: Tree, mention: Mention) -> int:
    """The last noun before anything that modifies from behind.

    Word order is a surer guide than the parse, which need not agree with a span that a file supplied.
    """
    head = None
    for token in range(mention.start, mention.end):
        word = tree.lower[token]
        if word in lexicon.POSSESSIVES and token + 1 < mention.end:
            if head is None:
                continue
            break
        if tree.is_genitive(token):
            if not tree.is_genitive(mention.end - 1) or token < mention.end - 2:
                head = None
        elif head is None or tree.word(token - 1) == "-":
            if _can_head(tree, token, mention):
                head = token
        elif word != "-":
            if not _continues_phrase(tree, head, token, mention):
                break
            if tree.is_noun(token) or word == "one":
                head = token
    if head is None:
        head = next(
            (t for t in reversed(range(*mention)) if tree.is_word(t) and not tree.is_genitive(t)),
            mention.start,
        )
    return head


def _can_head(tree: Tree, token: int, mention: Mention) -> bool:
    if not tree.is_word(token):
        return False
    if tree.is_noun(token) or tree.lower[token] in PRONOUNS:
        return True
    # "one of them", "the eldest, who ...", "those that ..."
    return (
        token + 1 < mention.end
        and tree.tags[token + 1] in _MODIFIER_TAGS
        and not token < tree.heads[token] < mention.end
    )


def _continues_phrase(tree: Tree, head: int, token: int, mention: Mention) -> bool:
    if tree.lower[head] in PRONOUNS:
        return False
    if tree.is_noun(token) or tree.lower[token] == "one":
        return True
    modifies = tree.deps[head] in ("compound", "amod", "nmod") and token < tree.heads[head] < mention.end
    return modifies or (token + 1 == mention.end and tree.lower[token] in lexicon.ANIMALS)


def is_group(tree: Tree, mention: Mention, head: int) -> bool:
    """Whether the mention is a coordination, such as "the dog and the cat"."""
    for token in range(head + 1, mention.end - 1):
        if tree.lower[token] == "and":
            return any(tree.is_noun(t) or tree.lower[t] in PRONOUNS for t in range(token + 1, mention.end))
        if tree.tags[token][:1] in "WV" or tree.tags[token] in ("IN", "TO"):
            conjunct = tree.child(head, "conj")
            return conjunct is not None and head < conjunct < mention.end and tree.is_noun(conjunct)
    return False


def noun_of(tree: Tree, head: int) -> str:
    """The head's dictionary form; for a compound such as "serving-maid", that of its last part."""
    word = tree.lemmas[head] if tree.tags[head] == "NNS" else tree.lower[head]
    if tree.tags[head] == "NNPS":
        word = word.removesuffix("s")
    word = word.removesuffix("-in-law").rstrip(".")
    word = word.rpartition("-")[2] or word
    if word.endswith("men") and tree.tags[head].endswith("S"):
        return word.removesuffix("men") + "man"
    return "child" if word == "children" else word


def noun_gender(noun: str) -> Gender | None:
    if noun in lexicon.FEMALE_NOUNS or noun.endswith(("woman", "maid", "wife", "mother", "girl")):
        return "female"
    if noun in lexicon.MALE_NOUNS or noun.endswith(("master", "father", "boy")):
        return "male"
    return "male" if noun.endswith("man") and noun not in ("human", "german", "roman", "talisman") else None


def is_being(tree: Tree, head: int) -> bool:
    """Whether a noun stands for a person, a spirit or an animal."""
    noun = noun_of(tree, head)
    if noun in lexicon.PEOPLE or noun in lexicon.ANIMALS or noun_gender(noun):
        return True
    return tree.tags[head] == "NNP" and tree.entities[head] == "PERSON"


def traits_of(tree: Tree, mention: Mention, head: int, quotation: int | None, usage: Usage) -> Traits:
    sentence = tree.sentence_of[mention.start]
    group = is_group(tree, mention, head)
    if (pronoun := PRONOUNS.get(tree.lower[head])) and not group:
        alive = {"it": False, "they": None}.get(pronoun.nominative, True)
        return Traits(
            head, "pronoun", None, pronoun.gender, pronoun.number, pronoun.person, alive,
            "PERSON" if alive else "", pronoun.nominative, sentence, quotation,
        )  # fmt: skip
    noun = noun_of(tree, head)
    name = None if group else name_of(tree, mention, head)
    number = "plural" if group else _number(tree, mention, head, noun)
    gender = (name.gender if name else None) or noun_gender(noun)
    if name and not gender:
        gender = usage.genders.get(tree.lower[head])
    animate = True if gender else _animacy(tree, mention, head, bool(name), usage)
    if animate is False:
        gender = "neuter"
    entity_type = "PERSON" if animate else "LOC" if noun in lexicon.PLACES else tree.entities[head]
    return Traits(
        head, "name" if name else "nominal", _determiner(tree, mention, head),
        None if number == "plural" else gender, number, 3, animate, entity_type, "", sentence, quotation,
    )  # fmt: skip


def _animacy(tree: Tree, mention: Mention, head: int, named: bool, usage: Usage) -> bool | None:
    word, noun = tree.lower[head], noun_of(tree, head)
    relative = {"who", "whom"}.intersection(tree.lower[head + 1 : min(head + 3, mention.end)])
    if is_being(tree, head) or relative or word in PRONOUNS:
        return True
    if noun in _VAGUE:
        return None
    if word in usage.talkers:
        return True
    if named or noun in lexicon.COLLECTIVES:
        return None
    return False if tree.is_noun(head) or tree.entities[head] in _THING_TYPES else None


def _number(tree: Tree, mention: Mention, head: int, noun: str) -> Number | None:
    if tree.lower[head] in lexicon.PLURAL_WORDS:
        return None if tree.lower[head] == "all" else "plural"
    if noun in lexicon.COLLECTIVES:
        return None
    if tree.tags[head] in ("NNS", "NNPS"):
        # A tagger takes many a name for a plural.
        return None if head == mention.start and tree.words[head].istitle() else "plural"
    return "plural" if tree.lower[head].endswith(("men", "children")) and noun != "omen" else "singular"


def _determiner(
    tree: Tree, mention: Mention, head: int
) -> Literal["definite", "indefinite", "demonstrative", "possessive"] | None:
    first = tree.lower[mention.start]
    if first in ("all", "both") and mention.start < head:
        first = tree.lower[mention.start + 1]
    if first in lexicon.POSSESSIVES or any(map(tree.is_genitive, range(mention.start, head))):
        return "possessive"
    if first == "the":
        return "definite"
    if first in lexicon.DEMONSTRATIVES:
        return "demonstrative"
    return "indefinite" if first in lexicon.INDEFINITES or tree.tags[mention.start] == "CD" else None
