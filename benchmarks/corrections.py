"""The edits that it takes from a resolver's chains to gold, on the Grimm dev tales with given mentions.

A simulated reader goes through each tale in order and puts each wrong mention in its gold chain, with the
same edits that the app makes. A mention is wrong if its chain does not begin where its gold chain does.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from corefviz.annotation import edits, review
from corefviz.annotation.draft import Edited
from corefviz.annotation.state import Annotation
from corefviz.explain.outcome import Outcome
from corefviz.formats.table import read_path
from corefviz.pipeline import Prepared, prepare
from corefviz.profiles import Profile, load_profile
from corefviz.resolution import Resolution
from corefviz.scorers.catalogue import DEFAULT_SCORER, load_scorer
from corefviz.story import Chains, Mention, Story, mentions_of


def firsts(chains: Chains) -> dict[Mention, Mention]:
    return {mention: chain[0] for chain in chains for mention in chain}


def read_through(
    story: Story, gold: Chains, chains: Chains, after: Callable[[Edited], Chains], confirm: bool
) -> int:
    """The number of moves. A reader who does not `confirm` what is read must go back if it moves."""
    mentions, wanted = mentions_of(gold), firsts(gold)
    annotation = Annotation(story, given=True, added=mentions)
    moves = 0
    while chains != gold:
        shown = firsts(chains)
        index, mention = next((i, m) for i, m in enumerate(mentions) if shown[m] != wanted[m])
        if confirm and index:
            annotation = edits.confirm_up_to(annotation, chains, mentions[index - 1]).annotation
        # A suggested chain may have run into another character's confirmed one. It is taken out first, so
        # that nothing wrong is confirmed; each move then confirms one more mention, and the reading ends.
        confirmed = annotation.confirmed_mentions
        if mention in confirmed:
            mention = shown[mention]
        elif any(shown[other] == wanted[mention] != wanted[other] for other in confirmed):
            mention = wanted[mention]
        if wanted[mention] == mention:
            edited = edits.split(annotation, chains, [mention])
        else:
            edited = edits.move(annotation, chains, [mention], wanted[mention])
        annotation, chains = edited.annotation, after(edited)
        moves += 1
    return moves


def wrong_links(resolution: Resolution, gold: Chains) -> set[Mention]:
    """These are the moves that a frozen output needs if each mention takes its dependants along."""
    wanted, mentions = firsts(gold), resolution.mentions
    return {
        mention
        for mention, index in zip(mentions, resolution.antecedents, strict=True)
        if wanted[mention] != (mention if mentions[index] == mention else wanted[mentions[index]])
    }


def measure(prepared: Prepared, gold: Chains, profile: Profile) -> Counter[str]:
    story, baseline, solved = prepared.story, prepared.baseline, prepared.resolve(profile)

    def solve_again(edited: Edited) -> Chains:
        return prepared.resolve(profile, edited.annotation.corrections).chains

    errors = wrong_links(solved, gold)
    queue = review.queue(Outcome(prepared.problem, solved, profile.penalties))
    return Counter(
        mentions=len(queue),
        frozen=read_through(story, gold, baseline.chains, lambda edited: edited.chains, confirm=True),
        carried=len(wrong_links(baseline, gold)),
        confirming=read_through(story, gold, solved.chains, solve_again, confirm=True),
        moving=read_through(story, gold, solved.chains, solve_again, confirm=False),
        errors=len(errors),
        stake=sum(1 + doubt.dependants for doubt in queue if doubt.mention in errors),
        stake_queued=sum(
            1 + doubt.dependants for doubt in queue[: len(queue) // 5] if doubt.mention in errors
        ),
        queued=sum(doubt.mention in errors for doubt in queue[: len(queue) // 5]),
    )


def run(corpora: Path) -> Iterator[tuple[str, str]]:
    documents = read_path(corpora / "grimm" / "dev.conll")
    for name in dict.fromkeys((DEFAULT_SCORER, "news")):
        scorer, profile = load_scorer(name), load_profile("narrative", name)
        total: Counter[str] = Counter()
        for document in documents:
            gold = document.chains or ()
            total += measure(prepare(document.story, scorer, mentions=mentions_of(gold)), gold, profile)
        yield f"{name}: frozen baseline, {total['mentions']:,} mentions", f"{total['frozen']:,} edits"
        yield f"{name}: frozen baseline, a moved mention takes its dependants", f"{total['carried']:,} edits"
        for key, reader in (("confirming", "confirming what is read"), ("moving", "confirming nothing else")):
            shares = f"{total[key] / total['frozen']:.0%} and {total[key] / total['carried']:.0%} of those"
            yield f"{name}: re-solving, {reader}", f"{total[key]:,} edits: {shares}"
        share = f"{total['queued'] / total['errors']:.0%} of {total['errors']:,}"
        yield f"{name}: wrong links in the review queue's first fifth", share
        yield (
            f"{name}: the same, weighted by their dependants",
            f"{total['stake_queued'] / total['stake']:.0%}",
        )
