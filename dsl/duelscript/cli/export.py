"""`duelscript export`."""

import json
from pathlib import Path

import click

from duelscript.cli import flags
from duelscript.cli.common import Common, Results, common_flags
from duelscript.cli.printing import JSON_FORMAT
from duelscript.cli.saving import create, new_file
from duelscript.cli.usage import say
from duelscript.exchange import games

_OTHER_SPREADSHEETS = (".xls", ".xlsm", ".ods", ".csv", ".tsv", ".rules", ".fight")


@click.command("export", epilog="Example: duelscript export house.rules -o house.xlsx")
@click.argument("file", type=flags.PATH)
@click.option("--all", "everything", is_flag=True, help="Adds what the system itself declares.")
@new_file
@common_flags(options=True, strict=True)
def command(file: str, everything: bool, output: Path | None, common: Common) -> Results:
    """Print the entries, fighters and tactics of a file, and of the files that it uses, as JSON.

    With `-o` and a name that ends in .xlsx, they are saved as a workbook.

    With `--format json` the diagnostics are in that JSON too.
    """
    if output and output.suffix.casefold() in _OTHER_SPREADSHEETS:
        raise click.BadParameter(say("export-suffix"), param_hint="-o")
    printer, game = common.printer, common.load(file)
    printer.report(game.warnings)
    if printer.errors:
        return {}
    document = games.export(game, everything=everything)
    text = json.dumps({"format": JSON_FORMAT, "diagnostics": [], **document}, ensure_ascii=False, indent=2)
    if output and output.suffix.casefold() == ".xlsx":
        create(output, games.workbook(game, printer.lang, everything=everything))
    elif output:
        create(output, f"{text}\n")
    else:
        printer.say(text)
    return document
