"""The commands and their options. Nothing heavy is imported here, so that --help answers at once."""

import argparse
import math
from collections.abc import Callable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn, TypeVar

from corefviz.formats.table import FORMATS
from corefviz.scorers.catalogue import DEFAULT_SCORER, SCORERS

Number = TypeVar("Number", int, float)

WRITABLE = [name for name, entry in FORMATS.items() if entry.writable]


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"corefviz: error: {message} (see {self.prog} --help)\n")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = Parser(
        prog="corefviz",
        description="Inspect, explain and correct coreference in stories. Without a command, serves the app.",
    )
    parser.set_defaults(quiet=False)
    parser.add_argument("--version", action="version", version=f"corefviz {version('corefviz')}")
    parser.add_argument("--port", type=_between(int, 1, 65535), help="the app's port, on loopback")
    parser.add_argument("--no-browser", action="store_true", help="do not open the app in a browser")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for define in (_resolve, _score, _convert, _explain, _evaluate, _tune, _train, _induce):
        summary = define.__doc__
        command = commands.add_parser(define.__name__.lstrip("_"), help=summary, description=summary)
        define(command)
        command.add_argument("-q", "--quiet", action="store_true", help="show no progress")
    return parser.parse_args(argv)


def _resolve(command: argparse.ArgumentParser) -> None:
    """find the chains in stories"""
    _resolving(command)
    _destination(command)
    _solving(command)
    command.add_argument("--lp", type=Path, metavar="PATH", help="also write the model as an LP file")


def _score(command: argparse.ArgumentParser) -> None:
    """score a response against a key"""
    command.add_argument("key", type=Path, metavar="KEY", help="the gold: a file or folder")
    command.add_argument("response", type=Path, metavar="RESPONSE", help="the chains to score, in any format")
    _no_singletons(command)
    _report(command)


def _convert(command: argparse.ArgumentParser) -> None:
    """write annotations in another format"""
    _files(command)
    _destination(command)
    _no_singletons(command)


def _explain(command: argparse.ArgumentParser) -> None:
    """say why each link differs from the baseline's"""
    _resolving(command)
    _solving(command)
    _report(command)


def _evaluate(command: argparse.ArgumentParser) -> None:
    """compare baseline and ILP on gold stories, with ablations"""
    _gold(command)
    command.add_argument("--predicted-mentions", action="store_true", help="use predicted mentions only")
    command.add_argument("--no-ablations", action="store_true", help="leave out Table 2, the slow part")
    command.add_argument(
        "--cluster-tables",
        type=Path,
        metavar="CORPORA",
        help="print the cluster ranker's tables instead, retraining it on CORPORA for each row",
    )
    _report(command)


def _tune(command: argparse.ArgumentParser) -> None:
    """search for the best penalties on gold stories, and write them as a profile"""
    _gold(command)
    search = command.add_argument_group("the search")
    search.add_argument(
        "--only", action="append", metavar="NAME", help="tune this constraint alone; repeatable"
    )
    search.add_argument("--trials", type=_between(int, 4), default=80, help="settings a round (default: 80)")
    search.add_argument("--rounds", type=_between(int, 1), default=1, help="each from the last (default: 1)")
    search.add_argument("--folds", type=_between(int, 0), default=5, help="to hold out, or 0 (default: 5)")
    search.add_argument("--seed", type=_between(int, 0), default=0, help="(default: 0)")
    _output(command)


def _train(command: argparse.ArgumentParser) -> None:
    """train a scorer"""
    command.add_argument("scorer", choices=list(SCORERS))
    command.add_argument(
        "corpora", type=Path, metavar="CORPORA", help="the folder that holds gum/ and litbank/"
    )
    command.add_argument(
        "-o", "--output", metavar="PATH", required=True, help="the file for the weights; for neural, a folder"
    )


def _induce(command: argparse.ArgumentParser) -> None:
    """learn narrative schemas from stories"""
    _resolving(command)
    command.add_argument("--size", type=_between(int, 2), default=12, help="verbs a schema (default: 12)")
    command.add_argument("--limit", type=_between(int, 1), default=200, help="most schemas (default: 200)")
    _output(command)


def _files(command: argparse.ArgumentParser) -> None:
    command.add_argument("files", type=Path, nargs="+", metavar="FILE", help="files or folders")


def _resolving(command: argparse.ArgumentParser) -> None:
    _model(command)
    _no_singletons(command)


def _gold(command: argparse.ArgumentParser) -> None:
    _model(command)
    command.add_argument(
        "--singletons",
        action=argparse.BooleanOptionalAction,
        help="score one-mention chains (default: yes, unless mentions are predicted and gold has none)",
    )


def _model(command: argparse.ArgumentParser) -> None:
    _files(command)
    model = command.add_argument_group("the model")
    model.add_argument(
        "--scorer",
        default=DEFAULT_SCORER,
        metavar="NAME",
        help=f"{', '.join(SCORERS)}, or a file of another model's scores or chains (default: %(default)s)",
    )
    model.add_argument(
        "--confidence",
        type=_between(float, 0, 1),
        default=0.8,
        help="the probability of each link, where the scorer is a file of chains (default: 0.8)",
    )
    model.add_argument(
        "--profile",
        default="narrative",
        metavar="off|paper|narrative|FILE",
        help="the penalties; off is the baseline (default: narrative)",
    )
    model.add_argument(
        "--set", type=_penalty, action="append", default=[], metavar="NAME=WEIGHT", help="change one penalty"
    )
    model.add_argument("--given-mentions", action="store_true", help="use the spans that the input marks")
    model.add_argument(
        "--mentions",
        choices=["all", "characters"],
        default="all",
        help="anything referred to, or only people and places (default: all)",
    )
    many = command.add_argument_group("many stories")
    many.add_argument("-j", "--jobs", type=_between(int, 1), metavar="N", help="cores to use (default: all)")
    many.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def _solving(command: argparse.ArgumentParser) -> None:
    exact = command.add_argument_group("solving to optimality")
    exact.add_argument("--exact", action="store_true", help="prove the result optimal, or report the gap")
    exact.add_argument(
        "--solver", metavar="NAME", help="any that PuLP finds; implies --exact (default: HiGHS)"
    )
    exact.add_argument(
        "--time-limit",
        type=_between(float, 0.1),
        default=60.0,
        metavar="SECONDS",
        help="a story (default: 60)",
    )


def _no_singletons(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--no-singletons", dest="singletons", action="store_false", help="leave out chains of one mention"
    )


def _destination(command: argparse.ArgumentParser) -> None:
    formats = f"{', '.join(WRITABLE)} (default: by the extension of -o, or json)"
    command.add_argument("--to", choices=WRITABLE, metavar="FORMAT", help=formats)
    command.add_argument(
        "-o",
        "--output",
        metavar="PATH",
        help="a file, or a folder/ for a file each (default: standard output)",
    )


def _report(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")
    _output(command)


def _output(command: argparse.ArgumentParser) -> None:
    command.add_argument("-o", "--output", metavar="PATH", help="a file (default: standard output)")


def _between(kind: Callable[[str], Number], least: float, most: float = math.inf) -> Callable[[str], Number]:
    def number(text: str) -> Number:
        value = kind(text)
        if not (least <= value <= most and value < math.inf):
            bounds = f"from {least} to {most}" if most < math.inf else f"{least} or more"
            raise argparse.ArgumentTypeError(f"{text} must be a number, {bounds}")
        return value

    return number


def _penalty(text: str) -> tuple[str, float]:
    name, _, weight = text.partition("=")
    try:
        return name.strip(), _between(float, 0)(weight)
    except ValueError:
        raise argparse.ArgumentTypeError(f"“{text}” is not NAME=WEIGHT, such as speaker=0.5") from None
