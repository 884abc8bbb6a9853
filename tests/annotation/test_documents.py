from dataclasses import replace

from corefviz.annotation import edits
from corefviz.annotation.documents import from_document, to_document
from corefviz.document import ChainLabel
from tests.annotation.screens import Screen
from tests.formats.examples import chains_of, everything, marked, read, there_and_back


def test_imported_gold_arrives_confirmed_and_nothing_more_is_detected():
    document = marked("[Ann]1 met Tom. [She]1 left.")
    annotation = from_document(document)
    assert annotation.gold == annotation.corrections.confirmed == document.chains
    assert annotation.mentions(marked("Ann met [Tom]1.").chains[0]) == document.chains[0]


def test_a_plain_text_has_no_gold():
    annotation = from_document(read("Ann left.", "a.txt"))
    assert (annotation.gold, annotation.given) == (None, False)


def test_a_files_suggestions_stay_suggestions():
    annotation = from_document(everything())
    assert annotation.added == everything().unconfirmed
    assert to_document(annotation, everything().chains) == everything()


def test_an_export_marks_what_is_unconfirmed_and_names_chains_by_their_first_mentions():
    s = Screen()
    s.do(edits.name_chain, s["she"], "Annie")
    document = to_document(s.annotation, s.chains)
    assert (len(document.unconfirmed), document.labels) == (6, (ChainLabel(s["Ann"], "Annie"),))


def test_a_confirmed_only_export_refers_to_no_other_mention():
    s = Screen()
    s.do(edits.confirm_chain, s["Ann"])
    s.do(edits.set_note, s["Tom"], "who?")
    s.do(edits.attribute, s["wept"], s["Tom"], s["Ann"])
    document = to_document(s.annotation, s.chains, confirmed_only=True)
    assert (chains_of(document), document.unconfirmed, document.notes) == ([["Ann", "she"]], (), ())
    assert document.speech == (replace(s.annotation.speech[0], speaker=None),)


def test_rejections_and_deletions_survive_export_and_import():
    s = Screen()
    s.do(edits.reject, s["she"])
    s.do(edits.delete_mentions, [s["Tom"]])
    back = from_document(there_and_back([to_document(s.annotation, s.chains)], "json")[0])
    assert back.rejected == s.annotation.rejected != ()
    assert back.deleted == s.annotation.deleted != ()
