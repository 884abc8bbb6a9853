"""What a sentence's grammar settles."""

from collections.abc import Iterator

from corefviz.analysis.lexicon import REFLEXIVES
from corefviz.constraints.reading import Finding, Reading, apart, together
from corefviz.story import Mention

_LONGEST_CLAUSE = 40


def reflexive(reading: Reading) -> Iterator[Finding]:
    tree = reading.tree
    for mention, traits in reading.traits.items():
        if tree.lower[traits.head] in REFLEXIVES and mention.end - mention.start == 1:
            # "the king himself"
            emphasised = reading.headed.get(traits.head - 1) if tree.deps[traits.head] == "appos" else None
            subject = emphasised or reading.clause_subject(traits.head)
            if subject and subject != mention and reading.agree(mention, subject):
                evidence = f"{reading.quote(mention)} turns back on its subject, {reading.quote(subject)}"
                yield together(mention, subject, evidence)


def possessor(reading: Reading) -> Iterator[Finding]:
    for mention, traits in reading.traits.items():
        if reading.tree.tags[traits.head] == "PRP$" and traits.person == 3:
            subject = reading.clause_subject(traits.head)
            if subject and subject.end <= mention.start and reading.agree(mention, subject):
                evidence = f"{reading.quote(mention)} agrees with its subject, {reading.quote(subject)}"
                yield together(mention, subject, evidence)


def nested(reading: Reading) -> Iterator[Finding]:
    around: list[Mention] = []
    for mention, traits in reading.traits.items():
        while around and not around[-1].contains(mention):
            around.pop()
        if around:
            outer = around[-1]
            head = reading.traits[outer].head
            # In "a man who had lost his way", "his" is the man.
            in_clause = any(
                map(reading.tree.is_verb, range(max(head, mention.start - _LONGEST_CLAUSE), mention.start))
            )
            # So it is in "a man in his senses", though not in "the king of his dreams".
            owns = reading.tree.tags[traits.head] == "PRP$" and head < mention.start < outer.end - 1
            owns = owns and not reading.is_group(outer) and reading.tree.word(mention.start - 1) != "of"
            same_head = traits.head == head and not reading.is_group(outer)
            if not (in_clause or owns or same_head or reading.tree.deps[traits.head] == "appos"):
                yield apart(
                    mention, outer, f"{reading.quote(mention)} is only a part of {reading.quote(outer)}"
                )
        around.append(mention)
