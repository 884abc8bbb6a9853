from dataclasses import replace

import pytest

from corefviz.annotation.binding import bound
from corefviz.annotation.state import Annotation
from corefviz.story import Span, canonical
from corefviz.text.segment import story_from_text

PLAIN = Annotation(story_from_text("a b c d e f g"))


def spans(*tokens):
    return tuple(Span(token, token + 1) for token in tokens)


def chains(*groups):
    return canonical(spans(*group) for group in groups)


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ({"confirmed": chains([0, 4])}, chains([0, 2, 4, 5], [1, 3])),
        ({"confirmed": chains([2], [4])}, chains([0, 2], [4, 5], [1, 3])),
        ({"confirmed": chains([3, 4, 6])}, chains([0, 1, 2, 3, 4, 5, 6])),
        ({"deleted": spans(0), "added": spans(6)}, chains([2, 4, 5], [1, 3], [6])),
        ({"given": True, "added": spans(1, 2, 5)}, chains([1], [2, 5])),
        ({"rejected": (spans(4, 0), spans(1, 2))}, chains([0, 2, 5], [4], [1, 3])),
        ({"rejected": (spans(4, 0),), "confirmed": chains([4])}, chains([0], [2, 4, 5], [1, 3])),
    ],
)
def test_the_annotation_wins_over_the_chains(said, expected):
    assert bound(replace(PLAIN, **said), chains([0, 2, 4, 5], [1, 3])) == expected
