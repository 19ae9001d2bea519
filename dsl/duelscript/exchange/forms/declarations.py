"""Finds the lines of an entry or a fighter, and which of them hold each field and each row."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from duelscript.diagnostics import Report, Source
from duelscript.exchange.drafts import Members, is_table, member_named
from duelscript.model.sheets import all_lines
from duelscript.model.system import Entry, Field, Fighter, Kind, System, Trait
from duelscript.model.types import ListOf, definite
from duelscript.pipeline import CompiledGame
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast.names import Names, name_of
from duelscript.syntax.blocks import read_sheet
from duelscript.syntax.outline import SourceLine, outline
from duelscript.syntax.recovery.indent_recovery import with_indent_restored

Owner = Entry | Fighter


class Part(NamedTuple):
    """A line with those under it. It has no `syntax` if it cannot be read."""

    line: SourceLine
    syntax: d.Field | d.Row | None = None

    @property
    def numbers(self) -> range:
        return range(self.line.tokens[0].line, last_line(self.line) + 1)

    @property
    def texts(self) -> list[str]:
        lines = self.line.tokens[0].source.lines
        return [lines[number - 1] for number in self.numbers]


class Declaration(NamedTuple):
    """`fields` has several parts for a text that is given once for each language. `others` are the faulty lines."""

    heading: SourceLine
    names: Names
    fields: Mapping[str, list[Part]]
    rows: list[Part]
    others: list[Part]

    @property
    def source(self) -> Source:
        return self.heading.tokens[0].source

    @property
    def numbers(self) -> range:
        return lines_of(self.heading)


def kind_of(owner: Owner) -> Kind | None:
    """Here a kind of None stands for a fighter."""
    return owner.kind if isinstance(owner, Entry) else None


def owners_of(system: System, kind: Kind | None) -> list[Owner]:
    return [one for one in system.entries if one.kind is kind] if kind else list(system.fighters.values())


def table_of(members: Members) -> str | None:
    return next((name for name, member in members.items() if is_table(member)), None)


def dice_of(members: Members) -> Field | Trait | None:
    """The field with the table's dice."""
    table = table_of(members)
    type_ = definite(members[table].type) if table else None
    return member_named(members, type_.dice_field) if isinstance(type_, ListOf) and type_.dice_field else None


def margin_of(text: str) -> str:
    return text[: len(text) - len(text.lstrip())]


def dedented(texts: list[str]) -> list[str]:
    return [text.removeprefix(margin_of(texts[0])) for text in texts]


def last_line(line: SourceLine) -> int:
    return last_line(line.children[-1]) if line.children else line.tokens[-1].line


def lines_of(heading: SourceLine) -> range:
    """A heading's line numbers, with the indented comments that end its block."""
    lines, first, last = heading.tokens[0].source.lines, heading.tokens[0].line, last_line(heading)
    while last < len(lines) and lines[last].strip() and len(margin_of(lines[last])) > len(margin_of(lines[first - 1])):
        last += 1
    return range(first, last + 1)


@lru_cache(maxsize=8)
def headings_in(source: Source) -> Mapping[int, SourceLine]:
    """The lines that are not indented, by their numbers."""
    return {line.tokens[0].line: line for line in with_indent_restored(outline(source, Report()), Report())}


def declaration_of(compiled: CompiledGame, owner: Owner) -> Declaration:
    heading, members = headings_in(owner.place.source)[owner.place.line], all_lines(compiled.system, kind_of(owner))
    found = Declaration(heading, _names(compiled, owner), {}, [], [])
    fields: dict[str, list[Part]] = {}
    for part in parts_under(heading, members):
        member = member_named(members, part.syntax.name.text) if isinstance(part.syntax, d.Field) else None
        if member and not is_table(member):
            fields.setdefault(member.label.name, []).append(part)
        else:
            (found.rows if isinstance(part.syntax, d.Row) and table_of(members) else found.others).append(part)
    return found._replace(fields=fields)


def parts_under(heading: SourceLine, members: Members) -> Iterator[Part]:
    """Rows may also stand under the name of their table."""
    for line in heading.children:
        sheet = read_sheet([line], Report())
        if sheet.damaged:
            yield Part(line)
        elif sheet.rows:
            yield Part(line, sheet.rows[0])
        elif line.opens_block and (member := member_named(members, sheet.fields[0].name.text)) and is_table(member):
            yield from parts_under(line, {})
        else:
            yield Part(line, sheet.fields[0])


def _names(compiled: CompiledGame, owner: Owner) -> Names:
    """As the heading has them. A replacement's label has those of what it replaces too."""
    sort: Any = d.Entry if isinstance(owner, Entry) else d.Fighter
    form = next(item.form for item in compiled.loaded.items(sort) if item.place == owner.place)
    if isinstance(form, d.Fighter):
        return form.names
    length, _ = next(compiled.symbols.kinds.starting(form.phrase[:-1]))
    first = name_of(form.phrase[length:])
    return (replace(first, language=form.language), *form.aliases)
