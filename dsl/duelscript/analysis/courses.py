"""Gives the steppers of one fight: from code compiled for that fight alone where it can, else the plain ones."""

from collections.abc import Callable
from typing import Any, TypeVar

from duelscript.analysis.chance import Chance
from duelscript.analysis.stepping import Decide, PlainStepper, Stepper
from duelscript.compiling.program import Program
from duelscript.drivers.records import Opening

T = TypeVar("T")


class Course:
    """A fight from its opening on. It is played by tactics, unless it is `free`: then each decision is asked for."""

    def __init__(self, program: Program, opening: Opening, *, free: bool = False, plain: bool = False) -> None:
        self.program, self.opening, self.free, self.plain = program, opening, free, plain

    def stepper(self, chance: Chance, decide: Decide | None = None, state: list[Any] | None = None) -> Stepper:
        state = [] if state is None else state
        state[:] = self.opening.state
        return PlainStepper(self.program, self.opening, chance, decide, state)

    def attempt(self, work: Callable[["Course"], T]) -> T:
        return work(self)
