"""Puts a value in place of the one on a sheet, before the sheet is read, so that all else follows from it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from duelscript.checker.context import Checker
from duelscript.checker.entries.sheets import field_value
from duelscript.diagnostics import Source, Span
from duelscript.model.labels import Label
from duelscript.model.sheets import sheet_lines
from duelscript.model.system import Entry, Fighter
from duelscript.model.types import ListOf, definite
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast.names import Name
from duelscript.syntax.lexer import tokenize

EDITED = "--vary"  # What messages call the file that an edit stands in.
_THE_FIGHT = -1


class Edit(NamedTuple):
    """One line of a sheet, as if it were typed there.

    `owner` is an entry's index or a fighter's base, and `line` is the first name of the field or the trait.
    """

    of_fighter: bool
    owner: int
    line: str
    value: str

    @classmethod
    def of(cls, owner: Entry | Fighter, line: Label, value: object) -> "Edit":
        if isinstance(owner, Fighter):
            return cls(True, owner.base, line.name, str(value))
        return cls(False, owner.index, line.name, str(value))

    @classmethod
    def of_the_fight(cls, trait: Label, value: object) -> "Edit":
        """For the first value of one of the fight's own traits."""
        return cls(False, _THE_FIGHT, trait.name, str(value))

    def field(self, label: Label) -> d.Field:
        source = Source(EDITED, (f"{self.line}: {self.value}",))
        name = Name(self.line, label.keys[0], Span(source, length=len(self.line)))
        return d.Field(name, tuple(tokenize(source, 1, len(self.line) + 1)))


def edit_the_fight(checker: Checker, edits: Iterable[Edit]) -> None:
    for edit in edits:
        if edit.owner == _THE_FIGHT:
            trait = checker.system.fight_traits[edit.line]
            trait.default, trait.formula = field_value(checker, edit.field(trait.label), trait.type, None), None


def edited(checker: Checker, owner: Entry | Fighter, sheet: d.Sheet, edits: Iterable[Edit]) -> d.Sheet:
    """The sheet with those of the edits that are its owner's."""
    for edit in edits:
        if edit[:2] != Edit.of(owner, owner.label, "")[:2]:
            continue
        line = (sheet_lines(checker.system) if isinstance(owner, Fighter) else owner.kind.fields)[edit.line]
        others = tuple(one for one in sheet.fields if one.name.key not in line.label.keys)
        type_ = definite(line.type)
        is_table = isinstance(type_, ListOf) and type_.dice_field
        sheet = replace(sheet, fields=(*others, edit.field(line.label)), rows=() if is_table else sheet.rows)
    return sheet
