"""The view of one mention's explanation. Its tipping points follow, from the background."""

from corefviz.explain.flips import find_flips
from corefviz.explain.reasons import Explanation, candidates, explain, why_not
from corefviz.explain.tipping import tipping_points
from corefviz.live.session import Session
from corefviz.live.solving import Solved
from corefviz.story import Mention, Span
from corefviz.ui.workbench.actions import Json
from corefviz.ui.workbench.controller import Bench
from corefviz.ui.workbench.panes import excerpt

_MOST_FEATURES = 5


def why(bench: Bench, solved: Solved, corrected: bool, wanted: bool) -> Json | None:
    """Explains anew only when `wanted`, so that a dragged slider does not wait for it."""
    session = bench.session
    asked = session.attention.asked
    if asked is None:
        return None
    question = solved, asked
    if wanted:
        bench.explained = question, _explained(session, solved, corrected, question, *asked)
    if bench.explained is None:
        return None
    answered, view = bench.explained
    job = session.jobs.find("tipping", question)
    tipping = job.result() if job and job.done else None
    return view | {
        "current": answered == question,
        "pending": bool(job and not job.done),
        "tipping": tipping
        and [{"constraint": t.constraint, "value": t.penalty, "necessary": t.necessary} for t in tipping],
    }


def _explained(
    session: Session,
    solved: Solved,
    corrected: bool,
    question: object,
    mention: Mention,
    rival: Mention | None,
) -> Json:
    prepared, outcome, story = solved.prepared, solved.outcome, session.story
    index = prepared.problem.index
    if mention not in index or (rival and rival not in index):
        sentence = (
            "This part of the story is still being worked on."
            if solved.waiting
            else "The ILP has no such mention."
        )
        return {
            "mention": mention,
            "sentences": [sentence],
            "items": [],
            "path": [],
            "candidates": [],
            "features": [],
        }
    # The browser names "a new chain" by the mention itself.
    explanation = (
        why_not(outcome, mention, None if rival == mention else rival) if rival else explain(outcome, mention)
    )
    nearby = find_flips(prepared.baseline, outcome, within=Span(mention.start, mention.start + 1))
    flip = next((flip for flip in nearby if flip.mention == mention), None)
    tips = explanation.finding in ("margin", "near tie") and not solved.waiting
    if tips:
        session.jobs.ask(
            "tipping",
            question,
            "Trying penalties",
            lambda p: tipping_points(outcome, explanation, progress=p),
        )
    options = candidates(outcome, mention)
    first = options[0].antecedent or mention
    scorer = session.preparation(session.model, corrected).scorer
    features = (
        ()
        if solved.waiting
        else scorer.reasons(prepared.analysis, session.model.scope, index[mention], index[first])
    )
    return {
        "mention": mention,
        "alternative": explanation.alternative,
        "sentences": [explanation.summary],
        "path": [{"mention": m, "text": excerpt(story, m)} for m in (flip.path[1:] if flip else ())],
        "tips": tips,
        "flipped": bool(flip and flip.relinked and explanation.alternative == flip.before),
        "candidates": [
            {
                "mention": option.antecedent or mention,
                "text": excerpt(story, option.antecedent),
                "probability": option.probability,
                "chosen": ["baseline"] * (option is options[0]) + ["ILP"] * option.chosen,
            }
            for option in options
        ],
        "features": features[:_MOST_FEATURES],
    } | _balance(solved, explanation)


def _balance(solved: Solved, explanation: Explanation) -> Json:
    instances = solved.prepared.instances
    items = [
        {
            "text": item.sentence,
            "amount": item.amount,
            "constraint": item.constraint,
            "key": None if item.instance is None else instances[item.instance].key,
            "spans": item.mentions + item.cues,
        }
        for item in explanation.items
    ]
    evidence = [
        span
        for item in explanation.items
        if item.constraint and item.amount > 0
        for span in item.mentions + item.cues
    ]
    return {
        "items": items,
        "margin": explanation.margin,
        "near_tie": explanation.near_tie,
        "evidence": evidence,
    }
