import pytest

from corefviz.annotation import edits
from corefviz.annotation.documents import to_document
from corefviz.document import Attribution, ChainLabel, Note
from corefviz.errors import CorefvizError
from corefviz.story import Span, mentions_of
from tests.annotation.screens import Screen
from tests.formats.examples import words


@pytest.fixture
def s():
    return Screen()


def test_a_move_confirms_the_mention_and_its_target_and_nothing_else(s):
    edited = s.do(edits.move, [s["he", 2]], s["Ann"])
    assert s.shown == [["Tom", "Will", "he"], ["Ann", "she", "he"], ["They"]]
    assert s.confirmed == [["Ann", "he"]]
    assert (edited.message, edited.overrode) == ("Moved “he” to “Ann”.", "")


def test_a_move_to_a_suggested_mention_joins_the_confirmed_chain_that_it_is_shown_in(s):
    s.do(edits.confirm, [s["Ann"]])
    s.do(edits.move, [s["They"]], s["she"])
    assert s.confirmed == [["Ann", "she", "They"]]


def test_a_move_out_of_a_confirmed_chain_wins_and_says_so(s):
    s.do(edits.confirm_chain, s["Tom"])
    edited = s.do(edits.move, [s["he"]], s["Ann"])
    assert s.confirmed == [["Tom", "Will", "he"], ["Ann", "he"]]
    assert edited.overrode == "This overrides the confirmed chain of “he”."


def test_search_hits_become_mentions_as_they_are_moved(s):
    s.do(edits.move, [s["sang"], s["he"]], s["They"])
    assert s.confirmed == [["he", "sang", "They"]]


def test_a_split_makes_two_chains(s):
    s.do(edits.split, [s["Will"], s["he", 2]])
    assert s.shown[:2] == [["Tom", "he"], ["Will", "he"]]


def test_the_solver_takes_dependants_along_but_cannot_undo_a_split(s):
    s.believe().do(edits.split, [s["Will"]])
    assert words(s.annotation.story, s.solved())[:2] == [["Tom"], ["Will", "he", "he"]]


def test_splitting_off_the_first_mention_parts_it_from_the_rest(s):
    s.believe().do(edits.split, [s["Tom"]])
    assert words(s.annotation.story, s.solved())[:2] == [["Tom"], ["Will", "he", "he"]]


def test_a_name_goes_with_the_confirmed_part_of_a_split(s):
    s.do(edits.name_chain, s["Will"], "William")
    s.do(edits.split, [s["Will"], s["he"]])
    assert s.annotation.labels == (ChainLabel(s["Will"], "William"),)


def test_a_name_stays_with_its_chain_when_the_first_mention_leaves(s):
    s.do(edits.confirm_chain, s["Tom"])
    s.do(edits.name_chain, s["he"], " Will \n Lee ")
    s.do(edits.split, [s["Tom"]])
    assert s.annotation.labels == (ChainLabel(s["Will"], "Will Lee"),)


def test_not_this_one_leaves_the_mention_to_the_solver_but_never_in_that_chain(s):
    s.believe().do(edits.reject, s["he", 2])
    assert s.confirmed == []
    assert words(s.annotation.story, s.solved())[0] == ["Tom", "Will", "he"]


def test_a_rejection_stays_with_the_chain_when_the_mention_that_stood_for_it_goes(s):
    s.do(edits.confirm, [s["Tom"], s["Will"]])
    s.do(edits.reject, s["he"])
    s.do(edits.delete_mentions, [s["Tom"]])
    assert s.annotation.rejected == ((s["he"], s["Will"]),)


def test_a_later_move_overrides_a_rejection(s):
    s.do(edits.reject, s["she"])
    edited = s.do(edits.move, [s["she"]], s["Ann"])
    assert (s.annotation.rejected, edited.overrode) == ((), "This overrides that “she” is not “Ann”.")


def test_a_merge_keeps_the_targets_name_and_says_which_name_went(s):
    s.do(edits.name_chain, s["Ann"], "A")
    s.do(edits.name_chain, s["They"], "B")
    edited = s.do(edits.merge, s["They"], s["Ann"])
    assert (s.shown[1], s.annotation.labels) == (["Ann", "she", "They"], (ChainLabel(s["Ann"], "A"),))
    assert edited.overrode == "This overrides the name “B”."


def test_a_group_follows_its_members_through_a_merge(s):
    s.do(edits.split, [s["Will"]])
    s.do(edits.set_group, s["They"], [s["Will"], s["Ann"]])
    s.do(edits.merge, s["Will"], s["Tom"])
    assert s.annotation.labels == (ChainLabel(s["They"], members=(s["Tom"], s["Ann"])),)


def test_a_group_that_loses_a_member_says_so(s):
    s.do(edits.set_group, s["They"], [s["Tom"], s["Ann"]])
    assert "a member of the group “They”" in s.do(edits.delete_mentions, [s["Ann"]]).overrode


def test_confirming_up_to_here_keeps_each_mention_in_its_chain(s):
    s.do(edits.confirm_up_to, s["he"])
    assert s.confirmed == [["Tom", "Will", "he"], ["Ann"]]


def test_an_unconfirmed_mention_remains_a_mention(s):
    s.do(edits.move, [s["sang"]], s["Ann"])
    s.do(edits.unconfirm, [s["sang"]])
    assert (s.confirmed, s.annotation.mentions()) == ([["Ann"]], (s["Ann"], s["sang"]))


def test_adding_and_deleting_keep_every_other_correction(s):
    s.do(edits.move, [s["he", 2]], s["Ann"])
    s.do(edits.reject, s["Will"])
    before = s.annotation.corrections
    s.do(edits.add_mention, s["Will and Ann"])
    s.do(edits.delete_mentions, [s["They"]])
    assert s.annotation.corrections == before


def test_additions_deletions_and_confirmations_hold_whatever_is_detected(s):
    s.do(edits.add_mention, s["sang"])
    s.do(edits.delete_mentions, [s["They"]])
    s.do(edits.confirm, [s["Ann"]])
    assert s.annotation.mentions([s["Tom"], s["They"]]) == (s["Tom"], s["Ann"], s["sang"])


def test_a_mention_with_new_ends_keeps_its_chain_name_and_note(s):
    s.do(edits.name_chain, s["Ann"], "Annie")
    s.do(edits.set_note, s["Ann"], "check")
    s.do(edits.resize_mention, s["Ann"], s["and Ann"])
    assert (s.shown[1], s.confirmed) == (["and Ann", "she"], [["and Ann"]])
    assert (s.annotation.labels[0].chain, s.annotation.notes[0].mention) == (s["and Ann"], s["and Ann"])
    assert s["Ann"] not in s.annotation.mentions([s["Ann"]])


def test_a_new_mention_removes_a_sentence_break_inside_it():
    s = Screen("They met Tom. Bell left.")
    s.do(edits.add_mention, s["Tom . Bell"])
    assert len(s.annotation.story.sentences) == 1


def test_a_note_and_a_flag_are_set_independently(s):
    s.do(edits.set_note, s["he"], "Tom?")
    s.do(edits.set_note, s["he"], ambiguous=True)
    assert s.annotation.notes == (Note(s["he"], "Tom?", True),)
    s.do(edits.set_note, s["he"], "", False)
    assert s.annotation.notes == ()


def test_a_deleted_speaker_passes_the_quotation_to_its_chain(s):
    s.do(edits.attribute, s["wept"], s["she"], s["Tom"])
    s.do(edits.delete_mentions, [s["she"]])
    assert s.annotation.speech == (Attribution(s["wept"], s["Ann"], s["Tom"]),)


def test_accepted_links_build_one_chain_in_any_order(s):
    annotation = s.annotation
    for mention, antecedent in [(s["he", 2], s["he"]), (s["Will"], s["Tom"]), (s["he"], s["Will"])]:
        annotation = edits.accept_link(annotation, mention, antecedent).annotation
    assert annotation.confirmed == s.chains[:1]


def test_accepting_new_takes_a_mention_out_of_its_confirmed_chain(s):
    s.do(edits.confirm_chain, s["Ann"])
    edited = edits.accept_link(s.annotation, s["she"], None)
    assert edited.annotation.confirmed == ((s["Ann"],), (s["she"],))


def test_corrections_win_over_stale_chains(s):
    stale = s.chains
    s.do(edits.move, [s["he"]], s["Ann"])
    s.do(edits.delete_mentions, [s["They"]])
    s.do(edits.reject, s["Will"])
    chain_of = {m: chain for chain in to_document(s.annotation, stale).chains for m in chain}
    assert s["Ann"] in chain_of[s["he"]] and s["Tom"] not in chain_of[s["Will"]] and s["They"] not in chain_of


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda s: s.do(edits.add_mention, Span(3, 3)), "select at least one word"),
        (lambda s: s.do(edits.add_mention, Span(3, 999)), "select at least one word"),
        (lambda s: s.do(edits.confirm, [s["sang"]]), "no longer in the story"),
        (lambda s: s.do(edits.split, []), "select a mention"),
        (lambda s: s.do(edits.merge, s["Tom"], s["he"]), "already one chain"),
        (lambda s: s.do(edits.reject, s["They"]), "alone in its chain"),
        (lambda s: s.do(edits.set_group, s["Ann"], [s["she"]]), "member of itself"),
        (lambda _: Screen("One.\n\nTwo.").do(edits.add_mention, Span(0, 3)), "one paragraph into the next"),
        (
            lambda _: Screen("a " * 60).do(edits.split, [Span(0, n) for n in range(1, 60)]),
            "nested more than 50",
        ),
    ],
)
def test_an_impossible_edit_says_why(s, attempt, message):
    with pytest.raises(CorefvizError, match=message):
        attempt(s)


def test_partial_gold_judges_only_what_was_looked_at(s):
    resolved = s.chains
    s.do(edits.confirm, [s["Ann"], s["she"]])
    s.do(edits.delete_mentions, [s["They"]])
    assert mentions_of(s.annotation.judged(resolved)) == (s["Ann"], s["she"], s["They"])
