"""`corefviz score`."""

import json
from argparse import Namespace

from corefviz.cli.console import Console
from corefviz.cli.inputs import files_read, find_inputs, read_items
from corefviz.cli.outputs import Output
from corefviz.errors import CorefvizError
from corefviz.evaluation.alignment import align, paired
from corefviz.evaluation.metrics import score
from corefviz.evaluation.table import metric_table


def run(arguments: Namespace, console: Console) -> None:
    sides = [find_inputs([path]) for path in (arguments.key, arguments.response)]
    output = Output(arguments.output, files_read(sides[0] + sides[1]))
    keys, responses = ([item.document for item in read_items(side, console)] for side in sides)
    if console.errors:
        return  # a score over part of the files would pass for the whole
    for path, documents in ((arguments.key, keys), (arguments.response, responses)):
        if all(document.chains is None for document in documents):
            raise CorefvizError(f"{path} is plain text, with no chains to score")
    alignments = [align(key, response) for key, response in paired(keys, responses)]
    scores = score([(each.key, each.response) for each in alignments], arguments.singletons)
    if arguments.json:
        output.write(json.dumps(scores.as_dict()) + "\n")
    else:
        output.write(metric_table("Scores", scores, arguments.singletons).markdown())
