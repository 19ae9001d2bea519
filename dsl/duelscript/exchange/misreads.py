"""Warnings of cells that can be read, but probably not as they were meant."""

import re
from collections.abc import Iterable

from duelscript.diagnostics import Report
from duelscript.exchange.spreadsheets import Cell, Spreadsheet, column_language

_WORD = re.compile(r"[^\W\d_]+")
_LATIN, _CYRILLIC = re.compile("[A-Za-z]"), re.compile("[\u0400-\u04ff]")
_NUMBER = re.compile("-?[0-9]{1,15}")
_FEWEST_SUMMED = 3


def warn_of_mixed_scripts(report: Report, names: Iterable[Cell]) -> None:
    """A file in a Western encoding is read as Windows-1251, which turns its accented letters into Cyrillic ones."""
    for cell in names:
        for word in _WORD.findall(cell.text):
            if _LATIN.search(word) and _CYRILLIC.search(word):
                report.warning("name-mixes-scripts", cell.place, name=word)


def warn_of_sums(report: Report, sheet: Spreadsheet) -> None:
    """A row that is named like a sum, or a last row that has only numbers, each the sum of its column."""
    at = sheet.naming[0]
    for row in sheet.rows:
        name = row[at].text if at < len(row) else ""
        is_named_so = column_language(name, "sum") or column_language(name.partition(" ")[0], "sum")
        only_numbers = all(_NUMBER.fullmatch(cell.text) for to, cell in enumerate(row) if cell.text and to != at)
        if name and only_numbers and (is_named_so or (row is sheet.rows[-1] and _sums_the_others(sheet))):
            report.warning("row-is-a-sum", row[at].place, name=name)


def _sums_the_others(sheet: Spreadsheet) -> bool:
    *above, last = sheet.rows
    columns = {
        at: [int(row[at].text) for row in above if at < len(row) and _NUMBER.fullmatch(row[at].text)]
        for at, cell in enumerate(last)
        if at not in sheet.naming and cell.text
    }
    return bool(columns) and all(
        len(numbers) >= _FEWEST_SUMMED and sum(numbers) == int(last[at].text) > max(numbers)
        for at, numbers in columns.items()
    )
