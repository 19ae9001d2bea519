"""`duelscript balance`."""

from functools import partial
from typing import Any

import click

from duelscript.analysis import questions
from duelscript.cli import flags, progress
from duelscript.cli.common import Common, Results, common_flags
from duelscript.render.balance import balance_csv, balance_html, balance_text


@click.command("balance", epilog="Example: duelscript balance characters.rules --format html -o balance.html")
@click.argument("file", type=flags.PATH)
@click.option("--for", "only", metavar="NAME", help="Shows only that fighter, against each of the others.")
@click.option("--tune", metavar="TRAIT", help="Proposes changes to that number that even out the scores.")
@progress.best
@progress.exact
@progress.sample
@progress.jobs
@click.option(
    "--max-states", type=click.IntRange(min=1), metavar="N", help="The most states in a fight before it is estimated."
)
@common_flags(seed=True, options=True, strict=True, output=True, formats=("text", "json", "csv", "html"))
def command(file: str, common: Common, **how: Any) -> Results:
    """Compare every declared fighter with every other."""
    progress.one_method(how["exact"], how["sample"])
    printer, game = common.printer, common.load(file)
    balance = progress.with_bar(printer, "progress-balance", partial(questions.balance, game, seed=common.seed, **how))
    if common.format_ == "csv":
        # Without the byte order mark, Excel does not take the file for UTF-8.
        printer.say(balance_csv(balance, printer.lang).encode("utf-8-sig"))
    else:
        printer.say((balance_html if common.format_ == "html" else balance_text)(balance, printer.lang))
    return balance.to_json()
