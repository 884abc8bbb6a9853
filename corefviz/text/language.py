"""Notices text that the English models cannot read."""

import warnings

from corefviz.errors import CorefvizWarning
from corefviz.story import Story

# Frequent in any English prose, where they make a third of the words, and rare in its neighbours' languages.
_ENGLISH = frozenset(
    """the and of to he she it that you his her him they them with for had have not but said this at from were
    there what who when would be are by my your their which been thou thee thy 's n't""".split()  # noqa: SIM905
)
_ENOUGH_LETTERS = 80
_LEAST_SHARE = 0.07


def warn_unless_english(story: Story) -> None:
    """Warns where a story is plainly in another language. A few words are too little to judge."""
    words = [word.lower() for word in story.words if word[-1].isalpha()]
    if sum(map(len, words)) >= _ENOUGH_LETTERS and sum(
        word in _ENGLISH for word in words
    ) < _LEAST_SHARE * len(words):
        warnings.warn(
            f"{story.name} does not look like English. The models read only English, so its chains will be poor.",
            CorefvizWarning,
            stacklevel=2,
        )
