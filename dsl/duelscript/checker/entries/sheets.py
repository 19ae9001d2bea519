"""Declares entries and fighters, and reads the fields under them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from duelscript.checker.context import Checker
from duelscript.checker.declarations.pending import is_a_duration
from duelscript.checker.entries.literals import read_whole
from duelscript.checker.entries.rows import check_table, read_row
from duelscript.checker.expressions.conversions import ROWS
from duelscript.checker.expressions.messages import tagged_text
from duelscript.checker.symbols import Declared
from duelscript.diagnostics import Mistake, Report, Span, phrase
from duelscript.dice import Dice
from duelscript.i18n.languages import spellings_of, vocabulary
from duelscript.i18n.phrasebook import Text
from duelscript.model.labels import Label
from duelscript.model.sheets import all_lines, gender_line, remark_lines, sheet_lines
from duelscript.model.system import Entry, Field, Fighter, Kind, Row, Trait
from duelscript.model.types import EntryOf, ListOf, Maybe, Primitive, Type, blank, definite
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast.names import name_of
from duelscript.syntax.blocks import read_sheet
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.lexer import Token, key_of_tokens
from duelscript.syntax.outline import SourceLine

_FIRST_WORDS = (
    *("USE", "OPTION", "SEED", "DICE", "FORBID", "FIGHT", "FIGHTER", "TACTIC", "REPLACE", "EXPECT", "SET", "MASTER"),
    *("SYSTEM", "CHOICE", "KIND", "ABSTRACT", "EXTEND", "DISABLE", "MODIFIER", "EFFECT", "STATUS", "MOVE", "QUESTION"),
    *("ANSWER", "ORDER", "EVENT", "FUNCTION", "RULE", "MESSAGE", "CLAUSE", "RULING", "EXTRA"),
)


def declare_entries(checker: Checker) -> list[tuple[Entry, d.Sheet]]:
    declarations: list[Declared[d.Entry]] = []
    excused: list[str] = []
    for item in checker.loaded.items(d.Entry):
        form = item.form
        if is_a_duration(checker, form):
            continue
        length, kind = 0, None
        with checker.report:
            length, kind = _kind_of(checker, form)
        if kind is None:
            excused += [key_of_tokens(form.phrase[1:]), *(alias.key for alias in form.aliases)]
            continue
        first = name_of(form.phrase[length:])
        first = replace(first, language=form.language) if form.language else first
        declarations.append(checker.declaration(item, (first, *form.aliases)))
        declarations[-1].space = kind
        for error in form.errors:
            checker.report.add(error)
    for key in excused:
        checker.excuse(key)
    entries = []
    for declared in checker.renamed(declarations):
        assert isinstance(declared.space, Kind)
        entry = Entry(len(checker.system.entries), declared.label, declared.space, declared.place, declared.starter)
        checker.system.entries.append(entry)
        checker.symbols.entries.add(declared.lookup, entry)
        entries.append((entry, declared.form.sheet))
    _warn_of_shadows(checker)
    return entries


def _kind_of(checker: Checker, form: d.Entry) -> tuple[int, Kind]:
    length, found = next(checker.symbols.kinds.starting(form.phrase[:-1]), (0, ()))
    if found and found[0].abstract:
        kinds = [kind.label for kind in found[0].concrete]
        raise Mistake("abstract-kind", form.phrase[0].place, name=found[0].label, kinds=kinds)
    if found:
        return length, found[0]
    first = name_of(form.phrase[:1])
    if checker.symbols.kinds.get(name_of(form.phrase).key):
        raise Mistake("entry-needs-name", first.place)
    keywords = {keyword.name for keyword in keywords_at(form.phrase, 0)}
    is_a_move = any(checker.symbols.actions.starting(form.phrase)) and not form.sheet.fields
    if checker.symbols.fighters.get(name_of(form.phrase).key) or is_a_move or "AUTO" in keywords:
        raise Mistake("lost-indent", first.place)
    kinds = [kind.label for kind in checker.system.kinds.values() if not kind.abstract]
    known = [
        *checker.symbols.kinds.spellings,
        *(spelt for word in _FIRST_WORDS for spelt in spellings_of("keywords", word)),
    ]
    raise checker.unknown("unknown-declaration", first, known, *[phrase("kinds-are", kinds=kinds)] * bool(kinds))


def _warn_of_shadows(checker: Checker) -> None:
    earlier = (found.place for found in checker.report.diagnostics if found.code == "starter-overridden")
    warned = {(place.source, place.line) for place in earlier if place}
    for entry in checker.system.entries:
        for key in () if entry.starter or (entry.place.source, entry.place.line) in warned else entry.label.keys:
            if any(other.starter for other in checker.symbols.entries.all(key)):
                checker.report.warning("starter-overridden", entry.place, name=entry.label)


def declare_fighters(checker: Checker) -> list[tuple[Fighter, d.Sheet]]:
    system, fighters = checker.system, []
    for declared in checker.renamed(checker.declared(d.Fighter)):
        base = system.fight_slots + len(system.fighters) * system.fighter_slots
        system.fighters[base] = Fighter(base, declared.label, declared.place)
        checker.symbols.fighters.add(declared.lookup, base)
        fighters.append((system.fighters[base], declared.form.sheet))
    return fighters


def field_value(checker: Checker, field: d.Field, type_: Type, entry: Entry | None) -> Any:
    """A value may stand in the lines under its field; the items of a list, one a line."""
    if field.name.language or field.translations:
        return _translated(checker, field, type_)
    listed = isinstance(definite(type_), ListOf) or definite(type_) in ROWS
    tokens = field.value or tuple(_tokens_under(field.lines, listed))
    if definite(type_) in ROWS and (tokens or not isinstance(type_, Maybe)):
        return read_row(checker, tokens, field.name.place, entry)
    return read_whole(checker, tokens, type_, field.name.place)


def _translated(checker: Checker, field: d.Field, type_: Type) -> Text | None:
    """A text that is given once for each language, as in `text@uk: …`."""
    versions: list[tuple[str, str]] = []
    for one in (field, *field.translations):
        tokens = one.value or tuple(_tokens_under(one.lines, listed=False))
        if text := read_whole(checker, tokens, type_, one.name.place):
            versions += [(version, one.name.language) for version in text.versions]
    return tagged_text(versions) if versions else None


def _tokens_under(lines: Iterable[SourceLine], listed: bool) -> Iterator[Token]:
    for line in lines:
        tokens = line.joined().tokens
        bullet = listed and len(tokens) > 1 and tokens[0].text in "-–—*•" and tokens[1].type != "NUMBER"
        yield from tokens[bullet:]
        if listed and tokens[-1].type != "_COMMA":
            yield tokens[-1].retagged("_COMMA")


def _matched(
    checker: Checker, fields: Iterable[d.Field], known: Mapping[str, Field | Trait], given: dict[str, Span], of: object
) -> dict[str, d.Field]:
    """The written fields by their first names, each with its translations. `given` gets their places."""
    matched: dict[str, d.Field] = {}
    names = {key: name for name, member in known.items() for key in member.label.keys}
    for field in fields:
        with checker.report:
            name = names.get(field.name.key)
            if name is None and _is_a_heading(checker, field):
                raise Mistake("heading-indented", field.name.place)
            if name is None:
                labels: list[Label] = [member.label for member in known.values()]
                spelt = [spelling for label in labels for spelling in label.names]
                raise checker.unknown("unknown-field", field.name, spelt, phrase("fields-are", fields=labels), owner=of)
            if field.name.language and definite(known[name].type) is not Primitive.TEXT:
                raise Mistake("language-not-here", field.name.place, name=field.name.text)
            if first := matched.get(name):
                for earlier in (first.name, *(one.name for one in first.translations)):
                    if earlier.language == field.name.language:
                        raise Mistake("given-twice", field.name.place, name=field.name.text, line=earlier.place.line)
                matched[name] = replace(first, translations=(*first.translations, field))
            else:
                matched[name], given[name] = field, field.name.place
    return matched


def _is_a_heading(checker: Checker, field: d.Field) -> bool:
    first, _, rest = field.name.key.partition(" ")
    declares = checker.symbols.kinds.get(first) or vocabulary("keywords").get(first) in ("FIGHT", "FIGHTER", "TACTIC")
    return bool(declares and rest and not field.value)


def _report_missing(checker: Checker, owner: Entry | Fighter, known: Mapping[str, Field | Trait]) -> None:
    if missing := [member.label for name, member in known.items() if member.required and name not in owner.given]:
        checker.report.error("field-missing", owner.place, name=owner.label, fields=missing)


def _take_remarks(checker: Checker, owner: Entry | Fighter, kind: Kind | None, matched: dict[str, d.Field]) -> None:
    for remark, line in remark_lines(checker.system, kind).items():
        if field := matched.pop(line.label.name, None):
            with checker.report:
                if text := field_value(checker, field, line.type, None):
                    owner.remarks[remark] = text


def read_entry(checker: Checker, entry: Entry, sheet: d.Sheet) -> None:
    fields, report = entry.kind.fields, checker.report
    values: dict[str, Any] = {
        name: blank(field.type) if field.required else field.default for name, field in fields.items()
    }
    table = next((name for name, field in fields.items() if _dice_field(field.type)), None)
    errors = report.errors
    matched = _matched(checker, sheet.fields, all_lines(checker.system, entry.kind), entry.given, entry.kind.label)
    _take_remarks(checker, entry, entry.kind, matched)
    whole = not sheet.damaged and report.errors == errors
    if whole:
        _report_missing(checker, entry, fields)
    if table and table in matched:
        sheet = _with_rows_of(matched.pop(table), sheet, report)
    unread = set(matched)
    for name, field in matched.items():
        with report:
            values[name] = field_value(checker, field, fields[name].type, entry)
            unread.remove(name)
    with report:
        if table:
            rows = _read_rows(checker, entry, table, sheet.rows, values)
            key = _dice_field(fields[table].type)
            of_dice = [field for field in fields.values() if definite(field.type) is Primitive.DICE]
            dice = next((field.label for field in of_dice if key in field.label.keys), None)
            if dice and dice.name not in unread and not sheet.damaged and (whole or (rows and dice.name in matched)):
                _check_rows(checker, entry, table, rows, dice, values[dice.name])
        elif sheet.rows:
            raise Mistake("kind-has-no-table", sheet.rows[0].place, kind=entry.kind.label)
    if sheet.damaged or report.errors > errors:
        checker.damaged.add(entry)
    for name, value in values.items():
        checker.system.columns[name][entry.index] = value


def _with_rows_of(field: d.Field, sheet: d.Sheet, report: Report) -> d.Sheet:
    """Rows may also stand under the name of their table."""
    inner = read_sheet([SourceLine(list(field.value), [])] if field.value else field.lines, report)
    if inner.fields:
        report.error("not-a-row", inner.fields[0].name.place)
    return replace(sheet, rows=sheet.rows + inner.rows, damaged=sheet.damaged or inner.damaged or bool(inner.fields))


def _dice_field(type_: Type) -> str | None:
    type_ = definite(type_)
    return type_.dice_field if isinstance(type_, ListOf) else None


def _read_rows(checker: Checker, entry: Entry, table: str, rows: Sequence[d.Row], values: dict[str, Any]) -> list[Row]:
    """A row whose effects have an error is still returned, so that its totals are not reported as a gap."""
    read, indexes = [Row((), None, entry.index, row.place, row.totals) for row in rows], []
    for position, row in enumerate(rows):
        with checker.report:
            indexes.append(read_row(checker, row.effects, row.place, entry, row.totals))
            read[position] = checker.system.rows[indexes[-1]]
    if rows:
        values[table], entry.given[table] = tuple(indexes), rows[0].place
    return read


def _check_rows(checker: Checker, entry: Entry, table: str, rows: list[Row], label: Label, dice: Dice | None) -> None:
    fields, place = entry.kind.fields, entry.given.get(label.name, entry.place)
    if dice is None:
        if rows and not fields[label.name].required:
            raise Mistake("field-missing", entry.place, name=entry.label, fields=[label])
    elif rows:
        check_table(checker, rows, dice, place)
    elif not isinstance(fields[table].type, Maybe):
        raise Mistake("table-missing", place)


def read_fighter(checker: Checker, fighter: Fighter, sheet: d.Sheet) -> Iterator[d.Field]:
    """Reads the sheet, and yields a tactic that is written out in it, for the caller to read."""
    traits = sheet_lines(checker.system)
    errors, fields = checker.report.errors, []
    for field in sheet.fields:
        trait = checker.symbols.traits.get(field.name.key)
        if trait and not trait.on_sheet:
            checker.report.error("not-on-sheet", field.name.place, name=field.name.text)
        else:
            fields.append(field)
    matched = _matched(checker, fields, all_lines(checker.system, None), fighter.given, fighter.label)
    _take_remarks(checker, fighter, None, matched)
    if sheet.rows:
        checker.report.error("fighter-has-no-table", sheet.rows[0].place)
    if not sheet.damaged and checker.report.errors == errors:
        _report_missing(checker, fighter, traits)
    for name, field in matched.items():
        if name == "tactic" and field.lines:
            yield field
            continue
        with checker.report:
            fighter.sheet[name] = field_value(checker, field, traits[name].type, None)
    if gender := gender_line(checker.system):
        fighter.gender = fighter.sheet.pop(gender.name, None)
    if sheet.damaged or checker.report.errors > errors:
        checker.damaged.add(fighter)
        fighter.sheet = {name: blank(one.type) for name, one in traits.items() if one.required} | fighter.sheet


def spread_damage(checker: Checker) -> None:
    """A constraint may read an entry that a sheet names, so a sheet that names a damaged one is damaged too."""
    system = checker.system
    if not checker.damaged:
        return
    broken = {owner.index for owner in checker.damaged if isinstance(owner, Entry)}

    def names_broken(value: Any, type_: Type) -> bool:
        type_ = definite(type_)
        if isinstance(type_, ListOf):
            return any(names_broken(item, type_.item) for item in value or ())
        return isinstance(type_, EntryOf) and value in broken

    for entry in system.entries:
        if any(names_broken(value, entry.kind.fields[name].type) for name, value in system.fields_of(entry).items()):
            checker.damaged.add(entry)
    for fighter in system.fighters.values():
        if any(names_broken(value, system.traits[name].type) for name, value in fighter.sheet.items()):
            checker.damaged.add(fighter)
