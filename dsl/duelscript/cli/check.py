"""`duelscript check`."""

import click

from duelscript.cli import flags, inputs
from duelscript.cli.printing import Printer
from duelscript.output import words


@click.command("check", epilog="Example: duelscript check spells.rules")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@flags.seed
@flags.options
@flags.plugins
@flags.lang
@flags.formats("text", "json")
@flags.strict
def command(
    paths: tuple[str, ...],
    seed: str | None,
    options: dict[str, str],
    plugins: tuple[str, ...],
    lang: str | None,
    format_: str,
    strict: bool,
) -> None:
    """Report every mistake in files or folders."""
    printer = Printer(format_, lang)
    files = list(inputs.files_under(paths, ".rules", ".fight"))
    for path in files:
        if game := inputs.load(path, printer, options, plugins, strict=strict):
            found = (
                game.check(strict=strict) if seed is None else game.run(seed, strict=strict, raises=False).diagnostics
            )
            printer.report(found)
    printer.say(
        words("check-summary", printer.lang, files=len(files), errors=printer.errors, warnings=printer.warnings)
    )
    printer.finish(files=files)
