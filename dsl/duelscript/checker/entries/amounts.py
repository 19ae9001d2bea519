"""Reads an effect's amount: a number or dice that is not simply negative, a range or a time."""

from collections.abc import Sequence

from duelscript.checker.context import Checker
from duelscript.checker.entries.literals import read_whole
from duelscript.diagnostics import Mistake, phrase
from duelscript.dice import Dice
from duelscript.i18n.folding import fold
from duelscript.i18n.languages import vocabulary
from duelscript.model.types import Primitive
from duelscript.syntax.lexer import Token, span
from duelscript.syntax.misreads import range_as_dice

_DASHES = ("JOIN", "MINUS", "_RANGE")


def refuse_a_time(tokens: Sequence[Token]) -> None:
    """`damage 2 turns` begins with a good amount, and is still none. A unit of one letter may be another word."""
    if [token.type for token in tokens[:2]] == ["NUMBER", "WORD"]:
        unit = fold(tokens[1].text)
        if unit in vocabulary("units") and (len(unit) > 1 or len(tokens) == 2):
            raise Mistake("amount-is-time", span(tokens[:2]), text=span(tokens[:2]).text)


def read_amount(checker: Checker, tokens: Sequence[Token]) -> Dice:
    place, types = span(tokens), [token.type for token in tokens]
    if len(tokens) > 2 and types[0] == types[2] == "NUMBER" and types[1] in _DASHES and types[3:4] != ["WORD"]:
        raise _range(tokens)
    try:
        dice: Dice = read_whole(checker, tokens, Primitive.DICE, place)
    except Mistake as mistake:
        found = mistake.diagnostic
        if found.code == "not-written-so" and found.hints[0].key == "habit-fraction":
            raise
        if found.code.startswith("dice-") and found.code != "dice-unreadable" and any(map(str.isdigit, place.text)):
            raise
        modifiers = [routine.label for routine in checker.system.modifiers.values()]
        guesses = found.hints if found.code == "unknown-in-dice" else ()
        hints = guesses or [phrase("amount-may-add", names=modifiers)] * bool(modifiers)
        raise Mistake("not-an-amount", place, *hints, text=place.text) from None
    if checker.totals_of(dice).intervals[-1][1] < 0:
        raise Mistake("amount-negative", place, text=place.text)
    return dice


def _range(tokens: Sequence[Token]) -> Mistake:
    place = span(tokens[:3])
    return Mistake("amount-is-range", place, *range_as_dice(tokens[0], tokens[2]), text=place.text)
