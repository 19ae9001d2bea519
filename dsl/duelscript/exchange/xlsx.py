"""Reads the cells of an `.xlsx` file. Importing this module imports openpyxl, which is slow."""

import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from typing import IO, Any, NamedTuple

from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from duelscript.diagnostics import Mistake, Source, Span
from duelscript.exchange.spreadsheets import Cell
from duelscript.exchange.workbooks import Grid, Workbook
from duelscript.syntax.decoding import source_from_text

# Formatting out to the last row makes a sheet of hundreds of megabytes, nearly all of it empty rows.
_MOST_INFLATED, _MOST_CONTENT, _CHUNK = 400 * 2**20, 20 * 2**20, 2**20
_MOST_PARTS, _MOST_CELLS, _LAST_ROW = 5_000, 1_000_000, 1_048_576
_EMPTY_ROWS = re.compile(rb'(?:<row r="[^<>]*+(?:(?<=/)>|>(?:<c [^<>]*+(?:(?<=/)>|></c>))*+</row>))++')
# The other methods unpack a block whole, however large it turns out.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED = 0x1
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')
_BREAKS = re.compile(r"(?<!_x005F)_x000[ABD]_\n?|\v")
_BETWEEN = " | "


@dataclass(frozen=True, eq=False)
class _Sheet(Source):
    """A row is a line. `starts` has where each cell of a line begins, and `columns` the numbers of their columns."""

    title: str = ""
    columns: Sequence[int] = field(default=(), repr=False)
    starts: Mapping[int, Sequence[int]] = field(default_factory=dict, repr=False)

    def cell_at(self, line: int, column: int) -> str:
        at = bisect_right(self.starts.get(line, ()), column) - 1
        return f"{self.title}!{get_column_letter(self.columns[at] if at >= 0 else 1)}{line}"


class _Value(NamedTuple):
    """`flaw` is the code of what makes it unreadable."""

    text: str
    date: str = ""
    flaw: str = ""


class _Parser(WorkSheetParser):
    """The library's public ways either hide merged cells and hidden rows, or make an object for every empty cell."""

    def parse_cell(self, element: Any) -> Any:
        return {**super().parse_cell(element), "formula": element.findtext(FORMULA_TAG)}


def read_xlsx(name: str, data: bytes) -> Workbook:
    place = Span(Source(name))
    if data.startswith(_OLD_OFFICE):  # A password wraps a workbook in the old container too.
        is_locked = "EncryptedPackage".encode("utf-16-le") in data
        raise Mistake("workbook-locked" if is_locked else "workbook-format", place)
    try:
        with warnings.catch_warnings(action="ignore"):
            book: Any = load_workbook(_slimmed(data), read_only=True, data_only=True, keep_links=False)
            grids = [_grid(name, book, sheet) for sheet in book.worksheets]
            return Workbook(place, grids, {one.name: str(one.value) for one in book.custom_doc_props})
    except Mistake as mistake:
        raise mistake.at(place) from None
    except Exception:  # The library lets through whatever its XML and zip readers raise.
        raise Mistake("workbook-damaged", place) from None


def _slimmed(data: bytes) -> io.BytesIO:
    """The same workbook without pictures and empty rows."""
    slim, room = io.BytesIO(), _MOST_CONTENT
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(slim, "w") as new:
        parts = [one for one in old.infolist() if one.filename.endswith((".xml", ".rels"))]
        if any(one.flag_bits & _ENCRYPTED for one in parts):
            raise Mistake("workbook-locked")
        if not any(one.filename.endswith("workbook.xml") for one in parts):
            raise Mistake("workbook-format")
        if len(parts) > _MOST_PARTS or sum(one.file_size for one in parts) > _MOST_INFLATED:
            raise Mistake("workbook-too-large")
        for part in parts:
            if part.compress_type not in _METHODS:
                raise Mistake("workbook-damaged")
            with old.open(part) as stream:
                content = _without_empty_rows(stream, room)
            room -= len(content)
            new.writestr(part.filename, content)
    return slim


def _without_empty_rows(stream: IO[bytes], room: int) -> bytes:
    kept, rest = bytearray(), b""
    while chunk := stream.read(_CHUNK):
        rest += chunk
        end = max(rest.rfind(b"<row "), 0)
        kept += _EMPTY_ROWS.sub(b"", rest[:end])
        rest = rest[end:]
        if len(kept) + len(rest) > room:
            raise Mistake("workbook-too-large")
    return bytes(kept) + rest


def _grid(name: str, book: Any, sheet: Any) -> Grid:
    values: dict[tuple[int, int], _Value] = {}
    struck: set[int] = set()
    with sheet._get_source() as stream:
        parser: Any = _Parser(
            stream, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        for _, cells in parser.parse():
            for cell in cells:
                if cell["value"] is not None or cell["formula"] is not None:
                    values[cell["row"], cell["column"]] = _value(cell, sheet)
                    if ReadOnlyCell(sheet, 1, 1, None, style_id=cell["style_id"] or 0).font.strike:
                        struck.add(cell["row"])
    values = {at: value for at, value in values.items() if value.text}
    numbers, columns = sorted({row for row, _ in values}), sorted({column for _, column in values})
    if len(numbers) * len(columns) > _MOST_CELLS or max(numbers, default=0) > _LAST_ROW:
        raise Mistake("workbook-too-large")
    rows = _placed(name, sheet.title, values, numbers, columns)
    _spread(rows, numbers, columns, parser.merged_cells.mergeCell if parser.merged_cells else ())
    hidden = {int(row) for row, its in parser.row_dimensions.items() if its.get("hidden") in ("1", "true")}
    return Grid(sheet.title, sheet.sheet_state != "visible", rows, hidden, struck)


def _placed(
    name: str, title: str, values: Mapping[tuple[int, int], _Value], numbers: list[int], columns: list[int]
) -> list[list[Cell]]:
    """Only the rows and the columns that hold anything."""
    table = {row: [values.get((row, column), _Value("")) for column in columns] for row in numbers}
    shown = {row: [" ".join(value.text.split()) for value in its] for row, its in table.items()}
    starts = {row: list(accumulate((len(one + _BETWEEN) for one in its[:-1]), initial=1)) for row, its in shown.items()}
    lines = [""] * max(numbers, default=0)
    for row, texts in shown.items():
        lines[row - 1] = _BETWEEN.join(texts).rstrip(_BETWEEN)
    source = _Sheet(name, tuple(lines), title, columns, starts)

    def cell(value: _Value, place: Span) -> Cell:
        return Cell(value.text, place, value.date, value.flaw)

    return [
        [cell(value, Span(source, row, starts[row][at], len(shown[row][at]))) for at, value in enumerate(table[row])]
        for row in numbers
    ]


def _spread(rows: list[list[Cell]], numbers: list[int], columns: list[int], merges: Sequence[Any]) -> None:
    """Puts a merged cell in every position that it covers."""
    room = _MOST_CELLS
    for merge in merges:
        top, bottom = bisect_left(numbers, merge.min_row), bisect_right(numbers, merge.max_row)
        left, right = bisect_left(columns, merge.min_col), bisect_right(columns, merge.max_col)
        if (room := room - (bottom - top) * (right - left)) < 0:
            raise Mistake("workbook-too-large")
        if top < bottom and left < right:
            first = rows[top][left]
            for row in rows[top:bottom]:
                row[left:right] = [first] * (right - left)


def _value(cell: dict[str, Any], sheet: Any) -> _Value:
    """What was typed, as nearly as can be told."""
    value = cell["value"]
    if cell["data_type"] == "e":
        return _Value(str(value), flaw="cell-error")
    match value:
        case None:  # A formula that gives an empty text has the type of a text.
            return _Value("" if cell["data_type"] == "str" else f"={cell['formula']}", flaw="formula-without-value")
        case str():
            return _text(value)
        case bool():
            return _Value(str(value).upper())
        case time() | timedelta():
            return _Value(str(value).removesuffix(":00"))
    pattern = _LITERALS.sub("", ReadOnlyCell(sheet, 1, 1, value, style_id=cell["style_id"] or 0).number_format).lower()
    if isinstance(value, date | datetime):
        return _range_or_date(value, pattern)
    if "%" in pattern:
        return _Value(f"{value * 100:.15g}%")
    return _Value(f"{value:.15g}".zfill(len(pattern) if set(pattern) == {"0"} else 0))


def _text(text: str) -> _Value:
    try:
        lines = source_from_text("", _BREAKS.sub("\n", text).replace("_x005F_", "_")).lines
    except Mistake:
        return _Value("?", flaw="unreadable-text")
    return _Value("\n".join(lines).strip())


def _range_or_date(day: date, pattern: str) -> _Value:
    """`1-3` becomes 1 March or 3 January, and `8-13` may become August 2013. A range has its lower end first."""
    if day.day == 1 and "d" not in pattern and "y" in pattern:
        return _Value(f"{day.month}-{day.year % 100}", f"{day:%m.%Y}")
    low, high = sorted((day.day, day.month))
    return _Value(f"{low}-{high}", f"{day:%d.%m.%Y}" if "y" in pattern else f"{day:%d.%m}")
