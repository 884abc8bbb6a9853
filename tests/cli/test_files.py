"""`convert` and `score`, and through them how every command treats files."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from corefviz.cli.arguments import WRITABLE


def copy_gold(*paths):
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(Path("gold.conll").read_bytes())


def files_in(folder):
    return sorted(path.relative_to(folder).as_posix() for path in Path(folder).rglob("*.*"))


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "corefviz", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "resolve" in ran.stdout
    assert not imported & {"numpy", "spacy", "streamlit", "scipy", "numba"}


def test_output_is_utf8_whatever_the_locale(corefviz):
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"}
    command = [sys.executable, "-m", "corefviz", "convert", "tale.txt", "--to", "conll"]
    assert "Zoë".encode() in subprocess.run(command, capture_output=True, env=environment, check=True).stdout


def test_no_command_serves_the_app(corefviz, monkeypatch):
    calls = []
    monkeypatch.setattr(
        "corefviz.cli.serve.serve", lambda port, open_browser: calls.append((port, open_browser))
    )
    corefviz(""), corefviz("--port 8600 --no-browser")
    assert calls == [(None, True), (8600, False)]


@pytest.mark.parametrize("name", WRITABLE)
def test_every_format_is_written(corefviz, name):
    assert corefviz(f"convert gold.conll --to {name} -o out/").status == 0
    assert all(path.stat().st_size for path in Path("out").iterdir())


@pytest.mark.parametrize("path", ["a.json", "a.jsonl", "a.conllu", "a.ann", "a.zip"])
def test_the_extension_picks_a_format_that_scores_as_the_original(corefviz, path):
    corefviz(f"convert gold.conll -o {path}")
    assert corefviz(f"score gold.conll {path} --json").lines()[0]["conll"] == 100


def test_json_holds_character_offsets(corefviz):
    [line] = corefviz("convert gold.conll --to json --no-singletons").lines()
    assert [[line["text"][a:b] for a, b in chain] for chain in line["chains"]] == [
        ["Ann", "Ann"],
        ["Tom", "Tom"],
    ]


def test_singletons_are_scored_unless_left_out(corefviz):
    corefviz("convert gold.conll --no-singletons -o response.conll")
    [kept] = corefviz("score gold.conll response.conll --json").lines()
    assert (kept["bcub"]["precision"], kept["bcub"]["recall"]) == (100, pytest.approx(80))
    assert corefviz("score gold.conll response.conll --json --no-singletons").lines()[0]["conll"] == 100
    assert "Singletons are kept" in corefviz("score gold.conll response.conll").out


def test_score_agrees_with_the_reference_scorer_where_the_words_differ(corefviz, shared):
    folder = shared / "formats" / "scorer"
    [scores] = corefviz(f"score {folder}/TC-A.key {folder}/TC-A-4.response --json").lines()
    assert scores["muc"]["f1"] == pytest.approx(100 / 3, abs=0.01)


@pytest.mark.parametrize("output", ["gold.conll", "./gold.conll", "link.conll", "."])
def test_no_output_overwrites_its_input(corefviz, output):
    Path("link.conll").symlink_to("gold.conll")
    before = Path("gold.conll").read_bytes()
    ran = corefviz(f"convert gold.conll --to conll -o {output}")
    assert (ran.status, Path("gold.conll").read_bytes()) == (1, before)
    assert "is an input" in ran.err


def test_the_text_beside_a_brat_file_is_an_input_too(corefviz):
    corefviz("convert gold.conll -o a.ann")
    assert "is an input" in corefviz("convert a.ann --to json -o a.txt").err
    assert "is an input" in corefviz("convert tale.txt -o tale.ann").err
    assert not Path("tale.ann").exists()


def test_a_failed_write_leaves_the_old_file(corefviz, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    Path("out.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    ran = corefviz("convert gold.conll -o out.json")
    assert ran.err.endswith("out.json: No space left on device\n")
    assert (Path("out.json").read_text(), list(Path().glob(".*"))) == ("old", [])


def test_a_folder_keeps_its_shape_and_one_bad_file_stops_nothing(corefviz):
    copy_gold("in/a.conll", "in/a.key", "in/deep/b.conll", "in/.hidden/c.conll")
    Path("in/bad.json").write_text("{")
    ran = corefviz("convert in --to jsonl -o out")
    assert files_in("out") == ["a.jsonl", "a_2.jsonl", "deep/b.jsonl"]
    assert (ran.status, ran.err.count("error"), "bad.json" in ran.err) == (1, 1, True)


def test_an_earlier_output_inside_the_folder_is_not_read(corefviz):
    copy_gold("in/a.conll")
    assert [corefviz("convert in -o in/out").status for _ in range(2)] == [0, 0]
    assert files_in("in/out") == ["a.json"]


def test_a_brat_pair_is_one_document(corefviz):
    corefviz("convert gold.conll --to brat -o pair")
    assert len(corefviz("convert pair").lines()) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("convert missing.txt", "missing.txt: No such file"),
        ("convert gold.conll --to pdf", "invalid choice"),
        ("convert gold.conll -o tale.txt/a.json", "not a folder"),
        ("score gold.conll tale.txt", "no chains"),
        ("resolve tale.txt --set speaker", "NAME=WEIGHT"),
        ("resolve tale.txt --set speaker=nan", "must be a number"),
        ("resolve tale.txt --set speakr=1", "Did you mean 'speaker'"),
        ("resolve tale.txt --scorer best", "neither a scorer"),
        ("resolve tale.txt --solver Best", "no solver called Best"),
        ("resolve tale.txt --profile missing.toml", "missing.toml"),
        ("resolve tale.txt --given-mentions", "needs annotations"),
        ("train news missing -o weights.npz", "not a folder"),
    ],
)
def test_an_error_is_one_line(corefviz, line, cause):
    ran = corefviz(line)
    assert ran.status != 0
    assert (ran.out, ran.err.count("\n")) == ("", 1)
    assert cause in ran.err
