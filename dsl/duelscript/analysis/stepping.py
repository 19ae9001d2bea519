"""A fight as steps between decisions, with states that freeze into keys."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Any, TypeAlias

from duelscript import limits
from duelscript.analysis.branches import Branches
from duelscript.analysis.chance import Chance
from duelscript.analysis.drivers import seen_by_rules
from duelscript.analysis.layout import Layout
from duelscript.compiler.specialize.slot_usage import EVERY_ROUND
from duelscript.diagnostics import Mistake
from duelscript.dice import Dice, Pool, Roll
from duelscript.engine.budget import Budget
from duelscript.engine.driver import Chosen, Decision
from duelscript.engine.machine import Machine, Sides
from duelscript.engine.narrating import winners_in
from duelscript.engine.program import Program
from duelscript.engine.steps import Advance, EndTest, SetUp
from duelscript.model import slots
from duelscript.model.system import Play
from duelscript.session.records import ResumePoint
from duelscript.session.resumption import Resumption

Key: TypeAlias = tuple[Any, ...]
Ending: TypeAlias = tuple[int, ...] | None  # The winners; nobody for a draw; None for a fight that never ends.
Values: TypeAlias = tuple[Any, ...]  # Those of the program's measures, when a fight ends.
# From a fighter and their legal answers to one of those. For a move it is given none, and gives one of `legal` or None.
# It may be asked for an answer that way first, to spare a list of them, and gives None if it needs the list.
Decide: TypeAlias = Callable[[int, Sequence[Any]], Any]

_PLAIN_WORK = 5


class Stepper(ABC):
    """Call the steps inside `running()`. With no `decide`, tactics make every decision."""

    layout: Layout
    _budget: Budget
    _measure: Callable[[], Values]
    freeze: Callable[[], Key]
    thaw: Callable[[Key], None]
    move: Callable[[], object]  # The move of the open turn.
    legal: Callable[[], Sequence[Any]]  # The plays that `decide` would be offered for that move.
    chooser: Callable[[], Any]  # The fighter who chooses among them.
    go_on: Callable[[], object]  # From a move to the next open turn, or to the end, or past the last round.

    def __init__(self, opening: ResumePoint, state: list[Any]) -> None:
        self.state, self.last_round = state, last_round_of(opening)
        self._places = {fighter: place for place, fighter in enumerate(line_up_of(opening))}
        self._first_side = sides_of(opening)[0]

    @abstractmethod
    def begin(self) -> None:
        """Goes back to the opening, and plays on to the first open turn."""

    @abstractmethod
    def running(self) -> AbstractContextManager[None]: ...

    def take(self, state: Sequence[Any]) -> None:
        """Goes on from a copy of that state, with a fresh budget."""
        self.state[:] = state
        self._budget.restart()

    def work_done(self) -> int:
        """By the rules, since the fight began or a state was taken. It is the same on any machine."""
        return limits.WORK - self._budget.work

    def stopped(self) -> bool:
        state = self.state
        return not state[slots.FIGHTING] or state[slots.TURN] is None or state[slots.ROUND] > self.last_round

    def ending(self) -> Ending:
        """Winners stand as at the opening, and then as declared: the order in which they came makes no new ending."""
        if self.state[slots.FIGHTING]:
            return None
        winners, places = winners_in(self.state), self._places
        if len(winners) < 2:
            return winners
        return tuple(sorted(winners, key=lambda fighter: (places.get(fighter, len(places)), fighter)))

    def values(self) -> Values:
        """None are taken of a fight that goes on. Ask last, and once: the rules on `fight ends` are run for them."""
        return () if self.state[slots.FIGHTING] else self._measure()

    def side_of(self, fighter: int) -> int:
        """0 or 1, in a fight that began with two sides.

        A side is dropped when its last minion goes over to the other. Newcomers stand last, so the side that remains
        is known by the first of its members who was there at the opening.
        """
        sides = self.state[slots.SIDES]
        if len(sides) > 1:
            return 0 if fighter in sides[0] else 1
        return 0 if next((one for one in sides[0] if one in self._places), None) in self._first_side else 1

    def winning_side(self) -> int | None:
        """A minion can change sides, so the winners alone do not say which side has won."""
        winners = () if self.state[slots.FIGHTING] else winners_in(self.state)
        return min(map(self.side_of, winners), default=None)


def sides_of(opening: ResumePoint) -> Sides:
    sides: Sides = opening.step.sides if isinstance(opening.step, SetUp) else opening.state[slots.SIDES]
    return sides


def line_up_of(opening: ResumePoint) -> list[int]:
    return [fighter for side in sides_of(opening) for fighter in side]


def last_round_of(opening: ResumePoint) -> int:
    first: int = 1 if isinstance(opening.step, SetUp) else opening.state[slots.ROUND]
    return first + limits.ROUNDS_WITH_NO_LINE


class PlainStepper(Stepper):
    """Plays on the referee's own machine, and is the driver of that."""

    def __init__(
        self, program: Program, opening: ResumePoint, chance: Chance, decide: Decide | None, state: list[Any]
    ) -> None:
        super().__init__(opening, state)
        self.pins: Any = None
        self._opening, self._chance, self._decide = opening, chance, decide
        reads_round, self._reads_faces = seen_by_rules(program.system, program.measure)
        self._roller = lru_cache(maxsize=1024)(chance.roller)
        self._resumption = Resumption(opening)
        self._machine = Machine(program, self, state, shared=True)
        self._budget = self._machine.budget
        self._measure = self._machine.function(program.measure) if program.measure else tuple
        self.layout = Layout(EVERY_ROUND if reads_round else 0, tuple(range(1, len(opening.state))))
        self.freeze, self.thaw = self._freeze, self.take
        self.move, self.go_on = self._move, self._go_on
        self.legal = lambda: self._machine.decisions.open_to_choice(Decision(state[slots.TURN]))
        self.chooser = lambda: self._machine.decisions.chooser(Decision(state[slots.TURN]))

    def running(self) -> AbstractContextManager[None]:
        return self._machine.running()

    def work_done(self) -> int:
        """Specialised code pays ahead for branches that it seldom takes, so a unit of its work is much quicker."""
        return _PLAIN_WORK * super().work_done()

    def _freeze(self) -> Key:
        return min(self.state[slots.ROUND], self.layout.ceiling), *self.state[1:]

    def begin(self) -> None:
        self.replay()
        self._advance()

    def replay(self) -> None:
        """Goes back to the opening, and finishes the step that it is in."""
        opening = self._opening
        if isinstance(opening.step, Branches):
            opening = opening.step.pick(self._chance)
        self.state[:], step, _, _ = opening
        self._resumption = Resumption(opening)
        self.pins = self._resumption.next_pins()
        self._budget.restart()
        if isinstance(step, Advance):
            self._advance()
        elif step:
            step.run(self._machine)
            if not isinstance(step, EndTest):
                self._machine.test_end()
        self.pins = None

    def _move(self) -> None:
        decision, decisions = Decision(self.state[slots.TURN]), self._machine.decisions
        play = self._decide(self.state[slots.TURN], ()) if self._decide else decisions.by_tactic(decision)
        self._machine.act(play and Chosen(play))

    def _go_on(self) -> None:
        self._machine.test_end()
        self._advance()

    def _advance(self) -> None:
        try:
            self._machine.advance()
        except Mistake as mistake:
            if mistake.diagnostic.code != "nobody-moves":
                raise

    # What the engine asks of a driver

    def roll(self, dice: Dice, roller: int | None, faces_matter: bool) -> Roll:
        given = self._resumption.roll(dice, self.pins, lambda die: self._roller(Pool(1, die), "roll")().total)
        wanted = "faces" if faces_matter and self._reads_faces else "roll"
        return given or self._roller(dice, wanted)()

    def choose(self, count: int) -> int:
        return self._chance.choose(count)

    def answer(self, decision: Decision) -> Chosen:
        if given := self._resumption.answer():
            return given
        if self._decide and decision.fighter is not None:
            return Chosen(self._decide(decision.fighter, self._machine.decisions.open_to_choice(decision)))
        play = self._machine.decisions.by_tactic(decision)
        assert play
        return Chosen(play)

    def unasked(self, decision: Decision, default: Play) -> None:
        pass
