"""The view of the constraints: their controls, and their violated instances."""

import numpy as np

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.ilp.arrays import Ints
from corefviz.ilp.problem import Problem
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
    model, problem = session.model, solved.problem
    sliders, on = model.sliders, model.profile.penalties
    found = _counts(problem, problem.table.constraint)
    violated = _counts(problem, problem.table.constraint[list(solved.resolution.violated)])
    return {
        "constraints": [
            {
                "name": name,
                "family": constraint.family,
                "description": constraint.description,
                "penalty": sliders[name],
                "on": name in on,
                "instances": found.get(name, 0),
                "violated": violated.get(name, 0),
            }
            for name, constraint in CONSTRAINTS.items()
        ],
        "presets": list(_PRESETS.items()),
        "preset": model.preset if model.is_preset else None,
        "window": model.reach.window,
        "relaxed": model.reach.relaxed_protop,
        "muted": len(model.muted),
    }


def _counts(problem: Problem, constraints: Ints) -> dict[str, int]:
    return dict(zip(problem.constraints, np.bincount(constraints).tolist(), strict=False))


def violations(session: Session, solved: Solved) -> Json | None:
    """Of the chosen constraint, or else of all that are on. Instances that were switched off come first."""
    wanted, page, profile = session.attention.listing, session.page, solved.profile
    if wanted is None:
        return None
    problem = solved.problem
    near, last = problem.starting_in(page), problem.table.last
    indices = np.array([*problem.keyed(profile.muted), *solved.resolution.violated], dtype=np.int64)
    indices = indices[(near.start <= last[indices]) & (last[indices] < near.stop)]
    found = [
        instance
        for instance in map(problem.listed.__getitem__, dict.fromkeys(indices.tolist()))
        if (instance.constraint == wanted if wanted else instance.constraint in profile.penalties)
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
