"""`duelscript roll`."""

import re
import sys
from fractions import Fraction

import click

from duelscript import Diagnostic, DuelscriptError
from duelscript.api.game import new_seed
from duelscript.cli.common import Common, Results, common_flags
from duelscript.cli.printing import Printer
from duelscript.cli.roller import Roller
from duelscript.cli.usage import say
from duelscript.render import words
from duelscript.render.rolls import chart, roll_line

# An outcome in JSON takes about this much memory, and a byte more for each bit of its fraction's denominator.
_BYTES_AN_OUTCOME = 1_000
_JSON_BYTES = 120_000_000


def _faces(_: click.Context, __: click.Parameter, typed: str | None) -> list[int]:
    faces = re.split(r"[\s,]+", typed.strip("[]() ")) if typed else []
    if not all(re.fullmatch(r"[-+]?[0-9]{1,18}", face) for face in faces):
        raise click.BadParameter(say("not-faces"))
    return list(map(int, faces))


@click.command(
    "roll", context_settings={"ignore_unknown_options": True}, epilog="Example: duelscript roll 4d6kh3 --odds"
)
@click.argument("expression", nargs=-1, required=True)
@click.option("--dice", "faces", metavar="FACES", callback=_faces, help="Pins the faces, in the order rolled: 1,3,5.")
@click.option("--odds", is_flag=True, help="Gives the chance of each total, and rolls nothing.")
@common_flags(seed=True, strict=True)
def command(expression: tuple[str, ...], faces: list[int], odds: bool, common: Common) -> Results:
    """Roll dice, or give their exact odds."""
    if unknown := next((word for word in expression if re.match(r"--\w", word)), None):
        raise click.NoSuchOption(unknown, possibilities=[f"--{name}" for name in ("dice", "odds", "seed")])
    if odds and faces:
        raise click.UsageError(say("odds-with-dice"))
    dice = Roller(" ".join(expression), common.plugins)
    common.printer.report(dice.warnings)
    if odds:
        return _odds(dice, common.printer)
    return _roll(dice, common.printer, new_seed() if common.seed is None else common.seed, faces)


def _roll(dice: Roller, printer: Printer, seed: str, faces: list[int]) -> Results:
    rolled, by_chance, warnings = dice.roll(seed, faces)
    printer.say(roll_line(dice.written(printer.lang), rolled))
    if by_chance:
        printer.say(words("seed", printer.lang, seed=seed))
    printer.report(warnings)
    shown = rolled.shown
    return {
        "total": rolled.total,
        "dice": [one.face for one in shown],
        "kept": [one.kept for one in shown],
        "seed": seed,
    }


def _odds(dice: Roller, printer: Printer) -> Results:
    chances = dice.chances()
    if not printer.as_json:
        printer.say(chart(dice.written(printer.lang), chances, printer.lang))
        return {}
    if len(chances.weights) * (_BYTES_AN_OUTCOME + chances.denominator.bit_length()) > _JSON_BYTES:
        raise DuelscriptError([Diagnostic("error", "dice-odds-too-long", None, {"count": len(chances.weights)})])
    sys.set_int_max_str_digits(0)  # The fractions of many large dice have more digits than Python prints by default.
    fractions = ((total, Fraction(weight, chances.denominator)) for total, weight in chances.weights.items())
    outcomes = [
        {"total": total, "p": float(chance), "fraction": f"{chance.numerator}/{chance.denominator}"}
        for total, chance in fractions
    ]
    return {"outcomes": outcomes, "left_out": chances.left_out}
