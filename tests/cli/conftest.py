import json
from typing import NamedTuple

import pytest

from corefviz.cli import main

TALE = (
    'Zoë lived by a mill. "I saw you," Zoë told Tom. "I know," said Tom. '
    "A miller came to the mill, and the miller gave Tom his hat."
)
GOLD = """#begin document (tale); part 0
tale 0 0 Ann (0)
tale 0 1 met -
tale 0 2 Tom (1)
tale 0 3 . -

tale 0 0 Ann (0)
tale 0 1 took -
tale 0 2 a (2
tale 0 3 hat 2)
tale 0 4 from -
tale 0 5 Tom (1)
tale 0 6 . -

#end document
"""


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def corefviz(tmp_path, monkeypatch, capsys):
    """Runs a command line in a folder that holds tale.txt and gold.conll."""
    folder = tmp_path / "work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    (folder / "tale.txt").write_text(TALE, encoding="utf-8")
    (folder / "gold.conll").write_text(GOLD)

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run
