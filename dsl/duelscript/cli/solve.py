"""`duelscript solve`."""

from functools import partial
from typing import Any

import click

from duelscript.analysis import questions
from duelscript.cli import flags, progress
from duelscript.cli.common import Common, Results, common_flags
from duelscript.render.odds import solution_text


@click.command("solve", epilog="Example: duelscript solve duel.fight")
@click.argument("file", type=flags.PATH)
@flags.fight
@progress.max_states
@common_flags(seed=True, options=True, strict=True, output=True)
def command(file: str, fight: str | None, common: Common, **how: Any) -> Results:
    """Find who wins a fight with no dice, and how."""
    printer, game = common.printer, common.load_up_to(file, fight)
    solution = progress.with_bar(printer, "progress-solve", partial(questions.solve, game, seed=common.seed, **how))
    printer.say(solution_text(solution, printer.lang))
    return solution.to_json()
