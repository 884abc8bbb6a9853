import pytest

from corefviz.analysis.analyse import analyse
from corefviz.document import Attribution
from corefviz.story import Span
from tests.analysis.reading import mention, read, words


def speakers(text):
    analysis = read(text)
    return [words(analysis, quotation.speaker) for quotation in analysis.quotations]


def listeners(text):
    analysis = read(text)
    return [words(analysis, quotation.listener) for quotation in analysis.quotations]


@pytest.mark.parametrize(
    "text",
    [
        '"Come in," said the owl.',
        '"Come in," the owl said softly.',
        'So the owl said, "Come in."',
        'Then said the owl: "Come in."',
        'So the owl opened the door and cried, "Come in."',
        '"Come in," hooted the owl.',
        '"Come in," said the voice of the owl.',
    ],
)
def test_a_tag_names_the_speaker(text):
    assert speakers(text) == ["the owl"]


@pytest.mark.parametrize(
    "text", ['"Come in," said the owl to the hare.', 'The owl asked the hare, "Will you come in?"']
)
def test_a_tag_names_the_listener(text):
    assert listeners(text) == ["the hare"]


@pytest.mark.parametrize("text", ['"Come in," said Ann, "and sit."', '"Come in," said Ann. "Sit down."'])
def test_speech_split_around_its_tag_is_one_turn(text):
    (quotation,) = read(text).quotations
    assert len(quotation.parts) == 2


def test_a_tag_in_a_new_sentence_belongs_to_the_next_quotation():
    assert speakers('Ann asked, "Who is there?" Tom answered, "A friend."') == ["Ann", "Tom"]


def test_untagged_speakers_take_turns():
    text = '"Is it far?" asked Ann.\n\n"A mile," said Tom.\n\n"So far?"\n\n"Not a step less."'
    assert speakers(text) == ["Ann", "Tom", "Ann", "Tom"]
    assert listeners(text) == ["Tom", "Ann", "Tom", "Ann"]


def test_whoever_is_called_speaks_next():
    assert speakers('"Is it far, Tom?" asked Ann.\n\n"A mile."') == ["Ann", "Tom"]


def test_whoever_acts_in_the_paragraph_speaks():
    assert speakers('"It is late," said Tom.\n\nAnn shut the book. "I will go."') == ["Tom", "Ann"]


def test_a_later_tag_settles_an_earlier_line():
    assert speakers('"Is it far?"\n\n"A mile," said Tom.\n\n"So far?" said Ann.') == ["Ann", "Tom", "Ann"]


def test_reported_speech_has_its_own_speaker():
    analysis = read("\"The owl said, 'I am old,' and I laughed,\" said Ann.")
    inner, outer = (
        analysis.traits[analysis.mentions.index(mention(analysis, "I", n))].quotation for n in (0, 1)
    )
    assert [words(analysis, analysis.quotations[q].speaker) for q in (inner, outer)] == ["The owl", "Ann"]


def test_a_title_in_quotation_marks_is_not_speech():
    assert speakers('They lodged at the "Blue Heron" that night.') == []


def test_a_thought_has_no_listener():
    assert listeners('"Good day," said Tom. "What a bore," thought Ann.')[1] is None


def test_the_users_attribution_wins_and_sets_the_later_turns():
    analysis = read('Ben came in.\n\n"Is it far?" asked Ann.\n\n"A mile," said Tom.\n\n"So far?"')
    given = Attribution(analysis.quotations[0].span, mention(analysis, "Ben"), None)
    first, _, third = analyse(analysis.story, analysis.parse, analysis.mentions, [given]).quotations
    assert (first.speaker, first.listener, first.speaker_basis) == (given.speaker, None, "user")
    assert third.speaker == given.speaker


def test_an_attribution_to_a_deleted_mention_names_nobody():
    analysis = read('"Is it far?" asked Ann.')
    given = Attribution(analysis.quotations[0].span, Span(2, 4), None)
    assert analyse(analysis.story, analysis.parse, analysis.mentions, [given]).quotations[0].speaker is None


def test_an_attribution_covers_the_whole_of_a_split_turn():
    analysis = read('Ben came in. "Yes," said he. "I will."')
    given = Attribution(analysis.quotations[0].span, mention(analysis, "Ben"), None)
    (turn,) = analyse(analysis.story, analysis.parse, analysis.mentions, [given]).quotations
    assert (turn.span, turn.speaker) == (given.quotation, given.speaker)


def test_the_user_may_declare_speech_that_has_no_marks():
    analysis = read("Ben came in. I am cold, he said.")
    given = Attribution(Span(4, 7), mention(analysis, "Ben"), None)
    declared = analyse(analysis.story, analysis.parse, analysis.mentions, [given])
    assert [(q.span, q.speaker) for q in declared.quotations] == [(given.quotation, given.speaker)]
    assert declared.traits[declared.mentions.index(mention(analysis, "I"))].quotation == 0
