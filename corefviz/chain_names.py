"""What to call a chain."""

import re

from corefviz.document import Document
from corefviz.story import Chain, Mention, Span, Story

_PRONOUN = re.compile(
    "i|me|my|mine|your?s?|thou|thee|thy|thine|he|him|his|she|hers?|its?|we|us|ours?|they|them|theirs?"
    "|[a-z]+sel(f|ves)|this|that|these|those"
)
# A chain is named at every repaint, so a longer one is sampled.
_WORDINGS_READ = 200


def chain_names(document: Document) -> list[str]:
    """The user's name for each chain, or else the wording that it has most often, pronouns aside."""
    names = {label.chain: label.name for label in document.labels}
    return [names.get(chain[0]) or _usual_wording(document.story, chain) for chain in document.chains or ()]


def _usual_wording(story: Story, chain: Chain) -> str:
    wordings: dict[str, list[Mention]] = {}
    for start, end in chain[:: 1 + len(chain) // _WORDINGS_READ]:
        if end - start > 1 and story.words[end - 1] in ("'s", "'"):
            end -= 1
        wordings.setdefault(" ".join(story.words[start:end]).lower(), []).append(Span(start, end))
    usual = max(wordings, key=lambda wording: (not _PRONOUN.fullmatch(wording), len(wordings[wording])))
    return story.excerpt(wordings[usual][0])
