"""Small problems, and a plain statement of the objective to check the solvers against."""

import random
from collections import Counter

from corefviz.ilp.problem import build_problem
from corefviz.instances import Instance, Kind
from corefviz.links import LinkScores, Pointer
from corefviz.resolution import Corrections
from corefviz.story import Span, Story


def span(i):
    return Span(i, i + 1)


def toy(pointers, instances=(), words=None):
    """One token a mention; `pointers` holds each one's {antecedent: probability}."""
    words = words or [f"w{i}" for i in range(len(pointers))]
    tokens, start = [], 0
    for word in words:
        tokens.append((start, start + len(word)))
        start += len(word) + 1
    sentences = tuple(Span(i, min(i + 10, len(words))) for i in range(0, len(words), 10))
    story = Story("toy", " ".join(words), tuple(tokens), tuple(words), sentences, sentences)
    ranked = tuple(
        tuple(sorted((Pointer(*each) for each in {**row, i: row.get(i, 0.0)}.items()), key=lambda p: -p[1]))
        for i, row in enumerate(pointers)
    )
    return build_problem(story, LinkScores(tuple(map(span, range(len(pointers)))), ranked), instances)


def instance(constraint, kind, mentions, others=(), **rest):
    return Instance(constraint, kind, tuple(map(span, mentions)), tuple(map(span, others)), **rest)


def random_problem(seed, size=None, reach=6):
    """A problem with every kind of instance, and penalties for it."""
    rng = random.Random(seed)
    size = size or rng.randint(2, 7)
    pointers = []
    for i in range(size):
        near = range(max(0, i - reach), i)
        raw = {j: rng.random() ** 2 for j in [*rng.sample(near, min(len(near), rng.randint(0, 3))), i]}
        pointers.append({j: weight / sum(raw.values()) for j, weight in raw.items()})
    instances = []
    for _ in range(rng.randint(size, 3 * size)):
        i = rng.randrange(size)
        near = [j for j in range(max(0, i - reach), min(size, i + reach)) if j != i]
        others = rng.sample(near, min(3, len(near)))
        made = rng.choice(
            [
                ("same", Kind.TOGETHER, [i], others[:1], ""),
                ("topic", Kind.TOGETHER, [i, *others[2:]], others[:2], ""),
                ("differ", Kind.APART, [i], others[:1], ""),
                ("fresh", Kind.NEW, [i], [], ""),
                ("known", Kind.NOT_NEW, [i], [], ""),
                ("gender", Kind.VALUE, [i], [], rng.choice("mf")),
                ("name", Kind.VALUE, [i], [], rng.choice("abc")),
            ]
        )
        instances.append(instance(*made[:4], value=made[4], strength=rng.choice([1, 1, 0.5, 2])))
    names = ("same", "topic", "differ", "fresh", "known", "gender", "name")
    return toy(pointers, instances), {name: rng.choice([0, 0.2, 0.5, 1, 1]) for name in names}


def random_corrections(seed, size):
    if not size:
        return Corrections()
    rng = random.Random(seed)
    chains = {}
    for i in rng.sample(range(size), rng.randint(0, size // 2 + 1)):
        chains.setdefault(rng.randrange(3), []).append(span(i))
    rejected = [tuple(map(span, rng.sample(range(size), 2))) for _ in range(rng.randint(0, size // 2))]
    return Corrections(tuple(tuple(sorted(chain)) for chain in chains.values()), tuple(rejected))


def partitions(size):
    """Every partition, labelled by first mentions."""
    if size == 0:
        yield ()
        return
    for labels in partitions(size - 1):
        for label in {*labels, size - 1}:
            yield (*labels, label)


def obeys(labels, corrections):
    confirmed = [(m.start, c) for c, chain in enumerate(corrections.confirmed) for m in chain]
    settled = {i for i, _ in confirmed}
    return all((labels[i] == labels[j]) == (c == d) for i, c in confirmed for j, d in confirmed) and all(
        labels[a.start] != labels[b.start] or {a.start, b.start} <= settled for a, b in corrections.rejected
    )


def plain_objective(problem, penalties, labels, muted=frozenset()):
    total = 0.0
    for i, pointers in enumerate(problem.scores.pointers):
        usable = [p for j, p in pointers if labels[j] == labels[i] and (j == i) == (labels[i] == i)]
        total += max(usable, default=0)
    ballots = {}
    for each in problem.instances:
        cost = 0 if each.key in muted else penalties.get(each.constraint, 0) * each.strength
        i = each.mentions[0].start
        if each.kind is Kind.VALUE:
            ballots.setdefault((labels[i], each.constraint), Counter())[each.value] += cost
            continue
        shared = any(labels[a.start] == labels[b.start] for a in each.mentions for b in each.others)
        holds = {Kind.TOGETHER: shared, Kind.APART: not shared, Kind.NEW: labels[i] == i}
        total -= cost * (not holds.get(each.kind, labels[i] != i))
    return total - sum(votes.total() - max(votes.values()) for votes in ballots.values())


def brute_force(problem, penalties, corrections=None, muted=frozenset()):
    return max(
        plain_objective(problem, penalties, labels, muted)
        for labels in partitions(problem.size)
        if corrections is None or obeys(labels, corrections)
    )
