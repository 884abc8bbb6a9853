"""From an imported document to an annotation, and back for export."""

from collections.abc import Mapping, Sequence
from typing import Any

from corefviz.annotation.binding import bound
from corefviz.annotation.draft import Draft
from corefviz.annotation.state import Annotation
from corefviz.document import Attribution, ChainLabel, Document
from corefviz.story import Chains, Mention, in_order, mentions_of


def from_document(document: Document) -> Annotation:
    """Its chains arrive confirmed, but for the mentions that it marks as unconfirmed."""
    chains = document.chains or ()
    mentions = mentions_of(chains)
    # A file that marks no mention, such as a CoNLL file of bare tokens, is a text still to be resolved.
    start = Annotation(
        document.story, bool(mentions), mentions, provenance=document.provenance, source=document.source
    )
    draft = Draft(start, chains)
    draft.confirmed = set(mentions).difference(document.unconfirmed)
    held = {draft.chain_of[mention] for mention in draft.confirmed}

    def lasting(mention: Mention) -> int:
        if draft.chain_of[mention] not in held:
            held.add(draft.chain_of[mention])
            draft.confirmed.add(mention)
        return draft.chain_of[mention]

    for label in document.labels:
        if label.chain in draft.chain_of:
            chain = lasting(label.chain)
            draft.names[chain] = label.name
            draft.groups[chain] = {lasting(m) for m in label.members if m in draft.chain_of} - {chain}
    for note in document.notes:
        draft.pin(note.mention)
        draft.notes[note.mention] = note
    for attribution in document.speech:
        draft.pin(attribution.speaker, attribution.listener)
        draft.speech[attribution.quotation] = attribution
    draft.deleted.update(document.deleted)
    for mention, other in document.rejected:
        draft.reject(mention, other)
    return draft.finish().annotation


def to_document(
    annotation: Annotation,
    chains: Chains,
    confirmed_only: bool = False,
    *,
    speech: Sequence[Attribution] | None = None,
    provenance: Mapping[str, Any] | None = None,
) -> Document:
    """The corrections bind, whatever `chains` says.

    `speech` stands in for the user's own attributions, where a table of every quotation is wanted.
    `provenance` is added to what the story was imported with.
    """
    chains = annotation.confirmed if confirmed_only else bound(annotation, chains)
    first = {mention: chain[0] for chain in chains for mention in chain}
    labels = {
        first[x.chain]: ChainLabel(first[x.chain], x.name, in_order(first[member] for member in x.members))
        for x in annotation.labels
    }
    return Document(
        annotation.story,
        chains,
        in_order(first.keys() - annotation.confirmed_mentions),
        tuple(labels[mention] for mention in in_order(labels)),
        tuple(note for note in annotation.notes if note.mention in first),
        tuple(said.among(first) for said in (annotation.speech if speech is None else speech)),
        {**annotation.provenance, **(provenance or {})},
        annotation.source,
        tuple(pair for pair in annotation.rejected if all(mention in first for mention in pair)),
        annotation.deleted,
    )
