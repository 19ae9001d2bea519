"""A workbook's sheets as cells, and how to find the headings and the rows on one."""

from collections.abc import Collection, Mapping
from pathlib import PurePath
from typing import NamedTuple

from duelscript.diagnostics import Report, Span
from duelscript.exchange.drafts import ImportedText, is_table, member_named
from duelscript.exchange.headings import member_headed
from duelscript.exchange.spreadsheets import LOWEST_HEADER, Cell, Spreadsheet, column_language, heading_key, is_among
from duelscript.i18n.languages import ENGLISH, language_by_script, languages

# An exported workbook names its system and its language among the document's properties, as JSON does in its keys.
SYSTEM, LANGUAGE, EVERYTHING = "duelscript.system", "duelscript.language", "duelscript.everything"
_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


class Grid(NamedTuple):
    """Empty rows and columns are left out. A merged cell stands in every position that it covers."""

    title: str
    hidden: bool
    rows: list[list[Cell]]
    hidden_rows: Collection[int]
    struck_rows: Collection[int]


class Workbook(NamedTuple):
    place: Span
    grids: list[Grid]
    properties: Mapping[str, str]

    @property
    def language(self) -> str:
        """That of its first heading of names, or else of its first cells."""
        if (own := self.properties.get(LANGUAGE, "")) in languages():
            return own
        shown = sorted(self.grids, key=lambda grid: grid.hidden)
        texts = [cell.text for grid in shown for row in grid.rows[:LOWEST_HEADER] for cell in row if cell.text]
        found = (column_language(text, "name") or column_language(text, "stand_in") for text in texts)
        return next((one.code for one in found if one), None) or language_by_script(" ".join(texts)) or ENGLISH


def is_a_workbook(name: str, data: bytes) -> bool:
    """Or a file that is taken for one, and must be told that it is not. Some sites give a CSV the suffix `.xls`."""
    suffix = PurePath(name).suffix.casefold()
    return suffix in (".xlsx", ".xlsm", ".ods") or (data.startswith(_MARKS) and suffix not in (".doc", ".docx", ".odt"))


def read_workbook(name: str, data: bytes) -> Workbook:
    from duelscript.exchange.xlsx import read_xlsx

    return read_xlsx(name, data)


def table_on(draft: ImportedText, grid: Grid, ignored: Collection[str], report: Report) -> Spreadsheet | None:
    """None if no row has a heading of names."""
    if (found := _find_header(draft, grid, ignored)) is None:
        return None
    top, naming = found
    start = top + 1 + _has_subheadings(grid.rows[top : top + 2], naming[0])
    upper = grid.rows[top - 1] if top and start == top + 1 and not _is_a_band(grid.rows[top - 1]) else grid.rows[top]
    header = [_heading(draft, *pair) for pair in zip(upper, grid.rows[start - 1], strict=True)]
    for at in naming:
        header[at] = grid.rows[top][at]
    repeated, rows = [_texts(row) for row in grid.rows[top:start]], []
    for row in grid.rows[start:]:
        if _is_a_band(row):
            band = next(cell for cell in row if cell.text)
            report.warning("row-is-a-heading", band.place, text=band.text)
        elif _texts(row) not in repeated:
            rows.append(row)
    return Spreadsheet(header, rows, naming, draft.writer.language)


def _texts(row: list[Cell]) -> list[str]:
    return [cell.text for cell in row]


def _is_a_band(row: list[Cell]) -> bool:
    """One cell, merged across the row, as a title is."""
    filled = [cell for cell in row if cell.text]
    return len(filled) > max(1, len(row) // 2) and len(set(filled)) == 1


def _find_header(draft: ImportedText, grid: Grid, ignored: Collection[str]) -> tuple[int, list[int]] | None:
    """The row, and the positions of the names. A kind's name heads them if nothing else does."""
    rows = grid.rows[:LOWEST_HEADER]
    widths = [len({cell for cell in row if cell.text}) for row in rows]
    kinds = {key for kind in draft.kinds if kind for key in kind.label.keys}
    for column in ("name", "stand_in", ""):
        found = []
        for top, row in enumerate(rows):
            # Any word but `name` may be a mere cell, so it counts only in a row that is wider than those above it.
            if column != "name" and max(widths[:top], default=0) >= max(widths[top], 2):
                continue
            naming = [
                at
                for at, cell in enumerate(row)
                if (column_language(cell.text, column) if column else heading_key(cell.text) in kinds)
                and not is_among(cell.text, ignored)
            ]
            if naming:
                found.append((top, naming if column == "name" else naming[:1]))
        # A title may be that one word too.
        if wide := [one for one in found if widths[one[0]] > 1] or found * (max(widths, default=0) == 1):
            return wide[0]
    return None


def _has_subheadings(rows: list[list[Cell]], naming: int) -> bool:
    """The heading of the names reaches down into the second row, or that row has cells only under merged ones."""
    if len(rows) < 2:
        return False
    upper, lower = rows
    under_merged = all(upper.count(above) > 1 for above, cell in zip(upper, lower, strict=True) if cell.text)
    return lower[naming] == upper[naming] or (not lower[naming].text and under_merged)


def _heading(draft: ImportedText, upper: Cell, lower: Cell) -> Cell:
    """Of a heading and the one under it, the one that names a field: `Cards` over `1`, but `1-3` under `Table`."""
    if upper == lower or not upper.text:
        return lower
    every = [draft.members(kind) for kind in draft.kinds]
    if any(member_named(members, lower.text) for members in every):
        return lower
    groups = [member for members in every if (member := member_headed(members, upper.text))]
    is_known = any(member_headed(members, lower.text) for members in every)
    return upper if groups and not (is_known and any(map(is_table, groups))) else lower
