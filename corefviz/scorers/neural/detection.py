"""From the detector's logits to mentions, with the rule-based mentions as a second opinion."""

import math
from collections import defaultdict
from typing import NamedTuple

from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.records import Parse
from corefviz.analysis.traits import head_of
from corefviz.analysis.tree import Tree
from corefviz.scorers.neural.spans import SCOPES
from corefviz.scorers.neural.words import CUT_CLITIC, Array
from corefviz.scorers.protocol import Scope
from corefviz.story import Mention, Span, Story, in_order


class Opinion(NamedTuple):
    """What is added to a span's logit."""

    same_span: float
    unknown_head: float


# GUM, which teaches "all", marks "there", "nothing" and a "that" which stands for a clause; the rules do not.
OPINIONS: dict[Scope, Opinion] = {"characters": Opinion(0.5, -0.5), "all": Opinion(1.0, -math.inf)}


def choose_mentions(
    story: Story, parse: Parse, spans: Array, logits: Array, scope: Scope
) -> tuple[Mention, ...]:
    """The likeliest first; none crosses another, and a word heads one phrase and one coordination at most."""
    tree, opinion = Tree(story, parse), OPINIONS[scope]
    by_rule = set(find_mentions(story, parse, scope))
    rule_heads = {head_of(tree, mention) for mention in by_rule}
    ranked = []
    for (first, last), logit in zip(
        spans[:, :2].tolist(), logits[:, SCOPES.index(scope)].tolist(), strict=True
    ):
        mention = Span(first, last + 1 + (story.words[last : last + 2] == CUT_CLITIC))
        head = head_of(tree, mention)
        logit += opinion.same_span * (mention in by_rule) + (
            0 if head in rule_heads else opinion.unknown_head
        )
        if logit > 0:
            ranked.append((-logit, mention, (head, "and" in story.words[head : mention.end])))
    chosen: dict[tuple[int, bool], Mention] = {}
    touching: dict[int, list[Mention]] = defaultdict(list)  # by first and by last word
    for _, mention, headed in sorted(ranked):
        near = (other for word in range(*mention) for other in touching[word])
        if headed not in chosen and all(mention.contains(other) or other.contains(mention) for other in near):
            chosen[headed] = mention
            touching[mention.start].append(mention)
            touching[mention.end - 1].append(mention)
    return in_order(chosen.values())
