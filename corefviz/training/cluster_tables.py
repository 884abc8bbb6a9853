"""Irwin, Komachi and Matsumoto's tables: the ranker with and without schemas, and without each block.

Each row is a ranker trained afresh. Training and evaluation use given mentions, without singletons.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from corefviz.document import Document
from corefviz.errors import CorefvizError
from corefviz.evaluation.metrics import Scores, score
from corefviz.ilp.problem import build_problem
from corefviz.ilp.solve import solve
from corefviz.progress import Progress, silent
from corefviz.schemas.store import Schema, load_schemas
from corefviz.scorers.cluster.chains import Discourse
from corefviz.scorers.cluster.features import EXTRA_BLOCKS, PAPER_BLOCKS
from corefviz.scorers.cluster.ranker import rank
from corefviz.scorers.linear.weights import Weights
from corefviz.story import Chains, chains_from_labels
from corefviz.training.cluster import fit, lesson_of
from corefviz.training.corpora import GUM, LITBANK, Example, annotated, read_corpus, with_given_mentions

NEWSWIRE = "schemas/schemas-size12.txt"
_FEATURE_SETS = {"the paper's features": PAPER_BLOCKS, "all features": PAPER_BLOCKS + EXTRA_BLOCKS}


class Variant(NamedTuple):
    blocks: tuple[str, ...]
    newswire: bool = False

    def without(self, block: str) -> "Variant":
        return self._replace(blocks=tuple(other for other in self.blocks if other != block))


def _layout() -> dict[str, dict[str, Variant]]:
    tables: dict[str, dict[str, Variant]] = {"Schemas": {}}
    for name, blocks in _FEATURE_SETS.items():
        whole = Variant(blocks)
        tables["Schemas"] |= {
            f"{name}, no schemas": whole.without("SCHEMA"),
            f"{name}, folktale schemas": whole,
            f"{name}, newswire schemas": Variant(blocks, newswire=True),
        }
        removals = {f"without {block}": whole.without(block) for block in blocks}
        tables[f"Blocks removed from {name}"] = {name: whole} | removals
    return tables


def _key_and_response(example: Example, schemas: Sequence[Schema], weights: Weights) -> tuple[Chains, Chains]:
    analysis = example.analysis
    scores = rank(Discourse(analysis, example.selection, schemas), weights).link_scores(analysis.mentions)
    response = solve(build_problem(analysis.story, scores, ()), {}).chains
    return chains_from_labels(analysis.mentions, example.labels), response


def cluster_tables(
    corpora: Path, documents: Sequence[Document], progress: Progress = silent
) -> dict[str, dict[str, Scores]]:
    """For each table's title, its rows' names and their scores on `documents`."""
    tests = [
        with_given_mentions(annotated(document), "repeated") for document in documents if document.chains
    ]
    if not tests:
        raise CorefvizError("The cluster ranker's tables need documents with gold chains.")
    inventories = {False: load_schemas(), True: load_schemas(corpora / NEWSWIRE)}
    examples = [
        with_given_mentions(text, "repeated")
        for corpus in (GUM, LITBANK)
        for text in read_corpus(corpora, corpus, progress)
    ]
    layout = _layout()
    variants = dict.fromkeys(variant for table in layout.values() for variant in table.values())
    results: dict[Variant, Scores] = {}
    for newswire, schemas in inventories.items():
        lessons = [lesson_of(example, schemas) for example in examples]
        for variant in (variant for variant in variants if variant.newswire == newswire):
            progress("Training a ranker for each row", len(results) / len(variants))
            weights = fit(lessons, blocks=variant.blocks)
            results[variant] = score(_key_and_response(test, schemas, weights) for test in tests)
    return {title: {row: results[variant] for row, variant in rows.items()} for title, rows in layout.items()}
