import pytest

import corefviz
from corefviz.annotation import edits
from corefviz.annotation.store import Library
from corefviz.document import Document
from corefviz.ilp.problem import TALE_TOKENS
from corefviz.live import keeping, preparation, solving
from corefviz.live.exports import exported
from corefviz.live.session import Session
from corefviz.live.settings import Model, Settings
from corefviz.progress import silent
from corefviz.site_files import SAMPLES
from corefviz.story import Span, mentions_of
from corefviz.text.segment import story_from_text

TALE = 'Ann met Tom at the well. "I saw you," she told him. "I know," said Tom, and he smiled at her.'


def opened(text):
    library = Library()
    return Session(library, library.add(Document(story_from_text(text))), Settings(Model("news")))


@pytest.fixture(scope="module")
def long_text():
    tales = [corefviz.read(path)[0].story.text for path in sorted(SAMPLES.glob("*.json"))] * 2
    return "\n\n".join(f"Chapter {number}\n\n{tale}" for number, tale in enumerate(tales, 1))


@pytest.fixture(autouse=True)
def nothing_remembered():
    keeping._memory.clear()
    preparation._memory.clear()


def test_corrections_bind_on_annotate_and_in_exports_but_not_on_compare():
    session = opened(TALE)
    free = session.solved().chains
    session.attention.screen = free
    ann, tom = Span(0, 1), Span(2, 3)
    session.edit(lambda *state: edits.merge(*state, tom, ann))

    def together(chains):
        return any(ann in chain and tom in chain for chain in chains)

    assert session.solved().chains == free
    assert not together(free)
    assert together(session.solved(corrected=True).chains)
    assert together(exported(session, "corrected", "conll", True, silent).chains)
    assert exported(session, "confirmed", "conll", True, silent).chains == ((ann, tom),)


def test_confirming_a_mention_does_not_prepare_the_story_again():
    session = opened(TALE)
    before = session.solved(corrected=True)
    session.attention.screen = before.chains
    session.edit(lambda *state: edits.confirm_up_to(*state, mentions_of(before.chains)[-1]))
    assert session.solved(corrected=True).scored is before.scored


def test_a_long_story_is_readable_at_once_and_ends_on_what_resolve_gives(long_text):
    session = opened(long_text)
    assert len(session.story.words) > TALE_TOKENS
    first = session.solved()
    assert first.waiting
    assert first.chains
    assert session.settled().chains == corefviz.resolve(long_text, scorer="news").chains

    session.change(model=session.model.with_penalty("exact", 0.01))
    assert session.solved().waiting
    expected = corefviz.resolve(long_text, scorer="news", penalties={"exact": 0.01})
    assert session.settled().chains == expected.chains


def test_a_drag_on_a_large_tale_is_provisional_and_ends_on_what_resolve_gives(monkeypatch):
    monkeypatch.setattr(solving, "AT_ONCE_IN_A_DRAG", 3)
    session = opened(TALE)
    assert not session.solved().waiting
    session.attention.dragging = True
    session.change(model=session.model.with_penalty("speaker", 0.0))
    assert session.solved().waiting
    assert session.settled().chains == corefviz.resolve(TALE, scorer="news", penalties={"speaker": 0}).chains


def test_a_stored_long_story_reopens_without_being_parsed(long_text, monkeypatch):
    chains = opened(long_text).settled().chains
    keeping._memory.clear()
    preparation._memory.clear()
    monkeypatch.delattr(preparation, "call")
    assert opened(long_text).settled().chains == chains


def test_pages_cover_a_long_story_and_start_with_its_chapters(long_text):
    book = opened(long_text).book
    assert [page.start for page in book.pages[1:]] == [page.end for page in book.pages[:-1]]
    assert (book.pages[0].start, book.pages[-1].end) == (0, len(book.story.words))
    assert {span.start for _, span in book.chapters} <= {page.start for page in book.pages}
