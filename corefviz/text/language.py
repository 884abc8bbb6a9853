"""Notices text that the English models cannot read."""

import warnings

from corefviz.errors import CorefvizWarning
from corefviz.story import Story

# Frequent in any English prose, where they make a third of the words, and rare in its neighbours' languages.
_ENGLISH = frozenset(
    """the and of to he she it that you his her him they them with for had have not but said this at from were
    there what who when would be are by my your their which been thou thee thy 's n't
    can if or up out then how did""".split()
)
_ENOUGH_BYTES = 60  # not letters, since a Chinese one says more
_LEAST_SHARE = 0.07


def warn_unless_english(story: Story) -> None:
    """Warns where a story is plainly in another language. A few words are too little to judge."""
    words = [word.lower() for word in story.words if word[-1].isalpha()]
    english = sum(word in _ENGLISH for word in words)
    if len("".join(words).encode()) >= _ENOUGH_BYTES and english < _LEAST_SHARE * len(words):
        warnings.warn(
            f"{story.name} does not look like English, the only language that the models read.",
            CorefvizWarning,
            stacklevel=2,
        )
