"""How often gold agrees with each constraint."""

from collections import Counter

from corefviz.ilp.objective import violations
from corefviz.ilp.problem import Problem
from corefviz.story import Chains


def judge_instances(problem: Problem, gold: Chains) -> tuple[Counter[str], Counter[str]]:
    """For each constraint, the instances that gold can judge, and those of them that it satisfies.

    Gold can judge an instance if it marks a mention on each of its sides.
    """
    chain_of = {mention: index for index, chain in enumerate(gold) for mention in chain}
    labels = [chain_of.get(mention, len(gold) + i) for i, mention in enumerate(problem.scores.mentions)]
    violated = set(violations(problem, labels))
    judged: Counter[str] = Counter()
    satisfied: Counter[str] = Counter()
    for number, instance in enumerate(problem.instances):
        sides = filter(None, (instance.mentions, instance.others))
        if all(any(mention in chain_of for mention in side) for side in sides):
            judged[instance.constraint] += 1
            satisfied[instance.constraint] += number not in violated
    return judged, satisfied
