import warnings

import pytest

from corefviz.errors import CorefvizWarning
from corefviz.text.language import warn_unless_english
from corefviz.text.segment import story_from_text
from tests.text.typing_styles import STORY


@pytest.mark.parametrize(
    "text",
    [
        "Ein Fuchs kam an einen Hof, und er war sehr hungrig. Da sah er eine Henne, die auf dem Zaun saß.",
        "Un renard arriva dans une ferme. Il avait très faim, et il vit une poule qui dormait sur le mur.",
        "Un zorro llegó a una granja. Tenía mucha hambre, y vio a una gallina que dormía sobre el muro.",
        "Een vos kwam bij een boerderij. Hij had honger, en hij zag een kip die op de muur was gaan slapen.",
        "Лиса пришла на двор. Она была голодна и увидела курицу, которая спала на заборе у самого дома.",
        "一只狐狸来到农场。它很饿，看见一只母鸡在墙上睡觉。狐狸说：下来吧，我们做朋友。母鸡不肯下来，狐狸只好走了。",
    ],
)
def test_another_language_gets_a_warning(text):
    with pytest.warns(CorefvizWarning, match="does not look like English"):
        warn_unless_english(story_from_text(text))


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        "Zoë left.",
        "I am tired. I am going home. We can talk tomorrow, if Ann is in town, or on Monday.",
    ],
)
def test_english_gets_none(text):
    with warnings.catch_warnings(record=True) as caught:
        warn_unless_english(story_from_text(text))
    assert not caught
