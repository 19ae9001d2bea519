"""Gives the steppers of one fight: with code that is specialised for it where that can be done, else plain."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from typing import Any, TypeVar

from duelscript.analysis.branches import Branches
from duelscript.analysis.chance import Chance, DiceRolled, Forks, NoDice, TooLarge
from duelscript.analysis.specialized import FightCode, SpecializedStepper
from duelscript.analysis.stepping import Decide, PlainStepper, Stepper, line_up_of
from duelscript.compiler.specialize.slot_usage import Column
from duelscript.compiler.specialize.summary import Unsupported
from duelscript.diagnostics import Mistake
from duelscript.engine.driver import Idle
from duelscript.engine.machine import Machine
from duelscript.engine.program import Program
from duelscript.engine.steps import SetUp
from duelscript.session.records import ResumePoint, State

T = TypeVar("T")

_MOST_STARTS, _MOST_BRANCHED_STARTS = 2_000, 20_000
_OBJECTS_BETWEEN_COLLECTIONS = 300_000


class Scenario:
    """A fight from its opening on. It is played by tactics, unless it is `free`: then each decision is asked for.

    A `plain` scenario takes no shortcut. `changing` may be shared among like fights, each of which adds what it learns.
    """

    falls_back = True

    def __init__(
        self,
        program: Program,
        opening: ResumePoint,
        *,
        free: bool = False,
        plain: bool = False,
        changing: set[Column] | None = None,
    ) -> None:
        self.program, self.opening, self.free, self.plain = program, opening, free, plain
        self._changing = set() if changing is None else changing

    @property
    def size(self) -> int:
        """How many fighters there are at the opening."""
        return len(line_up_of(self.opening))

    def freed(self) -> "Scenario":
        """The same fight, with each decision asked for."""
        return self if self.free else Scenario(self.program, self.opening, free=True, plain=self.plain)

    def attempt(self, work: Callable[["Scenario"], T], *, objects_kept: int = 0) -> T:
        """Does the work again on the plain scenario if a plugin turns out to do more than the compiled code allows.

        No garbage is looked for until the work has made as many objects as it may have to keep.
        """
        with _collecting_seldom(max(objects_kept, _OBJECTS_BETWEEN_COLLECTIONS)):
            try:
                return work(self)
            except Unsupported:
                if not self.falls_back:
                    raise
                return work(Scenario(self.program, self.opening, free=self.free, plain=True))

    def stepper(self, chance: Chance, decide: Decide | None = None, state: list[Any] | None = None) -> Stepper:
        state = [] if state is None else state
        state[:] = self.opening.state
        if self.code is None:
            return PlainStepper(self.program, self.opening, chance, decide, state)
        state[:] = base = self.code.base
        start: Callable[[], object] = partial(state.__setitem__, slice(None), base)
        if self._starts[1] == "replay":
            start = PlainStepper(self.program, self.opening, chance, decide, state).replay
        return SpecializedStepper(self.code, start, chance, decide, state, self.opening)

    @cached_property
    def code(self) -> FightCode | None:
        if self.plain:
            return None
        try:
            starts, way = self._starts
            code = FightCode(self.program, starts, free=self.free, opens=way == "open", changing=self._changing)
        except (Unsupported, TooLarge, Mistake, RecursionError):
            # The plain code reports a Mistake if the fight really comes to it.
            return None
        self._changing |= code.changing
        return code

    @cached_property
    def _starts(self) -> tuple[list[State], str]:
        """The states in which the compiled code may take over, and the way to get to one.

        It is to `copy` the only one, to `replay` the step that the lines left half played, or to `open` the fight.
        """
        state = list(self.opening.state)

        def replayed(stepper: PlainStepper) -> State:
            with stepper.running():
                stepper.replay()
            return tuple(state)

        try:
            certain = PlainStepper(self.program, self.opening, NoDice(), _undecided if self.free else None, state)
            return [replayed(certain)], "copy"
        except DiceRolled:
            pass
        if isinstance(self.opening.step, SetUp) and not self.opening.given:
            machine = Machine(self.program, Idle(), self.opening.state)
            with machine.running():
                machine.take_places(self.opening.step.sides, self.opening.step.opener)
            return [tuple(machine.state)], "open"
        forks = Forks()
        stepper = PlainStepper(self.program, self.opening, forks, partial(_any_of, forks) if self.free else None, state)
        most = _MOST_BRANCHED_STARTS if isinstance(self.opening.step, Branches) else _MOST_STARTS
        starts = [start for start, _, _ in islice(forks.every(partial(replayed, stepper)), most + 1)]
        if len(starts) > most:
            raise Unsupported
        return list(dict.fromkeys(starts)), "replay"


@contextmanager
def _collecting_seldom(objects: int) -> Iterator[None]:
    """An analysis keeps most of the objects that it makes, so Python would search them for garbage in vain."""
    usual, *older = gc.get_threshold()
    is_ours = 0 < usual < objects  # Otherwise the program, or another thread, has seen to it.
    if is_ours:
        gc.set_threshold(objects, *older)
    try:
        yield
    finally:
        if is_ours:
            gc.set_threshold(usual, *older)


def _undecided(fighter: int, plays: Any) -> Any:
    raise DiceRolled


def _any_of(forks: Forks, fighter: int, plays: Any) -> Any:
    return plays[forks.choose(len(plays))]
