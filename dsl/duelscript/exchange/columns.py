"""Guesses what a spreadsheet's rows are and what each column holds, and reads it by the choices that were made."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from duelscript.exchange.drafts import ImportedText
from duelscript.exchange.headings import member_headed
from duelscript.exchange.spreadsheets import Cell, Spreadsheet, column_language, heading_key, without_columns
from duelscript.i18n.languages import spellings_of
from duelscript.model.system import Kind
from duelscript.syntax.lexer import key_of

# What a column may hold besides a field, which goes by its first name. No name of a field has a colon.
NAMES, KINDS, AS_HEADED, LEFT_OUT, KEPT = ":names", ":kinds", ":headed", ":left-out", ":kept"
_OUR_OWN = ("replaces", "order", "lines")


class Column(NamedTuple):
    """`sample` is its first cell that is not empty. `guess` is what its heading alone says.

    In a workbook, `position` counts through all the sheets that are read.
    """

    position: int
    heading: str
    sample: str
    guess: str
    holds: str
    kind: Kind | None
    sheet: str = ""


def likeliest_kind(draft: ImportedText, sheet: Spreadsheet) -> Kind | None:
    """The one that heads the names, or else the one that has most of the columns."""
    naming = heading_key(sheet.header[sheet.naming[0]].text)

    def fit(kind: Kind | None) -> tuple[bool, int]:
        keys = kind.label.keys if kind else map(key_of, spellings_of("keywords", "FIGHTER"))
        return naming in keys, sum(bool(member_headed(draft.members(kind), one.text)) for one in _headed(sheet))

    kinds = draft.kinds
    # A heading such as `character` settles a tie.
    is_of_people = column_language(sheet.header[sheet.naming[0]].text, "stand_in")
    return max([None, *kinds] if is_of_people else kinds, key=fit)


def has_known_heading(draft: ImportedText, sheet: Spreadsheet) -> bool:
    """Totals do not count, since a list's rows begin with them too."""
    kinds = draft.kinds
    labels = [one.label for kind in kinds for one in (kind, *draft.members(kind).values()) if one]
    return any(heading_key(one.text) in label.keys for one in _headed(sheet) for label in labels)


def columns_of(draft: ImportedText, sheet: Spreadsheet, kind: Kind | None, chosen: Mapping[int, str]) -> list[Column]:
    """Those that have any cell filled in."""
    sorted_by_kind = any(column_language(cell.text, "kind") for cell in sheet.header)
    members = [draft.members(one) for one in (draft.kinds if sorted_by_kind else [kind])]
    allowed = {NAMES, LEFT_OUT, KEPT, *(one.label.name for one in draft.members(kind).values())}
    columns = []
    for at, cell in enumerate(sheet.header):
        if at in sheet.naming:
            guess = NAMES
        elif column_language(cell.text, "kind"):
            guess = KINDS
        elif any(column_language(cell.text, column) for column in _OUR_OWN):
            guess = AS_HEADED
        else:
            guess = AS_HEADED if cell.text and any(member_headed(one, cell.text) for one in members) else LEFT_OUT
        if sample := next((row[at].text for row in sheet.rows if at < len(row) and row[at].text), ""):
            holds = chosen[at] if chosen.get(at) in allowed else guess
            columns.append(Column(at, cell.text, sample, guess, holds, kind))
    return columns


def as_chosen(sheet: Spreadsheet, columns: Sequence[Column]) -> Spreadsheet:
    """The sheet with the headings that it would need for those choices."""
    header = list(sheet.header)
    for column in columns:
        if column.holds not in (column.guess, KEPT):
            header[column.position] = header[column.position]._replace(text=column.holds)
    naming = [column.position for column in columns if column.holds == NAMES]
    dropped = {column.position for column in columns if column.holds == LEFT_OUT}
    kept = {column.position for column in columns if column.holds == KEPT}
    return without_columns(sheet._replace(header=header, naming=naming, kept=kept), dropped)


def _headed(sheet: Spreadsheet) -> list[Cell]:
    return [cell for cell in sheet.header if cell.text]
