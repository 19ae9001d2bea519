"""What happened in a story that its lines do not state, kept so that it can be written into the file."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from duelscript.diagnostics import Span
from duelscript.dice import Dice, Die
from duelscript.model.system import Play


@dataclass(frozen=True, eq=False)
class Decided:
    """A decision that no line made.

    `after` is the last line that had been read. A default answer has the line that it was `closed_by`.
    """

    fighter: int
    play: Play
    after: Span
    closed_by: Span | None = None


class Rolling(NamedTuple):
    """The roll that a die belongs to. `start` is the position of its first die."""

    dice: Dice
    roller: int | None
    start: int


class Draw(NamedTuple):
    """One die. `face` is None if the fight waits for it, and `written` is where the face stands, if it was pinned.

    `owner` is the line or decision whose pins it takes. `after` is the last line that had been read, and `cause`
    the last that had had any effect. `move` is the same for all the dice from one move or order to the next.
    `ahead` marks a die rolled after the lines ran out, on the way to the next decision.
    """

    die: Die
    face: int | None
    written: Span | None
    stream: int
    position: int
    owner: Span | Decided | None
    after: Span
    cause: Span
    move: int
    ahead: bool
    roll: Rolling | None = None


class Spent(NamedTuple):
    """A line that says nothing once the rest is written out: one that lapsed, or an `auto`."""

    line: Span
    lapsed: bool


JournalEntry: TypeAlias = Decided | Draw | Spent
