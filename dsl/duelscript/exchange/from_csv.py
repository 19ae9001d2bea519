"""Turns a spreadsheet's rows into declarations."""

from collections.abc import Sequence
from functools import cache, partial

from duelscript.diagnostics import Mistake, phrase
from duelscript.exchange.cells import Filled, entry_lines, names_of, tactic_lines, way_out
from duelscript.exchange.drafts import ImportedText, is_table, kind_named
from duelscript.exchange.headings import are_totals, member_headed, notes_among
from duelscript.exchange.misreads import warn_of_mixed_scripts, warn_of_sums
from duelscript.exchange.spreadsheets import Cell, Spreadsheet, column_language
from duelscript.i18n.folding import DASHES
from duelscript.i18n.languages import vocabulary
from duelscript.model.system import Kind
from duelscript.model.types import Primitive
from duelscript.syntax.lexer import key_of


def write_spreadsheet(draft: ImportedText, sheet: Spreadsheet, kind: str | None) -> None:
    """`kind` is for the rows that name none."""
    naming = sheet.naming
    sorting, replacing = (_own_column(sheet, column) for column in ("kind", "replaces"))
    own = {*naming, sorting, replacing}
    headings = [cell for at, cell in enumerate(sheet.header) if at not in own and at not in sheet.kept]
    if kind is None and sorting is None:
        unused = {cell for at, cell in enumerate(sheet.header) if not any(_at(row, at) for row in sheet.rows)}
        kind = _only_fitting_kind(draft, headings, unused, sheet)
    if not sheet.rows:
        raise Mistake("no-rows", sheet.header[naming[0]].place)
    warn_of_sums(draft.report, sheet)
    covered = cache(partial(_covered, draft, headings, bool(sheet.kept)))
    for rows in entries_in(draft, sheet):
        with draft.report:
            if flaws := [cell for row in rows for cell in row if cell.flaw and cell.text]:
                for cell in flaws:
                    draft.report.error(cell.flaw, cell.place, text=cell.text)
                continue
            names = [name for at in naming if (name := _at(rows[0], at))]
            if not names:
                raise Mistake("row-without-name", next(cell.place for cell in rows[0] if cell.text))
            named = _at(rows[0], sorting)
            if named is None and kind is None:
                raise Mistake("kind-not-given", names[0].place)
            # A merged cell counts once.
            cells = dict.fromkeys(
                Filled(_heading(sheet, at), cell, at in sheet.kept)
                for row in rows
                for at, cell in enumerate(row)
                if at not in own and _at(row, at)
            )
            word, replaces = named.text if named else kind or "", _is_yes(_at(rows[0], replacing))
            every = list(dict.fromkeys(name for cell in names for name in names_of(cell.date or cell.text)))
            warn_of_mixed_scripts(draft.report, names)
            if _is_tactic(draft, word):
                word = draft.writer.language.write("keywords", "TACTIC")
                draft.declare(word, every, tactic_lines(cells), names[0].place, replaces)
                continue
            found = kind_named(draft.compiled, word, named and named.place)
            lines = entry_lines(draft, found, cells)
            draft.declare(draft.word_for(found), every, lines, names[0].place, replaces, covered(found))


def _is_tactic(draft: ImportedText, word: str) -> bool:
    return vocabulary("keywords").get(key_of(word)) == "TACTIC" and not draft.compiled.symbols.kinds.get(key_of(word))


def _covered(draft: ImportedText, headings: list[Cell], keeps: bool, kind: Kind | None) -> list[str]:
    members = draft.members(kind)
    found = [member_headed(members, cell.text) for cell in headings if cell.text] + [notes_among(members)] * keeps
    return [member.label.name for member in found if member]


def entries_in(draft: ImportedText, sheet: Spreadsheet) -> list[list[list[Cell]]]:
    """The rows of each. One goes on below while its name is merged downwards, or while only its table is filled."""
    tables = [members for members in map(draft.members, draft.kinds) if any(map(is_table, members.values()))]
    of_tables = {
        at
        for at, cell in enumerate(sheet.header)
        if cell.text
        and not are_totals(cell.text)
        and any((one := member_headed(members, cell.text)) and is_table(one) for members in tables)
    }
    entries: list[list[list[Cell]]] = []
    for row in sheet.rows:
        name, first = _at(row, sheet.naming[0]), entries[-1][0] if entries else []
        added = {at for at in range(len(row)) if _at(row, at) not in (None, _at(first, at))}
        if entries and (name == _at(first, sheet.naming[0]) if name else added and added <= of_tables):
            entries[-1].append(row)
        else:
            entries.append([row])
    return entries


def _own_column(sheet: Spreadsheet, column: str) -> int | None:
    return next((at for at, cell in enumerate(sheet.header) if column_language(cell.text, column)), None)


def _at(row: list[Cell], at: int | None) -> Cell | None:
    """A dash is as good as an empty cell."""
    return row[at] if at is not None and at < len(row) and row[at].text.strip(DASHES) else None


def _is_yes(cell: Cell | None) -> bool:
    word = cell and (vocabulary("cells").get(key_of(cell.text)) or vocabulary("words").get(key_of(cell.text)))
    if cell and word not in ("yes", "no"):
        raise Mistake("wrong-value", cell.place, text=cell.text, wanted=Primitive.FLAG)
    return word == "yes"


def _heading(sheet: Spreadsheet, at: int) -> Cell | None:
    return sheet.header[at] if at < len(sheet.header) and sheet.header[at].text else None


def _only_fitting_kind(draft: ImportedText, headings: Sequence[Cell], unused: set[Cell], sheet: Spreadsheet) -> str:
    """An empty column that no kind has says nothing."""
    kinds = draft.kinds
    known = {one.text for one in headings for kind in kinds if member_headed(draft.members(kind), one.text)}
    headings = [one for one in headings if one.text in known or one not in unused or not sheet.rows]
    fitting = [
        kind for kind in kinds if all(member_headed(draft.members(kind), one.text) for one in headings if one.text)
    ]
    if len(fitting) != 1:
        words = [draft.word_for(kind) for kind in fitting or kinds]
        strays = [one.text for one in headings if one.text and one.text not in known]
        hints = [phrase("columns-of-no-kind", names=strays), way_out(strays)] if strays else []
        raise Mistake("kind-not-given", sheet.header[0].place, phrase("there-are", names=words), *hints)
    return fitting[0].label.name if fitting[0] else "fighter"
