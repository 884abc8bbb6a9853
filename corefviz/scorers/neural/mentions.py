"""An analysis as columns of integers, one row a mention, so that pairs are compared in bulk."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass

import numpy as np

from corefviz.analysis.records import Analysis
from corefviz.scorers.neural.words import Array

NAME, NOMINAL = 0, 1
KINDS = ("name", "nominal", "i", "we", "you", "he", "she", "it", "they", "other pronoun")
FIRST_SINGULAR, FIRST_PLURAL, SECOND = 2, 3, 4
GENDERS = (None, "male", "female", "neuter")
NUMBERS = (None, "singular", "plural")
ANIMACIES = (None, True, False)
DETERMINERS = (None, "definite", "indefinite", "demonstrative", "possessive")
ROLES = {"nsubj": 1, "nsubjpass": 1, "dobj": 2, "dative": 2, "poss": 3, "pobj": 4, "attr": 5, "appos": 6}
CONTENT_TAGS = ("NN", "JJ", "CD")
CONTENT_WORDS = 4
NONE = -1


@dataclass(frozen=True, slots=True)
class MentionTable:
    """Columns that name a mention, a quotation or a word hold NONE where there is none."""

    start: Array
    end: Array
    head: Array
    sentence: Array
    kind: Array
    """Index into KINDS; the next four index GENDERS, NUMBERS, ANIMACIES and DETERMINERS."""
    gender: Array
    number: Array
    animacy: Array
    determiner: Array
    role: Array
    reflexive: Array
    phrase: Array
    """Equal for mentions with the same words, articles aside."""
    noun: Array
    """Equal for mentions with the same head word, or forms of one pronoun."""
    content: Array
    """The nouns, adjectives and numerals that lead up to the head, and the head."""
    governor: Array
    """The verb that the mention is an argument of, or else the word that it depends on."""
    quotation: Array
    exchange: Array
    """Equal for quotations that follow one another with little narration between."""
    speaker: Array
    listener: Array
    speaks: Array
    """The quotation that the mention is the speaker of."""
    voice: Array
    """Whom the mention stands for: the speaker for "I", the listener for "you", or else itself."""

    def __len__(self) -> int:
        return len(self.start)

    @property
    def is_pronoun(self) -> Array:
        return self.kind > NOMINAL


def tabulate(analysis: Analysis) -> MentionTable:
    traits, parse = analysis.traits, analysis.parse
    words = [word.lower() for word in analysis.story.words]
    index = {mention: i for i, mention in enumerate(analysis.mentions)}
    kind = _column(_kind(t.nominative if t.form == "pronoun" else t.form) for t in traits)
    quotation = _column(NONE if t.quotation is None else t.quotation for t in traits)
    speakers = [index.get(q.speaker, NONE) if q.speaker else NONE for q in analysis.quotations]
    listeners = [index.get(q.listener, NONE) if q.listener else NONE for q in analysis.quotations]
    # The entry added at the end is the one that NONE picks.
    speaker, listener = _column([*speakers, NONE])[quotation], _column([*listeners, NONE])[quotation]
    voice = np.select([kind == FIRST_SINGULAR, kind == SECOND], [speaker, listener], NONE)
    spoken = {mention: number for number, mention in enumerate(speakers)}
    verbs = {m: f.verb for f in analysis.frames for m in (f.subject, f.object, f.recipient) if m}
    return MentionTable(
        start=_column(mention.start for mention in index),
        end=_column(mention.end for mention in index),
        head=_column(t.head for t in traits),
        sentence=_column(t.sentence for t in traits),
        kind=kind,
        gender=_column(GENDERS.index(t.gender) for t in traits),
        number=_column(NUMBERS.index(t.number) for t in traits),
        animacy=_column(ANIMACIES.index(t.animate) for t in traits),
        determiner=_column(DETERMINERS.index(t.determiner) for t in traits),
        role=_column(ROLES.get(parse.deps[t.head], 0) for t in traits),
        reflexive=_column(words[t.head].endswith(("self", "selves")) for t in traits),
        phrase=_numbered(
            tuple(word for word in words[start:end] if word not in ("the", "a", "an", "'s", "'"))
            for start, end in index
        ),
        noun=_numbered(t.nominative.lower() or words[t.head] for t in traits),
        content=_content(analysis, words),
        governor=_column(verbs.get(m, parse.heads[t.head]) for m, t in zip(index, traits, strict=True)),
        quotation=quotation,
        exchange=_column([*_exchanges(analysis), NONE])[quotation],
        speaker=speaker,
        listener=listener,
        speaks=_column(spoken.get(i, NONE) for i in range(len(index))),
        voice=np.where(voice == NONE, np.arange(len(index)), voice),
    )


def _column(values: Iterable[int]) -> Array:
    return np.fromiter(values, dtype=np.int64)


def _numbered(values: Iterable[Hashable]) -> Array:
    numbers: dict[Hashable, int] = {}
    return _column(numbers.setdefault(value, len(numbers)) for value in values)


def _kind(label: str) -> int:
    return KINDS.index(label.lower()) if label.lower() in KINDS else len(KINDS) - 1


def _content(analysis: Analysis, words: list[str]) -> Array:
    content = np.full((len(analysis.mentions), CONTENT_WORDS), NONE)
    numbers: dict[str, int] = {}
    for row, mention, traits in zip(content, analysis.mentions, analysis.traits, strict=True):
        leading = range(max(mention.start, traits.head - 2 * CONTENT_WORDS), traits.head + 1)
        kept = [words[i] for i in leading if analysis.parse.tags[i].startswith(CONTENT_TAGS)][-CONTENT_WORDS:]
        row[: len(kept)] = [numbers.setdefault(word, len(numbers)) for word in kept]
    return content


def _exchanges(analysis: Analysis, most_narration: int = 30) -> list[int]:
    exchanges, exchange, end = [], 0, 0
    for quotation in analysis.quotations:
        exchange += quotation.span.start - end > most_narration
        end = max(end, quotation.span.end)
        exchanges.append(exchange)
    return exchanges
