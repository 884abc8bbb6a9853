import pytest

from tests.analysis.reading import read, words


@pytest.mark.parametrize(
    ("text", "lemma", "roles"),
    [
        ("The wolf chased the goat.", "chase", ("The wolf", "the goat", None)),
        ("The goat was chased by the wolf.", "chase", ("the wolf", "The goat", None)),
        ('"Run," said the wolf.', "say", ("the wolf", None, None)),
        ("The wolf woke and chased the goat.", "chase", ("The wolf", "the goat", None)),
        ("The wolf wanted to chase the goat.", "chase", ("The wolf", "the goat", None)),
        ("The king told the boy to feed the goat.", "feed", ("the boy", "the goat", None)),
        ("The king promised the boy to feed the goat.", "feed", ("The king", "the goat", None)),
        ("The wolf let the goat go.", "let", ("The wolf", "the goat", None)),
        ("The wolf spoke to the hen.", "speak", ("The wolf", None, "the hen")),
        ("The king gave the boy a horse.", "give", ("The king", "a horse", "the boy")),
    ],
    ids=[
        "active",
        "passive",
        "inverted",
        "shared",
        "subject-control",
        "object-control",
        "promise",
        "raised",
        "to",
        "dative",
    ],
)
def test_semantic_roles(text, lemma, roles):
    analysis = read(text)
    (frame,) = (frame for frame in analysis.frames if frame.lemma == lemma)
    assert tuple(words(analysis, m) for m in (frame.subject, frame.object, frame.recipient)) == roles


def test_a_command_does_not_share_the_subject_before_it():
    analysis = read('The boy stopped and cried, "Help me!"')
    assert [frame.subject for frame in analysis.frames if frame.lemma == "help"] == [None]
