"""Reads a name into its title and its parts."""

from typing import NamedTuple

from corefviz.analysis import lexicon
from corefviz.analysis.lexicon import Gender, words
from corefviz.analysis.tree import Tree
from corefviz.story import Mention

_MALE = words(
    """abraham adam albert alexander alfred ali andrew anthony archibald arthur augustus barnaby basil ben
    benjamin bernard bertie bill billy bob carl cecil charles charley charlie christopher clarence colin dan
    daniel david dick donald edgar edmund edward edwin eric ernest eugene felix ferdinand francis frank fred
    frederick fritz gabriel geoffrey george gerald gilbert giles godfrey gregory hans harold harry heinrich
    henry herbert horace howard hugh humphrey isaac ivan jack jacob jacques jake james jasper jeremy jerry
    jesus jim jimmy joe johann john johnny jonathan joseph joshua juan karl lawrence leonard lewis louis luke
    mark martin matthew maurice michael moses nathan nathaniel ned nicholas nick oliver oscar otto patrick
    paul percy pete peter philip pierre ralph raymond reginald richard robert roderick roger rudolf rupert sam
    samuel sebastian silas simon solomon stephen ted theodore thomas tim timothy toby tom tommy tony victor
    vincent walter wilhelm will william willie"""
)
_FEMALE = words(
    """abigail ada adelaide agatha agnes alice amanda amelia amy ann anna anne annie arabella barbara beatrice
    becky bella bertha bess bessie beth betsy betty bridget caroline carrie catherine cecilia charlotte
    christina clara clarissa constance cynthia daisy deborah diana dinah dolly dora dorothea dorothy edith
    edna eleanor eliza elizabeth ella ellen elsa elsie emily emma esther ethel eva eve fanny flora florence
    frances georgiana gertrude grace greta gretchen hannah harriet helen helena henrietta hester hetty hilda
    ida irene isabel isabella jane janet jenny jessie joan josephine judith julia juliet kate katharine
    katherine kitty laura lily linda lisa lizzie lizzy louisa louise lucy lydia mabel madeline maggie margaret
    maria marian marianne marie marjorie martha mary matilda maud meg mildred minnie miriam molly nancy nell
    nellie nora olga olivia peggy phoebe polly priscilla rachel rebecca rosa rosamond rose ruth sally sara
    sarah sophia sophie sophy stella susan susanna sylvia teresa ursula victoria violet virginia wendy"""
)
_ABBREVIATED = {"mister": "mr", "doctor": "dr", "captain": "capt", "colonel": "col", "saint": "st"}


class Name(NamedTuple):
    title: str
    parts: tuple[str, ...]
    """In lower case."""

    def __str__(self) -> str:
        return " ".join((self.title, *self.parts)).strip().title()

    @property
    def gender(self) -> Gender | None:
        if self.title in lexicon.FEMALE_TITLES:
            return "female"
        if self.title in lexicon.MALE_TITLES or self.parts[0] in _MALE:
            return "male"
        return "female" if self.parts[0] in _FEMALE else None


def name_of(tree: Tree, mention: Mention, head: int) -> Name | None:
    """The capitalised words that end at the head, unless they are common nouns, as in "the King"."""
    if not tree.words[head][0].isupper() or not (tree.tags[head].startswith("NNP") or _is_known(tree, head)):
        return None
    start = head
    while start > mention.start and _is_part(tree, start - 1):
        start -= 1
    parts = [word.rstrip(".") for word in tree.lower[start : head + 1] if word not in ".-"]
    titles = [part for part in parts[:-1] if part in lexicon.TITLES]
    if titles:
        parts = parts[len(parts) - 1 - parts[-2::-1].index(titles[-1]) :]
    elif len(parts) == 1 and _is_common(parts[0]) and (start > mention.start or parts[0] in lexicon.TITLES):
        return None
    title = titles[-1] if titles else ""
    return Name(_ABBREVIATED.get(title, title), tuple(parts)) if parts else None


def _is_known(tree: Tree, token: int) -> bool:
    word = tree.lower[token]
    return word in _MALE or word in _FEMALE or tree.word(token - 1).rstrip(".") in ("mr", "mrs")


def _is_common(word: str) -> bool:
    return word in lexicon.PEOPLE or word in lexicon.ANIMALS or word in lexicon.PLACES


def _is_part(tree: Tree, token: int) -> bool:
    word = tree.lower[token]
    if word in ("de", "van", "von", ".", "-"):
        return True
    return (
        tree.words[token][0].isupper()
        and word not in ("old", "little", "poor", "dear", "dearest", "young", "good")
        and (tree.tags[token].startswith("NNP") or word.rstrip(".") in lexicon.TITLES)
    )
