"""Runs the named parts, or all of them, and prints a Markdown table for each."""

from argparse import ArgumentParser
from importlib import import_module
from pkgutil import iter_modules

from benchmarks import parts
from benchmarks.report import print_machine, print_table


def main() -> None:
    known = [module.name for module in iter_modules(parts.__path__)]
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=", ".join(known))
    chosen = parser.parse_args().parts or known
    if unknown := [name for name in chosen if name not in known]:
        parser.error(f"There is no part called {unknown[0]}. Choose from: {', '.join(known)}.")
    print_machine()
    for name in chosen:
        part = import_module(f"{parts.__name__}.{name}")
        print_table(f"{name}: {part.__doc__}", part.measure())


if __name__ == "__main__":
    main()
