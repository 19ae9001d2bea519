"""Best play in many fights of one game, with one code for all line-ups while the searches are short."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import TypeVar

from duelscript.analysis.best_play import Verdict, meets_dice, search
from duelscript.analysis.chance import DiceRolled, TooLarge
from duelscript.analysis.layout import differences
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.specialized import FightCode
from duelscript.compiler.specialize.slot_usage import Column
from duelscript.compiler.specialize.summary import Unsupported
from duelscript.diagnostics import Mistake
from duelscript.engine.program import Program
from duelscript.session.records import ResumePoint, State

# A fight's own code is about twice as fast as the shared code, and takes about this many positions to repay its making.
SHORT_SEARCH = 3_000
_UNSUITED = (Unsupported, TooLarge, Mistake, DiceRolled, RecursionError)

T = TypeVar("T")


class Searches:
    """A search that the shared code does not finish, for whatever cause, is done again with the fight's own code."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._changing: set[Column] = set()
        self._code: FightCode | None = None
        self._can_share = True
        self._worth = 0  # The searches that the shared code suited, less those that it did not.

    def verdict(self, opening: ResumePoint, most: int, report: Callable[[int, int], None]) -> Verdict:
        """As `best_play` gives it, with no line for a draw."""
        own = Scenario(self._program, opening, free=True, changing=self._changing)
        meets_dice(own)
        is_tried = self._can_share and self._worth >= 0
        if is_tried:
            with suppress(*_UNSUITED):
                shared = _SharedScenario(self._program, opening, self._code_for)
                found = search(shared, min(most, SHORT_SEARCH), report, with_line=False)
                self._worth += 1
                return found
            self._worth -= 1
        found = search(own, most, report, with_line=False)
        if not is_tried:
            self._worth += 1 if found.positions <= SHORT_SEARCH else -1
        return found

    def prepare(self, openings: Iterable[ResumePoint]) -> None:
        """Makes the shared code fit all those fights now, so that it will not hang on which of them came first."""
        for opening in openings:
            self.briefly(opening, lambda _: None)

    def briefly(self, opening: ResumePoint, work: Callable[[Scenario], T]) -> T:
        """For work too short to repay a fight's own code, which is made only if the shared code cannot serve."""
        with suppress(Unsupported, RecursionError):
            shared = _SharedScenario(self._program, opening, self._code_for)
            if self._can_share and shared.suits:
                return work(shared)
        return work(Scenario(self._program, opening, free=True))

    def _code_for(self, before: State, start: State) -> FightCode:
        """The code knows nothing that the set-up has changed, and is made again if a new set-up changes more."""
        code = self._code
        if code is None or not differences(self._program.system, [code.base, start])[0] <= code.changing:
            starts, changing = ([code.base, start], code.changing) if code else ([before, start], set())
            self._can_share = False  # It stays so if the code cannot be made.
            code = FightCode(self._program, starts, free=True, opens=False, changing=changing, any_line_up=True)
            self._code, self._can_share = code, True
        return code.starting_in(start)


class _SharedScenario(Scenario):
    """It raises Unsupported where another scenario would turn to the plain code."""

    falls_back = False

    def __init__(self, program: Program, opening: ResumePoint, code_for: Callable[[State, State], FightCode]) -> None:
        super().__init__(program, opening, free=True)
        self._code_for = code_for

    @property
    def suits(self) -> bool:
        with suppress(*_UNSUITED):
            return self.code is not None
        return False

    @cached_property
    def code(self) -> FightCode:
        starts, way = self._starts
        if way != "copy":
            raise Unsupported
        return self._code_for(self.opening.state, starts[0])
