"""One story, and the ways in which people type it."""

import re
import textwrap
import unicodedata

PARAGRAPHS = [
    "Zoë found Mr. Bell at the gate—he was counting the boys’ hats—and she waited … for a while.",
    "“I saw you,” she told him. “You said ‘don’t go’ to the girls’ mother, and I can’t think why.”",
    "“Did I?” asked Mr. Bell. “It was very late, and the road over the hill was long and full of holes.",
    "“’Tis a poor excuse, I know.”",
    "She nodded. “Go!” said he, and she went.",
]
STORY = "\n\n".join(PARAGRAPHS)


def quoted_with(outer_open, outer_close, inner_open, inner_close, apostrophe="’"):
    marked = STORY.replace("go’ to", "go\0 to")
    marks = {"“": outer_open, "”": outer_close, "‘": inner_open, "\0": inner_close, "’": apostrophe}
    return marked.translate(str.maketrans(marks))


def wrapped(width, between="\n\n", indent=""):
    return between.join(textwrap.fill(paragraph, width, initial_indent=indent) for paragraph in PARAGRAPHS)


STYLES = {
    "straight": quoted_with('"', '"', "'", "'", "'"),
    "curly single": quoted_with("‘", "’", "“", "”"),
    "straight single": quoted_with("'", "'", '"', '"', "'"),
    "angle": quoted_with("«", "»", "‹", "›"),
    "spaced angle": quoted_with("«\u00a0", "\u00a0»", "“", "”"),
    "reversed angle": quoted_with("»", "«", "›", "‹"),
    "low-9": quoted_with("„", "“", "‚", "‘"),
    "low-9 closed by a nine": quoted_with("„", "”", "«", "»"),
    "treebank": quoted_with("``", "''", "`", "'", "'"),
    "acute accent for apostrophe": quoted_with("“", "”", "‘", "’", "´"),
    "wrapped": wrapped(60),
    "wrapped narrowly": wrapped(24),
    "wrapped and indented": wrapped(50, "\n", "    "),
    "a paragraph a line": "\n".join(PARAGRAPHS),
    "CRLF": wrapped(60).replace("\n", "\r\n"),
    "CR": wrapped(60).replace("\n", "\r"),
    "spaces on blank lines": STORY.replace("\n\n", " \n \t\n"),
    "non-breaking spaces": STORY.replace(" ", "\u00a0"),
    "two spaces": STORY.replace(". ", ".  "),
    "zero-width spaces": re.sub(r"(?<=[ t“])", "\u200b", STORY),
    "colour codes": STORY.replace("She nodded.", "\x1b[32mShe nodded.\x1b[0m"),
    "soft hyphens": STORY.replace("counting", "count\u00ading"),
    "ligatures": STORY.replace("st", "\ufb06"),
    "decomposed accents": unicodedata.normalize("NFD", STORY),
    "italics": STORY.replace("I saw you,", "_I saw you,_")
    .replace("can’t", "_can’t_")
    .replace("Did I", "Did _I_"),
    "two hyphens": STORY.replace("—", "--"),
    "spaced en dashes": STORY.replace("—", " – "),
    "spaced hyphens": STORY.replace("—", " - "),
    "three stops": STORY.replace(" … ", "... "),
    "spaced stops": STORY.replace("…", ". . ."),
}


def reading(story):
    """All that the models see of a story."""
    return story.words, story.sentences, story.paragraphs


def sentences(story):
    return [story.excerpt(sentence) for sentence in story.sentences]
