"""The view of one mention's explanation. Its tipping points and features follow, from the background."""

from corefviz.explain.flips import find_flips
from corefviz.explain.reasons import Explanation, candidates, explain, why_not
from corefviz.explain.tipping import tipping_points
from corefviz.live import models
from corefviz.live.session import Session
from corefviz.live.solving import Solved
from corefviz.live.worker import call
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
    tipping, features = jobs = [session.jobs.find(slot, question) for slot in ("tipping", "features")]
    points = tipping.result() if tipping and tipping.done else None
    return view | {
        "current": answered == question,
        "pending": any(job and not job.done for job in jobs),
        "tipping": points
        and [{"constraint": p.constraint, "value": p.penalty, "necessary": p.necessary} for p in points],
        "features": features.result()[:_MOST_FEATURES] if features and features.done else [],
    }


def _explained(
    session: Session,
    solved: Solved,
    corrected: bool,
    question: object,
    mention: Mention,
    rival: Mention | None,
) -> Json:
    scored, outcome, story = solved.scored, solved.outcome, session.story
    index = solved.problem.index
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
        }
    # The browser names "a new chain" by the mention itself.
    explanation = (
        why_not(outcome, mention, None if rival == mention else rival) if rival else explain(outcome, mention)
    )
    nearby = find_flips(scored.baseline, outcome, within=Span(mention.start, mention.start + 1))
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
    preparation = session.preparation(session.model, corrected)
    if not solved.waiting:
        # A scorer may first have to load, or to read a stored novel again.
        pair = index[mention], index[first]
        session.jobs.ask(
            "features",
            question,
            "Weighing",
            lambda p: call(models.reasons, p, preparation.choice, scored.analysis, *pair),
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
    } | _balance(solved, explanation)


def _balance(solved: Solved, explanation: Explanation) -> Json:
    instances = solved.problem.listed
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
