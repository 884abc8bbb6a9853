"""What noun phrases say of who is meant: their nouns, modifiers and articles."""

from collections.abc import Iterator
from itertools import pairwise

from corefviz.analysis.lexicon import ANIMALS, POSSESSIVES, words
from corefviz.constraints.reading import Finding, Reading, apart, grouped, together
from corefviz.constraints.synonyms import BROADER, GENERAL, sense_of
from corefviz.instances import Kind
from corefviz.story import Mention

# How many earlier mentions of a noun are searched for one that fits.
_DEPTH = 8
_EPITHET_REACH = 15
_FAMILIAR = ("definite", "demonstrative", "possessive")
# Each word of a line rules out the others; those joined by a slash agree.
_CONTRASTS = """
first/eldest/oldest/elder/older second/middle third/youngest/younger fourth fifth sixth seventh
one other/another
two/both three four five six seven eight nine ten eleven twelve
old/aged young/new
rich/wealthy poor
big/great/large/tall little/small/tiny/short
white black red green blue yellow grey/gray brown
golden/gold silver copper iron wooden glass
true/real/right false/wrong/left
good/kind wicked/bad/evil
beautiful/pretty ugly
upper lower
front back
"""
_SCALES = {
    word: (scale, step)
    for scale, line in enumerate(_CONTRASTS.splitlines())
    for step, agreeing in enumerate(line.split())
    for word in agreeing.split("/")
}
_UNTELLING = words("the a an this that these those 's ' own very dear same whole all") | POSSESSIVES


def head(reading: Reading) -> Iterator[Finding]:
    yield from _groups(reading)
    for later, before in _namesakes(reading):
        determiner = reading.traits[later].determiner
        if determiner == "indefinite" or (determiner is None and reading.traits[later].number == "plural"):
            continue
        fitting = [earlier for earlier in before if not _clash(reading, later, earlier)]
        mine = _modifiers(reading, later)
        earlier = next((m for m in fitting if mine <= _modifiers(reading, m)), None)
        strength = 1.0
        if earlier is None and fitting:
            earlier, strength = fitting[0], 0.5
        if earlier is None:
            continue
        if _owner(reading, later) and _owner(reading, earlier) not in ("", _owner(reading, later)):
            strength *= 0.5
        evidence = (
            f"{reading.quote(later)} has the same noun as {reading.quote(earlier)}, and nothing at odds"
        )
        yield together(later, earlier, evidence, strength)


def contrast(reading: Reading) -> Iterator[Finding]:
    for later, before in _namesakes(reading):
        seen = set()
        for earlier in before:
            if (clash := _clash(reading, later, earlier)) and clash not in seen:
                seen.add(clash)
                this, that = reading.quote(later), reading.quote(earlier)
                yield apart(later, earlier, f"{this} has “{clash[0]}”, where {that} has “{clash[1]}”")


def novelty(reading: Reading) -> Iterator[Finding]:
    tree = reading.tree
    for mention in reading.phrases:
        traits = reading.traits[mention]
        if traits.determiner == "indefinite" and not reading.is_group(mention):
            strength = 0.5 if traits.quotation is not None else 1.0
            if tree.deps[traits.head] in ("attr", "appos", "oprd"):
                strength *= 0.6
            evidence = f"{reading.quote(mention)} is indefinite, so brings in something new"
            yield Finding(Kind.NEW, (mention,), (), evidence, strength=strength)


def synonym(reading: Reading) -> Iterator[Finding]:
    latest: dict[tuple[str, str | None], Mention] = {}
    for later in reading.phrases:
        traits, noun = reading.traits[later], reading.nouns[later]
        if reading.is_group(later):
            continue
        sense = sense_of(noun)
        found = (latest.get((word, traits.number)) for word in (sense, *BROADER.get(sense, ())))
        earlier = max(filter(None, found), default=None)
        latest[sense, traits.number] = later
        if earlier is None or reading.nouns[earlier] == noun or traits.determiner not in _FAMILIAR:
            continue
        if _clash(reading, later, earlier) or earlier.contains(later) or not reading.agree(later, earlier):
            continue
        near = reading.position[later] - reading.position[earlier] <= reading.reach.window
        strength = (1.0 if near else 0.5) * (1.0 if sense_of(reading.nouns[earlier]) == sense else 0.7)
        yield together(
            later, earlier, f"{reading.quote(later)} is another word for {reading.quote(earlier)}", strength
        )


def epithet(reading: Reading) -> Iterator[Finding]:
    known: set[str] = set()
    for mention in reading.phrases:
        traits, noun = reading.traits[mention], reading.nouns[mention]
        fresh = noun not in known
        known.add(noun)
        if not fresh or traits.determiner not in ("definite", "demonstrative") or traits.animate is False:
            continue
        # What follows the noun, as in "the man at the door", can make it definite without any history.
        if mention.end > traits.head + 2 or (noun in ANIMALS and noun not in GENERAL):
            continue
        position = reading.position[mention]
        fitting = [
            earlier
            for earlier in reading.mentions[max(0, position - _EPITHET_REACH) : position]
            if reading.agree(mention, earlier)
            and reading.traits[earlier].animate is not False
            and not earlier.contains(mention)
        ]
        if fitting:
            evidence = f"{reading.quote(mention)} is a new description of someone just mentioned"
            strength = 1.0 if noun in GENERAL else 0.3
            yield Finding(Kind.TOGETHER, (mention,), tuple(fitting[-5:]), evidence, strength=strength)


def _groups(reading: Reading) -> Iterator[Finding]:
    """“The dog and the cat” are “the cat and dog”."""
    tree = reading.tree
    groups = filter(reading.is_group, reading.phrases)
    for nouns, same in grouped(
        groups, lambda m: frozenset(tree.lower[t] for t in range(*m) if tree.is_noun(t))
    ).items():
        for earlier, later in pairwise(same if len(nouns) > 1 else ()):
            yield together(
                later, earlier, f"{reading.quote(later)} has the same members as {reading.quote(earlier)}"
            )


def _namesakes(reading: Reading) -> Iterator[tuple[Mention, list[Mention]]]:
    """Each description, with the last few that have its noun, the latest first."""
    described = (m for m in reading.phrases if not reading.is_group(m))
    for same in grouped(described, lambda m: (reading.nouns[m], reading.traits[m].number)).values():
        for index, later in enumerate(same):
            if reading.traits[later].form == "nominal":
                before = reversed(same[max(0, index - _DEPTH) : index])
                yield later, [earlier for earlier in before if not earlier.contains(later)]


def _modifiers(reading: Reading, mention: Mention) -> frozenset[str]:
    return reading.modifiers[mention] - _UNTELLING


def _owner(reading: Reading, mention: Mention) -> str:
    """The possessive word, such as "his"; but "my" and "your" are anybody's."""
    first = reading.tree.lower[mention.start]
    return first if first in ("his", "her", "its", "their") else ""


def _clash(reading: Reading, a: Mention, b: Mention) -> tuple[str, str] | None:
    for x in sorted(reading.modifiers[a] - reading.modifiers[b]):
        if x in _SCALES:
            for y in sorted(reading.modifiers[b] - reading.modifiers[a]):
                if y in _SCALES and _SCALES[x][0] == _SCALES[y][0] and _SCALES[x] != _SCALES[y]:
                    return x, y
    return None
