"""`duelscript import`."""

import sys
from pathlib import Path

import click

from duelscript import DuelscriptError
from duelscript.api import exchange
from duelscript.api.game import hardened
from duelscript.cli import flags, inputs
from duelscript.cli.printing import Printer
from duelscript.diagnostics import Mistake


@click.command("import", epilog="Example: duelscript import players.csv --system house.rules --kind fighter")
@click.argument("file", type=flags.PATH)
@click.option("--system", metavar="SYSTEM", help="A system's name, or a file. Exported JSON names its own.")
@click.option("--kind", metavar="KIND", help="The kind of the rows that name none, or `fighter`.")
@flags.plugins
@flags.lang
@flags.formats("text", "json")
@flags.strict
def command(
    file: str,
    system: str | None,
    kind: str | None,
    plugins: tuple[str, ...],
    lang: str | None,
    format_: str,
    strict: bool,
) -> None:
    """Print exported JSON, or a spreadsheet's CSV, as a .rules file.

    The text is in the language of the headings, unless `--lang` chooses another.
    """
    printer, text = Printer(format_, lang), None
    try:
        name = "<stdin>" if file == inputs.STANDARD_INPUT else file
        imported = exchange.import_data(_read(file), name, system, kind, lang, plugins)
        printer.speak(imported.language)
        printer.report(hardened(imported.warnings) if strict else imported.warnings)
        if not printer.errors:
            text = imported.text
            printer.say(text.removesuffix("\n"))
    except DuelscriptError as error:
        printer.speak(error.language)
        printer.report(error.diagnostics)
    printer.finish(text=text)


def _read(file: str) -> bytes:
    if file == inputs.STANDARD_INPUT:
        return sys.stdin.buffer.read(exchange.IMPORT_BYTES + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(exchange.IMPORT_BYTES + 1)
    except OSError as error:
        code = "not-a-file" if Path(file).is_dir() else "file-unreadable" if Path(file).exists() else "file-not-found"
        raise DuelscriptError([Mistake(code, name=file, cause=error.strerror).diagnostic]) from None
