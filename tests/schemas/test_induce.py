from itertools import combinations
from math import log

import pytest

from corefviz.errors import CorefvizError
from corefviz.schemas.count import SlotCounts, count_slots, tales
from corefviz.schemas.induce import Associations, induce_schemas
from corefviz.text.segment import story_from_text
from tests.rankers.stories import analysed, chains_of


def chain(head, slots, times=5):
    return SlotCounts({" ".join(pair): {head: times} for pair in combinations(sorted(slots.split()), 2)})


COUNTS = [
    chain("farmer", "sow-s reap-s sell-s"),
    chain("wheat", "sow-o reap-o sell-o"),
    chain("wolf", "chase-s catch-s flee-o"),
    chain("hare", "chase-o catch-o flee-s"),
]


def test_slots_of_one_chain_are_counted_under_its_noun():
    analysis = analysed("A woman picked up a stone. She threw it. A dog barked.")
    counts = count_slots(analysis, chains_of(analysis, ("a woman", "she"), ("a stone", "it"), ("a dog",)))
    assert counts.pairs == {"pick_up-s throw-s": {"woman": 1}, "pick_up-o throw-o": {"stone": 1}}


def test_pmi_is_discounted():
    associations = Associations(COUNTS)
    sow, reap = map(associations.slots.index, ("sow-s", "reap-s"))
    assert associations.pmi[sow, reap] == pytest.approx(log(5 * 120 / (10 * 10)) * 5 / 6 * 10 / 11)


def test_verbs_that_share_participants_grow_into_schemas_with_typed_roles():
    roles = {
        frozenset((role.heads, frozenset(role.slots)) for role in schema.roles)
        for schema in induce_schemas(COUNTS)
    }
    assert roles == {
        frozenset(
            {
                (("farmer",), frozenset({"sow-s", "reap-s", "sell-s"})),
                (("wheat",), frozenset({"sow-o", "reap-o", "sell-o"})),
            }
        ),
        frozenset(
            {
                (("wolf",), frozenset({"chase-s", "catch-s", "flee-o"})),
                (("hare",), frozenset({"chase-o", "catch-o", "flee-s"})),
            }
        ),
    }


def test_the_roles_own_head_word_decides_between_equal_verbs():
    counts = [
        chain("cook", "bake-s boil-s", 20),
        chain("wolf", "bake-s howl-s"),
        chain("cook", "bake-s stir-s"),
    ]
    schema = induce_schemas([*counts, *COUNTS], size=3, limit=1)[0]
    assert set(schema.events) == {"bake", "boil", "stir"}


def test_the_order_of_stories_changes_nothing():
    assert induce_schemas(COUNTS) == induce_schemas(reversed(COUNTS))


def test_size_and_limit_are_kept():
    assert [len(schema.events) for schema in induce_schemas(COUNTS, size=2, limit=1)] == [2]


@pytest.mark.parametrize("counts", [[], [chain("farmer", "sow-s reap-s", times=1)]])
def test_too_little_text_is_said(counts):
    with pytest.raises(CorefvizError, match="Give more text"):
        induce_schemas(counts)


def test_a_book_is_cut_at_its_headings():
    book = story_from_text(
        "".join(f"THE {name}\n\n{'She went on and on. ' * 30}\n\n" for name in ("FOX", "HEN"))
    )
    assert [tale.words[:2] for tale in tales(book)] == [("THE", "FOX"), ("THE", "HEN")]


def test_a_book_without_headings_is_cut_between_paragraphs():
    book = story_from_text(f"{'She went on and on. ' * 100}\n\n" * 20)
    pieces = tales(book)
    assert len(pieces) == 3 and sum((tale.words for tale in pieces), ()) == book.words
