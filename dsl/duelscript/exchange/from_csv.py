"""Turns a spreadsheet's rows into declarations. A cell holds what would stand after the colon in a file."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from duelscript.diagnostics import Mistake, Source, Span, phrase
from duelscript.exchange.drafts import INDENT, ImportedText, Members, guess_at, is_table, kind_named, member_named
from duelscript.exchange.spreadsheets import Cell, Spreadsheet, column_language, heading_key
from duelscript.exchange.writing import as_typed, one_line
from duelscript.i18n.folding import DASHES
from duelscript.i18n.languages import vocabulary
from duelscript.i18n.phrasebook import Sentence
from duelscript.model.system import Field, Kind, Trait
from duelscript.model.types import ListOf, Number, Primitive, definite
from duelscript.syntax.ast.names import name_of
from duelscript.syntax.lexer import Token, key_of, span, tokenize
from duelscript.syntax.parser import parse

_WHOLE = re.compile(rf"([+{re.escape(DASHES)}]?[0-9]+)(?:[.,]0{{1,2}})?")
_NUMBERED = re.compile(r"(.*?)\s*[0-9]+")
_DATE = re.compile(r"[0-9]{1,2}[-./ ][^\W\d_]{3,4}\.?|[^\W\d_]{3}-[0-9]{1,2}|[0-9]+[-./][0-9]+[-./][0-9]+")


def write_spreadsheet(draft: ImportedText, sheet: Spreadsheet, kind: str | None) -> None:
    """`kind` is for the rows that name none."""
    naming = sheet.naming
    sorting = [at for at, cell in enumerate(sheet.header) if column_language(cell.text, "kind")][:1]
    if kind is None and not sorting:
        kind = _only_fitting_kind(draft, [cell for at, cell in enumerate(sheet.header) if at not in naming], sheet)
    if not sheet.rows:
        raise Mistake("no-rows", sheet.header[naming[0]].place)
    for row in sheet.rows:
        with draft.report:
            cells = {at: cell for at, cell in enumerate(row) if cell.text.strip(DASHES)}
            names = [cells.pop(at) for at in naming if at in cells]
            if not names:
                raise Mistake("row-without-name", next(cell.place for cell in row if cell.text))
            named = cells.pop(sorting[0]) if sorting and sorting[0] in cells else None
            if named is None and kind is None:
                raise Mistake("kind-not-given", names[0].place)
            found = kind_named(draft.compiled, named.text if named else kind or "", named and named.place)
            _write_row(draft, found, names, [(_heading(sheet, at), cell) for at, cell in cells.items()])


def _heading(sheet: Spreadsheet, at: int) -> Cell | None:
    return sheet.header[at] if at < len(sheet.header) and sheet.header[at].text else None


def _only_fitting_kind(draft: ImportedText, headings: Sequence[Cell], sheet: Spreadsheet) -> str:
    kinds = draft.kinds
    fitting = [
        kind for kind in kinds if all(member_headed(draft.members(kind), one.text) for one in headings if one.text)
    ]
    if len(fitting) != 1:
        words = [draft.word_for(kind) for kind in fitting or kinds]
        known = {one.text for one in headings for kind in kinds if member_headed(draft.members(kind), one.text)}
        strays = [one.text for one in headings if one.text and one.text not in known]
        hints = [phrase("columns-of-no-kind", names=strays), _way_out(strays)] if strays else []
        raise Mistake("kind-not-given", sheet.header[0].place, phrase("there-are", names=words), *hints)
    return fitting[0].label.name if fitting[0] else "fighter"


def _way_out(headings: Sequence[str]) -> Sentence:
    flags = " ".join(f'--ignore "{one_line(heading)}"' for heading in headings)
    return phrase("ignore-columns", flags=flags, several=len(headings) > 1)


def member_headed(members: Members, heading: str) -> Field | Trait | None:
    """A table may take a column for each row, headed by its totals or by the table's name and a number."""
    key = heading_key(heading)
    if found := member_named(members, heading) or member_named(members, key):
        return found
    table = next(filter(is_table, members.values()), None)
    numbered = _NUMBERED.fullmatch(key)
    return table if table and (_are_totals(heading) or (numbered and numbered[1] in table.label.keys)) else None


def _are_totals(text: str) -> bool:
    try:
        parse("row", _tokens(f"{text.rstrip(':')}:"))
    except Mistake:
        return False
    return True


def _tokens(text: str) -> list[Token]:
    return tokenize(Source("", (one_line(text),)), 1)


def _write_row(
    draft: ImportedText, kind: Kind | None, names: list[Cell], cells: list[tuple[Cell | None, Cell]]
) -> None:
    members = draft.members(kind)
    fields: list[tuple[str, Span]] = []
    rows: list[tuple[str, Span]] = []
    for heading, cell in cells:
        try:
            if heading is None:
                raise Mistake("cell-without-heading", text=one_line(cell.text))
            member = member_headed(members, heading.text)
            if member is None:
                hints = [phrase("became-a-date")] if _DATE.fullmatch(heading.text) else guess_at(members, heading.text)
                hints = [*hints, _way_out([heading.text])]
                raise Mistake("unknown-column", heading.place, *hints, name=heading.text, owner=draft.word_for(kind))
            if is_table(member):
                rows += [(line, cell.place) for line in _table_lines(heading.text, cell.text)]
            else:
                fields += [(line, cell.place) for line in _field_lines(draft, member, cell.text)]
        except Mistake as mistake:
            draft.flaw(mistake.at(cell.place).diagnostic)
    every = dict.fromkeys(name for cell in names for name in _names(cell.text))
    draft.declare(draft.word_for(kind), list(every), fields + rows, names[0].place)


def _names(text: str) -> Iterator[str]:
    """Commas separate the names, unless they stand in quotes."""
    tokens = _tokens(text)
    if any(token.type == "STRING" for token in tokens) and span(tokens).text == one_line(text):
        runs = groupby(tokens, lambda token: token.type == "_COMMA")
        yield from (name_of(list(run)).text for is_comma, run in runs if not is_comma)
    else:
        yield from [name.strip() for name in re.split("[,\n]", text) if name.strip()] or [text]


def _table_lines(heading: str, text: str) -> Iterator[str]:
    if _are_totals(heading):
        yield f"{as_typed(heading).rstrip(':')}: {as_typed(text)}"
        return
    for line in filter(str.strip, text.splitlines()):
        yield from _parted(as_typed(line))


def _parted(line: str) -> Iterator[str]:
    """Rows on one line are separated by `;` or `|`. A part with no colon goes on the row before it."""
    tokens = _tokens(line)
    signs = [at for at, token in enumerate(tokens) if token.text in (";", "|")]
    start = 0
    for sign, following in zip_longest(signs, signs[1:]):
        if any(token.type == "_COLON" for token in tokens[sign:following]):
            yield line[start : tokens[sign].column - 1].strip()
            start = tokens[sign].column
    yield line[start:].strip()


def _field_lines(draft: ImportedText, member: Field | Trait, text: str) -> list[str]:
    writer, type_ = draft.writer, definite(member.type)
    name, lines = writer.first_word(member.label), [line.strip() for line in text.splitlines() if line.strip()]
    if type_ is Primitive.TACTIC and not draft.compiled.symbols.tactics.get(key_of(text)):
        return [f"{name}:", *(INDENT + as_typed(part) for line in lines for part in line.split(";"))]
    if type_ is Primitive.TEXT:
        tokens = _tokens(text)
        in_quotes = tokens and all(one.type == "STRING" for one in tokens) and span(tokens).text == one_line(text)
        return [f"{name}: {one_line(text) if in_quotes else writer.quoted(text)}"]
    if type_ is Primitive.FLAG and (flag := vocabulary("cells").get(key_of(text))):
        text = writer.language.write("words", flag)
    elif isinstance(type_, Number) and (whole := _WHOLE.fullmatch(text)):
        text = whole[1]
    elif isinstance(type_, Number) and key_of(text) not in vocabulary("words"):
        raise Mistake("wrong-value", text=one_line(text), wanted=type_)
    elif isinstance(type_, ListOf) or type_ is Primitive.EFFECTS:
        text = ", ".join(line.rstrip(",;") for line in lines)
    return [f"{name}: {as_typed(text)}"]
