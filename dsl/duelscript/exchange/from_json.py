"""Turns exported JSON back into declarations."""

import json
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from duelscript.diagnostics import DuelscriptError, Mistake, Report, Source, Span
from duelscript.exchange.cells import WHOLE, way_out
from duelscript.exchange.drafts import INDENT, ImportedText, guess_at, is_table, kind_named, member_named
from duelscript.exchange.failures import in_plain_words
from duelscript.exchange.json_text import Document, Placed, place_of_key, read_json
from duelscript.exchange.records import OWN_KEYS, VERSION, Exporter, Json, field_for, tag_languages
from duelscript.exchange.schemas import export_schema
from duelscript.exchange.spreadsheets import Cell, is_among, require_columns
from duelscript.exchange.validating import quick_validator
from duelscript.exchange.writing import as_typed
from duelscript.i18n.folding import DASHES
from duelscript.i18n.languages import vocabulary
from duelscript.model.sheets import NOTES
from duelscript.model.system import Field, Kind, Trait
from duelscript.model.types import Number, Primitive, Type, definite
from duelscript.syntax.lexer import key_of

SECTIONS = ("entries", "fighters", "tactics")
_MOST_DIGITS = 100


def read_export(source: Source) -> Placed:
    """The export, validated against its published schema. A bare list stands for its entries."""
    value = read_json(source).value
    if isinstance(value, list):
        value = Placed(entries=value)
        value.place = Span(source)
    if not isinstance(value, Placed) or not any(section in value for section in SECTIONS):
        raise Mistake("not-an-export", Span(source))
    if isinstance(version := value.get("version"), int) and version > VERSION:
        raise Mistake("export-too-new", place_of_key(value, "version"), version=version, known=VERSION)
    report, document = Report(), Document(value, source)
    schema = {"$defs": export_schema()["$defs"], "$ref": "#/$defs/export"}
    for error in quick_validator(schema).iter_errors(value):
        path = list(error.absolute_path)
        subject = next((step for step in reversed(path) if isinstance(step, str)), source.name)
        report.error("not-an-export", document.place_of(path), in_plain_words(error, subject))
    if report.errors:
        raise DuelscriptError(report.diagnostics)
    return value


def choose_keys(export: Placed, ignored: Collection[str], kept: Collection[str]) -> None:
    """Leaves out the `ignored` keys of each entry and fighter, and moves those that are `kept` into its notes."""
    records = [record for section in SECTIONS[:2] for record in export.get(section, ())]
    keys = [Cell(key, export.place) for record in records for key in record if key not in OWN_KEYS]
    require_columns(keys or [Cell("", export.place)], ignored, kept)
    for record in records:
        chosen = [key for key in record if key not in OWN_KEYS and is_among(key, [*ignored, *kept])]
        values = {key: record.pop(key) for key in chosen}
        notes = [f"{key}: {_as_text(one)}" for key, one in values.items() if is_among(key, kept) and one is not None]
        if notes:
            record[NOTES.name] = "; ".join(map(_as_text, filter(None, [record.get(NOTES.name), *notes])))


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def write_export(draft: ImportedText, export: Placed, kind: str | None) -> None:
    """`kind` is for the entries that name none. An entry identical to one of the system is left out."""
    present = Exporter(draft.compiled, everything=export.get("everything") is True).document()
    same = {_identity(record) for section in SECTIONS for record in present[section]}
    new: dict[str, list[Placed]] = {section: [] for section in SECTIONS}
    for section, word in zip(SECTIONS, ("", "fighter", "tactic"), strict=True):
        for record in export.get(section, ()):
            if _identity(record) in same:
                draft.pass_over(word or record["kind"], record["name"])
            else:
                tag_languages(record)
                new[section].append(record)
    entries, fighters, tactics = new.values()
    for record in entries:
        with draft.report:
            named = record.get("kind", kind)
            if named is None:
                raise Mistake("kind-not-given", record.place)
            _write_sheet(draft, record, kind_named(draft.compiled, named, place_of_key(record, "kind")))
    for record in tactics:
        with draft.report:
            word = draft.writer.language.write("keywords", "TACTIC")
            _declare(draft, word, record, list(_tactic_lines(record, "")))
    for record in fighters:
        _write_sheet(draft, record, None)


def _identity(record: Json) -> str:
    return json.dumps(record, sort_keys=True)


def _declare(
    draft: ImportedText, word: str, record: Placed, lines: list[tuple[str, Span]], covered: Collection[str] = ()
) -> None:
    names = [record["name"], *record.get("aliases", ())]
    draft.declare(word, names, lines, place_of_key(record, "name"), record.get("replaces", False), covered)


def _write_sheet(draft: ImportedText, record: Placed, kind: Kind | None) -> None:
    members = draft.members(kind)
    fields: list[tuple[str, Span]] = []
    rows: list[tuple[str, Span]] = []
    for key, value in record.items():
        if key in OWN_KEYS:
            continue
        place, member = place_of_key(record, key), member_named(members, field_for(key))
        try:
            if member is None:
                hints = [*guess_at(members, key), way_out([key])]
                raise Mistake("unknown-field", place, *hints, name=key, owner=draft.word_for(kind))
            if is_table(member) and isinstance(value, list):
                rows += [(draft.writer.row(row), row.place) for row in value]
            else:
                fields += _field_lines(draft, member, value, place)
        except Mistake as mistake:
            draft.flaw(replace(mistake.diagnostic, place=place))
    covered = [
        one.label.name for key in record if key not in OWN_KEYS and (one := member_named(members, field_for(key)))
    ]
    _declare(draft, draft.word_for(kind), record, fields + rows, covered)


def _field_lines(draft: ImportedText, member: Field | Trait, value: Any, place: Span) -> list[tuple[str, Span]]:
    """A value that is the default is not written."""
    if isinstance(value, str | float):
        value = _as_meant(value, definite(member.type))
    has_default = not member.required and not (isinstance(member, Trait) and member.formula)
    if has_default and repr(value) == repr(Exporter(draft.compiled).value(member.default, member.type)):
        return []
    name = draft.writer.field_word(member.label)
    if definite(member.type) is Primitive.TACTIC and isinstance(value, Placed) and "lines" in value:
        return [(f"{name}:", place), *_tactic_lines(value, INDENT)]
    versions = value if isinstance(value, list) else [value]
    if definite(member.type) is Primitive.TEXT and versions and all(isinstance(one, str) for one in versions):
        return [(line, place) for line in draft.writer.text_lines(member.label, versions)]
    return [(f"{name}: {draft.writer.value(value, member.type)}", place)]


def _as_meant(value: str | float, type_: Type) -> Any:
    """Other programs write `"3"` or `3.0` for a number, and `"true"` for yes."""
    if isinstance(type_, Number) and (whole := WHOLE.fullmatch(str(value).strip())) and len(whole[1]) < _MOST_DIGITS:
        return int(whole[1].lstrip(DASHES)) * (-1 if whole[1][0] in DASHES else 1)
    if type_ is Primitive.FLAG:
        word = vocabulary("cells").get(key_of(str(value))) or vocabulary("words").get(key_of(str(value)))
        return {"yes": True, "no": False}.get(word or "", value)
    return value


def _tactic_lines(tactic: Placed, indent: str) -> Iterator[tuple[str, Span]]:
    place = place_of_key(tactic, "lines")
    try:
        yield from ((indent + as_typed(line), place) for line in tactic["lines"])
    except Mistake as mistake:
        raise mistake.at(place) from None
