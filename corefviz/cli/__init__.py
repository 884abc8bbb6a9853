"""The `corefviz` command. Each subcommand is a module here with a `run`, imported only when asked for."""

import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module

from corefviz.cli.arguments import parse
from corefviz.cli.console import Console
from corefviz.errors import CorefvizWarning, describe

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = parse(argv)
    console = Console(quiet=arguments.quiet)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", CorefvizWarning)
            warnings.showwarning = console.show_warning
            import_module(f"corefviz.cli.{arguments.command or 'serve'}").run(arguments, console)
            sys.stdout.flush()
    except KeyboardInterrupt:
        console.error("interrupted")
        return INTERRUPTED
    except BrokenPipeError:
        # `| head` has seen enough. Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except Exception as error:
        if os.environ.get("COREFVIZ_DEBUG"):
            raise
        console.error(describe(error))
    finally:
        console.clear()
    return 1 if console.errors else 0
