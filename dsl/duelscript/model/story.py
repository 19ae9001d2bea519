"""A checked story: fights, and the master's lines between them."""

from typing import NamedTuple, TypeAlias

from duelscript.diagnostics import Span
from duelscript.i18n.phrasebook import Text
from duelscript.model.ir import Routine
from duelscript.model.labels import Label
from duelscript.model.system import Play, Trait
from duelscript.syntax.ast.story import Face
from duelscript.syntax.titles import Title

# Each name in a line that is cut short or in another case, with what it names.
Respelt: TypeAlias = tuple[tuple[Span, Label], ...]


class Act(NamedTuple):
    """A fighter's line, or the master's if `actor` is None. `readings` has each play that its words can mean.

    It is `loose` if it was read in a player's own words, and not by the declared names.
    """

    actor: int | None
    readings: tuple[Play, ...]
    pins: tuple[Face, ...] = ()
    loose: bool = False


class Skip(NamedTuple):
    fighter: int
    pins: tuple[Face, ...] = ()
    loose: bool = False


class Opener(NamedTuple):
    """States who opens the fight, in place of the actor of its first move."""

    fighter: int
    loose: bool = False


class Mover(NamedTuple):
    """States whose turn has begun, so that the master's lines below it come after all that starts that turn."""

    fighter: int
    loose: bool = False


class Refused(NamedTuple):
    """`line` is None if it names a play that could never be made, such as one with the wrong kind of argument."""

    line: Act | Skip | None


class Expect(NamedTuple):
    """The routine's guard is the condition, and its reason lists the actual values."""

    routine: Routine
    respelt: Respelt = ()


class Override(NamedTuple):
    owner: int | None
    trait: Trait
    value: Routine
    reason: Text | None
    respelt: Respelt = ()


class Faces(NamedTuple):
    faces: tuple[Face, ...]


class Auto(NamedTuple):
    pass


class Withdrawal(NamedTuple):
    """Takes back all that a fighter has declared."""

    fighter: int


class Queued(NamedTuple):
    """A line that is declared ahead of its time."""

    line: Act | Skip | Override | Withdrawal


Form: TypeAlias = Queued | Act | Skip | Opener | Mover | Refused | Expect | Override | Faces | Auto


class Line(NamedTuple):
    form: Form
    place: Span


class Fight(NamedTuple):
    sides: tuple[tuple[int, ...], ...]
    lines: tuple[Line, ...]
    place: Span
    title: Title | None = None

    @property
    def top(self) -> int:
        """The number of the line under which its own lines begin: the title's, or else the heading's."""
        return (self.title or self).place.line


class Story(NamedTuple):
    parts: tuple[Fight | Line, ...] = ()
    seed: str | None = None
    manual_dice: bool = False
