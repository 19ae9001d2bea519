"""Reads a literal value on a sheet or in a row. The expected type decides how."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, takewhile
from typing import Any

from duelscript.checker.context import Checker, Scope
from duelscript.checker.entries.cursor import Cursor
from duelscript.checker.entries.dice import read_dice
from duelscript.checker.expressions import infer
from duelscript.checker.expressions.messages import text_of
from duelscript.checker.expressions.resolve import entries_named, the_entry
from duelscript.checker.naming import loosely_named
from duelscript.diagnostics import AlreadyReported, Mistake, Span
from duelscript.diagnostics.model import raise_together
from duelscript.dice import Dice, Variable
from duelscript.i18n.folding import fold
from duelscript.i18n.languages import spellings_of, vocabulary
from duelscript.i18n.phrasebook import Text
from duelscript.model.ir import Call, Const, Local, Node, Op, Return, Slot, Step, walk
from duelscript.model.labels import Label
from duelscript.model.system import Entry
from duelscript.model.types import (
    SECONDS,
    Choice,
    Condition,
    Duration,
    EntryOf,
    ListOf,
    Maybe,
    Number,
    Primitive,
    Type,
    definite,
)
from duelscript.syntax.ast.names import Name, name_of
from duelscript.syntax.lexer import Token, key_of_tokens, span, text_of_lines
from duelscript.syntax.misreads import warn_of_misread_dice
from duelscript.syntax.parser import AUTHORS_KEYWORDS, parse
from duelscript.syntax.parts import whole_number
from duelscript.syntax.recovery.foreign_syntax import decimal_fraction

_LONGEST_NAME = 30
_MOST_FAILURES = 20
_MOST_DECIMALS = 6
_LONGEST_RANGE = 1_000


def read_whole(checker: Checker, tokens: Sequence[Token], type_: Type, line: Span) -> Any:
    """Reads a value that must use up all the tokens."""
    cursor = Cursor(tokens, line)
    value = read_value(checker, cursor, type_, greedy=True)
    cursor.finish()
    return value


def read_value(checker: Checker, cursor: Cursor, type_: Type, *, greedy: bool) -> Any:
    """The next value. A `greedy` name, text or dice runs to the next comma; another leaves what it cannot use."""
    may_be_empty = isinstance(type_, Maybe | ListOf) and cursor.at("WORD")
    word = vocabulary("words").get(key_of_tokens(cursor.run())) if may_be_empty else None
    if isinstance(type_, Maybe):
        if cursor.done or word == "nothing":
            cursor.take(len(cursor.run()))
            return None
        type_ = type_.inner
    if isinstance(type_, ListOf):
        if word in ("no", "nothing") and type_.item is not Primitive.FLAG and len(cursor.run()) == len(cursor.rest):
            cursor.take(len(cursor.rest))
        elif cursor.at("LSQB") and cursor.tokens[-1].type == "_RSQB":
            return read_whole(checker, cursor.take(len(cursor.rest))[1:-1], type_, cursor.line)
        return _list(checker, cursor, type_.item)
    if cursor.done or cursor.at("_COMMA"):
        raise Mistake("value-missing", cursor.place, wanted=type_)
    match type_:
        case Number():
            return _number(cursor, type_)
        case Primitive.DURATION:
            return _duration(checker, cursor)
        case Primitive.TEXT:
            return _text(cursor, greedy)
        case Primitive.DICE:
            return _dice(checker, cursor, greedy)
        case Condition():
            return _condition(checker, cursor.take(len(cursor.rest)), type_)
    return _named(checker, cursor, type_, greedy)


def _list(checker: Checker, cursor: Cursor, item: Type) -> tuple[Any, ...]:
    values: list[Any] = []
    failures: list[Mistake | AlreadyReported] = []
    while not cursor.done:
        try:
            is_text = definite(item) is Primitive.TEXT and not cursor.at("_COMMA")
            values.append(_listed_text(cursor) if is_text else read_value(checker, cursor, item, greedy=True))
            if isinstance(item, Number) and cursor.skip("_RANGE"):
                values += _rest_of_range(cursor, values[-1], item)
        except (Mistake, AlreadyReported) as failure:
            failures.append(failure)
            cursor.skip_part()
            if len(failures) == _MOST_FAILURES:
                break
        else:
            if not cursor.skip("_COMMA"):
                break
    raise_together(failures)
    return tuple(values)


def _rest_of_range(cursor: Cursor, first: int, item: Number) -> range:
    start = cursor.position
    last = _number(cursor, item)
    if not first <= last < first + _LONGEST_RANGE:
        raise _not_a(cursor, start, Number(first, first + _LONGEST_RANGE - 1))
    return range(first + 1, last + 1)


def _listed_text(cursor: Cursor) -> Text:
    if not cursor.at("STRING"):
        return Text((text_of_lines(cursor.take(len(cursor.run()))),))
    strings: list[Token] = []
    while cursor.at("STRING"):
        strings.append(cursor.take_text())
    return text_of(strings)


def _not_a(cursor: Cursor, start: int, type_: Type) -> Mistake:
    """The mistake for the value that began at that position."""
    cursor.position = start
    return Mistake("wrong-value", cursor.place, text=cursor.place.text, wanted=type_)


def _number(cursor: Cursor, type_: Number) -> int:
    start = cursor.position
    negative = cursor.skip("MINUS")
    if not negative:
        cursor.skip("PLUS")
    if not cursor.at("NUMBER"):
        raise _not_a(cursor, start, type_)
    number = whole_number(cursor.take()[0], negative=negative)
    if cursor.at("_DOT", "NUMBER") or not type_.allows(number):
        raise _not_a(cursor, start, type_)
    return number


def _duration(checker: Checker, cursor: Cursor) -> Duration:
    """One amount with its unit, or several to be added, as in `1 minute 30 seconds`; or an open-ended one."""
    for length, found in checker.symbols.durations.starting(cursor.run()):
        cursor.take(length)
        return found[0]
    start = cursor.position
    lead = list(takewhile(lambda token: token.type == "WORD", cursor.run()))
    if lead and vocabulary("fillers").get(key_of_tokens(lead)) == "duration":
        cursor.take(len(lead))
    parts: list[Duration] = []
    while not parts or cursor.at("NUMBER", "WORD"):
        amount = _amount(cursor)
        if amount is None or not cursor.at("WORD"):
            raise _not_a(cursor, start, Primitive.DURATION)
        word = cursor.take()
        unit = vocabulary("units").get(fold(word[0].text))
        if unit is None:
            raise checker.unknown("unknown-unit", name_of(word), vocabulary("units"))
        cursor.skip("_DOT")
        parts.append(Duration(amount, unit))
    if any(part.unit == "turn" for part in parts) and (len(parts) > 1 or parts[0].amount.denominator != 1):
        raise _not_a(cursor, start, Primitive.DURATION)
    return parts[0] if len(parts) == 1 else Duration(sum(part.amount * SECONDS[part.unit] for part in parts), "second")


def _amount(cursor: Cursor) -> int | Fraction | None:
    if not cursor.at("NUMBER"):
        return None
    whole = whole_number(cursor.take()[0])
    if cursor.at("_DOT", "NUMBER") or cursor.at("_COMMA", "NUMBER", "WORD"):
        digits = cursor.take(2)[1]
        if len(digits.text) > _MOST_DECIMALS:
            return None
        return whole + Fraction(whole_number(digits), 10 ** len(digits.text))
    return whole


def _text(cursor: Cursor, greedy: bool) -> Text:
    if greedy and all(token.type == "STRING" for token in cursor.rest):
        return text_of(cursor.take(len(cursor.rest)))
    if not greedy:
        if not cursor.at("STRING"):
            raise Mistake("text-needs-quotes", cursor.place)
        return text_of([cursor.take_text()])
    places = [span(list(line)) for _, line in groupby(cursor.take(len(cursor.rest)), lambda token: token.line)]
    # A full stop at the end of a line is no token, but between two sentences it belongs to the text.
    lines = [place.text + "." * place.line_text.startswith(".", place.column - 1 + place.length) for place in places]
    return Text((" ".join([*lines[:-1], places[-1].text]),))


def _dice(checker: Checker, cursor: Cursor, greedy: bool) -> Dice:
    def modifier(name: Name) -> Dice:
        routine = checker.symbols.modifiers.get(name.key)
        if routine is None or not isinstance(routine.gives, Number):
            raise checker.unknown("unknown-in-dice", name, checker.symbols.modifiers.spellings)
        return Variable(routine.label.name, routine.label.names, routine.gives.lowest, routine.gives.highest)

    run = cursor.run()
    typed = text_of_lines(run)
    if mistake := decimal_fraction(cursor.rest, len(run)) if greedy and len(cursor.rest) > len(run) else None:
        raise mistake
    if known := checker.known_dice.get(typed):
        warn_of_misread_dice(cursor.take(len(run)), checker.report)
        return known
    first: Mistake | None = None
    for length in range(len(run), max(0, len(run) - (1 if greedy else _LONGEST_NAME)), -1):
        try:
            dice = read_dice(run[:length], checker.registry.notation, modifier)
        except Mistake as mistake:
            first = first or mistake
        else:
            if length == len(run):
                checker.known_dice[typed] = dice
            warn_of_misread_dice(cursor.take(length), checker.report)
            return dice
    raise first or AlreadyReported


def _condition(checker: Checker, tokens: Sequence[Token], type_: Condition) -> int:
    place = span(tokens)
    parameters = [checker.variable(label, wanted) for label, wanted in type_.parameters]
    routine = checker.routine("condition", Label((text_of_lines(tokens),)), place, parameters, Primitive.FLAG)
    test = infer.condition(Scope.of(checker, routine), parse("condition", tokens, AUTHORS_KEYWORDS))
    routine.body = (Step(Return(test), place),)
    checker.must_be_pure.append((test, place))
    if _is_constant(test, [parameter.local for parameter in parameters]):
        checker.report.warning("constant-condition", place)
    return routine.index


def _is_constant(test: Node, parameters: Sequence[Local]) -> bool:
    if isinstance(test, Op) and test.name in ("and", "or") and Const(test.name == "or") in test.operands:
        return True
    if isinstance(test, Op) and len(test.operands) == 2 and test.name in ("=", "!=", "<", "<=", ">", ">="):
        left, right = test.operands
        if isinstance(left, Slot) and left == right:
            return True
    return not any(isinstance(part, Slot | Call) or part in parameters for part in walk(test))


def _named(checker: Checker, cursor: Cursor, type_: Type, greedy: bool) -> Any:
    run = cursor.run()
    longer = cursor.tokens[cursor.position : cursor.position + len(run) + 1]
    if longer[-1].type == "STRING" and checker.symbols.kinds.get(key_of_tokens(run)):
        run = longer
    for length in [len(run)] if greedy else range(min(len(run), _LONGEST_NAME), 0, -1):
        if found := look_up(checker, name_of(run[:length]), type_):
            cursor.take(length)
            return found[0]
    raise not_found(checker, name_of(run), type_)


def look_up(checker: Checker, name: Name, type_: Type) -> Sequence[Any]:
    """The value of that type that has the name, alone in a list, or an empty list."""
    match type_:
        case EntryOf():
            kinds = type_.concrete
            fitting = [entry for entry in entries_named(checker, name.key) if entry.kind in kinds]
            found = the_entry(fitting, name) if fitting else loosely_named(checker, name, fighters=False, kinds=kinds)
            return [found.index] if isinstance(found, Entry) else []
        case Choice(values=values):
            return [value for value, label in values.items() if name.key in label.keys]
        case Primitive.FLAG:
            word = vocabulary("words").get(name.key)
            return [word == "yes"] if word in ("yes", "no") else []
        case Primitive.FIGHTER:
            fighter = checker.symbols.fighters.get(name.key) or loosely_named(checker, name, fighters=True, kinds=())
            return [fighter] if fighter else []
        case Primitive.TACTIC:
            return checker.symbols.tactics.all(name.key)
        case Primitive.TRAIT:
            return [trait.label.name for trait in checker.symbols.traits.all(name.key)]
    return []


def not_found(checker: Checker, name: Name, type_: Type) -> Exception:
    match type_:
        case EntryOf():
            if others := entries_named(checker, name.key):
                return Mistake("wrong-kind", name.place, name=name.text, kind=others[0].kind.label, wanted=type_)
            return checker.unknown_entry(name, type_)
        case Primitive.FIGHTER:
            return checker.unknown("unknown-fighter", name, checker.symbols.fighters.spellings)
        case Primitive.TACTIC:
            return checker.unknown("unknown-tactic", name, checker.symbols.tactics.spellings)
        case Primitive.TRAIT:
            return checker.unknown("unknown-trait", name, checker.symbols.traits.spellings)
    known = [spelt for label in type_.values.values() for spelt in label.names] if isinstance(type_, Choice) else []
    known += [*spellings_of("words", "yes"), *spellings_of("words", "no")] if type_ is Primitive.FLAG else []
    return checker.unknown("wrong-value", name, known, text=name.text, wanted=type_)


def is_keyword(token: Token, keyword: str) -> bool:
    return token.type == "WORD" and vocabulary("keywords").get(fold(token.text)) == keyword
