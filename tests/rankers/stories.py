from functools import cache

from corefviz.analysis.analyse import analyse
from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.parse import parse_story
from corefviz.story import Span
from corefviz.text.segment import story_from_text

MILL = (
    "A miller had a daughter. He gave her a basket, and she carried it to the market. "
    "There a soldier stopped her. “I am hungry,” said the soldier. The miller waited by the gate."
)


@cache
def analysed(text):
    story = story_from_text(text)
    parse = parse_story(story)
    return analyse(story, parse, find_mentions(story, parse))


def index_of(analysis, words, occurrence=0):
    """The index of a mention, by its words."""
    found = [i for i, mention in enumerate(analysis.mentions) if analysis.story.excerpt(mention) == words]
    return found[occurrence]


def chains_of(analysis, *chains):
    """Each chain is given as words, and takes every mention that reads so."""
    excerpt = analysis.story.excerpt
    return tuple(tuple(m for m in analysis.mentions if excerpt(m).lower() in chain) for chain in chains)


def every_token(analysis):
    return analyse(analysis.story, analysis.parse, [Span(t, t + 1) for t in range(len(analysis.story.words))])
