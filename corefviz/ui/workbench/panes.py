"""The view of the text: the page in view, and each pane's mentions and chains on it."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence, Set

from corefviz.document import Document
from corefviz.evaluation.cases import counts_singletons
from corefviz.evaluation.metrics import METRIC_TITLES, count
from corefviz.formats.spans import chain_names
from corefviz.live.identities import colour
from corefviz.live.session import Session
from corefviz.live.solving import Solved
from corefviz.resolution import Resolution
from corefviz.story import Chain, Mention, Span, Story, mention_order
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
    document: Document,
    resolution: Resolution | None,
    marks: Mapping[str, Set[Mention]],
    numbered: Set[Mention] = frozenset(),
) -> Json:
    """Where `resolution` has no link within the chain, a mention points to the one before it.

    A singleton has no number, unless it is among `numbered`.
    """
    chains, page = document.chains or (), session.page
    numbers = session.identities.number(chains, numbered)
    links = _links(resolution, page) if resolution else {}
    rows, in_view = [], set()
    for index, chain in enumerate(chains):
        for place in _on_page(chain, page):
            mention = chain[place]
            antecedent = links.get(mention)
            if not (antecedent and _holds(chain, antecedent)):
                antecedent = chain[place - 1] if place else None
            rows.append(
                (mention, numbers[index], antecedent, " ".join(m for m in marks if mention in marks[m]))
            )
            in_view.add(index)
    rows.sort(key=lambda row: mention_order(row[0]))

    labels = {label.chain: label for label in document.labels}
    by_size = sorted((i for i, number in enumerate(numbers) if number), key=lambda i: -len(chains[i]))
    listed = [
        i for rank, i in enumerate(by_size) if rank < _MOST_CHAINS or i in in_view or chains[i][0] in labels
    ]
    shown = Document(document.story, tuple(chains[i] for i in listed), labels=document.labels)
    names = dict(zip((chains[i][0] for i in listed), map(shortened, chain_names(shown)), strict=True))
    members = {first: [names[m] for m in label.members if m in names] for first, label in labels.items()}
    return {
        "mentions": rows,
        "chains": [
            {
                "id": numbers[i],
                "colour": colour(numbers[i]),
                "name": names[chains[i][0]],
                "size": len(chains[i]),
                "first": chains[i][0],
                "members": members.get(chains[i][0], []),
            }
            for i in listed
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


def _on_page(mentions: Sequence[Mention], page: Span) -> range:
    if mentions[0].start >= page.end or mentions[-1].start < page.start:
        return range(0)
    return range(*(bisect_left(mentions, edge, key=lambda mention: mention.start) for edge in page))


def _holds(chain: Chain, mention: Mention) -> bool:
    place = bisect_left(chain, mention_order(mention), key=mention_order)
    return chain[place : place + 1] == (mention,)


def _links(resolution: Resolution, page: Span) -> dict[Mention, Mention]:
    mentions, antecedents = resolution.mentions, resolution.antecedents
    inside = _on_page(mentions, page) if mentions else ()
    return {mentions[i]: mentions[antecedents[i]] for i in inside if antecedents[i] != i}
