"""The sentences of an explanation. They quote the story, so a page must show them as plain text."""

from bisect import bisect_right
from typing import Literal, TypeAlias

from corefviz.explain.outcome import Outcome
from corefviz.ilp.counterfactual import Link
from corefviz.ilp.objective import Ledger
from corefviz.instances import Instance, Kind

# "margin": the alternative would lower the objective. "near tie": it would not, as far as can be told.
# "same chain": it holds already. "corrected": the user has ruled it out. "unrivalled": none was proposed.
Finding: TypeAlias = Literal["margin", "near tie", "same chain", "corrected", "unrivalled"]

_LONGEST_QUOTE = 40


def amount(number: float) -> str:
    """Two decimals, or more where those would show a difference as nothing."""
    return f"{number:.2f}" if number == 0 or abs(number) >= 0.005 else f"{number:.6f}".rstrip("0")


def pointer(outcome: Outcome, i: int, chosen: Ledger, other: Ledger) -> str:
    now, otherwise = Link(i, int(chosen.antecedents[i])), Link(i, int(other.antecedents[i]))
    verdict = "Stronger" if chosen.earned[i] > other.earned[i] else "Weaker"
    return (
        f"{verdict} pointer: {_fact(outcome, now, otherwise)} ({chosen.earned[i]:.2f}) "
        f"instead of {_deed(outcome, otherwise, now)} ({other.earned[i]:.2f})"
    )


def evidence(instance: Instance, overruled: bool) -> str:
    clause = instance.evidence or f"an instance of {instance.constraint}"
    if instance.kind is Kind.VALUE:
        clause += ", unlike most of " + ("its chain" if overruled else "the chain that it would be in")
    return f"Overruled: {clause}" if overruled else _capital(clause)


def summary(outcome: Outcome, rival: Link, finding: Finding, margin: float, reason: str) -> str:
    now = Link(rival.anaphor, outcome.resolution.antecedents[rival.anaphor])
    fact, deed = _fact(outcome, now, rival), _capital(_deed(outcome, rival, now))
    if finding == "margin":
        return f"{fact}. {deed} would cost {amount(margin)}. {reason}."
    if finding == "near tie" and margin < 0 and len(outcome.problem.blocks) > 1:
        return f"{fact}. {deed} would do no worse: a near tie, settled before the later passages were read."
    if finding == "near tie":
        return f"{fact}. {deed} would do at least as well: this is a near tie, and nothing decides it."
    if finding == "corrected":
        return f"{fact}. {deed} would go against your corrections."
    if finding == "unrivalled":
        return f"{fact}. The scorer proposes nothing outside that chain."
    if rival == now:
        return f"{fact}."
    return f"{fact}. {deed} would change nothing, because they are in one chain already."


def _fact(outcome: Outcome, link: Link, contrast: Link) -> str:
    does = "starts a chain" if link.is_new else f"links to {_antecedent(outcome, link, contrast)}"
    return f"{_quote(outcome, link.anaphor)} {does}"


def _deed(outcome: Outcome, link: Link, contrast: Link) -> str:
    return "starting a chain" if link.is_new else f"linking to {_antecedent(outcome, link, contrast)}"


def _antecedent(outcome: Outcome, link: Link, contrast: Link) -> str:
    """Says where the antecedent is, if another mention in the sentence has the same words."""
    words = _quote(outcome, link.antecedent)
    if all(_quote(outcome, j).lower() != words.lower() for j in set(contrast) - {link.antecedent}):
        return words
    here, there = (
        bisect_right(
            outcome.problem.story.sentences, outcome.resolution.mentions[i].start, key=lambda s: s.start
        )
        for i in link
    )
    side = "back" if there < here else "on"
    where = {0: "in its own sentence", 1: f"a sentence {side}"}
    return f"{words} {where.get(abs(here - there), f'{abs(here - there)} sentences {side}')}"


def _quote(outcome: Outcome, i: int) -> str:
    words = outcome.problem.story.excerpt(outcome.resolution.mentions[i])
    return f"“{words if len(words) <= _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 1].rstrip() + '…'}”"


def _capital(clause: str) -> str:
    return clause[0].upper() + clause[1:]
