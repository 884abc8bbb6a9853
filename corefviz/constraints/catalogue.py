"""Every constraint, declared once. Sliders, options, explanations and ablations all read this list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from corefviz.analysis.records import Analysis
from corefviz.constraints import (
    agreement,
    binding,
    centering,
    descriptions,
    dialogue,
    names,
    naming,
    salience,
    schema,
    speech,
)
from corefviz.constraints.reading import Finding, Reach, Reading
from corefviz.instances import Instance

__all__ = ["CONSTRAINTS", "Constraint", "Reach", "find_instances"]


@dataclass(frozen=True, slots=True)
class Constraint:
    name: str
    family: str
    description: str
    penalty: float
    """The paper's, or else one that suits a scorer for which none has been tuned."""
    find: Callable[[Reading], Iterable[Finding]]
    in_paper: bool = False


_DECLARED = (
    Constraint(
        "exact",
        "naming",
        "Two noun phrases or names with the same words belong together.",
        1.0,
        naming.exact,
        in_paper=True,
    ),
    Constraint(
        "definite",
        "naming",
        "What comes in as “a woman” comes back as “the woman”.",
        1.0,
        naming.definite,
        in_paper=True,
    ),
    Constraint(
        "disjoint",
        "centering",
        "A verb's subject and object are different, unless the object is a word like “himself”.",
        1.0,
        centering.disjoint,
        in_paper=True,
    ),
    Constraint(
        "protop",
        "centering",
        "Where a sentence has pronouns, at least one goes back to the sentence before.",
        0.2,
        centering.protop,
        in_paper=True,
    ),
    Constraint(
        "famdef",
        "centering",
        "A pronoun in the narration stands for something already mentioned.",
        0.2,
        centering.famdef,
        in_paper=True,
    ),
    Constraint(
        "align",
        "centering",
        "After a sentence with one verb, a lone pronoun stands for that verb's subject.",
        0.1,
        centering.align,
        in_paper=True,
    ),
    Constraint(
        "speaker",
        "speech",
        "“I”, “me” and “my” in a quotation are its speaker.",
        1.0,
        speech.speaker,
        in_paper=True,
    ),
    Constraint(
        "listener",
        "speech",
        "“You”, “thou” and “your” in a quotation are its listener.",
        1.0,
        speech.listener,
        in_paper=True,
    ),
    Constraint(
        "conversation",
        "speech",
        "Whoever answers is the one who was asked, and speaks to the one who asked.",
        1.0,
        speech.conversation,
        in_paper=True,
    ),
    Constraint(
        "turns",
        "dialogue",
        "Where no “said he” tells, “I” and “you” follow from whose turn it is.",
        0.5,
        dialogue.turns,
    ),
    Constraint(
        "alternation",
        "dialogue",
        "In a brisk exchange the speaker changes at each turn, and the one before comes back.",
        0.4,
        dialogue.alternation,
    ),
    Constraint(
        "vocative",
        "dialogue",
        "Whoever is called (“Come in, brother”) is the listener.",
        0.6,
        dialogue.vocative,
    ),
    Constraint(
        "parties",
        "dialogue",
        "The speaker, the listener and those whom they speak of are different people.",
        0.6,
        dialogue.parties,
    ),
    Constraint(
        "we",
        "dialogue",
        "“We” stays the same company through a scene: the one that the narrator has just mentioned.",
        0.5,
        dialogue.we,
    ),
    Constraint(
        "narrator",
        "dialogue",
        "Every “I” outside quotations is one narrator.",
        1.0,
        dialogue.narrator,
    ),
    Constraint(
        "gender",
        "agreement",
        "A chain is male or female throughout.",
        0.5,
        agreement.gender,
    ),
    Constraint(
        "number",
        "agreement",
        "A chain is singular or plural throughout.",
        0.5,
        agreement.number,
    ),
    Constraint(
        "animacy",
        "agreement",
        "A chain is a living being or a thing throughout, though a frog may be “it” and then “he”.",
        0.5,
        agreement.animacy,
    ),
    Constraint(
        "kind",
        "agreement",
        "A chain keeps to one kind of creature, trade or thing: the fox is not the wolf.",
        0.3,
        agreement.kind,
    ),
    Constraint(
        "cast",
        "agreement",
        "The story's recurring characters (“the king”, “the miller”, “Hans”) are different people.",
        0.3,
        agreement.cast,
    ),
    Constraint(
        "head",
        "descriptions",
        "“The old king” and “the king” belong together: one noun, and no modifiers at odds.",
        0.6,
        descriptions.head,
    ),
    Constraint(
        "contrast",
        "descriptions",
        "“The eldest son” and “the youngest son” are different.",
        0.6,
        descriptions.contrast,
    ),
    Constraint(
        "novelty",
        "descriptions",
        "“A” and “another” bring in someone new.",
        0.3,
        descriptions.novelty,
    ),
    Constraint(
        "synonym",
        "descriptions",
        "“The wood” takes up “the forest”, and “the maiden” “the girl”.",
        0.4,
        descriptions.synonym,
    ),
    Constraint(
        "epithet",
        "descriptions",
        "“The poor child”, where there has been no child, is someone known by another word.",
        0.4,
        descriptions.epithet,
    ),
    Constraint(
        "nested",
        "descriptions",
        "A mention differs from those inside it: “his wife” is not “his”.",
        1.0,
        binding.nested,
    ),
    Constraint(
        "alias",
        "names",
        "“Mr. Darcy” and “Darcy” are one person, however far apart.",
        1.0,
        names.alias,
    ),
    Constraint(
        "namesake",
        "names",
        "A chain bears one person's name: “Mr. Bennet” is not “Mrs. Bennet”, nor “Jane” “Elizabeth”.",
        1.0,
        names.namesake,
    ),
    Constraint(
        "focus",
        "pronouns",
        "A pronoun stands for whoever is in focus: recent, agreeing, and best of all a subject.",
        1.0,
        salience.focus,
    ),
    Constraint(
        "possessor",
        "pronouns",
        "“His” and “her” are the subject of their clause, if they agree with it.",
        0.4,
        binding.possessor,
    ),
    Constraint(
        "reflexive",
        "pronouns",
        "“Himself” and “herself” are the subject of their clause.",
        1.0,
        binding.reflexive,
    ),
    Constraint(
        "schema",
        "schemas",
        "Mentions that fill one role of a narrative schema belong together.",
        0.05,
        schema.schema,
    ),
)
CONSTRAINTS = {constraint.name: constraint for constraint in _DECLARED}


def find_instances(analysis: Analysis, reach: Reach = Reach()) -> tuple[Instance, ...]:  # noqa: B008 (frozen)
    """The instances of every constraint, whether it is on or off. No two have one key."""
    reading = Reading(analysis, reach)
    instances: list[Instance] = []
    for constraint in CONSTRAINTS.values():
        distinct: dict[object, Finding] = {}
        for finding in constraint.find(reading):
            distinct.setdefault(finding.mentions + finding.others, finding)
        instances += (Instance(constraint.name, *finding) for finding in distinct.values())
    return tuple(instances)
