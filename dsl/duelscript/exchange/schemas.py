"""The JSON Schema of each kind, of a fighter, and of a whole export. Each stands alone, with no outside reference."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from duelscript.dice.letters import every_die_letter
from duelscript.exchange.records import LANGUAGES, Json, key_for
from duelscript.model.sheets import all_lines
from duelscript.model.system import Effect, Field, Kind, System, Trait
from duelscript.model.types import Choice, EntryOf, ListOf, Maybe, Number, Primitive, Type, definite

DIALECT = "https://json-schema.org/draft/2020-12/schema"


@cache
def export_schema() -> Json:
    """The published schema of any system's export."""
    schema: Json = json.loads((files("duelscript.grammar") / "schemas" / "export.json").read_text(encoding="utf-8"))
    return schema


def _part(name: str) -> Json:
    part: Json = export_schema()["$defs"][name]
    return part


def kind_schema(system: System, kind: Kind) -> Json:
    """An abstract kind's schema takes an entry of any kind that extends it."""
    body = _of_kinds(system, kind.concrete) if kind.abstract else _entry(system, kind)
    return {"$schema": DIALECT, "title": kind.label.name, **body}


def fighter_schema(system: System) -> Json:
    return {"$schema": DIALECT, "title": "fighter", **_fighter(system)}


def system_schema(system: System) -> Json:
    """What `export` gives for this system."""
    kinds = [kind for kind in system.kinds.values() if not kind.abstract]
    return {
        "$schema": DIALECT,
        "title": system.label.name if system.label else "export",
        "type": "object",
        "properties": {
            "entries": {"type": "array", "items": _of_kinds(system, kinds)},
            "fighters": {"type": "array", "items": _fighter(system)},
        },
        "required": ["entries", "fighters"],
    }


def _of_kinds(system: System, kinds: list[Kind]) -> Json:
    cases = {kind.label.name: _entry(system, kind) for kind in kinds}
    return {"type": "object", "required": ["kind"], **_by_key("kind", cases, {})}


def _by_key(key: str, cases: Mapping[str, Json], others: Json) -> Json:
    """Picks a schema by a key's value. With `oneOf`, a failure could not be traced to the case that was meant."""
    tests = [
        {"if": {"properties": {key: {"const": name}}, "required": [key]}, "then": case} for name, case in cases.items()
    ]
    return {"properties": {key: {"enum": list(cases)}, **others}, **({"allOf": tests} if tests else {})}


def effects_for(system: System, kind: Kind | None) -> list[Effect]:
    """Those that an entry of the kind may have. A fighter, who has no kind, may have any."""
    effects = system.effects.values()
    return [one for one in effects if not (kind and one.kinds) or any(kind in its.concrete for its in one.kinds)]


def _entry(system: System, kind: Kind) -> Json:
    return _sheet(system, {"kind": {"const": kind.label.name}}, all_lines(system, kind), effects_for(system, kind))


def _fighter(system: System) -> Json:
    return _sheet(system, {}, all_lines(system, None), effects_for(system, None))


def _sheet(system: System, first: Json, members: Mapping[str, Field | Trait], effects: list[Effect]) -> Json:
    names = {"name": _part("name"), "aliases": {"type": "array", "items": _part("name")}}
    fields = {key_for(name): _value(system, member.type, effects) for name, member in members.items()}
    return {
        "type": "object",
        "properties": {**first, **names, "replaces": {"type": "boolean"}, **fields, LANGUAGES: _part("languages")},
        "required": [*first, "name", *(key_for(name) for name, member in members.items() if member.required)],
        "additionalProperties": False,
    }


def _value(system: System, type_: Type, effects: list[Effect]) -> Json:
    match type_:
        case Maybe(inner):
            return _or_null(_value(system, inner, effects))
        case ListOf(_, dice_field) if dice_field:
            return {"type": "array", "items": _row(system, effects, in_table=True)}
        case ListOf(item):
            return {"type": "array", "items": _value(system, item, effects)}
        case Number(lowest, highest):
            bounds = {"minimum": lowest, "maximum": highest}
            return {"type": "integer", **{key: bound for key, bound in bounds.items() if bound is not None}}
        case Choice(values=values):
            return {"enum": list(values)}
        case Primitive.FLAG:
            return {"type": "boolean"}
        case Primitive.TEXT:
            return _part("text")
        case Primitive.DURATION:
            return _part("duration")
        case EntryOf() if names := _declared_names(system, type_):
            return {"description": "The name must be declared.", "enum": names}
        case Primitive.ROW | Primitive.EFFECTS:
            return _row(system, effects, in_table=False)
        case Primitive.TACTIC:
            return {**_part("lines"), "type": ["string", "object"]}
    return _part("name")


def _declared_names(system: System, type_: EntryOf) -> list[str]:
    """The names of a kind that is only a vocabulary: an entry needs no field, and an effect's phrase takes it."""
    if len(type_.concrete) != 1 or any(field.required for field in type_.concrete[0].fields.values()):
        return []
    taken = (one.type for effect in system.effects.values() if effect.phrases for one in effect.parameters)
    if type_ not in map(definite, taken):
        return []
    return [name for index in system.values_of(type_) for name in system.entries[index].label.names]


def _or_null(schema: Json) -> Json:
    if "enum" in schema:
        return {**schema, "enum": [*schema["enum"], None]}
    types: Any = schema["type"]
    return {**schema, "type": [*([types] if isinstance(types, str) else types), "null"]}


def _row(system: System, effects: Iterable[Effect], *, in_table: bool) -> Json:
    cases = {effect.label.name: _use(system, effect) for effect in effects}
    published = _part("row")["properties"]["effects"]["items"]["properties"]
    keys: Json = {key: part for key, part in published.items() if key != "effect"} | {"arguments": {}}
    use = {"type": "object", "required": ["effect", "arguments"], "additionalProperties": False}
    totals = {"totals": _part("totals")} if in_table else {}
    return {
        "type": "object",
        "properties": {
            **totals,
            "effects": {"type": "array", "minItems": 1, "items": use | _by_key("effect", cases, keys)},
            "text": _or_null(_part("text")),
        },
        "required": [*totals, "effects"],
        "additionalProperties": False,
    }


def _use(system: System, effect: Effect) -> Json:
    schema = {"properties": {"arguments": _arguments(system, effect)}}
    if effect.routine.steps:
        return schema
    reason = "This effect only marks its row, so a clause on it would never act."
    return schema | {"description": reason, "propertyNames": {"enum": ["effect", "arguments"]}}


def _amount(system: System) -> Json:
    """No pattern can read dice. This one refuses the usual slips: `-5`, `1-6`, `2 turns`, and a word that is no die."""
    names = (re.escape(name).replace("\\ ", " ") for one in system.modifiers.values() for name in one.label.names)
    wanted = "|".join(["[0-9]", f"(?:^| )[{every_die_letter()}]", *names])
    return {
        "description": "An amount is a number from 0, or dice such as 2d6 + 1.",
        "type": ["string", "integer"],
        "minimum": 0,
        "pattern": f"^(?!-[0-9]+$|[0-9]+[-–][0-9]+$|[0-9]+ [^-+*/<>=0-9{every_die_letter()}]).*(?:{wanted})",
    }


def _argument(system: System, effect: Effect, position: int) -> Json:
    type_ = effect.parameters[position].type
    if position not in effect.amounts:
        return _value(system, type_, [])
    return _or_null(_amount(system)) if isinstance(type_, Maybe) else _amount(system)


def _arguments(system: System, effect: Effect) -> Json:
    each = [_argument(system, effect, position) for position in range(len(effect.parameters))]
    return {"type": "array", "minItems": len(each), "maxItems": len(each), **({"prefixItems": each} if each else {})}
