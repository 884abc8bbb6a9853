import pytest

from corefviz.constraints.catalogue import CONSTRAINTS, Reach
from corefviz.errors import CorefvizError
from corefviz.profiles import TUNED, Profile, from_toml, load_profile, to_toml


def test_off_has_no_penalties():
    assert load_profile("off", "news").penalties == {}


def test_paper_has_the_published_penalties():
    ones = dict.fromkeys(["exact", "definite", "disjoint", "speaker", "listener", "conversation"], 1)
    assert load_profile("paper", "news").penalties == ones | {"protop": 0.2, "famdef": 0.2, "align": 0.1}


def test_a_scorer_without_tuned_penalties_gets_the_declared_ones():
    penalties = load_profile("narrative", "../mine.json").penalties
    assert penalties == {name: constraint.penalty for name, constraint in CONSTRAINTS.items()}


@pytest.mark.parametrize("path", sorted(TUNED.glob("*.toml")), ids=lambda path: path.stem)
def test_tuned_penalties_cover_every_constraint(path):
    profile = load_profile("narrative", path.stem)
    assert profile == from_toml(path.read_text())
    assert set(profile.penalties) == set(CONSTRAINTS)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_profile_survives_its_file(tmp_path, encoding):
    profile = Profile({"exact": 2, "gender": 0.25}, Reach(10, True), frozenset({"exact:3-5:0-2"}))
    path = tmp_path / "mine.toml"
    path.write_text(to_toml(profile), encoding)
    assert load_profile(path, "news") == profile


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[penalties]\nexcat = 1", "Did you mean 'exact'"),
        ("[penalties]\nexact = -1", "from 0 to"),
        ("[penalties]\nexact = nan", "from 0 to"),
        ("[penalties]\nexact = 'high'", "Expected `float`"),
        ("[penalties]\nexact =", "line 2|end of document"),
        ("window = 0\n[penalties]", "window"),
        ("widow = 5\n[penalties]", "widow"),
        ("", "penalties"),
    ],
)
def test_a_faulty_profile_names_its_fault(text, message):
    with pytest.raises(CorefvizError, match=message):
        from_toml(text)


def test_an_unknown_profile_lists_the_known_ones():
    with pytest.raises(CorefvizError, match="off, paper, narrative"):
        load_profile("narative", "news")
