"""Cuts text into tokens, and spells each token one way however it was typed.

Tokens are as in the story corpora: clitics are split off, and hyphenated words stay whole. spaCy's tokenizer
is not used, because its exceptions are made for the web ("wed" is "we'd", "said I." ends in an initial) and
it treats the styles of quotation marks and dashes differently.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from corefviz.errors import CorefvizError
from corefviz.limits import MAX_WORDS

Offsets = tuple[int, int]

TREEBANK_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
# Room for a million words with their punctuation.
_MAX_TOKENS = MAX_WORDS * 3 // 2
_LONGEST_WORD = 100_000
_ENDLESS_WORD = re.compile(rf"(?<!\S)\S{{{_LONGEST_WORD + 1}}}")

# A terminal's colour codes, control characters, soft hyphens, zero-width spaces and marks of direction.
_INVISIBLE = re.compile(
    r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
# With the underscores of _italics_: those that touch something, but do not join two words.
_UNSEEN = re.compile(rf"(?:{_INVISIBLE.pattern})++|(?<!\w)__?(?=[^\s_])|(?<=[^\s_])__?(?!\w)")
_LETTER = r"[\w\u0300-\u036f]"
_APOSTROPHE = "['’‘ʼ´`]"
_ABBREVIATIONS = (
    "Mr Mrs Ms Dr St Mt Messrs Mme Mlle Capt Col Gen Lt Lieut Maj Sgt Cpl Adm Gov Sen Rep Rev Revd Hon Prof "
    "Jr Sr Esq Co Corp Inc Ltd Bros Ave Feb Aug Sept Oct Nov Dec MR MRS DR ST etc viz vs cf pp vol Vol"
)
_ELISIONS = "em tis twas twere twill twould s ll re ve d m"
_TOKEN = rf"""
    (?:https?://|www\.)[\w./?=&%\#~+:-]*[\w/]
  | {"|".join(TREEBANK_BRACKETS)}
  | (?:{"|".join(_ABBREVIATIONS.split())})\.(?!\.\.)
  | (?:[A-Za-z]\.){{2,}}(?!\w)
  | [A-HJ-Z]\.(?!\.\.)
  | (?:Nos?|p|ch)\.(?=\s*\d)
  | \d+(?:[.,:/]\d+)+(?!\w)
  | {_APOSTROPHE}(?i:{"|".join(_ELISIONS.split())})(?!{_LETTER}|[.-]\w)
  | (?!_){_LETTER}+(?:(?:[-‐‑]|{_APOSTROPHE}){_LETTER}+)*
  | \.?…[.…]* | \.{{2,}} | \.(?:\s\.){{2,3}}(?!\.)
  | [-‐‑‒–—―]+ | [!?]+ | \*+ | _+
  | \S[\u0300-\u036f\ufe0f\U0001f3fb-\U0001f3ff]*
"""
_TOKENS = re.compile(_TOKEN, re.VERBOSE)
# Only beside `` are two apostrophes one mark: elsewhere they close two quotations.
_TREEBANK_TOKENS = re.compile(f"``|''(?!'(?!'))|{_TOKEN}", re.VERBOSE)
_CLITIC = re.compile(
    rf"(?<=.)(?:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|ll|re|ve|d|m))$|(?<=^can)not$"
    rf"|(?<=^{_APOSTROPHE}t)(?:is|was|were|will|would)$",
    re.IGNORECASE,
)
_DASH = re.compile(r"[-‐‑‒–—―]{2,}|[‒–—―]")
_ELLIPSIS = re.compile(r"\.?…[.…]*|\.(?:\s?\.)+")
_INSIDE_WORDS = str.maketrans("’‘ʼ´`‐‑", "'''''--")


def tokenize(text: str) -> list[Offsets]:
    """Each token's character offsets. Invisible characters and the underscores of italics belong to none."""
    check_words(text)
    if run := _ENDLESS_WORD.search(text):
        line = text.count("\n", 0, run.start()) + 1
        raise CorefvizError(f"line {line}: more than {_LONGEST_WORD:,} characters follow without a space")
    visible = _UNSEEN.sub("", text)
    tokens = list(islice(_cut(visible), _MAX_TOKENS + 1))
    check_tokens(len(tokens))
    return tokens if len(visible) == len(text) else _restore(tokens, text)


def check_words(text: str) -> None:
    if len(text) > MAX_WORDS and len(text.split(maxsplit=MAX_WORDS)) > MAX_WORDS:
        raise CorefvizError(f"the story has more than {MAX_WORDS:,} words; divide it into parts")


def check_tokens(count: int) -> None:
    if count > _MAX_TOKENS:
        raise CorefvizError(
            f"the story has more than {_MAX_TOKENS:,} tokens, which is the room for {MAX_WORDS:,} words; "
            "divide it into parts"
        )


def _cut(text: str) -> Iterator[Offsets]:
    for match in (_TREEBANK_TOKENS if "``" in text else _TOKENS).finditer(text):
        start, end = match.span()
        for length in _piece_lengths(match[0]):
            yield start, start + length
            start += length
        yield start, end


@lru_cache(maxsize=1 << 16)
def _piece_lengths(word: str) -> tuple[int, ...]:
    """The lengths of all pieces but the last: "he'd've" is "he", "'d", "'ve"."""
    last = _CLITIC.search(word)
    if last is None:
        return ()
    first = _CLITIC.search(word[: last.start()])
    return (first.start(), last.start() - first.start()) if first else (last.start(),)


def _restore(tokens: Sequence[Offsets], text: str) -> list[Offsets]:
    """Moves offsets from the visible copy back into the text."""
    gaps = [match.span() for match in _UNSEEN.finditer(text)]
    restored = []
    shift = gap = 0
    for start, end in tokens:
        ends = []
        for position in (start, end - 1):
            while gap < len(gaps) and gaps[gap][0] <= position + shift:
                shift += gaps[gap][1] - gaps[gap][0]
                gap += 1
            ends.append(position + shift)
        restored.append((ends[0], ends[1] + 1))
    return restored


@lru_cache(maxsize=1 << 16)
def spell(token: str) -> str:
    """A token's one spelling. Quotation marks are left for `marks`, which needs their context."""
    word = unicodedata.normalize("NFC", _INVISIBLE.sub("", token)) or token
    if _DASH.fullmatch(word):
        return "--"
    if _ELLIPSIS.fullmatch(word):
        return "..."
    if any(character.isalnum() for character in word):
        word = unicodedata.normalize("NFKC", word.translate(_INSIDE_WORDS))
        return TREEBANK_BRACKETS.get(word) or "_".join(word.replace("\\/", "/").split())
    return word
