"""Writes a game's tables as an `.xlsx` file. Importing this module imports openpyxl, which is slow."""

import io
import re
from typing import Any

from openpyxl import Workbook
from openpyxl.packaging.custom import StringProperty
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from duelscript.diagnostics import Mistake
from duelscript.exchange.records import Exporter
from duelscript.exchange.tabulating import Column, KindTable, tables_of
from duelscript.exchange.workbooks import EVERYTHING, LANGUAGE, SYSTEM
from duelscript.i18n.languages import Language
from duelscript.pipeline import CompiledGame

# The format's own limits.
_LONGEST_CELL, _LONGEST_TITLE, _LONGEST_CHOICES = 32_767, 31, 255
_NOT_IN_A_TITLE = re.compile(r"[\\/*?:\[\]']")
_LIKE_AN_ESCAPE = re.compile("(?=_x[0-9A-Fa-f]{4}_)")
_NARROWEST, _WIDEST, _SPARE_ROWS = 10, 60, 500
_AS_TEXT = "@"
_WRAPPED = Alignment(wrap_text=True, vertical="top", horizontal="left")


def workbook_of(compiled: CompiledGame, language: Language, *, everything: bool = False) -> bytes:
    book: Any = Workbook()
    book.remove(book.active)
    for table in tables_of(compiled, language, everything=everything):
        _add_sheet(book, table)
    properties = {SYSTEM: Exporter(compiled).system_name(), LANGUAGE: language.code, EVERYTHING: everything and "yes"}
    for name, value in properties.items():
        if value:
            book.custom_doc_props.append(StringProperty(name=name, value=value))
    book.properties.creator = "duelscript"
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def _add_sheet(book: Any, table: KindTable) -> None:
    """A kind whose name cannot be a sheet's title is named in a column."""
    title = _NOT_IN_A_TITLE.sub(" ", table.title)[:_LONGEST_TITLE]
    sheet, count = book.create_sheet(title[:1].upper() + title[1:]), len(table.rows)
    columns = [*table.columns, *[Column("kind", [table.kind] * count)] * (title != table.title)]
    for number, column in enumerate(columns, 1):
        _add_column(sheet, get_column_letter(number), column)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    sheet.print_title_rows = "1:1"


def _add_column(sheet: Any, letter: str, column: Column) -> None:
    """The empty cells below are formatted as text too, so that a new `1-3` does not become a date."""
    pattern, whole = "General" if column.is_numeric else _AS_TEXT, sheet.column_dimensions[letter]
    longest = max(len(line) for one in (f"{column.heading}  ", *column.cells) for line in str(one).split("\n"))
    whole.width, whole.number_format, whole.alignment = min(max(longest + 3, _NARROWEST), _WIDEST), pattern, _WRAPPED
    for row, value in enumerate((column.heading, *column.cells), 1):
        cell = sheet[f"{letter}{row}"]
        cell.number_format, cell.alignment = pattern, _WRAPPED
        if isinstance(value, int):
            cell.value = value
        elif len(text := _LIKE_AN_ESCAPE.sub("_x005F", value)) > _LONGEST_CELL:
            raise Mistake("cell-too-long", text=value, limit=_LONGEST_CELL)
        elif text:
            cell.value = text
            cell.data_type = "s"  # The library takes `=…` for a formula, and `#N/A` for an error.
    heading = sheet[f"{letter}1"]
    heading.font, heading.fill = Font(name="Calibri", size=11, bold=True), PatternFill("solid", fgColor="E7E6E6")
    listed = ",".join(column.choices)
    if listed and len(listed) <= _LONGEST_CHOICES and '"' not in listed:
        choices = DataValidation(type="list", formula1=f'"{listed}"', allow_blank=True)
        choices.add(f"{letter}2:{letter}{len(column.cells) + _SPARE_ROWS}")
        sheet.add_data_validation(choices)
