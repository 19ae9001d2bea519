"""Declares entries and fighters, and reads the fields under them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from duelscript.checking.context import Checker
from duelscript.checking.conversions import ROWS
from duelscript.checking.literals import read_whole
from duelscript.checking.registers import Declared, survivors
from duelscript.checking.rows import check_table, read_row
from duelscript.diagnostics import Mistake, Place
from duelscript.model.game import Entry, Field, Fighter, Kind, Trait
from duelscript.model.labels import Label
from duelscript.model.types import ListOf, Maybe, Type, definite
from duelscript.syntax import declarations as d
from duelscript.syntax.blocks import read_sheet
from duelscript.syntax.keywords import keywords_by_first_word
from duelscript.syntax.names import name_of
from duelscript.syntax.outline import Line
from duelscript.syntax.tokens import Token


def declare_entries(checker: Checker) -> list[tuple[Entry, d.Sheet]]:
    declarations: list[Declared[d.Entry]] = []
    for item in checker.items(d.Entry):
        form = item.form
        assert isinstance(form, d.Entry)
        with checker.declaring((name_of(form.phrase), *form.aliases)):
            length, kind = _kind_of(checker, form)
            declarations.append(checker.declaration(item, (name_of(form.phrase[length:]), *form.aliases)))
            declarations[-1].space = kind
    entries = []
    for declared in survivors(declarations, checker.report, renames=True):
        assert isinstance(declared.space, Kind)
        entry = Entry(len(checker.game.entries), declared.label, declared.space, declared.place, declared.starter)
        checker.game.entries.append(entry)
        checker.entries.add(declared.lookup, entry)
        entries.append((entry, declared.form.sheet))
    _warn_of_shadows(checker)
    return entries


def _kind_of(checker: Checker, form: d.Entry) -> tuple[int, Kind]:
    length, found = next(checker.kinds.starting(form.phrase[:-1]), (0, ()))
    if found and found[0].abstract:
        kinds = [kind.label for kind in found[0].concrete]
        raise Mistake("abstract-kind", form.phrase[0].place, name=found[0].label, kinds=kinds)
    if found:
        return length, found[0]
    first = name_of(form.phrase[:1])
    if checker.kinds.get(name_of(form.phrase).key):
        raise Mistake("entry-needs-name", first.place)
    if checker.fighters.get(name_of(form.phrase).key):
        raise Mistake("lost-indent", first.place)
    code = "unknown-declaration" if checker.items(d.System) or checker.game.kinds else "no-system"
    raise checker.unknown(code, first, [*checker.kinds.spellings, *keywords_by_first_word()])


def _warn_of_shadows(checker: Checker) -> None:
    for entry in checker.game.entries:
        for key in () if entry.starter else entry.label.keys:
            if any(other.starter for other in checker.entries.all(key)):
                checker.report.warning("starter-overridden", entry.place, name=entry.label)


def declare_fighters(checker: Checker) -> list[tuple[Fighter, d.Sheet]]:
    game, fighters = checker.game, []
    for declared in survivors(checker.declared(d.Fighter), checker.report, renames=True):
        base = game.fight_slots + len(game.fighters) * game.fighter_slots
        game.fighters[base] = Fighter(base, declared.label, declared.place)
        checker.fighters.add(declared.lookup, base)
        fighters.append((game.fighters[base], declared.form.sheet))
    return fighters


def field_value(checker: Checker, field: d.Field, type_: Type, entry: Entry | None) -> Any:
    """A value may stand in the lines under its field; the items of a list, one a line."""
    listed = isinstance(definite(type_), ListOf) or definite(type_) in ROWS
    tokens = field.value or tuple(_tokens_under(field.lines, listed))
    if definite(type_) in ROWS and (tokens or not isinstance(type_, Maybe)):
        return read_row(checker, tokens, field.name.place, entry)
    return read_whole(checker, tokens, type_, field.name.place)


def _tokens_under(lines: Iterable[Line], listed: bool) -> Iterator[Token]:
    for line in lines:
        tokens = line.joined().tokens
        bullet = listed and len(tokens) > 1 and tokens[0].text in "-–—*•" and tokens[1].type != "NUMBER"
        yield from tokens[bullet:]
        if listed and tokens[-1].type != "_COMMA":
            yield tokens[-1].retagged("_COMMA")


def _matched(
    checker: Checker, fields: Iterable[d.Field], known: Mapping[str, Field | Trait], given: dict[str, Place], of: object
) -> Iterator[tuple[str, d.Field]]:
    """Each written field with its first name. `given` gets its place."""
    names = {key: name for name, member in known.items() for key in member.label.keys}
    for field in fields:
        with checker.report:
            name = names.get(field.name.key)
            if name is None:
                labels: list[Label] = [member.label for member in known.values()]
                spelt = [spelling for label in labels for spelling in label.names]
                raise checker.unknown("unknown-field", field.name, spelt, owner=of, fields=labels)
            if name in given:
                raise Mistake("given-twice", field.name.place, name=field.name.text, line=given[name].line)
            given[name] = field.name.place
        if name is not None and given[name] is field.name.place:
            yield name, field


def _report_missing(checker: Checker, owner: Entry | Fighter, known: Mapping[str, Field | Trait]) -> None:
    if missing := [member.label for name, member in known.items() if member.required and name not in owner.given]:
        checker.report.error("field-missing", owner.place, name=owner.label, fields=missing)


def read_entry(checker: Checker, entry: Entry, sheet: d.Sheet) -> None:
    fields, report = entry.kind.fields, checker.report
    values = {name: field.default for name, field in fields.items()}
    table = next((name for name, field in fields.items() if _dice_field(field.type)), None)
    rows, errors = sheet.rows, report.errors
    matched = list(_matched(checker, sheet.fields, fields, entry.given, entry.kind.label))
    if not sheet.damaged and report.errors == errors:
        _report_missing(checker, entry, fields)
    for name, field in matched:
        with report:
            if name == table and not field.value:
                rows += read_sheet(field.lines, report).rows
            else:
                values[name] = field_value(checker, field, fields[name].type, entry)
    with report:
        if table:
            _read_table(checker, entry, table, rows, values, sound=not sheet.damaged and report.errors == errors)
        elif rows:
            raise Mistake("kind-has-no-table", rows[0].place, kind=entry.kind.label)
    for name, value in values.items():
        checker.game.columns[name][entry.index] = value


def _dice_field(type_: Type) -> str | None:
    type_ = definite(type_)
    return type_.dice_field if isinstance(type_, ListOf) else None


def _read_table(
    checker: Checker, entry: Entry, table: str, rows: Sequence[d.Row], values: dict[str, Any], *, sound: bool
) -> None:
    fields, read = entry.kind.fields, []
    for row in rows:
        with checker.report:
            read.append(read_row(checker, row.effects, row.place, entry, row.totals))
    if rows:
        values[table], entry.given[table] = tuple(read), rows[0].place
    key = _dice_field(fields[table].type)
    dice = next((field.label for field in fields.values() if key in field.label.keys), None)
    if not sound or len(read) < len(rows) or dice is None:
        return
    place = entry.given.get(dice.name, entry.place)
    if rows and values[dice.name] is None:
        raise Mistake("field-missing", entry.place, name=entry.label, fields=[dice])
    if rows:
        check_table(checker.report, [checker.game.rows[index] for index in read], values[dice.name], place)
    elif values[dice.name] is not None and not isinstance(fields[table].type, Maybe):
        raise Mistake("table-missing", place)


def read_fighter(checker: Checker, fighter: Fighter, sheet: d.Sheet) -> Iterator[d.Field]:
    """Reads the sheet, and yields a tactic that is written out in it, for the caller to read."""
    traits = {name: trait for name, trait in checker.game.traits.items() if trait.on_sheet}
    errors, fields = checker.report.errors, []
    for field in sheet.fields:
        trait = checker.traits.get(field.name.key)
        if trait and not trait.on_sheet:
            checker.report.error("not-on-sheet", field.name.place, name=field.name.text)
        else:
            fields.append(field)
    matched = list(_matched(checker, fields, traits, fighter.given, fighter.label))
    if sheet.rows:
        checker.report.error("fighter-has-no-table", sheet.rows[0].place)
    if not sheet.damaged and checker.report.errors == errors:
        _report_missing(checker, fighter, traits)
    for name, field in matched:
        if name == "tactic" and field.lines:
            yield field
            continue
        with checker.report:
            fighter.sheet[name] = field_value(checker, field, traits[name].type, None)
