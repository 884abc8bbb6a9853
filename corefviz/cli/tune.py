"""`corefviz tune`."""

from argparse import Namespace

from corefviz.cli.console import Console
from corefviz.cli.corpus import open_corpus
from corefviz.cli.gold import gold_items, prepare_case
from corefviz.evaluation.search import Tuning, search
from corefviz.formats.files import counted
from corefviz.profiles import Profile, to_toml


def run(arguments: Namespace, console: Console) -> None:
    Profile(dict.fromkeys(arguments.only or (), 0.0))  # refuses a name that is no constraint's
    with open_corpus(arguments, console) as corpus:
        cases = [case for _, case in corpus.results(prepare_case, "Scoring links", gold_items(corpus))]
        tuning = search(
            cases,
            corpus.settings.profile,
            names=arguments.only,
            trials=arguments.trials,
            rounds=arguments.rounds,
            folds=arguments.folds,
            seed=arguments.seed,
            mapper=corpus.batch.map,
            progress=console.progress,
        )
        console.clear()
        summary = _summary(tuning, len(cases))
        corpus.output.write(f"# {summary}\n{to_toml(tuning.profile)}")
        if corpus.output.path:
            console.note(summary)


def _summary(tuning: Tuning, stories: int) -> str:
    held_out = "nothing held out"
    if tuning.held_out is not None:
        folds = counted(tuning.folds, "passage" if tuning.by_passage else "fold")
        held_out = f"{tuning.held_out:.2f} held out in {folds}, {tuning.held_out_gain}"
    on = "one story" if stories == 1 else f"{stories} stories"
    return f"CoNLL F1 on {on}: {tuning.start:.2f} at the start; {tuning.tuned:.2f} tuned; {held_out}"
