"""A checked story: fights, and the master's lines between them."""

from typing import NamedTuple, TypeAlias

from duelscript.diagnostics import Place
from duelscript.model.code import Routine
from duelscript.model.game import Play, Trait
from duelscript.syntax.story import Face
from duelscript.text.phrasebook import Text


class Act(NamedTuple):
    """A fighter's line, or with no actor the master's. It has a reading for each action that its words can mean."""

    actor: int | None
    readings: tuple[Play, ...]
    pins: tuple[Face, ...] = ()


class Skip(NamedTuple):
    fighter: int
    pins: tuple[Face, ...] = ()


class Refused(NamedTuple):
    """With no line, it is one that could never be played anywhere."""

    line: Act | Skip | None


class Expect(NamedTuple):
    """The routine's guard is the condition, and its reason lists the actual values."""

    routine: Routine


class Override(NamedTuple):
    owner: int | None
    trait: Trait
    value: Routine
    reason: Text | None


class Faces(NamedTuple):
    faces: tuple[Face, ...]


class Auto(NamedTuple):
    pass


Form: TypeAlias = Act | Skip | Refused | Expect | Override | Faces | Auto


class Line(NamedTuple):
    form: Form
    place: Place


class Fight(NamedTuple):
    sides: tuple[tuple[int, ...], ...]
    lines: tuple[Line, ...]
    place: Place


class Story(NamedTuple):
    parts: tuple[Fight | Line, ...] = ()
    seed: str | None = None
    manual_dice: bool = False
