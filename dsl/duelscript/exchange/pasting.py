"""Reads whatever was pasted or chosen into an addition, with a first choice for all that the user has not chosen."""

from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from duelscript.diagnostics import DuelscriptError, Mistake, Source, Span
from duelscript.exchange.adding import Addition
from duelscript.exchange.columns import Column, as_chosen, columns_of, has_known_heading, likeliest_kind
from duelscript.exchange.drafts import is_table, kind_named
from duelscript.exchange.from_csv import write_spreadsheet
from duelscript.exchange.from_json import read_export, write_export
from duelscript.exchange.from_list import write_list
from duelscript.exchange.from_workbook import Table, contents_of, write_tables
from duelscript.exchange.importing import is_json
from duelscript.exchange.spreadsheets import Spreadsheet, read_spreadsheet, read_unnamed_spreadsheet
from duelscript.exchange.workbooks import Workbook
from duelscript.i18n.phrasebook import Sentence
from duelscript.model.system import Kind


class Choices(NamedTuple):
    """`kind` is for what names none, `like` lends a table as for `import`, and `columns` go by their positions."""

    kind: str | None
    like: str | None
    columns: Mapping[int, str]
    sheet: str | None = None


class Reading(NamedTuple):
    """`form` is `list`, `sheet`, `sheets` or `export`. A `kind` of None is a fighter.

    A workbook has the titles of all its `sheets`, and tells of those that were `passed` over.
    """

    form: str
    kind: Kind | None
    columns: Sequence[Column] = ()
    sheets: Sequence[str] = ()
    passed: Sequence[Sentence] = ()


def read_into(draft: Addition, source: Source | Workbook, choices: Choices) -> Reading:
    """Mistakes go to the draft's report, so that the choices are known even if nothing could be read."""
    if isinstance(source, Workbook):
        return _read_workbook(draft, source, choices)
    kinds = [kind for kind in draft.kinds if kind]
    usual = next((one for one in kinds if any(map(is_table, one.fields.values()))), next(iter(kinds), None))
    kind = kind_named(draft.compiled, choices.kind, None) if choices.kind else usual
    reading = Reading("export" if is_json(source) else "list", kind)
    with draft.report:
        if reading.form == "export":
            _write_json(draft, source, kind)
        elif sheet := _sheet_in(draft, source):
            kind = kind if choices.kind else likeliest_kind(draft, sheet)
            reading = Reading("sheet", kind, columns_of(draft, sheet, kind, choices.columns))
            chosen = as_chosen(sheet, reading.columns)
            if not chosen.naming:
                raise Mistake("no-header" if sheet.rows else "no-rows", Span(source))
            write_spreadsheet(draft, chosen, draft.word_for(kind))
        else:
            # A list has no fighters. Left to itself, its reader takes only a kind that has a table.
            reading = Reading("list", kind := kind or usual)
            has_table = kind and any(map(is_table, kind.fields.values()))
            write_list(draft, source, None if has_table and not choices.kind else draft.word_for(kind), choices.like)
    return reading


def _read_workbook(draft: Addition, book: Workbook, choices: Choices) -> Reading:
    """The kind can be chosen only where one sheet is read."""
    reading = Reading("sheets", None, sheets=[grid.title for grid in book.grids if grid.rows])
    with draft.report:
        found, passed = contents_of(draft, book, [choices.sheet] if choices.sheet else ())
        tables, columns, start, is_lone = [], list[Column](), 0, len(found) == 1
        for grid, sheet, titled in found:
            word = (choices.kind if is_lone else None) or titled
            kind = (
                None
                if word == "tactic"
                else kind_named(draft.compiled, word, None)
                if word
                else likeliest_kind(draft, sheet)
            )
            own = columns_of(draft, sheet, kind, {at - start: holds for at, holds in choices.columns.items()})
            columns += [one._replace(position=start + one.position, sheet=grid.title * (not is_lone)) for one in own]
            chosen = as_chosen(sheet, own) if sheet.rows else sheet
            tables.append(Table(grid, chosen, word or (kind.label.name if kind else "fighter")))
            start += len(sheet.header)
        reading = Reading("sheet" if is_lone else "sheets", kind, columns, reading.sheets, passed)
        if nameless := [table for table in tables if not table.sheet.naming]:
            raise Mistake("no-header", nameless[0].sheet.header[0].place)
        write_tables(draft, book, tables)
    return reading


def _write_json(draft: Addition, source: Source, kind: Kind | None) -> None:
    try:
        write_export(draft, read_export(source), draft.word_for(kind))
    except DuelscriptError as error:
        for found in error.diagnostics:
            draft.report.add(found)


def _sheet_in(draft: Addition, source: Source) -> Spreadsheet | None:
    """Pasted text with no column of names is a sheet only if it has cells, and one of them heads a known field."""
    try:
        return read_spreadsheet(source)
    except Mistake as mistake:
        if mistake.diagnostic.code != "no-header":
            raise
    sheet = read_unnamed_spreadsheet(source, draft.writer.language)
    if PurePosixPath(source.name).suffix.casefold() in (".csv", ".tsv"):
        return sheet
    return sheet if sheet and sheet.rows and len(sheet.header) > 1 and has_known_heading(draft, sheet) else None
