"""Turns a workbook's sheets into declarations, each of the kind that its title or its columns tell."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from duelscript.diagnostics import Mistake, phrase
from duelscript.exchange.cells import names_of
from duelscript.exchange.drafts import ImportedText
from duelscript.exchange.from_csv import entries_in, write_spreadsheet
from duelscript.exchange.headings import member_headed
from duelscript.exchange.misreads import without_totals
from duelscript.exchange.spreadsheets import (
    Cell,
    Spreadsheet,
    as_asked,
    column_language,
    heading_key,
    is_among,
    require_columns,
    without_columns,
)
from duelscript.exchange.tabulating import tables_of
from duelscript.exchange.workbooks import EVERYTHING, LANGUAGE, Grid, Workbook, table_on
from duelscript.i18n.languages import languages, spellings_of
from duelscript.i18n.phrasebook import Sentence
from duelscript.model.types import Primitive, definite
from duelscript.syntax.lexer import key_of

_SHORTEST_STEM = 3
_COUNTERS = ("№", "#", "n", "no", "№ п/п")


class Table(NamedTuple):
    """`kind` is the word for what the sheet's title, or the heading of its names, says that it holds."""

    grid: Grid
    sheet: Spreadsheet
    kind: str | None


class Contents(NamedTuple):
    """`passed` tells of each sheet that was not read."""

    tables: list[Table]
    passed: list[Sentence]


def contents_of(draft: ImportedText, book: Workbook, chosen: Sequence[str], ignored: Collection[str] = ()) -> Contents:
    """The `chosen` sheets, or with none, all that are shown and hold entries."""
    titles = {key_of(grid.title) or grid.title: grid for grid in book.grids}
    exact = {grid.title: grid for grid in book.grids}
    for name in chosen:
        if name not in exact and key_of(name) not in titles:
            raise Mistake("no-such-sheet", book.place, phrase("there-are", names=list(exact)), name=name)
    wanted = {(exact.get(name) or titles[key_of(name)]).title for name in chosen}
    grids = [grid for grid in book.grids if (grid.title in wanted if chosen else grid.rows)]
    is_needed, found = bool(chosen) or sum(not grid.hidden for grid in grids) == 1, Contents([], [])
    for grid in grids:
        if grid.hidden and not chosen:
            found.passed.append(phrase("sheet-is-hidden", name=grid.title))
        elif table := _table(draft, book, grid, ignored, is_needed):
            found.tables.append(table)
        else:
            found.passed.append(phrase("sheet-has-no-entries", name=grid.title))
    if not found.tables:
        raise Mistake("no-header", book.place, *found.passed)
    return found


def _table(draft: ImportedText, book: Workbook, grid: Grid, ignored: Collection[str], is_needed: bool) -> Table | None:
    report = draft.report.copy()
    sheet, kind = table_on(draft, grid, ignored, report), _kind_titled(draft, grid.title)
    if sheet is None:
        if is_needed or kind:
            place = grid.rows[0][0].place if grid.rows else book.place
            if is_needed:
                raise Mistake("no-header", place)
            draft.report.warning("sheet-passed-over", place, phrase("no-header"), name=grid.title)
        return None
    every = [draft.members(one) for one in draft.kinds]
    fields = [member_headed(members, cell.text) for members in every for cell in sheet.header if cell.text]
    has_fields = any(one and one.place and definite(one.type) is not Primitive.TEXT for one in fields) or any(
        column_language(c.text, "kind") for c in sheet.header
    )
    naming = sheet.header[sheet.naming[0]]
    if not (kind or has_fields or is_needed):
        draft.report.warning("sheet-passed-over", naming.place, phrase("sheet-has-no-fields"), name=grid.title)
        return None
    for found in report.diagnostics:
        draft.report.add(found)
    sheet, kind = _without_counter(without_totals(sheet)), kind or _kind_titled(draft, naming.text)
    if named := _names_on(sheet, grid.hidden_rows):
        draft.report.warning("hidden-rows", named[0].place, text=", ".join(dict.fromkeys(one.text for one in named)))
    if named := _names_on(sheet, grid.struck_rows):
        draft.report.warning("struck-rows", named[0].place, text=", ".join(dict.fromkeys(one.text for one in named)))
    return Table(grid, sheet if kind else _with_kinds_headed(draft, sheet, ignored), kind)


def _names_on(sheet: Spreadsheet, lines: Collection[int]) -> list[Cell]:
    names = (row[sheet.naming[0]] for row in sheet.rows if any(cell.place.line in lines for cell in row))
    return [cell for cell in names if cell.text]


def _with_kinds_headed(draft: ImportedText, sheet: Spreadsheet, ignored: Collection[str]) -> Spreadsheet:
    """A column that is no field, and names a kind in every row, gives the kinds whatever its heading."""
    if not sheet.rows or any(column_language(cell.text, "kind") for cell in sheet.header):
        return sheet
    kinds = {key for kind in draft.kinds if kind for key in kind.label.keys}
    for at, cell in enumerate(sheet.header):
        is_field = any(member_headed(draft.members(kind), cell.text) for kind in draft.kinds)
        is_free = at not in sheet.naming and not is_field and not is_among(cell.text, ignored)
        if is_free and all(key_of(row[at].text) in kinds for row in sheet.rows):
            heading = cell._replace(text=sheet.language.write("columns", "kind"))
            return sheet._replace(header=[*sheet.header[:at], heading, *sheet.header[at + 1 :]])
    return sheet


def _without_counter(sheet: Spreadsheet) -> Spreadsheet:
    """A first column that only numbers the rows holds nothing to keep. Its heading stays, for `--ignore` to find."""
    is_counter = sheet.header[0].text.casefold().rstrip(".") in _COUNTERS
    if is_counter and all(re.fullmatch(r"[0-9]*\.?", row[0].text) for row in sheet.rows):
        return without_columns(sheet, {0})._replace(header=sheet.header)
    return sheet


def _kind_titled(draft: ImportedText, title: str) -> str | None:
    """A word of the title may differ from a kind's name in its ending, as a plural does."""
    known = {key: kind.label.name for kind in draft.kinds if kind for key in kind.label.keys}
    people = [*spellings_of("keywords", "FIGHTER"), *spellings_of("columns", "fighters")]
    known = dict.fromkeys(map(key_of, spellings_of("keywords", "TACTIC")), "tactic") | known
    known = dict.fromkeys(map(key_of, people), "fighter") | known
    key = heading_key(title)
    for word in (key, *key.split()):
        alike = {kind for name, kind in known.items() if _differ_in_ending(word, name)}
        if word in known or len(alike) == 1:
            return known.get(word) or alike.pop()
    return None


def _differ_in_ending(word: str, name: str) -> bool:
    stem = name[: max(_SHORTEST_STEM, len(name) - 2)]
    return len(stem) >= _SHORTEST_STEM and word.startswith(stem) and -1 <= len(word) - len(name) <= 2


def write_workbook(
    draft: ImportedText,
    book: Workbook,
    chosen: Sequence[str],
    kind: str | None,
    ignored: Collection[str],
    kept: Collection[str],
) -> list[str]:
    """Gives a report of the sheets. `kind` is for a lone sheet, and for those whose titles tell none."""
    tables, passed = contents_of(draft, book, chosen, [*ignored, *kept])
    require_columns([cell for table in tables for cell in table.sheet.header], ignored, kept)
    tables = [
        Table(grid, as_asked(sheet, ignored, kept), kind if kind and len(tables) == 1 else own or kind)
        for grid, sheet, own in tables
    ]
    write_tables(draft, book, tables)
    read = [phrase("sheet-was-read", name=one.grid.title, count=len(entries_in(draft, one.sheet))) for one in tables]
    return [one.word(draft.writer.language) for one in (*read, *passed)]


def write_tables(draft: ImportedText, book: Workbook, tables: Sequence[Table]) -> None:
    if LANGUAGE not in book.properties and not any(table.sheet.rows for table in tables):
        raise Mistake("no-rows", tables[0].sheet.header[tables[0].sheet.naming[0]].place)
    present = _present(draft, book)
    names = (row[at] for _, sheet, kind in tables if kind == "tactic" for row in sheet.rows for at in sheet.naming)
    draft.new_tactics |= {key_of(name) for cell in names for name in names_of(cell.text)}
    for _, table in sorted(_in_order(draft, tables), key=lambda one: one[0]):
        rows = []
        for row in table.sheet.rows:
            if _identity(table.kind, _texts(table.sheet.header), _texts(row)) in present:
                draft.pass_over(table.kind or "", row[table.sheet.naming[0]].text)
            else:
                rows.append(row)
        with draft.report:
            if rows:
                write_spreadsheet(draft, table.sheet._replace(rows=rows), table.kind)


def _in_order(draft: ImportedText, tables: Sequence[Table]) -> Iterator[tuple[float, Table]]:
    """An export numbers its rows if the file mixed the kinds, since tactics try entries in the file's order."""
    for table in tables:
        sheet = table.sheet
        at = next((at for at, cell in enumerate(sheet.header) if column_language(cell.text, "order")), None)
        if at is None:
            yield math.inf, table
            continue
        for rows in entries_in(draft, sheet):
            number = rows[0][at].text
            part = without_columns(sheet._replace(rows=rows), {at})
            yield float(number) if number.isdecimal() else math.inf, table._replace(sheet=part)


def _present(draft: ImportedText, book: Workbook) -> set[object]:
    """The rows that an export of the system itself would have. As in JSON, they are not declared again."""
    if book.properties.get(LANGUAGE) not in languages():
        return set()
    own = tables_of(draft.compiled, languages()[book.language], everything=EVERYTHING in book.properties)
    return {_identity(table.kind, table.headings, map(str, row)) for table in own for row in table.rows}


def _texts(cells: list[Cell]) -> list[str]:
    return [cell.text for cell in cells]


def _identity(kind: str | None, headings: Iterable[str], texts: Iterable[str]) -> object:
    cells = zip(headings, texts, strict=True)
    return kind, frozenset(one for one in cells if one[1] and not column_language(one[0], "order"))
