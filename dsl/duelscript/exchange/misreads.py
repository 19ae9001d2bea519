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


def without_totals(sheet: Spreadsheet) -> Spreadsheet:
    """Leaves out a row whose only word is one like `Total`, if one of its numbers is the sum of those above it."""
    rows: list[list[Cell]] = []
    since = 0
    for row in sheet.rows:
        words = {cell.text for cell in row if cell.text and not _NUMBER.fullmatch(cell.text)}
        is_named_so = len(words) == 1 and column_language(words.pop().split()[0], "sum")
        if is_named_so and (_has_a_sum_of(rows, row) or _has_a_sum_of(rows[since:], row)):
            since = len(rows)
        else:
            rows.append(row)
    return sheet._replace(rows=rows)


def _has_a_sum_of(above: list[list[Cell]], row: list[Cell]) -> bool:
    numbers = {at: int(cell.text) for at, cell in enumerate(row) if _NUMBER.fullmatch(cell.text)}
    return len(above) > 1 and any(sum(_numbers_in(above, at)) == number != 0 for at, number in numbers.items())


def _numbers_in(rows: list[list[Cell]], at: int) -> list[int]:
    return [int(row[at].text) for row in rows if at < len(row) and _NUMBER.fullmatch(row[at].text)]


def _sums_the_others(sheet: Spreadsheet) -> bool:
    *above, last = sheet.rows
    columns = {at: _numbers_in(above, at) for at, cell in enumerate(last) if at not in sheet.naming and cell.text}
    return bool(columns) and all(
        len(numbers) >= _FEWEST_SUMMED and sum(numbers) == int(last[at].text) > max(numbers)
        for at, numbers in columns.items()
    )
