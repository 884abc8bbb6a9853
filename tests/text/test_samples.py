from functools import cache

import pytest

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.explain.flips import relinked
from corefviz.formats.table import read_path
from corefviz.pipeline import prepare
from corefviz.profiles import Profile, load_profile
from corefviz.scorers.catalogue import DEFAULT_SCORER, load_scorer
from corefviz.site_files import SAMPLES
from corefviz.story import mentions_of
from corefviz.text.segment import story_from_text

PATHS = sorted(SAMPLES.glob("*.json"))


@cache
def prepared(path, scorer):
    return prepare(read_path(path)[0].story, load_scorer(scorer))


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_sample_has_named_gold_chains_that_are_marked_as_model_labelled(path):
    [document] = read_path(path)
    assert 150 <= len(document.story.text.split()) <= 1500
    assert document.provenance == {"annotation": "model-labelled"}
    assert all(len(chain) > 1 for chain in document.chains)
    assert [label.chain for label in document.labels if label.name] == [chain[0] for chain in document.chains]


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_a_sample_is_divided_as_its_text_would_be_if_pasted(path):
    story = read_path(path)[0].story
    assert story == story_from_text(story.text, story.name)


@pytest.mark.parametrize("name", CONSTRAINTS)
def test_each_constraint_changes_a_link_in_some_sample(name):
    """Alone; or, since some only undo wrong merges that others make, when it is added to the paper's.

    A weak one may need its slider raised to 1, or another scorer than `news`.
    """
    constraint = CONSTRAINTS[name]
    bases = [{}] if constraint.in_paper else [{}, load_profile("paper", "news").penalties]
    assert any(
        story.resolve(Profile({**base, name: penalty})).chains != story.resolve(Profile(base)).chains
        for scorer in (["news"] if constraint.in_paper else ["news", "cluster", "neural"])
        for penalty in (constraint.penalty, 1.0)
        for base in bases
        for story in (prepared(path, scorer) for path in PATHS)
    )


def test_the_first_screen_has_several_flips_to_explain():
    [sample] = read_path(PATHS[0])
    story = prepare(sample.story, load_scorer(DEFAULT_SCORER), mentions=mentions_of(sample.chains))
    assert len(relinked(story.baseline, story.resolve(load_profile("narrative", DEFAULT_SCORER)))) >= 3
