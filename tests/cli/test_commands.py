"""The commands that resolve stories."""

import math
from pathlib import Path

import pytest

from corefviz.evaluation.metrics import score
from corefviz.profiles import load_profile
from corefviz.schemas.store import load_schemas

NEWS = "--scorer news"


def words(line):
    return [[line["text"][start:end] for start, end in chain] for chain in line["chains"]]


def test_resolve_prints_a_line_of_json(corefviz):
    ran = corefviz("resolve tale.txt --to json")
    [line] = ran.lines()
    assert (ran.status, ran.err) == (0, "")
    assert ["Zoë", "I", "Zoë"] in words(line)
    assert line["objective"] > 0 <= line["solve_seconds"]


def test_set_changes_one_penalty_of_the_profile(corefviz):
    [line] = corefviz(f"resolve tale.txt {NEWS} --profile off --set speaker=2 --set exact=0.5").lines()
    assert line["penalties"] == {"speaker": 2, "exact": 0.5}


def test_given_mentions_are_read_only_when_asked_for(corefviz):
    Path("few.conll").write_text(Path("gold.conll").read_text().replace("(1)", "-"))
    [given] = corefviz(f"resolve few.conll {NEWS} --given-mentions").lines()
    [predicted] = corefviz(f"resolve few.conll {NEWS} --no-singletons").lines()
    assert words(given) == [["Ann", "Ann"], ["a hat"]]
    assert words(predicted) == [["Ann", "Ann"], ["Tom", "Tom"]]


def test_conll_keeps_its_header_and_warns_of_nothing(corefviz):
    ran = corefviz(f"resolve gold.conll {NEWS} --given-mentions --to conll")
    assert (ran.out.splitlines()[0], ran.err) == ("#begin document (tale); part 0", "")


def test_another_systems_chains_can_be_the_baseline(corefviz):
    Path("theirs.conll").write_text(Path("gold.conll").read_text().replace("(1)", "(0)"))
    [line] = corefviz("resolve gold.conll --scorer theirs.conll --confidence 0.9 --profile off").lines()
    assert words(line) == [["Ann", "Tom", "Ann", "Tom"], ["a hat"]]


def test_exact_reports_its_proof_and_the_model_is_written(corefviz):
    ran = corefviz(f"resolve tale.txt {NEWS} --exact --lp model.lp")
    [line] = ran.lines()
    assert (line["proved"], line["bound"]) == (True, pytest.approx(line["objective"], abs=1e-3))
    assert "proved optimal" in ran.err
    assert "Subject To" in Path("model.lp").read_text()


def test_a_rerun_takes_only_results_of_the_same_input_and_settings(corefviz):
    Path("other.txt").write_text("Ann left. She ran.")
    line = f"resolve tale.txt other.txt missing.txt {NEWS}"
    first = corefviz(line)
    assert (first.status, len(first.lines())) == (1, 2)
    assert "Took 2 results" in corefviz(line).err
    assert "Took" not in corefviz(f"{line} --set speaker=0.123").err
    Path("other.txt").write_text("Tom left. He ran.")
    changed = corefviz(line)
    assert "Took 1 result " in changed.err
    assert words(changed.lines()[1]) == [["Tom", "He"]]


def test_explain_itemises_each_flip(corefviz):
    options = f"tale.txt {NEWS} --profile off --set speaker=2 --set listener=2"
    lines = corefviz(f"explain {options} --json").lines()
    text = Path("tale.txt").read_text(encoding="utf-8")
    assert {text[slice(*line["mention"])] for line in lines} & {"I", "you"}
    for line in lines:
        assert math.fsum(item["amount"] for item in line["items"]) == pytest.approx(line["margin"])
        assert line["near_tie"] or line["margin"] > 0
    assert lines[0]["summary"] in corefviz(f"explain {options}").out


def test_the_baseline_has_nothing_to_explain(corefviz):
    assert corefviz(f"explain tale.txt {NEWS} --profile off --json") == (0, "", "")


def test_evaluate_agrees_with_resolve_and_score(corefviz):
    [tables] = corefviz(f"evaluate gold.conll {NEWS} --profile paper --json").lines()
    rows = {(row["mentions"], row["system"]): row for row in tables["Table 1: the baseline against the ILP"]}
    corefviz(f"resolve gold.conll {NEWS} --profile paper -o response.conll")
    [scores] = corefviz("score gold.conll response.conll --json").lines()
    assert len(rows) == 4
    assert rows["predicted", "ILP"]["CoNLL"] == pytest.approx(scores["conll"])
    assert "speech alone" in [row["system"] for row in tables["Table 2: each family alone"]]


def test_evaluate_needs_gold(corefviz):
    ran = corefviz("evaluate tale.txt")
    assert (ran.status, "no gold chains" in ran.err) == (1, True)


def test_tune_writes_a_profile_that_resolve_reads(corefviz):
    ran = corefviz(f"tune gold.conll {NEWS} --profile paper --given-mentions --trials 4 -o tuned.toml")
    assert "nothing held out" in ran.err
    [line] = corefviz(f"resolve tale.txt {NEWS} --profile tuned.toml").lines()
    assert line["penalties"] == load_profile("tuned.toml", "news").penalties
    assert "is an input" in corefviz("tune gold.conll --profile tuned.toml -o tuned.toml").err


def test_induce_writes_schemas_that_load(corefviz):
    plots = (
        "The {0} climbed the hill. The {0} dug a hole. The {0} buried the gold. The {0} guarded the place.",
        "The {0} baked a loaf. The {0} sliced the loaf. The {0} sold the bread. The {0} counted the coins.",
    )
    Path("tales").mkdir()
    for number, hero in enumerate(["fox", "king", "girl", "wolf", "miller", "dwarf"] * 4):
        Path(f"tales/{number}.txt").write_text(plots[number // 12].format(hero))
    assert corefviz(f"induce tales {NEWS} --size 4 -o schemas.txt").status == 0
    assert any({"dig", "bury"} <= set(schema.events) for schema in load_schemas(Path("schemas.txt")))


def test_train_hands_the_corpora_and_the_output_to_the_scorers_trainer(corefviz, monkeypatch):
    calls = []
    monkeypatch.setattr("corefviz.training.news.train", lambda *given: calls.append(given[:2]))
    Path("corpora").mkdir()
    assert corefviz("train news corpora -o weights.npz").status == 0
    assert calls == [(Path("corpora"), Path("weights.npz"))]


def test_the_cluster_rankers_tables_are_printed(corefviz, monkeypatch):
    def tables(corpora, documents, progress):
        return {f"Trained on {corpora}": {"all blocks": score((d.chains, d.chains) for d in documents)}}

    monkeypatch.setattr("corefviz.training.cluster_tables.cluster_tables", tables)
    printed = corefviz("evaluate gold.conll --cluster-tables corpora").out.splitlines()
    assert (printed[0], printed[4]) == ("## Trained on corpora", "| all blocks" + " | 100.00" * 4 + " |")
