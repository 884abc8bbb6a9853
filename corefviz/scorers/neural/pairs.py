"""Each mention's candidate antecedents, and what the linker is told of each pair."""

from collections import OrderedDict, defaultdict, deque
from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from corefviz.scorers.neural.mentions import (
    ANIMACIES,
    DETERMINERS,
    GENDERS,
    KINDS,
    NAME,
    NONE,
    NUMBERS,
    MentionTable,
)
from corefviz.scorers.neural.words import Array

NEAREST = 40
CAST = 20
REPEATS = 3
CANDIDATES = 76

WORD_DISTANCES = (2, 3, 5, 8, 12, 18, 27, 40, 60, 90, 140, 220, 400, 800)
SMALL_COUNTS = (1, 2, 3, 4, 6, 9, 14, 22)

_WORDS_SHARED = (
    "are not two noun phrases or one pronoun twice",
    "are forms of one pronoun",
    "have the same words",
    "have the same head, and no differing modifiers",
    "have the same head, with different modifiers",
    "share a word, but not their head",
    "share no word",
)
_KINDS_IN_WORDS = ("a name", "a noun phrase", "“I”", *(f"“{kind}”" for kind in KINDS[3:-1]), "a pronoun")


def _ranges(bounds: tuple[int, ...], what: str) -> tuple[str, ...]:
    spans = [f"{low} to {high - 1}" if high - low > 1 else str(low) for low, high in pairwise([0, *bounds])]
    return tuple(f"{what}: {span}" for span in [*spans, f"{bounds[-1]} or more"])


def _agreeing(what: str) -> tuple[str, ...]:
    return f"the {what} of one is unknown", f"they agree in {what}", f"they differ in {what}"


# Each feature of a pair, with each of its values in words.
PAIR_FEATURES = {
    "words": _ranges(WORD_DISTANCES, "distance in words"),
    "sentences": _ranges(SMALL_COUNTS, "distance in sentences"),
    "rivals": _ranges(SMALL_COUNTS, "nearer mentions that agree"),
    "kinds": tuple(f"{later} after {earlier}" for later in _KINDS_IN_WORDS for earlier in _KINDS_IN_WORDS),
    "shared words": tuple(f"they {phrase}" for phrase in _WORDS_SHARED),
    "repeats": (
        "their heads differ",
        *(
            f"it is {which} mention with this head"
            for which in ("the latest", "the last but one", "an older")
        ),
    ),
    "gender": _agreeing("gender"),
    "number": _agreeing("number"),
    "animacy": _agreeing("animacy"),
    "syntax": (
        "no syntactic tie",
        "one is inside the other",
        "one depends on the other",
        "a reflexive, with the same verb",
        "they depend on the same word",
    ),
    "quotations": (
        "both are narration",
        "speech after narration",
        "narration after speech",
        "they are in one quotation",
        "they are in successive turns of a dialogue",
        *(
            f"they are {turns} turns apart in a dialogue"
            for turns in (2, 3, 4, "an even number of", "an odd number of")
        ),
        *(
            f"they are {turns} apart, with narration between"
            for turns in ("one quotation", "two quotations", "several quotations")
        ),
    ),
    "speech": (
        "neither speaks or hears the other",
        "the earlier is the speaker of the later's quotation",
        "the earlier is the listener of the later's quotation",
        "the later is the speaker of the earlier's quotation",
        "the later is the listener of the earlier's quotation",
        "they stand for the same speaker or listener",
        "the earlier spoke the quotation before",
    ),
    "speakers": tuple(f"their speakers {phrase}" for phrase in _WORDS_SHARED),
    "voices": tuple(f"those whom they stand for {phrase}" for phrase in _WORDS_SHARED),
}
PAIR_OFFSETS = np.cumsum([0, *map(len, PAIR_FEATURES.values())])
TRAIT_SIZES = (len(KINDS), len(GENDERS), len(NUMBERS), len(ANIMACIES), len(DETERMINERS), 7, 2, 2, 2, 2, 9)
TRAIT_OFFSETS = np.cumsum([0, *TRAIT_SIZES])


def find_candidates(table: MentionTable) -> Array:
    """A row of earlier mentions for each mention, nearest first, padded with NONE.

    Beyond the nearest come, however far back, the latest repeats of its words (or its speaker's)
    and the cast: the latest mention of each name and animate noun.
    """
    candidates = np.full((len(table), CANDIDATES), NONE, dtype=np.int32)
    repeats: dict[tuple[str, int], deque[int]] = defaultdict(lambda: deque(maxlen=REPEATS))
    cast: OrderedDict[int, int] = OrderedDict()
    nouns, phrases, contents = table.noun.tolist(), table.phrase.tolist(), table.content.tolist()
    is_name = table.kind == NAME
    in_cast = is_name | (~table.is_pronoun & (table.animacy == ANIMACIES.index(True)))
    for i, voice in enumerate(table.voice.tolist()):
        if (leaving := i - NEAREST - 1) >= 0 and in_cast[leaving]:
            cast[nouns[leaving]] = leaving
            cast.move_to_end(nouns[leaving])
        keys = [("phrase", phrases[i]), ("noun", nouns[i])]
        if table.quotation[i] == NONE:
            keys.append(("narrated", nouns[i]))
        if is_name[i]:
            keys += [("name", word) for word in contents[i] if word != NONE]
        found = [*range(max(0, i - NEAREST), i)]
        found += [j for key in [*keys, ("noun", nouns[voice])] for j in repeats[key]]
        found += islice(reversed(cast.values()), CAST)
        row = sorted(islice(dict.fromkeys(found), CANDIDATES), reverse=True)
        candidates[i, : len(row)] = row
        for key in keys:
            repeats[key].append(i)
    return candidates


def linker_inputs(table: MentionTable, anaphors: Array, candidates: Array) -> tuple[Array, dict[str, Array]]:
    """For some mentions and their candidates: the words whose vectors the linker needs, and the rest."""
    antecedents = np.where(candidates == NONE, anaphors[:, None], candidates)
    used = np.union1d(anaphors, antecedents)
    words = np.stack(
        [table.start[used], table.end[used] - 1, table.head[used], table.head[table.voice[used]]], 1
    )
    return words, {
        "traits": one_hot(_traits(table, used), TRAIT_OFFSETS),
        "anaphors": np.searchsorted(used, anaphors),
        "antecedents": np.searchsorted(used, antecedents),
        "pairs": one_hot(pair_features(table, anaphors[:, None], antecedents), PAIR_OFFSETS),
    }


def one_hot(features: Sequence[Array], offsets: Array) -> Array:
    columns = np.stack(np.broadcast_arrays(*features), axis=-1) + offsets[:-1]
    encoded = np.zeros((*columns.shape[:-1], offsets[-1]), dtype=np.float32)
    np.put_along_axis(encoded, columns, 1, axis=-1)
    return encoded


def _traits(t: MentionTable, i: Array) -> list[Array]:
    return [
        *(column[i] for column in (t.kind, t.gender, t.number, t.animacy, t.determiner, t.role, t.reflexive)),
        t.quotation[i] != NONE,
        t.speaks[i] != NONE,
        t.voice[i] != i,
        np.digitize(t.end[i] - t.start[i] - 1, SMALL_COUNTS),
    ]


def pair_features(t: MentionTable, i: Array, j: Array) -> list[Array]:
    """The values of PAIR_FEATURES for a column of anaphors `i` and their rows of antecedents `j`."""
    voice_i, voice_j = t.voice[i], t.voice[j]
    agreements = [_agreement(column[voice_i], column[voice_j]) for column in (t.gender, t.number, t.animacy)]
    is_rival = (np.maximum.reduce(agreements) < 2) & ((t.quotation[i] == NONE) == (t.quotation[j] == NONE))
    same_noun = t.noun[i] == t.noun[j]
    both_attributed = (t.speaker[i] != NONE) & (t.speaker[j] != NONE)
    return [
        np.digitize(t.start[i] - t.start[j], WORD_DISTANCES),
        np.digitize(t.sentence[i] - t.sentence[j], SMALL_COUNTS),
        np.digitize(np.cumsum(is_rival, axis=1) - is_rival, SMALL_COUNTS),
        t.kind[i] * len(KINDS) + t.kind[j],
        _shared_words(t, i, j),
        same_noun * np.minimum(np.cumsum(same_noun, axis=1), 3),
        *agreements,
        _syntax(t, i, j),
        _quotations(t, i, j),
        _first_true(
            t.speaker[i] == j,
            t.listener[i] == j,
            t.speaker[j] == i,
            t.listener[j] == i,
            voice_i == voice_j,
            (t.speaks[j] != NONE) & (t.speaks[j] == np.maximum(t.quotation[i], t.speaks[i]) - 1),
        ),
        both_attributed * _shared_words(t, t.speaker[i], t.speaker[j]),
        ((voice_i != i) | (voice_j != j)) * _shared_words(t, voice_i, voice_j),
    ]


def _first_true(*conditions: Array) -> Array:
    """Which condition is the first to hold, counting from 1; 0 if none does."""
    return np.select(conditions, list(range(1, len(conditions) + 1)), 0)


def _agreement(a: Array, b: Array) -> Array:
    return _first_true((a == b) & (a > 0), (a > 0) & (b > 0))


def _shared_words(t: MentionTable, i: Array, j: Array) -> Array:
    of_i, of_j = t.content[i], t.content[j]
    equal = (of_i[..., :, None] == of_j[..., None, :]) & (of_i[..., None] != NONE)
    shared = equal.any(axis=-1).sum(axis=-1)
    included = shared >= np.minimum((of_i != NONE).sum(axis=-1), (of_j != NONE).sum(axis=-1))
    same_noun, pronouns = t.noun[i] == t.noun[j], t.is_pronoun[i] | t.is_pronoun[j]
    return _first_true(
        same_noun & pronouns,
        t.phrase[i] == t.phrase[j],
        same_noun & included,
        same_noun,
        shared > 0,
        ~pronouns,
    )


def _syntax(t: MentionTable, i: Array, j: Array) -> Array:
    co_arguments = t.governor[i] == t.governor[j]
    return _first_true(
        t.end[i] <= t.end[j],
        t.governor[i] == t.head[j],
        co_arguments & (t.reflexive[i] > 0),
        co_arguments,
    )


def _quotations(t: MentionTable, i: Array, j: Array) -> Array:
    quoted_i, quoted_j = t.quotation[i] != NONE, t.quotation[j] != NONE
    turns = np.abs(t.quotation[i] - t.quotation[j])
    in_exchange = np.where(turns < 5, turns, 5 + turns % 2)
    both = np.where(t.exchange[i] == t.exchange[j], in_exchange, 6 + np.clip(turns, 1, 3))
    return np.asarray(np.where(quoted_i & quoted_j, 3 + both, quoted_i + 2 * quoted_j))
