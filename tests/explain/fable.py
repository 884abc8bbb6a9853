"""A story small enough to reason about: the scorer takes "I" for the crow, but the fox is speaking."""

from corefviz.explain.outcome import Outcome
from corefviz.ilp.solve import solve
from corefviz.instances import Kind
from corefviz.resolution import Corrections
from tests.ilp.toys import instance, span, toy

FOX, CROW, I, ME, SHE, CHEESE = map(span, range(6))  # noqa: E741
GOLD = ((FOX, I, ME), (CROW, SHE))
PROBLEM = toy(
    [{0: 1.0}, {1: 1.0}, {1: 0.61, 0: 0.3, 2: 0.09}, {2: 0.9, 3: 0.1}, {2: 0.5, 1: 0.45, 4: 0.05}, {5: 1.0}],
    [
        instance("speaker", Kind.TOGETHER, [2], [0], evidence="“I” is spoken by “fox”", cues=(span(5),)),
        instance("gender", Kind.VALUE, [0], value="male", evidence="“fox” is male", strength=2),
        instance("gender", Kind.VALUE, [4], value="female", evidence="“she” is female"),
    ],
    words=["fox", "crow", "I", "me", "she", "cheese"],
)
PENALTIES = {"speaker": 1.0, "gender": 0.5}


def outcome(problem=PROBLEM, penalties=PENALTIES, corrections=Corrections(), muted=frozenset()):
    return Outcome(problem, solve(problem, penalties, corrections, muted), penalties, corrections, muted)


def baseline(problem=PROBLEM):
    return solve(problem, {})
