"""Entries, fighters and tactics as JSON.

This is a stored format: whatever a release has written must import in every later one. So keys may be added, but none
may change its meaning unless `VERSION` rises, and then `importing.py` must go on reading the older versions.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache
from itertools import zip_longest
from typing import Any, NamedTuple

from duelscript.diagnostics import Report, Source, Span
from duelscript.i18n.languages import vocabulary
from duelscript.i18n.phrasebook import Text
from duelscript.model.labels import Label
from duelscript.model.sheets import gender_line, remark_lines
from duelscript.model.showing import plain
from duelscript.model.system import Entry, Fighter, Kind, Row, System, Terms, Use
from duelscript.model.types import SECONDS, Condition, Duration, EntryOf, ListOf, Primitive, Type, definite
from duelscript.pipeline import CompiledGame
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.lexer import text_of_lines
from duelscript.syntax.outline import SourceLine, outline

VERSION = 1
OWN_KEYS = ("kind", "name", "aliases", "replaces")
LANGUAGES = "@languages"
_CLASH = "field:"

Json = dict[str, Any]


class Tagged(str):
    """A name or a text that is marked with its language."""

    language: str

    def __repr__(self) -> str:
        return f"{str(self)!r}@{self.language}"


def tagged(text: str, language: str) -> str:
    if not language:
        return text
    marked = Tagged(text)
    marked.language = language
    return marked


def _strings_in(value: Any, pointer: str = "") -> Iterator[tuple[Any, str | int, str]]:
    """For each string, what holds it, its key there, and its JSON Pointer."""
    for key, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
        own = f"{pointer}/{str(key).replace('~', '~0').replace('/', '~1')}"
        if isinstance(item, str):
            yield value, key, own
        elif isinstance(item, dict | list):
            yield from _strings_in(item, own)


def _with_languages_listed(record: Json) -> Json:
    """The codes stand apart, so that a name or a text is a plain string with or without one."""
    codes = {}
    for holder, key, pointer in _strings_in(record):
        if isinstance(holder[key], Tagged):
            codes[pointer], holder[key] = holder[key].language, str(holder[key])
    return record | {LANGUAGES: codes} if codes else record


def tag_languages(record: Json) -> None:
    """Puts the listed codes back on their strings."""
    if codes := record.pop(LANGUAGES, None):
        for holder, key, pointer in _strings_in(record):
            holder[key] = tagged(holder[key], codes.get(pointer, ""))


class Record(NamedTuple):
    """The JSON of an entry or a fighter, with what is needed to find its lines."""

    data: Json
    owner: Entry | Fighter


def key_for(field: str) -> str:
    """A field's key. One that is named like a key of ours is told apart by a prefix."""
    return as_field(field) if field in OWN_KEYS else field


def as_field(name: str) -> str:
    return _CLASH + name


def field_for(key: str) -> str:
    return key.removeprefix(_CLASH)


class Exporter:
    """What the users' files declare; with `everything`, what the system declares too."""

    def __init__(self, compiled: CompiledGame, *, everything: bool = False) -> None:
        self._compiled = compiled
        self._system: System = compiled.system
        self._hidden = set() if everything else compiled.loaded.in_systems
        self._everything = everything
        self._lines = cache(_lines_by_number)

    def document(self) -> Json:
        return {
            "version": VERSION,
            "system": self.system_name(),
            "language": self._compiled.loaded.files[-1].language,
            **({"everything": True} if self._everything else {}),
            "entries": [_with_languages_listed(record.data) for record in self.entries()],
            "fighters": [_with_languages_listed(record.data) for record in self.fighters()],
            "tactics": list(map(_with_languages_listed, self.tactics())),
        }

    def entries(self) -> Iterator[Record]:
        for entry in self._system.entries:
            if entry.place.source not in self._hidden:
                data = {"kind": entry.kind.label.name, **self._names(entry.label, entry.place)}
                for name, field in entry.kind.fields.items():
                    data[key_for(name)] = self.value(self._system.columns[name][entry.index], field.type)
                yield Record(data | self._remarks(entry, entry.kind), entry)

    def fighters(self) -> Iterator[Record]:
        """A trait whose default is worked out from the others is left out, unless the sheet gives it."""
        for fighter in self._system.fighters.values():
            if fighter.place.source not in self._hidden:
                data = self._names(fighter.label, fighter.place)
                for name, trait in self._system.traits.items():
                    if trait.on_sheet and (name in fighter.sheet or not trait.formula):
                        data[key_for(name)] = self.value(fighter.sheet.get(name, trait.default), trait.type)
                if fighter.gender and (line := gender_line(self._system)):
                    data[line.name] = fighter.gender
                if data["tactic"] and data["tactic"] == f"({fighter.label.name})":
                    data["tactic"] = {"lines": self._lines_under(fighter.given["tactic"])}
                yield Record(data | self._remarks(fighter, None), fighter)

    def _remarks(self, owner: Entry | Fighter, kind: Kind | None) -> Json:
        lines = remark_lines(self._system, kind) if owner.remarks else {}
        return {lines[remark].label.name: _text(text) for remark, text in owner.remarks.items()}

    def value(self, value: Any, type_: Type) -> Any:
        if value is None or isinstance(value, bool):
            return value
        match type_ := definite(type_):
            case ListOf(item):
                return [self.value(one, item) for one in value]
            case Primitive.TEXT:
                return _text(value)
            case Primitive.DURATION:
                return self._time(value)
            case Primitive.ROW | Primitive.EFFECTS:
                return self._row(self._system.rows[value])
            case EntryOf():
                return self._reference(self._system.entries[value], type_)
            case Condition():
                return self._system.routines[value].label.name
        return plain(self._system, value, type_)

    def _names(self, label: Label, place: Span) -> Json:
        first, *aliases = (tagged(*one) for one in label.tagged)
        names: Json = {"name": first, "aliases": aliases}
        replaced = self._compiled.symbols.replaced.get(place)
        return names | {"replaces": True} if replaced and replaced.source in self._compiled.loaded.in_systems else names

    def _reference(self, entry: Entry, type_: EntryOf) -> str:
        """The name, after the kind if it would fit an entry of another kind too."""
        namesakes = self._compiled.symbols.entries.all(entry.label.keys[0])
        shared = len(namesakes) > 1 and any(one is not entry and one.kind in type_.concrete for one in namesakes)
        return f"{self._name(entry.kind.label)} {self._name(entry.label)}" if shared else self._name(entry.label)

    def _name(self, label: Label) -> str:
        return label.name

    def _row(self, row: Row) -> Json:
        totals = {"totals": [_totals(one) for one in row.totals]} if row.totals else {}
        return {**totals, "effects": list(map(self._use, row.uses)), "text": row.text and _text(row.text)}

    def _use(self, use: Use) -> Json:
        arguments = [self.value(one, at.type) for one, at in zip(use.arguments, use.effect.parameters, strict=True)]
        return {"effect": use.effect.label.name, "arguments": arguments, **self._clauses(use.terms)}

    def _clauses(self, terms: Terms) -> Json:
        """Only those that the effect has."""
        clauses = {
            "to": terms.to,
            "if": terms.condition_text,
            "chance": terms.chance,
            "after": terms.after and {"turns": terms.after},
            "each turn": terms.each_turn and self._time(terms.each_turn),
        }
        return {key: value for key, value in clauses.items() if value is not None}

    def _time(self, duration: Duration) -> Json:
        if duration.label:
            return {"open": duration.label.name}
        if duration.turns is not None:
            return {"turns": duration.turns}
        seconds = Fraction(duration.amount) * SECONDS[duration.unit]
        return {"seconds": int(seconds) if seconds.denominator == 1 else float(seconds), "unit": duration.unit}

    def system_name(self) -> str | None:
        """The system's name, as it is written after `use`. Commas part several, where no one of them loads all."""
        label = self._system.label
        uses = [item.form for item in self._compiled.loaded.items(d.UseSystem)]
        if label is None or not uses:
            return None
        parts = {vocabulary("parts")[use.part.key] if use.part else "" for use in uses}
        return ", ".join(f"{label.name}.{part}" if part else label.name for part in sorted(parts - {"core"} or parts))

    def tactics(self) -> Iterator[Json]:
        loaded = self._compiled.loaded
        tactics = sorted(
            loaded.items(d.Tactic), key=lambda one: (one.replaces, one.place.source not in loaded.starters)
        )
        places = {one.form.names[0].text: one.place for one in tactics}
        for name, tactic in self._system.tactics.items():
            if name in places and places[name].source not in self._hidden:
                yield self._names(tactic.label, places[name]) | {"lines": self._lines_under(places[name])}

    def _lines_under(self, place: Span) -> list[str]:
        line = self._lines(place.source)[place.line]
        colon = next(at for at, token in enumerate(line.tokens) if token.type == "_COLON")
        parts = [line.tokens[colon + 1 :], *(child.joined().tokens for child in line.children)]
        return [text_of_lines(tokens) for tokens in parts if tokens]


def _lines_by_number(source: Source) -> Mapping[int, SourceLine]:
    top = outline(source, Report())
    return {line.tokens[0].line: line for heading in top for line in (heading, *heading.children)}


def _text(text: Text) -> str | list[str]:
    versions = [tagged(*one) for one in zip_longest(text.versions, text.labels, fillvalue="")]
    return versions[0] if len(versions) == 1 else versions


def _totals(totals: d.Totals) -> Json:
    if totals.parity is not None:
        return {"parity": "odd" if totals.parity else "even"}
    return {"from": totals.lowest, "to": totals.highest}
