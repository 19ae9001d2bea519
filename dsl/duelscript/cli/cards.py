"""`duelscript cards`."""

from pathlib import Path

import click

from duelscript.api.events import fighter_meant
from duelscript.cli import flags, pages
from duelscript.cli.common import Common, common_flags
from duelscript.cli.showing import naming_a_fighter
from duelscript.cli.usage import say
from duelscript.render.paper import unworded
from duelscript.render.paper.documents import cards_after, loot_after, masters_sheet_after


@click.command("cards", epilog="Example: duelscript cards game.fight --for Ivan -o ivan.html")
@click.argument("file", type=flags.PATH)
@click.option("--for", "fighter", metavar="NAME", help="Only that fighter's sheet and cards.")
@click.option("--loot", is_flag=True, help="Only the cards that nobody holds yet.")
@click.option("--master", is_flag=True, help="The master's sheet: who holds what, and who knows what.")
@click.option("--packed", is_flag=True, help="Saves paper: smaller cards, and no new page for each fighter.")
@pages.destination
@common_flags(seed=True, options=True, strict=True, formats=())
def command(
    file: str, fighter: str | None, loot: bool, master: bool, packed: bool, output: Path | None, common: Common
) -> None:
    """Make an A4 page of sheets and cards to cut out."""
    if (fighter is not None) + loot + master > 1:
        raise click.UsageError(say("one-kind-of-cards"))
    printer, game = common.printer, common.load(file)
    if fighter is not None:
        with naming_a_fighter("--for", printer.lang):
            fighter = game._compiled.system.fighters[fighter_meant(game._compiled, fighter)].label.name
    story = game.run(common.seed, raises=False)
    printer.report(story.diagnostics, unworded.in_entries(game))
    if printer.errors:
        return
    if master:
        page = masters_sheet_after(story, printer.lang, packed=packed)
    elif loot:
        page = loot_after(story, printer.lang, packed=packed)
    else:
        page = cards_after(story, printer.lang, fighter, packed=packed)
    pages.deliver(printer, output, page)
