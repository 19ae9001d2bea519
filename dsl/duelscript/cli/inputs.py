"""Finds and loads the files that a command line names."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import duelscript
from duelscript import DuelscriptError, Game, limits
from duelscript.api.game import hardened
from duelscript.cli.printing import Printer

STANDARD_INPUT = "-"


def files_under(paths: Iterable[str], *suffixes: str) -> Iterator[str]:
    """Each file as named, and in each folder the files with those suffixes."""
    for path in paths:
        if Path(path).is_dir() and path != STANDARD_INPUT:
            found = (one for one in Path(path).rglob("*") if one.suffix.casefold() in suffixes and not one.is_dir())
            yield from map(str, sorted(found))
        else:
            yield path


def load(
    path: str, printer: Printer, options: Mapping[str, str], plugins: Sequence[str], *, strict: bool = False
) -> Game | None:
    """The game, or None once its mistakes have been reported. The printer takes up the file's language."""
    try:
        if path == STANDARD_INPUT:
            text = sys.stdin.buffer.read(limits.FILE_BYTES + 1)
            game = duelscript.loads(text, path="<stdin>", options=options, plugins=plugins)
        else:
            game = duelscript.load(path, options=options, plugins=plugins)
    except DuelscriptError as error:
        printer.speak(error.language)
        printer.report(hardened(error.diagnostics) if strict else error.diagnostics)
        return None
    printer.speak(game.language)
    return game
