"""The `--moves` flag of `duelscript odds`."""

from functools import partial
from typing import Any

import click

from duelscript import Game
from duelscript.cli import progress
from duelscript.cli.common import Results
from duelscript.cli.printing import INTERRUPTED, Printer

flag = click.option("--moves", is_flag=True, help="Also gives the chances after each legal play, best first.")

_SHARED_FLAGS = ("exact", "sample", "jobs", "max_states", "best")


def with_moves(odds: dict[str, Any], game: Game, printer: Printer, seed: str | None, how: dict[str, Any]) -> Results:
    """Prints the plays under the odds, and adds them to the odds' JSON. Both go by one seed."""
    from duelscript.analysis.moves import moves  # Slow to import.
    from duelscript.render.moves import moves_text

    if printer.status == INTERRUPTED:
        return odds | {"moves": []}
    shared = {name: how[name] for name in _SHARED_FLAGS if name in how}
    work = partial(moves, game, seed=seed if odds["seed"] is None else odds["seed"], **shared)
    found = progress.with_bar(printer, "progress-moves", work)
    printer.say("\n" + moves_text(found, printer.lang, seed_is_said=odds["seed"] is not None))
    return odds | found.to_json()
