"""What one story's own wording shows of its words: which of them speak, and which names are whose sex."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from corefviz.analysis.frames import clause_subject
from corefviz.analysis.lexicon import FEMALE_TITLES, MALE_TITLES, PRONOUNS, Gender
from corefviz.analysis.tree import Tree

_MAJORITY = 0.75


class Usage(NamedTuple):
    talkers: frozenset[str]
    """In lower case. To speak makes even a kettle animate."""
    genders: dict[str, Gender]
    """By a name's last word."""


def find_usage(tree: Tree, speakers: Iterable[int]) -> Usage:
    votes: Counter[tuple[str, Gender | None]] = Counter()
    for token, word in enumerate(tree.lower):
        if word in ("his", "her", "himself", "herself") and tree.tags[token] == (
            "PRP$" if len(word) == 3 else "PRP"
        ):
            subject = clause_subject(tree, token)  # "Sasha shook her head"
            if subject is not None and tree.tags[subject] == "NNP" and not _is_titled(tree, subject):
                votes[tree.lower[subject], PRONOUNS[word].gender] += 1
        elif word in ("mr.", "mr") and tree.tag(token + 1) == "NNP":
            votes[tree.lower[token + 1], "male"] += 1  # it is the man who goes by the bare surname
    genders = {
        name: gender
        for (name, gender), count in votes.items()
        if gender and count >= _MAJORITY * (votes[name, "male"] + votes[name, "female"])
    }
    return Usage(frozenset(tree.lower[speaker] for speaker in speakers), genders)


def _is_titled(tree: Tree, token: int) -> bool:
    title = tree.word(token - 1).rstrip(".")
    return title in MALE_TITLES or title in FEMALE_TITLES
