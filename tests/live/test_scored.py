import pytest

from corefviz.live.scored import pack, unpack
from corefviz.pipeline import prepare
from corefviz.profiles import Profile, load_profile
from corefviz.scorers.catalogue import load_scorer
from corefviz.text.segment import story_from_text

TALE = 'Ann met Tom at the well. "I saw you," she told him. "I know," said Tom, and he smiled at her.'


@pytest.mark.parametrize("mentions", [None, ()])
def test_a_stored_story_is_the_one_that_was_prepared(mentions):
    prepared = prepare(story_from_text(TALE), load_scorer("news"), mentions=mentions)
    stored = unpack(pack(prepared), prepared.story).prepared
    muted = frozenset(instance.key for instance in prepared.instances[::3])
    profile = Profile(load_profile("narrative", "news").penalties, muted=muted)
    assert stored.resolve(profile) == prepared.resolve(profile)
    assert stored.analysis == prepared.analysis
    assert (stored.scores, stored.instances) == (prepared.scores, prepared.instances)
