"""What a new form begins with, and the totals that share dice evenly among a table's rows."""

from collections import Counter
from itertools import count, islice, pairwise
from math import isinf
from typing import Any

from duelscript.dice import Dice
from duelscript.exchange.forms.declarations import owners_of
from duelscript.exchange.forms.values import FormReader
from duelscript.exchange.records import Json
from duelscript.i18n.languages import Language
from duelscript.model.system import PLAIN, Entry, Kind
from duelscript.model.types import Primitive
from duelscript.pipeline import CompiledGame
from duelscript.syntax.lexer import key_of

_ROWS = 3
_MOST_TOTALS = 10_000
_TOTALS_A_ROW = 3  # For dice that have no bound.


def free_name(compiled: CompiledGame, stem: str, first: int) -> str:
    names = (f"{stem} {number}" for number in count(first))
    symbols = compiled.symbols
    return next(
        name for name in names if not symbols.entries.all(key_of(name)) and not symbols.fighters.all(key_of(name))
    )


def new_form(compiled: CompiledGame, kind: Kind | None, schema: Json, language: Language) -> Json:
    """What must be filled in is taken from the first of the kind, or is the simplest value. Rows have no totals."""
    system, reader = compiled.system, FormReader(compiled, language)
    owners, values = owners_of(system, kind), {}
    first_dice = next((field for field in schema["fields"] if field["type"] == "dice"), None)
    for field in schema["fields"]:
        if field["required"] or (kind and field is first_dice):
            name = field["name"]
            given = (
                system.columns[name][one.index] if isinstance(one, Entry) else one.sheet.get(name) for one in owners
            )
            usual = next((value for value in given if value is not None), None)
            if usual is not None and field["type"] in ("dice", "number"):
                values[name] = reader.value(usual, (kind.fields if kind else system.traits)[name].type)
            elif field["type"] == "effects":
                values[name] = _row(next((one for one in _simple(compiled, schema) if not one["marks"]), None))
            elif field["start"] is not None:
                values[name] = field["start"]
    rows = (_usual_rows(compiled, kind, reader) or _simplest_rows(compiled, schema)) if kind and schema["table"] else []
    return {"names": [""], "values": values, "rows": rows, "others": []}


def _usual_rows(compiled: CompiledGame, kind: Kind, reader: FormReader) -> list[Json]:
    """The effects of the first entry whose table has the usual length and no clauses. A bundled one is preferred."""
    system, tables = compiled.system, dict[Entry, list[int]]()
    for index, row in enumerate(system.rows):
        if row.totals and row.cause is not None and (entry := system.entries[row.cause]).kind is kind:
            tables.setdefault(entry, []).append(index)
    lengths = Counter(map(len, tables.values()))
    plain = [
        one for one, rows in tables.items() if all(use.terms == PLAIN for at in rows for use in system.rows[at].uses)
    ]
    model = max(plain, key=lambda one: (one.starter, lengths[len(tables[one])]), default=None)
    return [reader.value(at, Primitive.ROW) | {"totals": [], "text": None} for at in tables[model]] if model else []


def _simplest_rows(compiled: CompiledGame, schema: Json) -> list[Json]:
    """The first effect that only marks its row, as a miss does, and then those that are most the kind's own."""
    offered = {effect["name"]: effect for effect in _simple(compiled, schema)}
    first = [offered[name] for name in compiled.system.effects if name in offered and offered[name]["marks"]][:1]
    effects = [*first, *(effect for effect in offered.values() if effect not in first)]
    return [_row(effect) | {"totals": []} for effect in effects[:_ROWS]]


def _simple(compiled: CompiledGame, schema: Json) -> list[Json]:
    """The game's own effects that need nothing to be picked. The first file of all has the language's own."""
    prelude, effects = compiled.loaded.files[0].source, compiled.system.effects
    own = (one for one in schema["effects"] if effects[one["name"]].routine.place.source is not prelude)
    return [one for one in own if all(its["type"] != "pick" for its in one["parameters"])]


def _row(effect: Json | None) -> Json:
    if effect is None:
        return {"effects": [], "text": None}
    arguments: list[Any] = [None if one.get("optional") else one["start"] for one in effect["parameters"]]
    return {"effects": [{"effect": effect["name"], "arguments": arguments}], "text": None}


def spread(compiled: CompiledGame, dice: Dice, rows: int) -> list[list[Json]] | None:
    """The totals of each row, unless the dice have fewer totals than there are rows."""
    reach = compiled.new_checker().totals_of(dice).intervals
    lowest, highest = reach[0][0], reach[-1][1]
    finite = [int(end) for interval in reach for end in interval if not isinf(end)] or [0]
    start = min(finite) - _TOTALS_A_ROW * rows * isinf(lowest)
    stop = max(finite) + _TOTALS_A_ROW * rows * isinf(highest)
    possible = (total for first, last in reach for total in range(int(max(first, start)), int(min(last, stop)) + 1))
    totals = list(islice(possible, _MOST_TOTALS))
    if not 0 < rows <= len(totals):
        return None
    cuts = [totals[(len(totals) * row + rows // 2) // rows] for row in range(1, rows)]
    starts = [None if isinf(lowest) else int(lowest), *cuts, None if isinf(highest) else int(highest) + 1]
    return [
        [{"from": first, "to": None if following is None else following - 1}] for first, following in pairwise(starts)
    ]
