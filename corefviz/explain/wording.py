"""The sentences of an explanation. They quote the story, so a page must show them as plain text."""

from corefviz.explain.outcome import Outcome
from corefviz.ilp.counterfactual import Link
from corefviz.ilp.objective import Ledger
from corefviz.instances import Instance


def amount(number: float) -> str:
    """Two decimals, or more where those would show a difference as nothing."""
    return f"{number:.2f}" if number == 0 or abs(number) >= 0.005 else f"{number:.6f}".rstrip("0")


def pointer(outcome: Outcome, i: int, chosen: Ledger, other: Ledger) -> str:
    verdict = "Stronger" if chosen.earned[i] > other.earned[i] else "Weaker"
    now, otherwise = int(chosen.antecedents[i]), int(other.antecedents[i])
    return (
        f"{verdict} pointer: {outcome.quote(i)} {_does(outcome, Link(i, now))} ({chosen.earned[i]:.2f}) "
        f"instead of {_doing(outcome, Link(i, otherwise), now)} ({other.earned[i]:.2f})"
    )


def evidence(instance: Instance, overruled: bool) -> str:
    clause = instance.evidence or f"an instance of {instance.constraint}"
    return f"Overruled: {clause}" if overruled else clause[0].upper() + clause[1:]


def summary(outcome: Outcome, link: Link, finding: str, margin: float, weightiest: str) -> str:
    i = link.anaphor
    now = outcome.resolution.antecedents[i]
    fact = f"{outcome.quote(i)} {_does(outcome, Link(i, now))}."
    rival = _doing(outcome, link, now)
    rival = rival[0].upper() + rival[1:]
    if finding == "margin":
        return f"{fact} {rival} would cost {amount(margin)}. {weightiest}."
    if finding == "near tie":
        return f"{fact} {rival} would do at least as well: this is a near tie, and nothing decides it."
    if finding == "corrected":
        return f"{fact} {rival} would go against your corrections."
    if finding == "unrivalled":
        return f"{fact} The scorer proposes no other antecedent."
    if link.antecedent == now:
        return fact
    return f"{fact} {outcome.quote(link.antecedent)} is in that chain too, so the link would change nothing."


def _does(outcome: Outcome, link: Link) -> str:
    return (
        "starts a chain" if link.anaphor == link.antecedent else f"links to {outcome.quote(link.antecedent)}"
    )


def _doing(outcome: Outcome, link: Link, instead_of: int) -> str:
    if link.anaphor == link.antecedent:
        return "starting a chain"
    words = outcome.quote(link.antecedent)
    namesake = link.antecedent != instead_of != link.anaphor and words == outcome.quote(instead_of)
    return f"linking to another {words}" if namesake else f"linking to {words}"
