"""The view of the constraints: their controls, and their violated instances."""

from collections import Counter

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.live.session import Session
from corefviz.live.solving import Solved
from corefviz.ui.workbench.actions import Json

_PRESETS = {
    "off": "No constraints: the baseline",
    "paper": "The nine constraints of Do, Bethard and Moens, at their penalties",
    "narrative": "Every constraint that pays, tuned for this scorer",
}
_MOST_VIOLATIONS = 200


def controls(session: Session, solved: Solved) -> Json:
    model, instances = session.model, solved.prepared.instances
    sliders, on = model.sliders, model.profile.penalties
    violated = Counter(instances[index].constraint for index in solved.resolution.violated)
    return {
        "constraints": [
            {
                "name": name,
                "family": constraint.family,
                "description": constraint.description,
                "penalty": sliders[name],
                "on": name in on,
                "instances": solved.prepared.instance_counts[name],
                "violated": violated[name],
            }
            for name, constraint in CONSTRAINTS.items()
        ],
        "presets": list(_PRESETS.items()),
        "preset": model.preset if model.is_preset else None,
        "window": model.reach.window,
        "relaxed": model.reach.relaxed_protop,
        "muted": len(model.muted),
    }


def violations(session: Session, solved: Solved) -> Json | None:
    """Of the chosen constraint, or else of all that are on. Instances that were switched off come first."""
    wanted, page, profile = session.attention.listing, session.page, solved.profile
    if wanted is None:
        return None
    problem = solved.prepared.problem
    muted = [index for key in sorted(profile.muted) for index in problem.by_key.get(key, ())]
    found = [problem.instances[index] for index in dict.fromkeys([*muted, *solved.resolution.violated])]
    found = [
        instance
        for instance in found
        if (instance.constraint == wanted if wanted else instance.constraint in profile.penalties)
        and page.contains(max(instance.mentions + instance.others))
    ]
    rows = [
        {
            "constraint": instance.constraint,
            "text": instance.evidence,
            "spans": sorted(instance.mentions + instance.others, reverse=True) + list(instance.cues),
            "key": instance.key,
            "muted": instance.key in profile.muted,
        }
        for instance in found[:_MOST_VIOLATIONS]
    ]
    return {"constraint": wanted, "rows": rows, "more": len(found) - len(rows)}
