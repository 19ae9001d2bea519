"""A game's rules together with the engine's own routines for that game. Any number of fights can share one."""

from copy import copy
from functools import cache, partial

from duelscript.engine.choosing import Choices
from duelscript.engine.intrinsics import Intrinsics
from duelscript.engine.turns import Turns
from duelscript.model.ir import Routine
from duelscript.model.system import System


class Program:
    """A narrated program writes the log and gives reasons; a quiet one only plays, and is faster.

    `measure` gives the values that an analysis wants of a fight that has just ended, if it wants any.
    """

    measure: Routine | None = None

    def __init__(self, system: System, *, narrated: bool) -> None:
        self.system, self.narrated = system, narrated
        self.turns = Turns(system)
        self.choices = cache(partial(Choices, system))
        self.intrinsics = Intrinsics(system, self.choices)

    def extended(self, system: System) -> "Program":
        """For a fork of the game. It shares the engine's routines, which the referee can run on any fork."""
        other = copy(self)
        other.system = system
        return other

    def quieted(self) -> "Program":
        """It shares the engine's routines too, so none is built twice."""
        other = copy(self)
        other.narrated = False
        return other

    def measuring(self, measure: Routine) -> "Program":
        other = copy(self)
        other.measure = measure
        return other
