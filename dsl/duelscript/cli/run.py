"""`duelscript run`."""

from typing import Any

import click

from duelscript.cli import flags, inputs
from duelscript.cli.printing import Printer
from duelscript.output import words
from duelscript.output.account import account
from duelscript.output.terminal import log_text


@click.command("run", epilog="Example: duelscript run duel.fight --explain --seed monday")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--explain", is_flag=True, help="Adds the clause behind each verdict.")
@flags.seed
@flags.options
@flags.plugins
@flags.lang
@flags.formats("text", "json")
@flags.strict
def command(
    files: tuple[str, ...],
    explain: bool,
    seed: str | None,
    options: dict[str, str],
    plugins: tuple[str, ...],
    lang: str | None,
    format_: str,
    strict: bool,
) -> None:
    """Play the fights and print the log."""
    printer = Printer(format_, lang)
    fights: list[dict[str, Any]] = []
    seeds = []
    for path in files:
        game = inputs.load(path, printer, options, plugins, strict=strict)
        if game is None:
            continue
        story = game.run(seed, strict=strict, raises=False)
        seeds.append(story.seed)
        if printer.as_json:
            fights += [{**fight.to_json(printer.lang), "file": path, "seed": story.seed} for fight in story.fights]
        else:
            log = log_text(account(story, printer.lang, explain=explain)) or words("no-fights", printer.lang)
            heading = f"{path}\n\n" if len(files) > 1 else ""
            printer.say(f"{heading}{log}\n\n{words('seed', printer.lang, seed=story.seed)}")
        printer.report(story.diagnostics)
    printer.finish(seed=seeds[0] if seeds else seed, fights=fights)
