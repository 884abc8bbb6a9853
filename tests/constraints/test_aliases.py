import pytest

from corefviz.analysis.lexicon import TITLES
from corefviz.analysis.names import Name
from corefviz.constraints.aliases import find_bearers


def people(names):
    """Which of the names, separated by commas, are one person's."""
    split = {wording: wording.split() for wording in names.split(", ")}
    bearers = find_bearers(
        {w: Name(p[0], tuple(p[1:])) if p[0] in TITLES else Name("", tuple(p)) for w, p in split.items()}
    )
    return sorted(", ".join(w for w in split if bearers[w] == bearer) for bearer in set(bearers.values()))


@pytest.mark.parametrize(
    "expected",
    [
        ["mr quill, quill", "mrs quill"],
        ["mr john quill, john, mr quill, quill"],
        ["margaret, peggy, miss margaret quill"],
        ["ann quill, ann, miss quill", "mrs quill"],
        ["ann quill", "miss quill", "ruth quill"],
        ["col james", "mr james quill"],
        ["lady margaret quill, lady margaret", "peggy"],
        ["dr quill", "miss quill"],
    ],
    ids=lambda expected: " / ".join(expected),
)
def test_which_names_are_one_persons(expected):
    assert people(", ".join(expected)) == expected
