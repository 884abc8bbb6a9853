"""Recognises speech tags ("said he", "Tom asked") from words alone, before anything is parsed."""

from collections.abc import Sequence

TAG_VERBS = frozenset(
    """said says asked asks answered answers replied replies cried cries called shouted exclaimed whispered
    muttered murmured inquired enquired demanded added continued repeated returned responded retorted remarked
    observed screamed shrieked roared growled sighed sobbed gasped begged pleaded thought quoth snapped yelled
    interrupted told sang groaned laughed stammered wondered suggested insisted protested urged
    echoed""".split()
)
_LONGEST_NAME = 3
_LONGEST_TAG = 8


def starts_with_tag(words: Sequence[str], start: int) -> bool:
    """Whether the capitalised words at `start` are "Tom asked" or "I cried", of the quotation just closed."""
    verb = start
    while verb < min(start + _LONGEST_NAME, len(words) - 1) and words[verb][0].isupper():
        verb += 1
    if verb == start or words[verb] not in TAG_VERBS:
        return False
    # A tag follows in lower case unless it is a name or "I".
    if words[start] in ("He", "She", "They", "We", "It", "The", "Then", "And", "But", "So"):
        return False
    for word in words[verb : verb + _LONGEST_TAG]:
        if word in ("“", "."):
            return word == "."
    return True
