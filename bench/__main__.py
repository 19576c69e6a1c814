"""Runs the named benchmarks, or all of them, and exits with 1 if a figure misses its target."""

import asyncio
import importlib
import os
import pkgutil
import platform
import sys

import click

from bench import suites
from bench.figure import Figure

NAMES = sorted(module.name for module in pkgutil.iter_modules(suites.__path__))


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    click.echo(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = False
    for name in names or NAMES:
        suite = importlib.import_module(f"{suites.__name__}.{name}")
        click.echo(f"\n{name}: {suite.__doc__}")
        figures: list[Figure] = asyncio.run(suite.measure())
        for figure in figures:
            click.echo(f"  {figure}")
            missed |= figure.missed
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
