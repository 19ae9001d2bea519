"""Checks one entry's or fighter's lines against a game that is already loaded, which is quick enough for each key.

It reads them as a whole load does. Left to a whole load are its names, a tactic's lines, and what it does to others.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from duelscript.checker.context import Checker
from duelscript.checker.entries.open_durations import check_open_durations
from duelscript.checker.entries.sheets import read_entry, read_fighter
from duelscript.checker.expressions.row_parts import with_parts
from duelscript.diagnostics import Diagnostic, Report, Source
from duelscript.dice import Dice
from duelscript.engine.constraints import check_constraints
from duelscript.engine.driver import Idle
from duelscript.engine.machine import Machine
from duelscript.exchange.forms.declarations import Owner, dice_of, parts_under
from duelscript.exchange.forms.editing import Line
from duelscript.exchange.forms.values import scratch
from duelscript.model.labels import Label
from duelscript.model.system import Entry, Fighter, Kind, Row, System
from duelscript.pipeline import CompiledGame
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.blocks import read_sheet
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.outline import outline


class Checked(NamedTuple):
    """`rows` are by the keys of their parts, and belong to `game`. One whose effects are faulty has none."""

    mistakes: list[tuple[str, Diagnostic]]
    game: CompiledGame
    fields: dict[str, Any]
    dice: Dice | None
    rows: dict[str, Row]


def check_alone(
    compiled: CompiledGame, kind: Kind | None, old: Owner | None, name: str, lines: Sequence[Line]
) -> Checked:
    """The lines take the place of the `old` one, or else are added."""
    game, checker = scratch(compiled)
    source, report = source_from_text("", "\n".join(line.text for line in lines)), checker.report
    checked = Checked([], game, {}, None, {})
    if (heading := next(iter(outline(source, report)), None)) is not None:
        sheet, label, known = read_sheet(heading.children, report), Label((name,)), len(game.system.rows)
        owner: Owner
        if kind:
            owner = Entry(old.index if isinstance(old, Entry) else len(game.system.entries), label, kind, heading.place)
            _put_entry(checker, owner, sheet)
            fields, dice = checker.system.fields_of(owner), dice_of(kind.fields)
            written = (part.syntax for part in parts_under(heading, kind.fields) if isinstance(part.syntax, d.Row))
            every = [*(Row((), None, None, one.place, one.totals) for one in written), *game.system.rows[known:]]
            rows = {lines[row.place.line - 1].key: row for row in every}
            checked = Checked([], game, fields, fields[dice.label.name] if dice else None, rows)
        else:
            end = game.system.fight_slots + len(game.system.fighters) * game.system.fighter_slots
            owner = Fighter(old.base if isinstance(old, Fighter) else end, label, heading.place)
            checker.system = replace(game.system, fighters=game.system.fighters | {owner.base: owner})
            list(read_fighter(checker, owner, sheet))
        if not report.errors:
            _hold_to_constraints(compiled, checker.system, owner, report)
        check_open_durations(Checker(replace(game.system, rows=game.system.rows[known:]), game.symbols, report))
    return checked._replace(mistakes=by_part(report.diagnostics, source, 1, lines))


def _put_entry(checker: Checker, entry: Entry, sheet: d.Sheet) -> None:
    system, at = checker.system, entry.index
    columns = {name: [*column[:at], None, *column[at + 1 :]] for name, column in system.columns.items()}
    checker.system = replace(system, entries=[*system.entries[:at], entry, *system.entries[at + 1 :]], columns=columns)
    read_entry(checker, entry, sheet)


def _hold_to_constraints(compiled: CompiledGame, system: System, owner: Owner, report: Report) -> None:
    """The rules hold the game's columns and its rows' parts as constants, so they are given the new ones instead."""
    old = compiled.system
    system = with_parts(replace(system, rows=list(system.rows), row_parts={key: [] for key in old.row_parts}))
    with report:
        start = compiled.start if isinstance(owner, Entry) else None
        machine = Machine(compiled.narrated.extended(system), Idle(), start)
        machine.linker.stand_ins |= {id(column): system.columns[name] for name, column in old.columns.items()}
        machine.linker.stand_ins |= {id(table): system.row_parts[key] for key, table in old.row_parts.items()}
        everyone: set[Owner] = {*system.entries, *system.fighters.values()}
        check_constraints(machine, report, damaged=everyone - {owner})


def by_part(
    found: Iterable[Diagnostic], source: Source, first: int, lines: Sequence[Line]
) -> list[tuple[str, Diagnostic]]:
    """Those that are about these lines, which begin at that number, each with its part's key."""
    keys = {number: line.key for number, line in enumerate(lines, first)}

    def in_form(one: Diagnostic) -> Diagnostic:
        """A row is known by its position, and not by its line."""
        line = one.values.get("line")
        sort, _, position = keys.get(line, "").partition(" ") if isinstance(line, int) else ("", "", "")
        return replace(one, values={**one.values, "line": int(position) + 1}) if sort == "row" else one

    here = (one for one in found if one.place and one.place.source.name == source.name)
    return [(keys[one.line], in_form(one)) for one in here if one.line in keys]
