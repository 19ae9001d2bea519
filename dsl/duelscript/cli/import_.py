"""`duelscript import`."""

import sys
from pathlib import Path

import click

from duelscript.cli import flags, inputs
from duelscript.cli.common import Common, Results, common_flags
from duelscript.cli.saving import create, new_file
from duelscript.cli.usage import say
from duelscript.diagnostics import Mistake, error_boundary
from duelscript.exchange import importing
from duelscript.fightfile.draft import Draft
from duelscript.fightfile.store import Store
from duelscript.i18n.languages import language_by_script


@click.command("import", epilog="Example: duelscript import players.xlsx --system house.rules -o players.rules")
@click.argument("file", type=flags.PATH)
@click.option("--system", metavar="SYSTEM", help="A system's name, or a file. An export names its own.")
@click.option("--kind", metavar="KIND", help="The kind of the rows that name none, or `fighter`.")
@click.option("--sheet", multiple=True, metavar="NAME", help="Reads only that sheet of a workbook. Repeatable.")
@click.option("--ignore", multiple=True, metavar="COLUMN", help="Leaves out the column with that heading. Repeatable.")
@click.option("--keep", multiple=True, metavar="COLUMN", help="Keeps that column in the master's notes. Repeatable.")
@click.option(
    "--like", metavar="NAME", help="Gives that entry's table to the entries of a pasted list that have no dice."
)
@click.option(
    "--update",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Brings that file up to date, and shows what changed. Its own system is used.",
)
@new_file
@common_flags(strict=True, on_error={"text": None})
def command(
    file: str,
    system: str | None,
    kind: str | None,
    sheet: tuple[str, ...],
    ignore: tuple[str, ...],
    keep: tuple[str, ...],
    like: str | None,
    update: Path | None,
    output: Path | None,
    common: Common,
) -> Results:
    """Print an .xlsx workbook, a CSV, a forum's list or exported JSON as a .rules file.

    The text is in the language of the headings, unless `--lang` chooses another.
    """
    if update and output:
        raise click.UsageError(say("update-or-output"))
    printer, name = common.printer, "<stdin>" if file == inputs.STANDARD_INPUT else file
    printer.speak(language_by_script(Path(system or "").stem, kind or "", Path(file).stem, *ignore, *keep, *sheet))
    if update:
        return _update(update, _read(file), name, importing.Wishes(kind, like, sheet, ignore, keep), common)
    imported = importing.import_data(
        *(_read(file), name, system, kind, common.lang, common.plugins),
        ignore=ignore,
        folder=output.parent if output else None,
        like=like,
        keep=keep,
        sheets=sheet,
    )
    if not _is_sound(imported, common):
        return {"text": None}
    if imported.report and not printer.as_json:
        click.echo("\n".join(imported.report), err=True)
    if output:
        create(output, imported.text)
    else:
        printer.say(imported.text.removesuffix("\n"))
    return _results(imported)


@error_boundary()
def _update(path: Path, data: bytes, name: str, wishes: importing.Wishes, common: Common) -> Results:
    store = Store(path)
    old = store.read()
    draft = Draft(store.name, old)
    imported = importing.update_text(data, name, wishes, path, draft.text, common.lang, common.plugins)
    if not _is_sound(imported, common):
        return {"text": None}
    if imported.text != draft.text:
        with store.locked():
            store.replace(old, draft.with_text(imported.text))
    common.printer.say("\n".join(imported.report))
    return _results(imported)


def _is_sound(imported: importing.Imported, common: Common) -> bool:
    """Reports its warnings, which `--strict` makes errors."""
    common.printer.speak(imported.language)
    common.printer.report(imported.warnings)
    return not common.printer.errors


def _results(imported: importing.Imported) -> Results:
    return {"text": imported.text} | ({"report": list(imported.report)} if imported.report else {})


@error_boundary()
def _read(file: str) -> bytes:
    if file == inputs.STANDARD_INPUT:
        return sys.stdin.buffer.read(importing.IMPORT_BYTES + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(importing.IMPORT_BYTES + 1)
    except OSError as error:
        code = "not-a-file" if Path(file).is_dir() else "file-unreadable" if Path(file).exists() else "file-not-found"
        raise Mistake(code, name=file, cause=error.strerror) from None
