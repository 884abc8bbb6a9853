import pytest

from corefviz.constraints.catalogue import Reach
from corefviz.errors import CorefvizError
from corefviz.live.settings import Model, ScoresFile, Settings, decode, encode
from corefviz.profiles import Profile, load_profile


def test_default_settings_leave_the_address_empty():
    assert encode(Settings()) == ""
    assert decode("") == Settings()


def test_settings_come_back_whole_from_an_address():
    model = Model("cluster", ScoresFile("a.json", "ff", 0.7), "characters", False, "paper", reach=Reach(7))
    model = model.with_penalty("exact", 0.0).with_toggle("speaker", False)
    settings = Settings(model, kept=Model(), left="kept", singletons=False, scored_singletons="drop")
    assert decode(encode(settings)) == settings


@pytest.mark.parametrize(
    "text",
    [
        '{"model":{"scorer":"notes.json"}}',
        '{"model":{"preset":"a.toml"}}',
        '{"model":{"penalties":{"x":1}}}',
        "[",
    ],
)
def test_an_address_cannot_name_files_or_nonsense(text):
    with pytest.raises(CorefvizError):
        decode(text)


def test_a_constraint_switched_off_and_on_keeps_its_penalty():
    off = Model().with_penalty("exact", 0.4).with_toggle("exact", False)
    assert "exact" not in off.profile.penalties
    assert off.with_toggle("exact", True).profile.penalties["exact"] == 0.4


def test_switching_on_a_constraint_at_zero_gives_it_a_penalty():
    assert Model(preset="off").with_toggle("speaker", True).profile.penalties == {"speaker": 1.0}


def test_a_loaded_profile_replaces_every_penalty():
    profile = Profile({"align": 0.3}, Reach(5, True), frozenset({"align:1-2"}))
    assert Model().with_penalty("exact", 2).with_profile(profile).profile == profile


def test_a_preset_resets_the_sliders():
    model = Model().with_penalty("exact", 2.5)
    assert not model.is_preset
    assert model.with_preset("paper").profile == load_profile("paper", "news")
