"""Turns the cells of one entry into its lines. A cell holds what would stand after the colon in a file."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from duelscript.diagnostics import Mistake, Span, phrase
from duelscript.exchange.drafts import INDENT, ImportedText, guess_at, is_table
from duelscript.exchange.headings import are_totals, member_headed, notes_among, tokens_of
from duelscript.exchange.records import tagged
from duelscript.exchange.spreadsheets import Cell, column_language
from duelscript.exchange.writing import as_typed, one_line
from duelscript.i18n.folding import DASHES
from duelscript.i18n.languages import vocabulary
from duelscript.i18n.phrasebook import Sentence
from duelscript.model.system import Field, Kind, Trait
from duelscript.model.types import ListOf, Number, Primitive, definite
from duelscript.syntax.ast.names import name_of
from duelscript.syntax.lexer import key_of, span

WHOLE = re.compile(rf"([+{re.escape(DASHES)}]?[0-9]+)(?:[.,]0{{1,2}})?")
_DATE = re.compile(r"[0-9]{1,2}[-./ ][^\W\d_]{3,4}\.?|[^\W\d_]{3}-[0-9]{1,2}|[0-9]+[-./][0-9]+[-./][0-9]+")


class Filled(NamedTuple):
    """A cell with its column's heading. One that is `kept` goes into the notes."""

    heading: Cell | None
    cell: Cell
    kept: bool = False


def way_out(headings: Sequence[str]) -> Sentence:
    ignore, keep = (" ".join(f'--{flag} "{one_line(one)}"' for one in headings) for flag in ("ignore", "keep"))
    return phrase("ignore-columns", flags=ignore, keep=keep, several=len(headings) > 1)


def tactic_lines(cells: Iterable[Filled]) -> list[tuple[str, Span]]:
    lines = []
    for heading, cell, _ in cells:
        if not (heading and column_language(heading.text, "lines")):
            name = heading.text if heading else cell.text
            raise Mistake("unknown-column", (heading or cell).place, way_out([name]), name=name, owner="tactic")
        try:
            lines += [(as_typed(line), cell.place) for line in cell.text.splitlines() if line.strip()]
        except Mistake as mistake:
            raise mistake.at(cell.place) from None
    return lines


def entry_lines(draft: ImportedText, kind: Kind | None, cells: Iterable[Filled]) -> list[tuple[str, Span]]:
    """A list, a table and the notes may be spread over several cells."""
    members, notes = draft.members(kind), notes_among(draft.members(kind))
    gathered: dict[str, list[Filled]] = {}
    for one in cells:
        try:
            gathered.setdefault(_member_of(draft, kind, one).label.name, []).append(one)
        except Mistake as mistake:
            draft.flaw(mistake.at(one.cell.place).diagnostic)
    lines: list[tuple[str, Span]] = []
    for name, own in sorted(gathered.items(), key=lambda one: is_table(members[one[0]])):
        for one in _together(members[name], own, is_notes=members[name] is notes):
            try:
                lines += [(line, one.cell.place) for line in _cell_lines(draft, members[name], one)]
            except Mistake as mistake:
                draft.flaw(mistake.at(one.cell.place).diagnostic)
    return lines


def _together(member: Field | Trait, cells: list[Filled], *, is_notes: bool) -> Iterable[Filled]:
    if is_table(member):
        return _with_totals_joined(cells)
    if not is_notes and not isinstance(definite(member.type), ListOf):
        return cells
    text = "; ".join(map(_as_text, cells)) if is_notes else "\n".join(one.cell.text for one in cells)
    return [Filled(None, Cell(text, cells[0].cell.place))]


def _cell_lines(draft: ImportedText, member: Field | Trait, one: Filled) -> list[str]:
    cell, type_ = one.cell, definite(member.type)
    if is_table(member):
        return list(_table_lines(one.heading.text if one.heading else "", cell.text))
    if cell.date and type_ is not Primitive.TEXT:
        raise Mistake("cell-is-a-date", text=cell.date)
    return _field_lines(draft, member, cell.date or cell.text)


def _as_text(one: Filled) -> str:
    text = one.cell.date or one.cell.text
    return f"{one_line(one.heading.text).rstrip(':')}: {text}" if one.kept and one.heading else text


def _member_of(draft: ImportedText, kind: Kind | None, one: Filled) -> Field | Trait:
    members, heading = draft.members(kind), one.heading
    if heading is None:
        raise Mistake("cell-without-heading", text=one_line(one.cell.text))
    if member := notes_among(members) if one.kept else member_headed(members, heading.text):
        return member
    hints = [phrase("became-a-date")] if _DATE.fullmatch(heading.text) else guess_at(members, heading.text)
    hints = [*hints, way_out([heading.text])]
    raise Mistake("unknown-column", heading.place, *hints, name=heading.text, owner=draft.word_for(kind))


def _with_totals_joined(cells: list[Filled]) -> Iterator[Filled]:
    """A row's totals may have a cell of their own, before that of its effects."""
    waiting = cells[::-1]
    while waiting:
        one = waiting.pop()
        if waiting and one.heading and not are_totals(one.heading.text) and are_totals(one.cell.text):
            yield waiting.pop()._replace(heading=one.cell)
        else:
            yield one


def is_in_quotes(text: str) -> bool:
    """Whether it is one or more quoted texts, each perhaps with its language, and nothing else."""
    tokens = tokens_of(text)
    shape = "".join({"STRING": "s", "_AT": "@", "WORD": "w"}.get(token.type, "?") for token in tokens)
    return bool(re.fullmatch("(s(@w)?)+", shape)) and span(tokens).text == one_line(text)


def _versions(text: str) -> list[str]:
    versions: list[str] = []
    for token in tokens_of(text):
        if token.type == "STRING":
            versions.append(token.content)
        elif token.type == "WORD":
            versions[-1] = tagged(versions[-1], token.text)
    return versions


def names_of(text: str) -> Iterator[str]:
    """Commas separate the names, unless they stand in quotes."""
    tokens = tokens_of(text)
    if any(token.type in ("STRING", "_AT") for token in tokens) and span(tokens).text == one_line(text):
        for run in (list(run) for is_comma, run in groupby(tokens, lambda one: one.type == "_COMMA") if not is_comma):
            has_code = len(run) > 2 and run[-2].type == "_AT" and run[-1].type == "WORD"
            yield tagged(name_of(run[:-2]).text, run[-1].text) if has_code else name_of(run).text
    else:
        yield from [name.strip() for name in re.split("[,\n]", text) if name.strip()] or [text]


def _table_lines(heading: str, text: str) -> Iterator[str]:
    if are_totals(heading):
        yield f"{as_typed(heading).rstrip(':')}: {as_typed(text)}"
        return
    for line in filter(str.strip, text.splitlines()):
        yield from _parted(as_typed(line))


def _parted(line: str) -> Iterator[str]:
    """Rows on one line are separated by `;` or `|`. A part with no colon goes on the row before it."""
    tokens = tokens_of(line)
    signs = [at for at, token in enumerate(tokens) if token.text in (";", "|")]
    start = 0
    for sign, following in zip_longest(signs, signs[1:]):
        if any(token.type == "_COLON" for token in tokens[sign:following]):
            yield line[start : tokens[sign].column - 1].strip()
            start = tokens[sign].column
    yield line[start:].strip()


def _field_lines(draft: ImportedText, member: Field | Trait, text: str) -> list[str]:
    writer, type_ = draft.writer, definite(member.type)
    name, lines = writer.field_word(member.label), [line.strip() for line in text.splitlines() if line.strip()]
    if type_ is Primitive.TACTIC and not draft.knows_tactic(text):
        return [f"{name}:", *(INDENT + as_typed(part) for line in lines for part in line.split(";"))]
    if type_ is Primitive.TEXT:
        return writer.text_lines(member.label, _versions(text) if is_in_quotes(text) else [text])
    if type_ is Primitive.FLAG and (flag := vocabulary("cells").get(key_of(text))):
        text = writer.language.write("words", flag)
    elif isinstance(type_, Number) and (whole := WHOLE.fullmatch(text)):
        text = whole[1]
    elif isinstance(type_, Number) and key_of(text) not in vocabulary("words"):
        raise Mistake("wrong-value", text=one_line(text), wanted=type_)
    elif isinstance(type_, ListOf) or type_ is Primitive.EFFECTS:
        text = ", ".join(line.rstrip(",;") for line in lines)
    return [f"{name}: {as_typed(text)}"]
