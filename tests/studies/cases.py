"""Small scored stories whose results can be worked out by hand."""

from corefviz.evaluation.cases import Case
from corefviz.instances import Instance, Kind
from corefviz.links import LinkScores, Pointer
from corefviz.story import Span, canonical
from corefviz.text.segment import story_from_tokens


def word(index):
    return Span(index, index + 1)


def chains(*groups):
    return canonical([word(index) for index in group] for group in groups)


def pairs_case(helped=3, harmed=2, constraint="exact", name="pairs"):
    """Pairs of one-word mentions that the baseline leaves apart, by a margin of 0.3.

    `constraint` asks for the first `helped` pairs to be joined, as gold does; `speaker` asks the same of the
    next `harmed`, wrongly. The baseline rightly joins one last pair.
    """
    pairs = [(2 * n, 2 * n + 1) for n in range(helped + harmed + 1)]
    story = story_from_tokens([[f"a{first}", f"b{second}"] for first, second in pairs], name)
    pointers = []
    for first, second in pairs:
        likely, unlikely = (first, second) if (first, second) == pairs[-1] else (second, first)
        pointers += [(Pointer(first, 1.0),), (Pointer(likely, 0.65), Pointer(unlikely, 0.35))]
    instances = tuple(
        Instance(constraint if n < helped else "speaker", Kind.TOGETHER, (word(second),), (word(first),))
        for n, (first, second) in enumerate(pairs[:-1])
    )
    gold = chains(*pairs[:helped], pairs[-1], *([index] for pair in pairs[helped:-1] for index in pair))
    return Case(story, LinkScores(tuple(map(word, range(2 * len(pairs)))), tuple(pointers)), instances, gold)
