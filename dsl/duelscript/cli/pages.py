"""The `-o` of the commands that print a document: it goes to standard output or into a file."""

from pathlib import Path

import click

from duelscript.cli.printing import Printer
from duelscript.cli.usage import say
from duelscript.loading.uses import SUFFIXES


def _not_a_source(_: click.Context, __: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.casefold() in SUFFIXES:
        raise click.BadParameter(say("output-is-a-source", suffix=path.suffix))
    return None if str(path) == "-" else path


destination = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_not_a_source,
    help="Writes to that file, in place of standard output.",
)


def deliver(printer: Printer, output: Path | None, page: str | bytes) -> None:
    if output is None:
        printer.say(page)
    else:
        printer.save(output, page)
