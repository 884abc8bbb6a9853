"""Every constraint, declared once. Sliders, options, explanations and ablations all read this list."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from corefviz.analysis.records import Analysis
from corefviz.constraints import centering, naming, speech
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
        "Whoever answers a question is the one who was asked, and speaks to the one who asked.",
        1.0,
        speech.conversation,
        in_paper=True,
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
