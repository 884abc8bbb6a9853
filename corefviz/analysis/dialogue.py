"""Joins passages into turns, each with its speaker and listener."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from corefviz.analysis.cast import Cast
from corefviz.analysis.lexicon import ANSWERING, THINKING
from corefviz.analysis.records import Basis, Quotation
from corefviz.analysis.speakers import Choice, choose_speakers
from corefviz.analysis.speech import Passage
from corefviz.document import Attribution
from corefviz.story import Mention, Span

# More narration than this, in tokens, ends a conversation.
_LONGEST_PAUSE = 60
_BRIEF_PAUSE = 14


def attribute(
    cast: Cast, passages: Sequence[Passage], given: Mapping[int, Attribution]
) -> tuple[tuple[Quotation, ...], list[int]]:
    """The turns, and for each passage the index of its turn.

    `given` holds the user's attributions, by the passage in which each starts.
    """
    users = dict(given)
    for index, passage in enumerate(passages):
        user = None if passage.previous is None else users.get(passage.previous)
        if user and passage.parts[0].start < user.quotation.end:
            users.setdefault(index, user)
    vocatives = [[m for part in p.parts for m in cast.vocatives(part, i)] for i, p in enumerate(passages)]
    known = {index: Choice(cast.if_marked(user.speaker), "user") for index, user in users.items()}
    for index, passage in enumerate(passages):
        if passage.tag and passage.tag.speaker is not None:
            known.setdefault(index, Choice(cast.at(passage.tag.speaker), "tag"))
    turns: list[Quotation] = []
    turn_of: list[int] = []
    leads: list[Span] = []
    for index, (speaker, basis) in enumerate(choose_speakers(cast, passages, vocatives, known)):
        passage, tag = passages[index], passages[index].tag
        last = None if passage.previous is None else turn_of[passage.previous]
        parts, called = tuple(passage.parts), tuple(vocatives[index])
        if last is not None and (
            (index in users and index not in given) or _goes_on(cast, turns[last], passage, speaker, basis)
        ):
            turn = turns[last]
            turns[last] = replace(turn, parts=turn.parts + parts, vocatives=turn.vocatives + called)
            turn_of.append(last)
            continue
        verb, listener = (tag.verb, cast.at(tag.listener)) if tag else (None, None)
        follows = last if passage.before.end - passage.before.start <= _LONGEST_PAUSE else None
        turn = Quotation(parts, verb, speaker, listener, basis, "tag", called, follows)
        if index in users:
            turn = replace(turn, listener=cast.if_marked(users[index].listener), listener_basis="user")
        turn_of.append(len(turns))
        turns.append(turn)
        leads.append(passage.before)
    _infer_listeners(cast, turns, leads)
    marked = cast.marked_as
    return tuple(replace(t, speaker=marked(t.speaker), listener=marked(t.listener)) for t in turns), turn_of


def _infer_listeners(cast: Cast, turns: list[Quotation], leads: Sequence[Span]) -> None:
    following = {turn.follows: turn for turn in turns}
    for index, turn in enumerate(turns):
        if turn.listener is None and turn.listener_basis != "user" and not _is_thought(cast, turn):
            before = None if turn.follows is None else turns[turn.follows]
            for listener, basis in _listeners(cast, turn, leads[index], before, following.get(index)):
                if listener and cast.likeness(listener, turn.speaker) < 1:
                    turns[index] = replace(turn, listener=listener, listener_basis=basis)
                    break


def _goes_on(cast: Cast, turn: Quotation, passage: Passage, speaker: Mention | None, basis: Basis) -> bool:
    """“Yes,” said he. “I will.”"""
    start, end = passage.before
    return (
        basis == "turn"
        and speaker == turn.speaker
        and turn.verb is not None
        and start <= turn.verb
        and cast.tree.sentence_of[turn.verb] == cast.tree.sentence_of[end - 1]
    )


def _is_thought(cast: Cast, turn: Quotation) -> bool:
    return turn.verb is not None and cast.tree.lemmas[turn.verb] in THINKING


def _listeners(
    cast: Cast, turn: Quotation, lead: Span, before: Quotation | None, after: Quotation | None
) -> Iterator[tuple[Mention | None, Basis]]:
    """The likelier first."""
    tree = cast.tree

    def is_other(mention: Mention | None) -> bool:
        """Neither the speaker, nor at odds with what the listener is called."""
        fits = all(cast.likeness(mention, called) > -1 for called in turn.vocatives[:1])
        narrator = mention is not None and cast.traits[mention].person == 1
        return (fits or narrator) and cast.likeness(mention, turn.speaker) < 1

    answers = turn.verb is not None and tree.lemmas[turn.verb] in ANSWERING
    if before and (answers or lead.end - lead.start <= _BRIEF_PAUSE) and is_other(before.speaker):
        yield before.speaker, "turn"
    if after and after.span.start - turn.span.end <= _BRIEF_PAUSE and is_other(after.speaker):
        yield after.speaker, "turn"
    for called in turn.vocatives:
        yield called, "vocative"
    if before and lead.end - lead.start <= _BRIEF_PAUSE and is_other(before.listener):
        yield before.listener, "turn"
    for mention in reversed(cast.beings(lead)):
        # The last subject is the likeliest to be whom a tag's "he" stands for.
        most_alike = 0.0 if cast.is_subject(mention) else 0.3
        if not cast.is_owner(mention) and cast.likeness(mention, turn.speaker) <= most_alike:
            yield mention, "narration"
    for other in (before, after):
        if other and is_other(other.speaker):
            yield other.speaker, "narration"
