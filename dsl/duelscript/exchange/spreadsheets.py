"""Finds the header and the rows in a spreadsheet's CSV, whatever its separator and whatever stands above them."""

import csv
from collections.abc import Iterator
from typing import NamedTuple

from duelscript.diagnostics import Mistake, Place, Source
from duelscript.syntax.tokens import key_of
from duelscript.text.languages import Language, languages

_SEPARATORS = ";\t,|"
_LOWEST_HEADER = 50


class Cell(NamedTuple):
    text: str
    place: Place


class Spreadsheet(NamedTuple):
    """`language` is that of the first column of names."""

    header: list[Cell]
    rows: list[list[Cell]]
    language: Language


def heading_key(text: str) -> str:
    return key_of(text.replace("_", " ").rstrip(":*. "))


def column_language(text: str, column: str) -> Language | None:
    """The language in which the heading names one of our own columns."""
    key = heading_key(text)
    return next((one for one in languages().values() if key in map(key_of, one.spellings["columns"][column])), None)


def read_spreadsheet(source: Source) -> Spreadsheet:
    headers = [(separator, row) for separator in _SEPARATORS for row in _headers(source, separator)]
    if not headers:
        raise Mistake("no-header", Place(source))
    # A title may be the one word `name` too, and a lone column fits every separator.
    separator, header = max(headers, key=lambda found: _width(found[1]))
    below = _rows(source, separator, header[0].place.line)
    next(below)
    repeated = [cell.text for cell in header]
    rows = [row for row in below if "".join(cell.text for cell in row).strip("`")]
    rows = [row for row in rows if [cell.text for cell in row] != repeated]
    language = next(filter(None, (column_language(cell.text, "name") for cell in header)))
    return Spreadsheet(header, rows, language)


def _width(row: list[Cell]) -> int:
    return sum(bool(cell.text) for cell in row)


def _headers(source: Source, separator: str) -> Iterator[list[Cell]]:
    for line in range(1, min(len(source.lines), _LOWEST_HEADER) + 1):
        try:
            row = next(_rows(source, separator, line))
        except Mistake:
            continue
        if any(column_language(cell.text, "name") for cell in row):
            yield row
            if _width(row) > 1:
                return


def _rows(source: Source, separator: str, first: int) -> Iterator[list[Cell]]:
    lines = (f"{source.lines[at]}\n" for at in range(first - 1, len(source.lines)))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t", strict=True)
    line = first
    try:
        for texts in reader:
            yield list(_cells(source, line, texts))
            line = first + reader.line_num
    except csv.Error:
        raise Mistake("csv-quotes", Place(source, line)) from None


def _cells(source: Source, line: int, texts: list[str]) -> Iterator[Cell]:
    column = 0
    for text in texts:
        parts = text.strip().replace('"', '""').split("\n")
        found = source.lines[line - 1].find(parts[0], column)
        yield Cell(text.strip(), Place(source, line, max(found, column) + 1, len(parts[0]) if found >= 0 else 1))
        if "\n" in text:
            line, column = min(line + text.count("\n"), len(source.lines)), len(text.rpartition("\n")[2])
        else:
            column = max(found, column) + len(parts[0]) + 1
