"""Runs every benchmark, or those named, each in a process of its own."""

import argparse
import pkgutil
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

from benchmarks.report import tables


def report(name: str, corpora: Path) -> None:
    module = import_module(f"benchmarks.{name}")
    if hasattr(module, "run"):
        print(f"\n## {name}\n\n{tables(module.run(corpora))}", flush=True)


def main() -> None:
    names = [m.name for m in pkgutil.iter_modules([str(Path(__file__).parent)]) if m.name != "__main__"]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("names", nargs="*", metavar="NAME")
    arguments = parser.parse_args()
    for name in arguments.names or names:
        if name not in names:
            parser.error(f"there is no benchmark named {name}")
        # Imported by name, because a spawned process cannot import __main__ from a package.
        task = import_module("benchmarks.__main__").report
        with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as process:
            process.submit(task, name, arguments.corpora).result()


if __name__ == "__main__":
    main()
