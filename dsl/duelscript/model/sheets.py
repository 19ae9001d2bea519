"""The lines that a sheet may have: the game's traits or fields, a gender for the narration, and remarks."""

from duelscript.i18n.people import GENDER_FIELD, GENDERS
from duelscript.model.labels import Label
from duelscript.model.system import Field, Kind, System, Trait
from duelscript.model.types import Choice, Maybe, Primitive

_GENDER = Choice(Label(GENDER_FIELD), {gender: Label(spellings) for gender, spellings in GENDERS.items()})

# Remarks are texts that the rules never read. These two are printed on a fighter's own sheet.
PLAYER, TEAM = Label(("player", "игрок")), Label(("team", "команда"))
# This one is for the master alone, and an entry may have it too.
NOTES = Label(("notes", "заметки"))
# Where an entry is found in play. One that has it is left out of the players' rulebook.
FOUND = Label(("found", "где найти"))


def gender_line(system: System) -> Label | None:
    """The names of that line. A game's own trait keeps its name, and leaves the line only the other one."""
    taken = {key for trait in system.traits.values() for key in trait.label.keys}
    free = tuple(name for name in GENDER_FIELD if name not in taken)
    return Label(free) if free else None


def sheet_lines(system: System) -> dict[str, Trait]:
    """By their first names. The gender is not in the state, so the rules cannot read it."""
    lines = {name: trait for name, trait in system.traits.items() if trait.on_sheet}
    if label := gender_line(system):
        lines[label.name] = Trait(label, Maybe(_GENDER), None, on_sheet=True)
    return lines


def remark_lines(system: System, kind: Kind | None) -> dict[Label, Field]:
    """Those of an entry of the kind, or with None of a fighter. Each has the names that the game has left free."""
    members = kind.fields if kind else system.traits
    taken = {key for member in members.values() for key in member.label.keys}
    remarks = [NOTES, FOUND] if kind else [PLAYER, TEAM, NOTES]
    free = {remark: tuple(name for name in remark.names if name not in taken) for remark in remarks}
    return {remark: Field(Label(names), Maybe(Primitive.TEXT), None) for remark, names in free.items() if names}


def all_lines(system: System, kind: Kind | None) -> dict[str, Field | Trait]:
    """All that may be written under an entry of the kind, or with None under a fighter, by first names."""
    remarks = {line.label.name: line for line in remark_lines(system, kind).values()}
    return {**(kind.fields if kind else sheet_lines(system)), **remarks}
