"""`duelscript run`."""

from typing import Any

import click

from duelscript.api.excerpts import events_after
from duelscript.cli import flags, showing
from duelscript.cli.common import Common, common_flags
from duelscript.cli.usage import say


@click.command("run", epilog="Example: duelscript run duel.fight --from 24 --format bbcode")
@click.argument("files", nargs=-1, required=True, metavar="FILE...", type=flags.PATH)
@click.option(
    "--from",
    "from_",
    type=click.IntRange(min=0),
    metavar="LINE",
    help="Prints only what follows that line of the file.",
)
@showing.options
@common_flags(seed=True, options=True, strict=True, output=True, formats=())
def command(
    files: tuple[str, ...], from_: int | None, as_: str | None, max_length: int | None, explain: bool, common: Common
) -> None:
    """Play the fights and print the log."""
    if from_ is not None and len(files) > 1:
        raise click.UsageError(say("from-with-several"))
    screen = showing.Screen(
        common.format_, common.lang, as_, max_length, explain, strict=common.strict, output=common.destination
    )
    seeds: list[str | None] = []
    fights: list[dict[str, Any]] = []
    between: list[dict[str, Any]] = []
    for path in files:
        with screen.reporting():
            story = screen.load(path, common).run(common.seed, raises=False)
            events = story.events() if from_ is None else events_after(story, from_)
            if seeds:
                screen.say("")
            shown = screen.show(story.fights, events, seed=story.seed, title=path if len(files) > 1 else None)
            seeds.append(shown["seed"])
            fights += [{**fight, "file": path, "seed": shown["seed"]} for fight in shown["fights"]]
            between += [{**event, "file": path} for event in shown["between"]]
            screen.report(story.diagnostics)
    screen.finish(seed=seeds[0] if seeds else None, fights=fights, between=between)
