"""Finds the header and the rows in a spreadsheet's CSV, whatever its separator and whatever stands above them."""

import csv
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from statistics import median_high
from typing import NamedTuple

from duelscript.diagnostics import Mistake, Source, Span, phrase
from duelscript.i18n.folding import fold
from duelscript.i18n.languages import Language, languages
from duelscript.syntax.lexer import key_of

_SEPARATORS = ";\t,|"
LOWEST_HEADER = 50


class Cell(NamedTuple):
    """A workbook's date has the range that it may have been for its `text`. `flaw` is why it cannot be read."""

    text: str
    place: Span
    date: str = ""
    flaw: str = ""


class Spreadsheet(NamedTuple):
    """`naming` has the positions of the columns of names, and `language` is that of the first of them.

    The columns that are `kept` go into the master's notes.
    """

    header: list[Cell]
    rows: list[list[Cell]]
    naming: list[int]
    language: Language
    kept: Collection[int] = ()


def heading_key(text: str) -> str:
    return key_of(text.replace("_", " ").rstrip(":*. "))


@lru_cache(4096)
def column_language(text: str, column: str) -> Language | None:
    """The language in which the heading names one of our own columns."""
    key = heading_key(text)
    return next(
        (one for one in languages().values() if key in map(key_of, one.spellings["columns"].get(column, ()))), None
    )


def read_spreadsheet(source: Source, ignored: Collection[str] = (), kept: Collection[str] = ()) -> Spreadsheet:
    """The columns whose headings are `ignored` are read as empty."""
    column, separator, header = _find_header(source, [*ignored, *kept])
    require_columns(header, ignored, kept)
    others = enumerate(_without(header, _headed(header, [*ignored, *kept])))
    naming = {at: language for at, cell in others if (language := column_language(cell.text, column))}
    positions = list(naming) if column == "name" else list(naming)[:1]
    sheet = Spreadsheet(header, _rows_under(source, separator, header), positions, naming[positions[0]])
    return as_asked(sheet, ignored, kept)


def require_columns(headings: list[Cell], ignored: Collection[str], kept: Collection[str]) -> None:
    for code, names in (("no-such-column", ignored), ("no-column-to-keep", kept)):
        for name in names:
            if not _headed(headings, [name]):
                hint = phrase("there-are", names=list(dict.fromkeys(cell.text for cell in headings if cell.text)))
                raise Mistake(code, headings[0].place, hint, name=name)


def as_asked(sheet: Spreadsheet, ignored: Collection[str], kept: Collection[str]) -> Spreadsheet:
    return without_columns(sheet._replace(kept=_headed(sheet.header, kept)), _headed(sheet.header, ignored))


def _headed(header: list[Cell], names: Collection[str]) -> set[int]:
    return {at for at, cell in enumerate(header) if is_among(cell.text, names)}


def read_unnamed_spreadsheet(source: Source, language: Language) -> Spreadsheet | None:
    """A sheet in which no heading says where the names are. Its header is the first row of its full width.

    The names are taken to be in the first column that has more than numbers.
    """
    starts = []
    for separator in _SEPARATORS:
        with suppress(Mistake):
            rows = list(islice(filter(_width, _rows(source, separator, 1)), LOWEST_HEADER))
            # A comma in one long cell must not pass for the separator, so the usual width counts.
            starts += [(median_high(map(_width, rows)), separator, rows)] if rows else []
    if not starts:
        return None
    width, separator, rows = max(starts, key=lambda start: (start[0] > 1 and start[1] == "\t", start[0]))
    header = next(row for row in rows if _width(row) >= width)
    rows = _rows_under(source, separator, header)
    worded = (at for row in rows for at, cell in enumerate(row[: len(header)]) if any(map(str.isalpha, cell.text)))
    return Spreadsheet(header, rows, [next(worded, 0)], language)


def without_columns(sheet: Spreadsheet, dropped: Collection[int]) -> Spreadsheet:
    """The columns at those positions are read as empty."""
    rows = (_without(row, dropped) for row in sheet.rows)
    return sheet._replace(header=_without(sheet.header, dropped), rows=list(filter(_is_filled, rows)))


def _rows_under(source: Source, separator: str, header: list[Cell]) -> list[list[Cell]]:
    below = _rows(source, separator, header[0].place.line)
    next(below)
    repeated = [cell.text for cell in header]
    return [row for row in below if _is_filled(row) and [cell.text for cell in row] != repeated]


def _is_filled(row: list[Cell]) -> bool:
    return bool("".join(cell.text for cell in row).strip("`"))


def _find_header(source: Source, ignored: Collection[str]) -> tuple[str, str, list[Cell]]:
    """Which of our columns has the names, the separator, and the row."""
    for column in ("name", "stand_in"):
        headers = [(sign, row) for sign in _SEPARATORS for row in _headers(source, sign, column, ignored)]
        if headers:
            # A title may be the one word `name` too, and a lone column fits every separator.
            return column, *max(headers, key=lambda found: _width(found[1]))
    raise Mistake("no-header", Span(source))


def is_among(heading: str, names: Collection[str]) -> bool:
    """A heading of signs alone, such as `#`, has no key."""
    keys = [heading_key(text) or fold(text.strip()) for text in (heading, *names)]
    return bool(heading) and keys[0] in keys[1:]


def _without(row: list[Cell], dropped: Collection[int]) -> list[Cell]:
    return [cell._replace(text="") if at in dropped else cell for at, cell in enumerate(row)]


def _width(row: list[Cell]) -> int:
    return sum(bool(cell.text) for cell in row)


def _headers(source: Source, separator: str, column: str, ignored: Collection[str]) -> Iterator[list[Cell]]:
    widest = 0
    for line in range(1, min(len(source.lines), LOWEST_HEADER) + 1):
        try:
            row = next(_rows(source, separator, line))
        except Mistake:
            continue
        # A stand-in such as `fighter` may be a mere cell, so it counts only in the first row of its width.
        may_head = column == "name" or widest < max(_width(row), 2)
        widest = max(widest, _width(row))
        if may_head and any(column_language(cell.text, column) and not is_among(cell.text, ignored) for cell in row):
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
        raise Mistake("csv-quotes", Span(source, line)) from None


def _cells(source: Source, line: int, texts: list[str]) -> Iterator[Cell]:
    column = 0
    for text in texts:
        parts = text.strip().replace('"', '""').split("\n")
        found = source.lines[line - 1].find(parts[0], column)
        yield Cell(text.strip(), Span(source, line, max(found, column) + 1, len(parts[0]) if found >= 0 else 1))
        if "\n" in text:
            line, column = min(line + text.count("\n"), len(source.lines)), len(text.rpartition("\n")[2])
        else:
            column = max(found, column) + len(parts[0]) + 1
