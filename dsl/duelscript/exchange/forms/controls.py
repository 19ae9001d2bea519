"""Describes the form of a kind: a control for each field by its type, and the effects with their parameters."""

from collections import Counter
from collections.abc import Iterable
from math import inf
from typing import Any

from duelscript.exchange.drafts import Members
from duelscript.exchange.forms.declarations import dice_of, owners_of, table_of
from duelscript.exchange.forms.values import FormReader, tests_for
from duelscript.exchange.records import Json
from duelscript.exchange.schemas import effects_for
from duelscript.i18n.languages import Language
from duelscript.model.labels import Label, built_in
from duelscript.model.sheets import all_lines, gender_line, remark_lines
from duelscript.model.showing import words
from duelscript.model.system import Effect, Field, Kind, Trait
from duelscript.model.types import (
    SECONDS,
    Choice,
    Condition,
    EntryOf,
    ListOf,
    Maybe,
    Number,
    Primitive,
    Type,
    definite,
)
from duelscript.pipeline import CompiledGame
from duelscript.syntax.lexer import key_of

_SIMPLE: dict[Type, str] = {
    Primitive.FLAG: "flag",
    Primitive.TEXT: "text",
    Primitive.DICE: "dice",
    Primitive.DURATION: "duration",
    Primitive.ROW: "effects",
    Primitive.EFFECTS: "effects",
}
_FEW_FIELDS = 5
_OFTEN = 1 / 3
_USUAL_DICE = ("d4", "d6", "d8", "d10", "d12", "d20", "2d6", "3d6")


def in_form_order(members: Members) -> Members:
    """The dice stand last, next to their table."""
    dice = dice_of(members)
    return dict(sorted(members.items(), key=lambda pair: pair[1] is dice))


class Controls:
    """Labels are in the `reader`'s language, and values in the file's."""

    def __init__(self, compiled: CompiledGame, kind: Kind | None, reader: Language, of_file: Language) -> None:
        self._compiled, self._system, self._kind = compiled, compiled.system, kind
        self._reader, self._of_file = reader, of_file
        self._values = FormReader(compiled, of_file)
        self.members = in_form_order(all_lines(self._system, kind))

    def schema(self) -> Json:
        table, dice = table_of(self.members), dice_of(self.members)
        asked = filter(_can_be_asked, self._system.traits.values())
        actors = [built_in("words", word) for word in ("target", "actor")]
        return {
            "fields": [self._field(member) for member in self.members.values() if member.label.name != table],
            "table": table and {"label": self._shown(self.members[table].label), "dice": dice and dice.label.name},
            "effects": self.effects(),
            "dice": [self._values.value(self._system.read_dice(one), Primitive.DICE) for one in _USUAL_DICE],
            "units": [(unit, self._reader.unit_forms[unit][-1]) for unit in ("turn", *SECONDS)],
            "endless": self._endless(),
            "subjects": self._subjects(actors),
            "traits": list(map(self._trait, sorted(asked, key=_is_a_count, reverse=True))),
        }

    def effects(self) -> list[Json]:
        """The likeliest to be wanted come first. `uses` counts the rows of this kind with it."""
        entries = self._system.entries
        rows = (row for row in self._system.rows if row.cause is not None and not row.derived)
        uses = Counter(use.effect for row in rows if entries[row.cause or 0].kind is self._kind for use in row.uses)
        effects = sorted(effects_for(self._system, self._kind), key=_rank)
        return [self._effect(one) | {"uses": uses[one]} for one in effects]

    def control(self, type_: Type) -> Json:
        """`start` is a value to begin with, and None if there is none."""
        match type_:
            case Maybe(inner):
                return self.control(inner) | {"optional": True}
            case ListOf(item):
                return {"type": "list", "item": self.control(item), "start": []}
            case Number(lowest, highest):
                start = min(max(1, type_.bounds[0]), type_.bounds[1])
                return {"type": "number", "lowest": lowest, "highest": highest, "start": start}
            case Condition(parameters):
                subjects = self._subjects(label for label, its in parameters if definite(its) is Primitive.FIGHTER)
                return {"type": "condition", "subjects": subjects, "start": None}
        if type_ in _SIMPLE:
            starts = {"flag": True, "dice": self._values.value(self._system.read_dice("d6"), Primitive.DICE)}
            starts["duration"] = {"amount": 1, "unit": "turn"}
            return {"type": _SIMPLE[type_], "start": starts.get(_SIMPLE[type_])}
        options = [
            (self._values.value(one, type_), words(self._system, one, type_, self._reader))
            for one in self._every(type_)
        ]
        return {
            "type": "pick",
            "options": options,
            "start": options[0][0] if options else None,
            "of": type_.word(self._reader),
        }

    def _every(self, type_: Type) -> Iterable[Any]:
        system = self._system
        if isinstance(type_, EntryOf):
            own = self._compiled.loaded.in_systems
            return sorted(system.values_of(type_), key=lambda index: system.entries[index].place.source in own)
        if isinstance(type_, Choice):
            return type_.values
        tactics = [name for name in system.tactics if not name.startswith("(")]
        known: dict[Type, Iterable[Any]] = {
            Primitive.FIGHTER: system.fighters,
            Primitive.TACTIC: tactics,
            Primitive.TRAIT: system.traits,
        }
        return known.get(type_, ())

    def _field(self, member: Field | Trait) -> Json:
        is_worked_out = isinstance(member, Trait) and member.formula is not None
        has_default = not member.required and not is_worked_out
        return self.control(member.type) | {
            "name": member.label.name,
            "label": self._shown(member.label),
            "required": member.required,
            "default": self._values.value(member.default, member.type) if has_default else None,
            "worked_out": is_worked_out,
            "usual": self._is_usual(member),
        }

    def _is_usual(self, member: Field | Trait) -> bool:
        """Whether it is shown at once. The entries that there are tell which fields people fill in."""
        type_, owners = definite(member.type), owners_of(self._system, self._kind)
        remarks = [line.label for line in remark_lines(self._system, self._kind).values()]
        if owners and sum(member.label.name in one.given for one in owners) >= _OFTEN * len(owners):
            return True
        if member.label in remarks:
            return False
        is_one_of_few = len(self.members) - len(remarks) <= _FEW_FIELDS
        if member.required or is_one_of_few or type_ in (Primitive.DICE, Primitive.EFFECTS):
            return True
        if isinstance(member, Field):
            return type_ is Primitive.TEXT or (isinstance(type_, Number) and type_.highest is not None)
        is_lasting = member.lifetime == "campaign" and not member.internal and not member.formula
        return (is_lasting and isinstance(type_, Number | ListOf)) or member.label == gender_line(self._system)

    def _effect(self, effect: Effect) -> Json:
        parameters = [
            self.control(one.type) | {"label": self._shown(one.label) if one.label else ""} for one in effect.parameters
        ]
        for position in effect.amounts:
            parameters[position] |= {"start": "5"}
        name = effect.label.name
        return {
            "name": name,
            "label": self._shown(effect.label),
            "parameters": parameters,
            "marks": _only_marks(effect),
        }

    def _trait(self, trait: Trait) -> Json:
        type_ = definite(trait.type)
        value = None if type_ is Primitive.FLAG else self.control(type_.item if isinstance(type_, ListOf) else type_)
        return {
            "name": trait.label.name,
            "label": trait.label.word(self._reader),
            "tests": tests_for(type_),
            "value": value,
        }

    def _subjects(self, labels: Iterable[Label]) -> list[tuple[str, str]]:
        return [(label.word(self._of_file), label.word(self._reader)) for label in labels]

    def _endless(self) -> list[tuple[str, str]]:
        durations = self._compiled.symbols.durations
        labels = (found.label for name in durations.spellings for found in durations.all(key_of(name)))
        return list({label.name: label.word(self._reader) for label in labels if label}.items())

    def _shown(self, label: Label) -> str:
        word = label.word(self._reader)
        return word[:1].upper() + word[1:]


def _only_marks(effect: Effect) -> bool:
    return effect.empty and not effect.routine.steps


def _rank(effect: Effect) -> tuple[bool, bool, bool, float]:
    """Those that only mark a row, then those with an amount or any parameter; and of each, the kind's own."""
    breadth = sum(len(kind.concrete) for kind in effect.kinds) or inf
    return not _only_marks(effect), not effect.amounts, not effect.parameters, breadth


def _is_a_count(trait: Trait) -> bool:
    type_ = definite(trait.type)
    return trait.on_sheet and isinstance(type_, Number) and type_.highest is None


def _can_be_asked(trait: Trait) -> bool:
    return not trait.internal and bool(tests_for(trait.type))
