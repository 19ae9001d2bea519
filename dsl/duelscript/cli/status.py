"""`duelscript status`."""

import click

from duelscript.cli import flags, showing
from duelscript.cli.common import Common, common_flags
from duelscript.cli.seat import show_characters


@click.command("status", epilog="Example: duelscript status game.fight Anna --as Anna")
@click.argument("file", type=flags.PATH)
@click.argument("names", nargs=-1, metavar="[NAME]...")
@showing.reader_and_format
@common_flags(seed=True, options=True, strict=True, output=True, formats=())
def command(file: str, names: tuple[str, ...], as_: str | None, common: Common) -> None:
    """Show the characters as the file's fights have left them."""
    screen = showing.Screen(common.format_, common.lang, as_, None, strict=common.strict, output=common.destination)
    found = []
    with screen.reporting():
        story = screen.load(file, common).run(common.seed)
        found = show_characters(screen, story, names)
        screen.report(story.diagnostics)
    screen.finish(characters=found)
