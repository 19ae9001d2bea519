"""`duelscript book`."""

from pathlib import Path

import click

from duelscript import Reader
from duelscript.api.secrecy import reader_called
from duelscript.cli import flags, pages
from duelscript.cli.common import Common, common_flags
from duelscript.cli.usage import say
from duelscript.render.paper import unworded
from duelscript.render.paper.documents import BOOK_FORMATS, book, summary


def _reader(_: click.Context, __: click.Parameter, typed: str) -> Reader:
    reader = reader_called(typed)
    if isinstance(reader, str):
        raise click.BadParameter(say("not-one-of", value=repr(typed), choices="'players', 'master'"))
    return reader


@click.command("book", epilog="Example: duelscript book club.rules -o rulebook.html")
@click.argument("file", type=flags.PATH)
@click.option(
    "--as",
    "reader",
    default="players",
    show_default=True,
    metavar="players|master",
    callback=_reader,
    help="The master's book has the orders, the notes and all that is found in play too.",
)
@click.option("--summary", "in_short", is_flag=True, help="Only the main rules, for players, on one page.")
@pages.destination
@common_flags(options=True, strict=True, formats=BOOK_FORMATS)
def command(file: str, reader: Reader, in_short: bool, output: Path | None, common: Common) -> None:
    """Print the rulebook of what a file loads."""
    printer, game = common.printer, common.load(file)
    printer.report(game.warnings, [*unworded.in_house_rules(game), *([] if in_short else unworded.in_entries(game))])
    if not printer.errors:
        lang, format_ = printer.lang, common.format_
        pages.deliver(printer, output, summary(game, lang, format_) if in_short else book(game, lang, format_, reader))
