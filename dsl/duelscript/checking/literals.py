"""Reads a value as it stands on a sheet or in a row. Its type says how."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from duelscript.checking import expressions
from duelscript.checking.context import Checker, Scope
from duelscript.checking.cursor import Cursor
from duelscript.checking.dice import read_dice
from duelscript.checking.meanings import entries_named, the_entry
from duelscript.checking.sayings import text_of
from duelscript.diagnostics import AlreadyReported, Mistake, Place
from duelscript.dice import Dice, Variable
from duelscript.model.code import Call, Local, Return, Slot, Step, walk
from duelscript.model.labels import Label
from duelscript.model.types import SECONDS, Choice, Condition, Duration, EntryOf, ListOf, Maybe, Number, Plain, Type
from duelscript.syntax.building import whole_number
from duelscript.syntax.names import Name, name_of
from duelscript.syntax.parser import AUTHORS_KEYWORDS, parse
from duelscript.syntax.tokens import Token, key_of_tokens, span
from duelscript.text.folding import fold
from duelscript.text.languages import vocabulary
from duelscript.text.phrasebook import Text

_LONGEST_NAME = 30


def read_whole(checker: Checker, tokens: Sequence[Token], type_: Type, line: Place) -> Any:
    """The value that is all of the tokens."""
    cursor = Cursor(tokens, line)
    value = read_value(checker, cursor, type_, greedy=True)
    cursor.finish()
    return value


def read_value(checker: Checker, cursor: Cursor, type_: Type, *, greedy: bool) -> Any:
    """The next value. A `greedy` name, text or dice runs to the next comma; another leaves what it cannot use."""
    word = vocabulary("words").get(key_of_tokens(cursor.run())) if cursor.at("WORD") else None
    if isinstance(type_, Maybe):
        if cursor.done or word == "nothing":
            cursor.take(len(cursor.run()))
            return None
        type_ = type_.inner
    if isinstance(type_, ListOf):
        if word in ("no", "nothing") and type_.item is not Plain.FLAG and len(cursor.run()) == len(cursor.rest):
            cursor.take(len(cursor.rest))
        return _list(checker, cursor, type_.item)
    if cursor.done or cursor.at("_COMMA"):
        raise Mistake("value-missing", cursor.place, wanted=type_)
    match type_:
        case Number():
            return _number(cursor, type_)
        case Plain.DURATION:
            return _duration(checker, cursor)
        case Plain.TEXT:
            return _text(cursor, greedy)
        case Plain.DICE:
            return _dice(checker, cursor, greedy)
        case Condition():
            return _condition(checker, cursor.take(len(cursor.rest)), type_)
    return _named(checker, cursor, type_, greedy)


def _list(checker: Checker, cursor: Cursor, item: Type) -> tuple[Any, ...]:
    values = []
    while not cursor.done:
        values.append(read_value(checker, cursor, item, greedy=True))
        if not cursor.skip("_COMMA"):
            break
    return tuple(values)


def _not_a(cursor: Cursor, type_: Type) -> Mistake:
    return Mistake("wrong-value", cursor.place, text=cursor.place.text, wanted=type_)


def _number(cursor: Cursor, type_: Number) -> int:
    wrong = _not_a(cursor, type_)
    negative = cursor.skip("MINUS")
    if not negative:
        cursor.skip("PLUS")
    if not cursor.at("NUMBER"):
        raise wrong
    number = whole_number(cursor.take()[0]) * (-1 if negative else 1)
    if cursor.at("_DOT", "NUMBER") or not type_.allows(number):
        raise wrong
    return number


def _duration(checker: Checker, cursor: Cursor) -> Duration:
    """One amount with its unit, or several to be added, as in `1 minute 30 seconds`."""
    wrong = _not_a(cursor, Plain.DURATION)
    parts: list[Duration] = []
    while not parts or cursor.at("NUMBER", "WORD"):
        if not cursor.at("NUMBER"):
            raise wrong
        amount: int | Fraction = whole_number(cursor.take()[0])
        if cursor.at("_DOT", "NUMBER") or cursor.at("_COMMA", "NUMBER", "WORD"):
            digits = cursor.take(2)[1]
            amount += Fraction(whole_number(digits), 10 ** len(digits.text))
        if not cursor.at("WORD"):
            raise wrong
        unit = name_of(cursor.take())
        if unit.key not in vocabulary("units"):
            raise checker.unknown("unknown-unit", unit, vocabulary("units"))
        cursor.skip("_DOT")
        parts.append(Duration(amount, vocabulary("units")[unit.key]))
    if any(part.unit == "turn" for part in parts) and (len(parts) > 1 or parts[0].amount.denominator != 1):
        raise wrong
    return parts[0] if len(parts) == 1 else Duration(sum(part.amount * SECONDS[part.unit] for part in parts), "second")


def _text(cursor: Cursor, greedy: bool) -> Text:
    if greedy and all(token.type == "STRING" for token in cursor.rest):
        return text_of(cursor.take(len(cursor.rest)))
    if not greedy:
        if not cursor.at("STRING"):
            raise Mistake("text-needs-quotes", cursor.place)
        return text_of(cursor.take())
    lines: dict[int, list[Token]] = {}
    for token in cursor.take(len(cursor.rest)):
        lines.setdefault(token.line, []).append(token)
    return Text((" ".join(span(line).text for line in lines.values()),))


def _dice(checker: Checker, cursor: Cursor, greedy: bool) -> Dice:
    def modifier(name: Name) -> Dice:
        routine = checker.modifiers.get(name.key)
        if routine is None or not isinstance(routine.gives, Number):
            raise checker.unknown("unknown-in-dice", name, checker.modifiers.spellings)
        return Variable(routine.label.name, routine.label.names, routine.gives.lowest, routine.gives.highest)

    run = cursor.run()
    first: Mistake | None = None
    for length in range(len(run), max(0, len(run) - (1 if greedy else _LONGEST_NAME)), -1):
        try:
            dice = read_dice(run[:length], checker.toolkit.notation, modifier)
        except Mistake as mistake:
            first = first or mistake
        else:
            cursor.take(length)
            return dice
    raise first or AlreadyReported


def _condition(checker: Checker, tokens: Sequence[Token], type_: Condition) -> int:
    place = span(tokens)
    parameters = [checker.variable(label, wanted) for label, wanted in type_.parameters]
    routine = checker.routine("condition", Label((place.text,)), place, parameters, Plain.FLAG)
    test = expressions.condition(Scope.of(checker, routine), parse("condition", tokens, AUTHORS_KEYWORDS))
    routine.body = (Step(Return(test), place),)
    checker.must_be_pure.append((test, place))
    read = [parameter.local for parameter in parameters]
    if not any(isinstance(part, Slot | Call) or (isinstance(part, Local) and part in read) for part in walk(test)):
        checker.report.warning("constant-condition", place)
    return routine.index


def _named(checker: Checker, cursor: Cursor, type_: Type, greedy: bool) -> Any:
    run = cursor.run()
    if len(cursor.rest) > len(run) and cursor.rest[len(run)].type == "STRING" and checker.kinds.get(key_of_tokens(run)):
        run = cursor.rest[: len(run) + 1]
    for length in range(len(run), len(run) - 1 if greedy else 0, -1):
        if length <= _LONGEST_NAME and (found := look_up(checker, name_of(run[:length]), type_)):
            cursor.take(length)
            return found[0]
    raise not_found(checker, name_of(run), type_)


def look_up(checker: Checker, name: Name, type_: Type) -> Sequence[Any]:
    """The value of that type that has the name, alone in a list, or an empty list."""
    match type_:
        case EntryOf():
            kinds = type_.concrete
            fitting = [entry for entry in entries_named(checker, name.key) if entry.kind in kinds]
            return [the_entry(fitting, name).index] if fitting else []
        case Choice(values=values):
            return [value for value, label in values.items() if name.key in label.keys]
        case Plain.FLAG:
            word = vocabulary("words").get(name.key)
            return [word == "yes"] if word in ("yes", "no") else []
        case Plain.FIGHTER:
            return checker.fighters.all(name.key)
        case Plain.TACTIC:
            return checker.tactics.all(name.key)
        case Plain.TRAIT:
            return [trait.label.name for trait in checker.traits.all(name.key)]
    return []


def not_found(checker: Checker, name: Name, type_: Type) -> Exception:
    match type_:
        case EntryOf():
            if others := entries_named(checker, name.key):
                return Mistake("wrong-kind", name.place, name=name.text, kind=others[0].kind.label, wanted=type_)
            kinds = type_.concrete
            known = [spelt for entry in checker.game.entries if entry.kind in kinds for spelt in entry.label.names]
            return checker.unknown("unknown-entry", name, known, wanted=type_)
        case Plain.FIGHTER:
            return checker.unknown("unknown-fighter", name, checker.fighters.spellings)
        case Plain.TACTIC:
            return checker.unknown("unknown-tactic", name, checker.tactics.spellings)
        case Plain.TRAIT:
            return checker.unknown("unknown-trait", name, checker.traits.spellings)
    known = [spelt for label in type_.values.values() for spelt in label.names] if isinstance(type_, Choice) else []
    return checker.unknown("wrong-value", name, known, text=name.text, wanted=type_)


def is_keyword(token: Token, keyword: str) -> bool:
    return token.type == "WORD" and vocabulary("keywords").get(fold(token.text)) == keyword
