"""What is left of a story once it has been played."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from duelscript.dice import Die, Roll
from duelscript.drivers.trail import Mark
from duelscript.engine.driver import Decision
from duelscript.engine.log import Happening
from duelscript.model.game import Play
from duelscript.model.story import Fight
from duelscript.syntax.story import Face

State = tuple[Any, ...]


class Pause(NamedTuple):
    """What an unfinished fight waits for: a decision with its legal plays, or a die with its roller."""

    decision: Decision
    plays: tuple[Play, ...] = ()
    die: Die | None = None


class Opening(NamedTuple):
    """Where a fight's lines left it, for analysis to go on from.

    With no step, the state is between two steps. Otherwise the lines ended inside one: run that method of the machine
    with those arguments on the state, feed it the `given` rolls and answers in order, and then test the end.
    `pins` has the faces not yet used: of the step's own line, and then of each given answer's.
    """

    state: State
    step: str | None = None
    arguments: tuple[Any, ...] = ()
    given: tuple[Roll | Play, ...] = ()
    pins: tuple[tuple[Face, ...], ...] = ()


@dataclass(frozen=True)
class Outcome:
    """One fight, from the state `before` its set-up. `traits` has each fighter's last values, derived ones too."""

    fight: Fight
    number: int
    before: State
    state: State
    traits: dict[int, dict[str, Any]]
    happenings: tuple[Happening, ...]
    pause: Pause | None
    opening: Opening
    by_chance: bool


@dataclass
class Telling:
    """`happenings` has the whole log, with the master's lines between the fights, and `state` is what it left."""

    seed: str | None
    outcomes: list[Outcome] = field(default_factory=list)
    happenings: list[Happening] = field(default_factory=list)
    trail: list[Mark] = field(default_factory=list)
    state: State = ()
