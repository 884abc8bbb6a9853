"""Runs the manual's examples: every `python` block, and every `sh` block of corefviz commands.

A `console` block is one that needs what a test lacks, such as a corpus, a cluster or an hour.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from corefviz.cli import main
from corefviz.cli.arguments import parse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [
        pytest.param(code, id=f"{page.name}-{number}")
        for page in PAGES
        for number, code in enumerate(
            re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL), 1
        )
    ]


def commands(code):
    lines = (
        shlex.split(line.removeprefix("$ "), comments=True) for line in code.replace("\\\n", "").splitlines()
    )
    return [words[1:] for words in lines if words[:1] == ["corefviz"]]


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "sample_stories", tmp_path / "sample_stories")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("code", blocks("python"))
def test_an_example_runs_and_prints_what_its_last_comments_say(code, checkout, capsys):
    exec(code, {"__name__": "example"})
    promised = re.search(r"(?:^# .*\n)*\Z", code, re.MULTILINE).group()
    assert capsys.readouterr().out.endswith(re.sub(r"(?m)^# ", "", promised))


@pytest.mark.parametrize("code", blocks("sh"))
def test_commands_succeed(code, checkout):
    assert {main([*arguments, "-q"]) for arguments in commands(code)} == {0}


@pytest.mark.parametrize("code", [block for block in blocks("console") if any(commands(*block.values))])
def test_commands_that_cannot_be_run_here_have_real_options(code):
    for arguments in filter(None, commands(code)):
        assert parse(arguments).command == arguments[0]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [
                re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
