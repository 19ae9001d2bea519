"""What a form holds: an entry's exported JSON, with only the fields that are written.

    {"names": […], "values": {FIELD: VALUE}, "rows": [ROW], "others": [KEPT]}

It differs from an export in four ways. Names and dice are in the file's language. A duration is an `amount` and a
`unit`. What no control can hold is `{"kept": its lines}`. A row or a faulty line has its position as its `origin`.
"""

import re
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from duelscript.checker.context import Checker
from duelscript.checker.entries.rows import read_row
from duelscript.checker.entries.sheets import field_value
from duelscript.diagnostics import AlreadyReported, Mistake, Report
from duelscript.engine.writing import quoted
from duelscript.exchange.failures import shown
from duelscript.exchange.forms.declarations import Declaration, Owner, Part, dedented, kind_of
from duelscript.exchange.records import Exporter, Json
from duelscript.exchange.writing import Writer
from duelscript.i18n.languages import Language
from duelscript.model.labels import Label
from duelscript.model.sheets import all_lines
from duelscript.model.showing import words
from duelscript.model.system import Entry, Terms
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
from duelscript.pipeline import CompiledGame
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.lexer import Token

_NAMED = (Primitive.DICE, Primitive.FIGHTER, Primitive.TACTIC, Primitive.TRAIT)
_SIGNS = {"at-most": "<=", "at-least": ">=", "equals": "=", "differs": "!="}
_AMOUNT = re.compile(r"[0-9]{1,9}(?:[.,][0-9]{1,6})?")


def scratch(compiled: CompiledGame) -> tuple[CompiledGame, Checker]:
    """A copy of the game to which a sheet's rows and conditions can be added, and the checker that adds them."""
    system = replace(compiled.system.fork(), qualified=list(compiled.system.qualified))
    copy = replace(compiled, system=system, narrated=compiled.narrated.extended(system))
    return copy, Checker(system, compiled.symbols, Report())


class FormReader(Exporter):
    def __init__(self, compiled: CompiledGame, language: Language) -> None:
        copy, self._checker = scratch(compiled)
        super().__init__(copy)
        self._language = language

    def form(self, owner: Owner, declaration: Declaration) -> Json:
        members, entry = all_lines(self._system, kind_of(owner)), owner if isinstance(owner, Entry) else None
        fields = declaration.fields.items()
        return {
            "names": [name.text for name in declaration.names],
            "values": {name: self._written(parts, members[name].type, entry) for name, parts in fields},
            "rows": [
                self._written([one], Primitive.ROW, entry) | {"origin": at} for at, one in enumerate(declaration.rows)
            ],
            "others": [_kept([one]) | {"origin": at} for at, one in enumerate(declaration.others)],
        }

    def value(self, value: Any, type_: Type) -> Any:
        if value is not None and definite(type_) in _NAMED:
            return words(self._system, value, type_, self._language)
        return super().value(value, type_)

    def _name(self, label: Label) -> str:
        return label.word(self._language)

    def _time(self, duration: Duration) -> Json:
        if duration.label:
            return {"open": duration.label.name}
        amount = duration.amount
        return {
            "amount": int(amount) if amount.denominator == 1 else f"{float(amount):f}".rstrip("0"),
            "unit": duration.unit,
        }

    def _written(self, parts: list[Part], type_: Type, entry: Entry | None) -> Any:
        """A language's tag has no control, and nor has a tactic that is written out."""
        syntax = parts[0].syntax
        tagged = any(token.type == "_AT" for token in _tokens(parts[0]))
        if len(parts) > 1 or tagged or (definite(type_) is Primitive.TACTIC and parts[0].line.children):
            return _kept(parts)
        try:
            if isinstance(syntax, d.Row):
                return self.value(read_row(self._checker, syntax.effects, syntax.place, entry, syntax.totals), type_)
            assert syntax
            return self.value(field_value(self._checker, syntax, type_, entry), type_)
        except (Mistake, AlreadyReported):
            return _kept(parts)


def _tokens(part: Part) -> list[Token]:
    return [*part.line.tokens, *(token for child in part.line.children for token in _tokens(Part(child)))]


def _kept(parts: list[Part]) -> Json:
    return {"kept": "\n".join(text for part in parts for text in dedented(part.texts))}


class FormWriter(Writer):
    """Takes what a person has typed into the controls, so a value may be missing, or a number may be no number."""

    def value(self, value: Any, type_: Type) -> str:
        if value in (None, "") and not isinstance(type_, Maybe) and (value is None or type_ is not Primitive.TEXT):
            raise Mistake("value-missing", wanted=type_)
        match type_, value:
            case Primitive.DURATION, {"amount": _}:
                return self._time(value).word(self.language)
            case Number(), str():
                raise Mistake("wrong-value", text=value, wanted=type_)
            case _, {"subject": _}:
                return self._comparison(value)
        return super().value(value, type_)

    def totals(self, totals: Json) -> str:
        bounds = [totals.get(end) for end in ("from", "to") if totals.get(end) is not None]
        if not bounds and "parity" not in totals:
            raise Mistake("value-missing", wanted=Number())
        for bound in bounds:
            self.value(bound, Number())
        return super().totals(totals)

    def effects(self, row: Json) -> str:
        if not row["effects"]:
            raise Mistake("row-without-effect")
        return super().effects(row)

    def _terms(self, use: Json) -> Terms:
        for key in ("chance", "after", "each turn", "if"):
            if key in use and use[key] in (None, ""):
                raise Mistake("value-missing", wanted=Number(1) if key != "if" else Condition(()))
        if "chance" in use:
            self.value(use["chance"], Number(1, 100))
        if "after" in use:
            self.value(use["after"]["turns"], Number(1))
        return super()._terms(use | ({"if": self._comparison(use["if"])} if isinstance(use.get("if"), dict) else {}))

    def _time(self, value: Json) -> Duration:
        if "open" in value:
            return super()._time(value)
        typed, unit = "" if value["amount"] is None else str(value["amount"]).strip(), value["unit"]
        if not typed:
            raise Mistake("value-missing", wanted=Primitive.DURATION)
        if not _AMOUNT.fullmatch(typed) or unit not in (*SECONDS, "turn") or (unit == "turn" and not typed.isdigit()):
            raise Mistake("wrong-value", text=typed, wanted=Primitive.DURATION)
        return Duration(Fraction(typed.replace(",", ".")), unit)

    def _comparison(self, condition: Json) -> str:
        """A condition that was put together from lists: whose trait, which test, and against what."""
        trait, test = self._checker.system.traits.get(condition["trait"]), condition["test"]
        if trait is None or test not in tests_for(trait.type):
            raise Mistake("wrong-value", text=shown(condition), wanted=Condition(()))
        subject = f"{quoted(condition['subject'])}.{quoted(trait.label.word(self.language))}"
        type_, word = definite(trait.type), partial(self.language.write, "keywords")
        if type_ is Primitive.FLAG:
            return subject if test == "is" else f"{word('NOT')} {subject}"
        if isinstance(type_, ListOf):
            among = word("IN") if test == "has" else f"{word('NOT')} {word('IN')}"
            return f"{self.value(condition['value'], type_.item)} {among} {subject}"
        return f"{subject} {_SIGNS[test]} {self.value(condition['value'], type_)}"


def tests_for(type_: Type) -> tuple[str, ...]:
    """The ways in which a form can ask about a trait of that type."""
    match definite(type_):
        case Primitive.FLAG:
            return "is", "is-not"
        case Number():
            return tuple(_SIGNS)
        case Choice():
            return "equals", "differs"
        case ListOf(EntryOf()):
            return "has", "lacks"
    return ()
