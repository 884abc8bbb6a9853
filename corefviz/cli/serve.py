"""`corefviz` alone: the app."""

from argparse import Namespace

from corefviz.cli.console import Console
from corefviz.ui.serve import serve


def run(arguments: Namespace, console: Console) -> None:
    serve(arguments.port, open_browser=not arguments.no_browser)
