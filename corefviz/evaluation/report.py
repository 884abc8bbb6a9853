"""The tables of an evaluation."""

from collections import Counter
from collections.abc import Mapping, Sequence

from corefviz.constraints.catalogue import CONSTRAINTS
from corefviz.evaluation.comparison import Ablation, Row, StoryResult, overall
from corefviz.evaluation.mistakes import KINDS
from corefviz.evaluation.table import Cell, Table

INTERVALS = "Low and high bound the gain's 95% interval, from a paired bootstrap over stories."


def report(conditions: Mapping[str, Sequence[StoryResult]], ablation: Ablation | None) -> list[Table]:
    """`conditions` are named "given" and "predicted", by their mentions. The details are of the first."""
    mentions, results = next(iter(conditions.items()))
    return [
        main_table(conditions),
        *(ablation_tables(ablation, mentions) if ablation else ()),
        precision_table(results),
        mistake_table(conditions),
        story_table(conditions),
    ]


def main_table(conditions: Mapping[str, Sequence[StoryResult]]) -> Table:
    rows: list[dict[str, Cell]] = [
        {"mentions": mentions, "singletons": _policy(results), **score_cells(row)}
        for mentions, results in conditions.items()
        for row in overall(results)
    ]
    intervals = INTERVALS if rows[-1]["low"] is not None else "One story gives no interval."
    return Table("Table 1: the baseline against the ILP", rows, f"F1 in percent. {intervals}")


def ablation_tables(ablation: Ablation, mentions: str) -> tuple[Table, Table]:
    return (
        Table(
            "Table 2: each family alone",
            [score_cells(row) for row in ablation.alone],
            f"With {mentions} mentions. Gains are over the baseline.",
        ),
        Table(
            "Each constraint left out",
            [score_cells(row) for row in ablation.left_out],
            f"With {mentions} mentions. Gains are over the whole profile: below 0, the constraint helps.",
        ),
    )


def precision_table(results: Sequence[StoryResult]) -> Table:
    rows: list[dict[str, Cell]] = []
    for name, constraint in CONSTRAINTS.items():
        judged = sum(result.judged.get(name, 0) for result in results)
        satisfied = sum(result.satisfied.get(name, 0) for result in results)
        precision = 100 * satisfied / judged if judged else None
        rows.append(
            {"constraint": name, "family": constraint.family, "instances": judged, "precision": precision}
        )
    note = "The percentage of instances that the gold chains satisfy, of those whose mentions gold marks."
    return Table("Each constraint's precision against gold", rows, note)


def mistake_table(conditions: Mapping[str, Sequence[StoryResult]]) -> Table:
    rows: list[dict[str, Cell]] = []
    for mentions, results in conditions.items():
        for system, sides in (("baseline", [r.baseline for r in results]), ("ILP", [r.ilp for r in results])):
            kinds = Counter(mistake.kind for side in sides for mistake in side.mistakes)
            rows.append({"mentions": mentions, "system": system, **{kind: kinds[kind] for kind in KINDS}})
    note = "Merged and split count the cuts and joins needed to mend the chains. The others count mentions."
    return Table("Errors by kind", rows, note)


def story_table(conditions: Mapping[str, Sequence[StoryResult]]) -> Table:
    rows: list[dict[str, Cell]] = []
    for mentions, results in conditions.items():
        for result in results:
            baseline, ilp = result.baseline.counts.scores().conll, result.ilp.counts.scores().conll
            figures = {"flips": result.flips, "baseline": baseline, "ILP": ilp, "gain": ilp - baseline}
            rows.append({"story": result.name, "mentions": mentions, "size": result.mentions, **figures})
    return Table("Story by story", rows, "CoNLL F1. Size is the number of mentions.")


def score_cells(row: Row) -> dict[str, Cell]:
    low, high = (row.gain and row.gain.interval) or (None, None)
    return {
        "system": row.name,
        "MUC": row.scores.muc.f1,
        "B³": row.scores.bcub.f1,
        "CEAF-e": row.scores.ceafe.f1,
        "CoNLL": row.scores.conll,
        "gain": row.gain.points if row.gain else None,
        "low": low,
        "high": high,
    }


def _policy(results: Sequence[StoryResult]) -> str:
    kept = {result.singletons for result in results}
    return "as each gold" if len(kept) > 1 else "kept" if True in kept else "dropped"
