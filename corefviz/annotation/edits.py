"""Every edit, as a pure function of the annotation and the chains on screen.

A chain is addressed by any of its mentions. An edit confirms only the mentions that the user pointed at;
the rest of their chains stay suggestions, free to follow. The latest edit always wins.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from corefviz.annotation.draft import Draft, Edited
from corefviz.annotation.respelling import respell
from corefviz.annotation.state import Annotation
from corefviz.document import Attribution, Note
from corefviz.errors import CorefvizError
from corefviz.formats.files import quoted
from corefviz.formats.spans import too_deep
from corefviz.limits import MAX_NESTING
from corefviz.story import Chains, Mention, Span, Story, in_order, mention_order
from corefviz.text.segment import keeping_whole


def add_mention(annotation: Annotation, chains: Chains, span: Span) -> Edited:
    """Its chain is left for the solver to suggest."""
    draft = Draft(annotation, chains)
    _create(draft, [span])
    return draft.finish(f"Added the mention {draft.words(span)}.")


def delete_mentions(annotation: Annotation, chains: Chains, mentions: Sequence[Mention]) -> Edited:
    draft = Draft(annotation, chains)
    mentions = _present(draft, mentions)
    draft.forget(mentions)
    draft.deleted.update(mentions)
    return draft.finish(f"Deleted {draft.words(*mentions)}.")


def resize_mention(annotation: Annotation, chains: Chains, mention: Mention, span: Span) -> Edited:
    """It keeps its chain, its note and whether it is confirmed."""
    draft = Draft(annotation, chains)
    _present(draft, [mention])
    if span != mention:
        if span in draft.confirmed:
            draft.overrode.append(f"the confirmed mention {draft.words(span)}")
        if span in draft.chain_of:
            draft.forget([span])
        _check_spans(draft.story, [span])
        draft.respan(lambda old: span if old == mention else old)
        draft.deleted.add(mention)
        _make_room(draft, [span])
        draft.pin(span)
    return draft.finish(f"Changed {draft.words(mention)} to {draft.words(span)}.")


def move(annotation: Annotation, chains: Chains, spans: Sequence[Span], target: Mention) -> Edited:
    """Confirms the spans, and `target`, in the chain of `target`. Search hits become mentions on the way."""
    draft = Draft(annotation, chains)
    chain = draft.chain(target)
    mentions = _create(draft, spans)
    draft.put([*mentions, target], chain)
    return draft.finish(f"Moved {draft.words(*mentions)} to {draft.title(chain)}.")


def split(annotation: Annotation, chains: Chains, spans: Sequence[Span]) -> Edited:
    """Confirms the spans as a new chain, apart from the chains that they were in."""
    draft = Draft(annotation, chains)
    mentions = _create(draft, spans)
    rests, new = draft.staying(set(mentions)), draft.new_chain()
    unheld = {old for old, rest in rests.items() if draft.confirmed.isdisjoint(rest)}
    for mention in mentions:
        if (old := draft.chain(mention)) in unheld:
            unheld.remove(old)
            draft.hand_over(old, new)  # a name goes with all that was confirmed of its chain
            # Or the solver would be free to bring the whole chain along, and nothing would have changed.
            if anchor := draft.anchor(rests[old]):
                draft.reject(mention, anchor)
    draft.put(mentions, new)
    return draft.finish(f"Moved {draft.words(*mentions)} to a new chain.")


def reject(annotation: Annotation, chains: Chains, mention: Mention) -> Edited:
    """ "Not this one": takes the mention out of its chain, for the solver to suggest another."""
    draft = Draft(annotation, chains)
    chain = draft.chain(mention)
    rest = [other for other in draft.members(chain) if other != mention]
    anchor = draft.anchor(rest)
    if anchor is None:
        raise CorefvizError(f"{draft.words(mention)} is alone in its chain")
    draft.reject(mention, anchor)
    if anchor not in draft.confirmed:
        # Suggestions do not hold together, so barring the first alone might only drive that one out.
        draft.reject(
            mention, min(rest, key=lambda m: (m.start > mention.start, abs(m.start - mention.start)))
        )
    if mention in draft.confirmed and anchor not in draft.confirmed:
        chain = draft.new_chain()
        draft.chain_of.update(dict.fromkeys(rest, chain))
    else:
        draft.leave({mention})
        draft.chain_of[mention] = draft.new_chain()
    return draft.finish(f"Ruled out {draft.title(chain)} for {draft.words(mention)}.")


def merge(annotation: Annotation, chains: Chains, mention: Mention, target: Mention) -> Edited:
    """Joins the chain of `mention` to that of `target`, and confirms those two."""
    draft = Draft(annotation, chains)
    chain, into = draft.chain(mention), draft.chain(target)
    if chain == into:
        raise CorefvizError("those are already one chain")
    message = f"Merged {draft.title(chain)} into {draft.title(into)}."
    draft.confirmed |= {mention, target}
    draft.join(chain, into)
    return draft.finish(message)


def accept_link(annotation: Annotation, mention: Mention, antecedent: Mention | None) -> Edited:
    """Confirms one link of a resolver that knows nothing of the corrections. None is the link to "new"."""
    draft = Draft(annotation, ())
    _create(draft, [mention, antecedent or mention])
    chain = draft.chain(mention)
    leads = draft.members(chain)[0] == mention
    if antecedent is None or antecedent == mention:
        draft.put([mention], chain if leads else draft.new_chain())
        return draft.finish(f"Confirmed that {draft.words(mention)} starts a chain.")
    into = draft.chain(antecedent)
    if antecedent not in draft.confirmed:
        into = chain
    elif leads and chain != into:
        draft.join(chain, into)  # what was confirmed as pointing back to it comes along
    draft.put([mention, antecedent], into)
    return draft.finish(f"Linked {draft.words(mention)} to {draft.words(antecedent)}.")


def confirm(annotation: Annotation, chains: Chains, mentions: Sequence[Mention]) -> Edited:
    draft = Draft(annotation, chains)
    return _confirm(draft, _present(draft, mentions))


def confirm_chain(annotation: Annotation, chains: Chains, mention: Mention) -> Edited:
    draft = Draft(annotation, chains)
    return _confirm(draft, draft.members(draft.chain(mention)))


def confirm_up_to(annotation: Annotation, chains: Chains, mention: Mention) -> Edited:
    """The mention itself included."""
    draft = Draft(annotation, chains)
    return _confirm(draft, [m for m in draft.chain_of if mention_order(m) <= mention_order(mention)])


def _confirm(draft: Draft, mentions: Iterable[Mention]) -> Edited:
    new = in_order(set(mentions) - draft.confirmed)
    draft.confirmed.update(new)
    return draft.finish(f"Confirmed {draft.words(*new)}." if new else "That is already confirmed.")


def unconfirm(annotation: Annotation, chains: Chains, mentions: Sequence[Mention]) -> Edited:
    """Hands the mentions back to the solver."""
    draft = Draft(annotation, chains)
    mentions = _present(draft, mentions)
    draft.pin(*draft.confirmed.intersection(mentions))
    draft.confirmed.difference_update(mentions)
    return draft.finish(f"Left {draft.words(*mentions)} to the solver.")


def name_chain(annotation: Annotation, chains: Chains, mention: Mention, name: str) -> Edited:
    """An empty name removes it."""
    draft = Draft(annotation, chains)
    name = " ".join(name.split())
    chain = draft.hold(mention) if name else draft.chain(mention)
    old = draft.title(chain)
    draft.names[chain] = name
    return draft.finish(f"Named {old} {quoted(name)}." if name else f"Removed the name of {old}.")


def set_group(annotation: Annotation, chains: Chains, mention: Mention, members: Sequence[Mention]) -> Edited:
    """Marks the chain of `mention` as the group of the chains of `members`; with none, as no group."""
    draft = Draft(annotation, chains)
    chain = draft.hold(mention) if members else draft.chain(mention)
    parts = list(dict.fromkeys(map(draft.hold, members)))
    if chain in parts:
        raise CorefvizError("a chain cannot be a member of itself")
    for part in parts:
        if chain in draft.groups.get(part, ()):
            draft.groups[part].remove(chain)
            draft.overrode.append(f"that {draft.title(chain)} is a member of {draft.title(part)}")
    draft.groups[chain] = set(parts)
    group = f"the group of {' and '.join(map(draft.title, parts))}" if parts else "no group"
    return draft.finish(f"Marked {draft.title(chain)} as {group}.")


def set_note(
    annotation: Annotation,
    chains: Chains,
    mention: Mention,
    text: str | None = None,
    ambiguous: bool | None = None,
) -> Edited:
    """None leaves the text, or the flag, as it is."""
    draft = Draft(annotation, chains)
    _present(draft, [mention])
    old = draft.notes.pop(mention, Note(mention))
    note = Note(
        mention, old.text if text is None else text.strip(), old.ambiguous if ambiguous is None else ambiguous
    )
    if note != Note(mention):
        draft.notes[mention] = note
    if note.ambiguous != old.ambiguous:
        return draft.finish(f"Marked {draft.words(mention)} as {'' if note.ambiguous else 'not '}ambiguous.")
    return draft.finish(f"{'Saved' if note.text else 'Removed'} the note on {draft.words(mention)}.")


def attribute(
    annotation: Annotation, chains: Chains, quotation: Span, speaker: Mention | None, listener: Mention | None
) -> Edited:
    """Says who speaks a quotation and to whom. None is nobody."""
    draft = Draft(annotation, chains)
    _check_spans(draft.story, [quotation])
    by, to = (draft.title(draft.chain(mention)) if mention else "nobody" for mention in (speaker, listener))
    draft.speech[quotation] = Attribution(quotation, speaker, listener)
    return draft.finish(f"Marked {draft.words(quotation)} as said by {by} to {to}.")


def mend_text(annotation: Annotation, chains: Chains, span: Span, text: str) -> Edited:
    """Puts `text` in place of the tokens in `span`; every annotation follows its words."""
    draft = Draft(annotation, chains)
    _check_spans(draft.story, [span])
    old = draft.words(span)
    mended = respell(annotation, span, text)
    kept: dict[Span, Mention] = {}
    for mention in sorted(draft.chain_of, key=lambda m: (m not in draft.confirmed, m not in draft.added, m)):
        if (new := mended.moved(mention)).start < new.end:
            kept.setdefault(new, mention)
    lost = in_order(set(draft.chain_of).difference(kept.values()))
    draft.overrode += [f"the confirmed mention {draft.words(m)}" for m in lost if m in draft.confirmed]
    draft.forget(lost)
    draft.respan(mended.moved)
    draft.deleted = {m for m in draft.deleted if m.start < m.end}
    draft.speech = {q: attribution for q, attribution in draft.speech.items() if q.start < q.end}
    draft.story = (
        mended.story if annotation.given else keeping_whole(mended.story, [*draft.confirmed, *draft.added])
    )
    draft.base = replace(annotation, source=mended.source)
    if annotation.source and not mended.source:
        draft.overrode.append("the imported file's other columns, which no longer line up with the tokens")
    return draft.finish(f"Changed the text {old} to {quoted(text)}." if text.strip() else f"Removed {old}.")


def _present(draft: Draft, mentions: Sequence[Mention]) -> tuple[Mention, ...]:
    if not mentions:
        raise CorefvizError("select a mention first")
    for mention in mentions:
        draft.chain(mention)
    return in_order(mentions)


def _create(draft: Draft, spans: Sequence[Span]) -> tuple[Mention, ...]:
    """The spans as mentions, whether or not they were."""
    _check_spans(draft.story, spans)
    new = [span for span in spans if span not in draft.chain_of]
    draft.pin(*spans)
    if new:
        _make_room(draft, new)
    return _present(draft, spans)


def _check_spans(story: Story, spans: Iterable[Span]) -> None:
    if not all(0 <= start < end <= len(story.tokens) for start, end in spans):
        raise CorefvizError("select at least one word of the story")


def _make_room(draft: Draft, new: Sequence[Mention]) -> None:
    """A sentence break of ours inside a new mention was a mistake, as after "Capt."; a file's breaks stay."""
    first, last = min(start for start, _ in new), max(end for _, end in new)
    if too_deep(m for m in draft.chain_of if m.start < last and first < m.end):
        raise CorefvizError(f"mentions cannot be nested more than {MAX_NESTING} deep")
    joined = keeping_whole(draft.story, new)
    if joined.paragraphs != draft.story.paragraphs:
        raise CorefvizError("a mention cannot run from one paragraph into the next")
    if joined.sentences != draft.story.sentences and not draft.base.given:
        draft.story = joined
