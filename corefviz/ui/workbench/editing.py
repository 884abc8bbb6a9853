"""Turns the browser's edits into calls of `annotation.edits`."""

from corefviz.annotation import edits, search
from corefviz.annotation.draft import Edited
from corefviz.annotation.state import Annotation
from corefviz.document import Attribution
from corefviz.errors import CorefvizError
from corefviz.story import Chains, Mention, mentions_of
from corefviz.ui.workbench.actions import Edit


def apply(
    edit: Edit, query: str, speech: list[Attribution], annotation: Annotation, chains: Chains
) -> Edited:
    """`query` is what was last searched for; `speech` is the quotations in view."""
    state, mention, target = (annotation, chains), edit.mention, edit.target
    match edit.name, mention, target:
        case "unconfirm_all", _, _:
            return edits.unconfirm(*state, mentions_of(annotation.confirmed))
        case "split", _, _:
            return edits.split(*state, edit.mentions)
        case "add_hits", _, _:
            hits = search.find(annotation.story, query, set().union(*chains))
            return edits.move(*state, hits, target) if target else edits.split(*state, hits)
    if mention is None:
        raise CorefvizError("Select a mention first.")
    if target is not None:
        match edit.name:
            case "move":
                return edits.move(*state, [mention], target)
            case "merge":
                return edits.merge(*state, mention, target)
            case "resize":
                return edits.resize_mention(*state, mention, target)
            case "member":
                return edits.set_group(*state, mention, _toggled_members(*state, mention, target))
    match edit.name:
        case "accept":
            return edits.accept_link(annotation, mention, target)
        case "create":
            return edits.add_mention(*state, mention)
        case "delete":
            return edits.delete_mentions(*state, [mention])
        case "separate":
            return edits.split(*state, [mention])
        case "reject":
            return edits.reject(*state, mention)
        case "confirm":
            return edits.confirm(*state, [mention])
        case "confirm_chain":
            return edits.confirm_chain(*state, mention)
        case "confirm_up_to":
            return edits.confirm_up_to(*state, mention)
        case "unconfirm":
            return edits.unconfirm(*state, [mention])
        case "name":
            return edits.name_chain(*state, mention, edit.text)
        case "note":
            return edits.set_note(*state, mention, text=edit.text)
        case "flag":
            flagged = any(note.ambiguous for note in annotation.notes if note.mention == mention)
            return edits.set_note(*state, mention, ambiguous=not flagged)
        case "retype":
            return edits.mend_text(*state, mention, edit.text)
        case "speaker" | "listener":
            known = (said for said in (*annotation.speech, *speech) if said.quotation == mention)
            said = next(known, Attribution(mention, None, None))
            roles = (target, said.listener) if edit.name == "speaker" else (said.speaker, target)
            return edits.attribute(*state, mention, *roles)
    raise CorefvizError(f"There is no edit named {edit.name}.")


def _toggled_members(
    annotation: Annotation, chains: Chains, group: Mention, member: Mention
) -> list[Mention]:
    def chain(mention: Mention) -> tuple[Mention, ...]:
        return next((chain for chain in chains if mention in chain), (mention,))

    own, theirs = chain(group), chain(member)
    members = [m for label in annotation.labels if label.chain in own for m in label.members]
    others = [m for m in members if m not in theirs]
    return others if others != members else [*members, member]
