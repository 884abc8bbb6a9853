"""Retells a novel's opening with a folktale's cast, keeping its chains: "Mr. Hale" becomes "the fox"."""

from collections import Counter
from random import Random

from corefviz.story import Chain, Chains, Span, Story, canonical
from corefviz.text.segment import story_from_tokens

ANIMALS = (
    "fox wolf cat dog mouse bear lion hare hen cock frog crow sparrow goat donkey horse duck goose snake "
    "fish monkey tiger jackal eagle raven bird pig rabbit tortoise ant bee owl rat deer dragon kettle "
    "needle tree"
).split()
PEOPLE = {
    "he": "king,prince,miller,tailor,giant,soldier,peasant,huntsman,shepherd,dwarf,youth,old man,boy,smith,"
    "merchant,fisherman,farmer,devil,lad,robber,servant,priest,little man,young king,ogre,cook".split(","),
    "she": "queen,princess,witch,maiden,old woman,girl,bride,widow,fairy,maid,cook,little girl,young queen,"
    "nurse,woman,ogress,stepmother,shepherdess".split(","),
}
NAMES = {
    "he": "Jack Ivan Peter Hans Tom Juan Martin Pedro Halvor Conrad Hassan Taro Rama Niels Paul Olaf".split(),
    "she": "Mary Elsa Maria Kate Helena Anna Gerda Rose Molly Sita Lisa Ingrid Marusia Greta Bella".split(),
}
NEUTER = {
    "he": {"he": "it", "him": "it", "his": "its", "himself": "itself"},
    "she": {"she": "it", "her": "it", "herself": "itself"},
}
GENERAL_NOUNS = {"man", "woman", "girl", "boy", "lady", "gentleman", "fellow", "child"}
NOT_NAMES = {"i", "me", "my", "you", "your", "he", "him", "his", "she", "her", "the", "a", "this", "that"}


def retell(story: Story, chains: Chains, random: Random) -> tuple[Story, Chains]:
    edges = {edge for chain in chains for mention in chain for edge in mention}
    changes: dict[Span, list[str]] = {}
    taken: set[str] = set()
    for chain in chains:
        changes |= _recast(story, chain, taken, random)
    # A change may not swallow another mention's edge.
    changes = {
        span: new for span, new in changes.items() if edges.isdisjoint(range(span.start + 1, span.end))
    }
    return _rewrite(story, chains, changes)


def _recast(story: Story, chain: Chain, taken: set[str], random: Random) -> dict[Span, list[str]]:
    """New words for one character's mentions."""
    said = Counter(story.words[start].lower() for start, end in chain if end - start == 1)
    counts = {pronoun: sum(said[form] for form in forms) for pronoun, forms in NEUTER.items()}
    gender = max(counts, key=counts.__getitem__)
    choices = random.choices([ANIMALS, PEOPLE[gender], NAMES[gender]], weights=[4, 4, 2])[0]
    part = random.choice(choices)
    if not counts[gender] or part in taken:
        return {}
    taken.add(part)
    is_neuter = choices is ANIMALS and random.random() < 0.3
    changes = {}
    for mention in chain:
        words = story.words[mention.start : mention.end]
        last = words[-1].lower()
        if _is_name(words):
            article = "a" if mention == chain[0] and random.random() < 0.5 else "the"
            changes[mention] = [part] if choices is NAMES[gender] else [article, *part.split()]
        elif choices is ANIMALS and last in GENERAL_NOUNS:
            changes[Span(mention.end - 1, mention.end)] = [part]
        elif is_neuter and len(words) == 1 and last in NEUTER[gender]:
            owns = last == "her" and story.words[mention.end : mention.end + 1] not in _AFTER_OBJECT
            changes[mention] = ["its" if owns else NEUTER[gender][last]]
    return changes


_AFTER_OBJECT = {
    (word,) for word in ", . ; ! ? to a an the and in as with that for from at by up of on".split()
}


def _is_name(words: tuple[str, ...]) -> bool:
    capitalised = all(word[0].isupper() or word == "." for word in words)
    return capitalised and len(words) <= 4 and words[0].lower() not in NOT_NAMES


def _rewrite(story: Story, chains: Chains, changes: dict[Span, list[str]]) -> tuple[Story, Chains]:
    starting = {span.start: (span.end, words) for span, words in changes.items()}
    sentences, moved, count = [], {}, 0
    for position, sentence_end in story.sentences:
        sentence: list[str] = []
        while position < sentence_end:
            moved[position] = count + len(sentence)
            position, words = starting.get(position, (position + 1, [story.words[position]]))
            opens = sentence[-1:] in ([], ["“"]) and words != list(story.words[position - 1 : position])
            sentence += [words[0].capitalize(), *words[1:]] if opens else words
        sentences.append(sentence)
        count += len(sentence)
    moved[len(story.words)] = count
    retold = canonical([Span(moved[start], moved[end]) for start, end in chain] for chain in chains)
    return story_from_tokens(sentences, story.name), retold
