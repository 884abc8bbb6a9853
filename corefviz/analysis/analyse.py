"""From a parse and a set of mentions to all that scorers and constraints read."""

from collections.abc import Sequence

from corefviz.analysis.dialogue import Cast, attribute
from corefviz.analysis.frames import find_frames
from corefviz.analysis.records import Analysis, Parse
from corefviz.analysis.speech import Turn, find_turns
from corefviz.analysis.traits import head_of, noun_of, traits_of
from corefviz.analysis.tree import Tree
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
    turns: list[Turn] = []
    previous: list[int | None] = []
    _flatten(find_turns(tree), turns, previous)
    quoted: list[int | None] = [None] * len(story.words)
    for index, turn in enumerate(turns):
        for start, end in turn.parts:
            quoted[start:end] = [index] * (end - start)
    talkers = {noun_of(tree, t.tag.speaker) for t in turns if t.tag and t.tag.speaker is not None}
    traits = {m: traits_of(tree, m, head, quoted[head], talkers) for m, head in heads.items()}
    quotations = attribute(Cast(tree, traits, headed), turns, previous, attributions)
    return Analysis(
        story, parse, tuple(traits), tuple(traits.values()), tuple(find_frames(tree, headed)), quotations
    )


def _flatten(siblings: Sequence[Turn], turns: list[Turn], previous: list[int | None]) -> None:
    """Lists every turn before those inside it, each with the index of its elder sibling."""
    elder = None
    for turn in siblings:
        previous.append(elder)
        elder = len(turns)
        turns.append(turn)
        _flatten(turn.inner, turns, previous)
