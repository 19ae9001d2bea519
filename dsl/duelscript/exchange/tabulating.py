"""Entries, fighters and tactics as a table for each kind, with cells as a person would type them."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from duelscript.exchange.cells import is_in_quotes
from duelscript.exchange.drafts import is_table
from duelscript.exchange.records import Exporter, Json, Record, Tagged, as_field, key_for
from duelscript.exchange.spreadsheets import column_language
from duelscript.exchange.writing import Writer
from duelscript.i18n.folding import DASHES
from duelscript.i18n.languages import Language
from duelscript.model.labels import Label
from duelscript.model.sheets import all_lines
from duelscript.model.system import Entry, Field, Kind, Trait
from duelscript.model.types import Choice, Number, Primitive, definite
from duelscript.pipeline import CompiledGame

_OUR_COLUMNS = ("name", "kind", "replaces", "order")
_MOST_DIGITS = 15  # A spreadsheet rounds a longer number.


class Column(NamedTuple):
    """`choices` has all that a cell may hold, where that is a short list."""

    heading: str
    cells: Sequence[str | int]
    is_numeric: bool = False
    choices: Sequence[str] = ()


class KindTable(NamedTuple):
    """`kind` is a kind's first name, `fighter` or `tactic`."""

    kind: str
    title: str
    columns: list[Column]

    @property
    def headings(self) -> list[str]:
        return [column.heading for column in self.columns]

    @property
    def rows(self) -> list[tuple[str | int, ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))


def tables_of(compiled: CompiledGame, language: Language, *, everything: bool = False) -> list[KindTable]:
    """The fighters come first, and have a table even if there are none."""
    exporter, writer = _Translating(compiled, language, everything), Writer(compiled.new_checker(), language)
    entries, tabulator = list(exporter.entries()), _Tabulator(compiled, writer)
    runs = [kind for kind, _ in groupby(one.owner.kind for one in entries if isinstance(one.owner, Entry))]
    tables = [tabulator.table(None, list(exporter.fighters()))]
    for kind in dict.fromkeys(runs):
        own = {at: one for at, one in enumerate(entries, 1) if one.data["kind"] == kind.label.name}
        tables.append(tabulator.table(kind, list(own.values())))
        if len(set(runs)) < len(runs):
            tables[-1].columns.append(Column(language.write("columns", "order"), list(own), is_numeric=True))
    if tactics := list(exporter.tactics()):
        lines = Column(language.write("columns", "lines"), ["\n".join(one["lines"]) for one in tactics])
        tables.append(KindTable("tactic", language.write("keywords", "TACTIC"), [*tabulator.names(tactics), lines]))
    return tables


class _Translating(Exporter):
    """Refers to entries by their names in the workbook's language, where JSON has their first ones."""

    def __init__(self, compiled: CompiledGame, language: Language, everything: bool) -> None:
        super().__init__(compiled, everything=everything)
        self._language = language

    def _name(self, label: Label) -> str:
        return label.word(self._language)


class _Tabulator:
    def __init__(self, compiled: CompiledGame, writer: Writer) -> None:
        self._system, self._writer, self._language = compiled.system, writer, writer.language

    def table(self, kind: Kind | None, records: list[Record]) -> KindTable:
        """The columns that are in use come first."""
        members = sorted(all_lines(self._system, kind).values(), key=lambda one: definite(one.type) is Primitive.TEXT)
        fields = sorted((self._column(one, records) for one in members), key=lambda one: set(one.cells) <= {""})
        title = kind.label.word(self._language) if kind else self._language.write("keywords", "FIGHTER")
        names = self.names([record.data for record in records])
        return KindTable(kind.label.name if kind else "fighter", title, [*names, *fields])

    def names(self, records: list[Json]) -> list[Column]:
        write, yes = self._language.write, self._language.write("words", "yes")
        names = [", ".join(map(self._writer.name, (one["name"], *one["aliases"]))) for one in records]
        replaces = [yes if one.get("replaces") else "" for one in records]
        return [
            Column(write("columns", "name"), names),
            *[Column(write("columns", "replaces"), replaces)] * any(replaces),
        ]

    def _column(self, member: Field | Trait, records: list[Record]) -> Column:
        word, type_ = member.label.word(self._language), definite(member.type)
        heading = as_field(word) if any(column_language(word, one) for one in _OUR_COLUMNS) else word
        values: Sequence[Any] = list(type_.values) if isinstance(type_, Choice) else []
        choices = [self._writer.value(one, type_) for one in ([True, False] if type_ is Primitive.FLAG else values)]
        return Column(heading, [self._cell(member, one) for one in records], isinstance(type_, Number), choices)

    def _cell(self, member: Field | Trait, record: Record) -> str | int:
        """What the file leaves to the default is empty."""
        name, writer = member.label.name, self._writer
        if name not in record.owner.given or key_for(name) not in record.data:
            return ""
        value = record.data[key_for(name)]
        match value, definite(member.type):
            case list(), _ if is_table(member):
                return "\n".join(map(writer.row, value))
            case {"lines": lines}, Primitive.TACTIC:
                return "\n".join(lines)
            case int(), Number() if len(str(value)) <= _MOST_DIGITS:
                return int(value)
            case str(), Primitive.TEXT if _reads_bare(value):
                return str(value)
        return writer.value(value, member.type)


def _reads_bare(text: str) -> bool:
    return bool(text.strip(DASHES)) and text == text.strip() and not isinstance(text, Tagged) and not is_in_quotes(text)
