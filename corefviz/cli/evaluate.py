"""`corefviz evaluate`."""

import json
from argparse import Namespace

from corefviz.cli.console import Console
from corefviz.cli.corpus import Corpus, open_corpus
from corefviz.cli.gold import gold_items, prepare_both, prepare_case
from corefviz.errors import CorefvizError
from corefviz.evaluation.cases import Case
from corefviz.evaluation.comparison import Row, ablate, compare
from corefviz.evaluation.report import report, score_cells
from corefviz.evaluation.table import Table


def run(arguments: Namespace, console: Console) -> None:
    if arguments.given_mentions and arguments.predicted_mentions:
        raise CorefvizError("choose --given-mentions or --predicted-mentions, or neither for both")
    with open_corpus(arguments, console) as corpus:
        tables = (_cluster_tables if arguments.cluster_tables else _ilp_tables)(corpus, arguments)
        console.clear()
        if arguments.json:
            corpus.output.write(json.dumps({t.title: t.rows for t in tables}, ensure_ascii=False) + "\n")
        else:
            corpus.output.write("\n".join(table.markdown() for table in tables))


def _ilp_tables(corpus: Corpus, arguments: Namespace) -> list[Table]:
    items = gold_items(corpus)
    cases: dict[str, list[Case]] = {}
    if arguments.given_mentions or arguments.predicted_mentions:
        for _, case in corpus.results(prepare_case, "Scoring links", items):
            cases.setdefault("given" if arguments.given_mentions else "predicted", []).append(case)
    else:
        for _, both in corpus.results(prepare_both, "Scoring links", items):
            for mentions, case in both.items():
                cases.setdefault(mentions, []).append(case)
    if not cases:
        raise CorefvizError("no story could be evaluated")
    how = corpus.settings.profile, corpus.batch.map, corpus.console.progress
    conditions = {mentions: compare(stories, *how) for mentions, stories in cases.items()}
    return report(conditions, None if arguments.no_ablations else ablate(next(iter(cases.values())), *how))


def _cluster_tables(corpus: Corpus, arguments: Namespace) -> list[Table]:
    from corefviz.training.cluster_tables import cluster_tables

    documents = [item.document for item in gold_items(corpus)]
    tables = []
    for title, rows in cluster_tables(arguments.cluster_tables, documents, corpus.console.progress).items():
        cells = [score_cells(Row(name, scores)) for name, scores in rows.items()]
        tables.append(Table(title, cells, "F1 in percent, with given mentions and no ILP."))
    return tables
