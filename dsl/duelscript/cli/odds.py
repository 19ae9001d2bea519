"""`duelscript odds`."""

from functools import partial
from typing import Any

import click

from duelscript import Game
from duelscript.analysis import questions
from duelscript.cli import flags, moves, progress
from duelscript.cli.common import Common, Results, common_flags
from duelscript.render.odds import odds_text, varied_text


@click.command("odds", epilog="Example: duelscript odds duel.fight --vary all")
@click.argument("file", type=flags.PATH)
@flags.fight
@progress.best
@progress.exact
@progress.sample
@click.option(
    "--vary",
    multiple=True,
    metavar="NAME=VALUES",
    help="Also tries other values of an option, a field or a trait: `Fire.cost=1,2,3`, `Ann.hp=1..5`, `ties`, `all`.",
)
@moves.flag
@click.option(
    "--measure",
    "measures",
    multiple=True,
    metavar="EXPRESSION",
    help="Also gives the mean and the distribution of a value at the fight's end, such as `Ann.hp`. Repeatable.",
)
@progress.jobs
@progress.max_states
@common_flags(seed=True, options=True, strict=True, output=True)
def command(file: str, fight: str | None, vary: tuple[str, ...], common: Common, **how: Any) -> Results:
    """Give the chances of each end of the last fight."""
    progress.one_method(how["exact"], how["sample"])
    game, by_move = common.load_up_to(file, fight), how.pop("moves")
    found = _odds(game, vary, common, how)
    return moves.with_moves(found, game, common.printer, common.seed, how) if by_move else found


def _odds(game: Game, vary: tuple[str, ...], common: Common, how: dict[str, Any]) -> dict[str, Any]:
    printer = common.printer
    if vary:
        varied = progress.with_bar(
            printer, "progress-vary", partial(questions.vary, game, vary, seed=common.seed, **how)
        )
        printer.say(varied_text(varied, printer.lang))
        return varied.to_json(printer.lang)
    odds = progress.with_bar(printer, "progress-odds", partial(questions.odds, game, seed=common.seed, **how))
    printer.say(odds_text(odds, printer.lang))
    return odds.to_json()
