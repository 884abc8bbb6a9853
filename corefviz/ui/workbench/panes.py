"""The view of the text: the page in view, and each pane's mentions and chains on it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence, Set

from corefviz.evaluation.cases import counts_singletons
from corefviz.evaluation.metrics import METRIC_TITLES, count
from corefviz.live.identities import colour
from corefviz.live.session import Session
from corefviz.live.solving import Solved
from corefviz.resolution import Resolution
from corefviz.story import Chain, Chains, Mention, Span, Story, mention_order
from corefviz.ui.workbench.actions import Json

# A novel has thousands. Beyond these, only those on the page and those with names are listed.
_MOST_CHAINS = 150
_LONGEST_EXCERPT = 60


def passage(session: Session) -> Json:
    book, page = session.book, session.page
    return {
        "key": f"{book.key}/{page.start}",
        "start": page.start,
        "end": page.end,
        "total": len(session.story.words),
        "page": book.page_number(page.start),
        "pages": len(book.pages),
        "chapters": [
            (span.start, shortened(title)) for title, span in book.chapters if len(book.chapters) > 1
        ],
        "paragraphs": book.paragraphs(page),
        "words": book.words(page),
        "gaps": book.gaps(page),
    }


def pane(
    session: Session,
    chains: Chains,
    resolution: Resolution | None,
    marks: Mapping[str, Set[Mention]],
    numbered: Set[Mention] = frozenset(),
) -> Json:
    """Where `resolution` has no link within the chain, a mention points to the one before it.

    A singleton has no number, unless it is among `numbered`.
    """
    labels, in_view = session.labels(chains), on_page(chains, session.page)
    counted = [chain for chain in chains if len(chain) > 1 or chain[0] in numbered]
    counted.sort(key=len, reverse=True)
    named = (
        labels.keys() | {chain[0] for chain, _ in in_view} | {m for x in labels.values() for m in x.members}
    )
    listed = counted[:_MOST_CHAINS] + [chain for chain in counted[_MOST_CHAINS:] if chain[0] in named]
    names = {chain[0]: shortened(session.name(chain, labels)) for chain in listed}
    numbers = dict(zip(names, session.identities.number(listed, numbered), strict=True))

    links = _links(resolution, session.page) if resolution else {}
    rows = []
    for chain, places in in_view:
        for place in places:
            mention = chain[place]
            previous = chain[place - 1] if place else None
            antecedent = links.get(mention, previous)
            if antecedent != previous and not (antecedent and _holds(chain, antecedent)):
                antecedent = previous
            marked = " ".join([mark for mark, mentions in marks.items() if mention in mentions])
            rows.append((mention, numbers.get(chain[0], 0), antecedent, marked))
    rows.sort(key=lambda row: mention_order(row[0]))
    members = {first: [names[m] for m in label.members if m in names] for first, label in labels.items()}
    return {
        "mentions": rows,
        "chains": [
            {
                "id": numbers[first],
                "colour": colour(numbers[first]),
                "name": names[first],
                "size": len(chain),
                "first": first,
                "members": members.get(first, []),
            }
            for first, chain in zip(names, listed, strict=True)
        ],
    }


def score(session: Session, solved: Solved) -> Json | None:
    annotation = session.annotation
    if annotation.gold is None or solved.waiting:
        return None
    gold, partial = annotation.gold, annotation.is_partial
    singletons = counts_singletons(solved.problem.mentions, gold, session.settings.counts_singletons, partial)
    scores = count(gold, annotation.judged(solved.chains), singletons).scores()
    lines = [f"{title}: {getattr(scores, name).f1:.1f}" for name, title in METRIC_TITLES.items()]
    lines.append("Singletons are counted." if singletons else "Singletons are left out.")
    if partial:
        lines.append("Only the mentions that you have confirmed or deleted are scored.")
    return {"conll": scores.conll, "detail": "\n".join(lines)}


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_EXCERPT else text[: _LONGEST_EXCERPT - 1] + "…"


def excerpt(story: Story, mention: Mention | None, otherwise: str = "new") -> str:
    return shortened(story.excerpt(mention)) if mention else otherwise


def on_page(chains: Chains, page: Span) -> list[tuple[Chain, range]]:
    """The chains that have mentions there, each with their places in it."""
    start, end = page
    begun = chains[: bisect_left(chains, end, key=lambda chain: chain[0].start)]
    found = ((chain, _starting(chain, start, end)) for chain in begun if chain[-1][0] >= start)
    return [(chain, places) for chain, places in found if places]


def _starting(mentions: Sequence[tuple[int, ...]], start: int, end: int) -> range:
    return range(bisect_left(mentions, (start,)), bisect_left(mentions, (end,)))


def _holds(chain: Chain, mention: Mention) -> bool:
    places = _starting(chain, mention.start, mention.start + 1)
    return mention in chain[places.start : places.stop]


def _links(resolution: Resolution, page: Span) -> dict[Mention, Mention]:
    mentions, antecedents = resolution.mentions, resolution.antecedents
    return {mentions[i]: mentions[antecedents[i]] for i in _starting(mentions, *page) if antecedents[i] != i}
