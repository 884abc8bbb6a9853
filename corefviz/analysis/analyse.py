"""From a parse and a set of mentions to all that scorers and constraints read."""

from collections.abc import Sequence
from dataclasses import replace

from corefviz.analysis.cast import Cast
from corefviz.analysis.dialogue import attribute
from corefviz.analysis.frames import find_frames
from corefviz.analysis.records import Analysis, Parse
from corefviz.analysis.speech import find_passages
from corefviz.analysis.traits import head_of, traits_of
from corefviz.analysis.tree import Tree
from corefviz.analysis.usage import find_usage
from corefviz.document import Attribution
from corefviz.story import Mention, Story, in_order


def analyse(
    story: Story, parse: Parse, mentions: Sequence[Mention], attributions: Sequence[Attribution] = ()
) -> Analysis:
    """The user's `attributions` override what the text suggests."""
    tree = Tree(story, parse)
    heads = {mention: head_of(tree, mention) for mention in in_order(mentions)}
    # Of the mentions with one head, the widest comes first, and is the one that fills a role.
    headed = {head: mention for mention, head in reversed(heads.items())}
    passages = find_passages(tree, [attribution.quotation for attribution in attributions])
    passage_of: list[int | None] = [None] * len(story.words)
    for index, passage in enumerate(passages):
        for start, end in passage.parts:
            passage_of[start:end] = [index] * (end - start)
    usage = find_usage(tree, (p.tag.speaker for p in passages if p.tag and p.tag.speaker is not None))
    traits = {m: traits_of(tree, m, head, passage_of[head], usage) for m, head in heads.items()}
    given = {first: a for a in attributions if (first := passage_of[a.quotation.start]) is not None}
    quotations, turn_of = attribute(Cast(tree, traits, headed, usage), passages, given)
    by_turn = (
        t if t.quotation is None else replace(t, quotation=turn_of[t.quotation]) for t in traits.values()
    )
    return Analysis(story, parse, tuple(traits), tuple(by_turn), tuple(find_frames(tree, headed)), quotations)
