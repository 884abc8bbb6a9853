"""Short stories, read by the real parser."""

import functools

from corefviz.analysis.analyse import analyse
from corefviz.analysis.mentions import find_mentions
from corefviz.analysis.parse import parse_story
from corefviz.text.segment import story_from_text


@functools.cache
def read(text):
    story = story_from_text(text)
    parse = parse_story(story)
    return analyse(story, parse, find_mentions(story, parse))


def words(analysis, span):
    return span and analysis.story.excerpt(span)


def mention(analysis, wording, nth=0):
    return [m for m in analysis.mentions if words(analysis, m) == wording][nth]
