"""One state with the compiled rules bound to it, and the operations through which they reach the driver and the log."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from duelscript import limits
from duelscript.compiler.linker import Function, Linker, place_of
from duelscript.compiler.lookups import lookups
from duelscript.compiler.lowering import guard_of
from duelscript.compiler.ops import FUNCTIONS, By, carried_out
from duelscript.diagnostics import Mistake
from duelscript.dice import Dice, Pool, Roll
from duelscript.engine import narrating
from duelscript.engine.budget import CHARACTERS_IN_A_VALUE, Budget
from duelscript.engine.decisions import Decisions
from duelscript.engine.driver import Chosen, Decision, Driver
from duelscript.engine.log import Log, Narration, said
from duelscript.engine.program import Program
from duelscript.engine.scene import LiveScene, call_plugin
from duelscript.model import slots
from duelscript.model.ir import Clause, Foreign, RollSite, Routine, Wording
from duelscript.model.system import Play, Question, System, Trait

Readers = tuple[int | None, ...] | None

_BY_BUDGET = (*carried_out(By.BUDGET), "spend", "meter", "scan", "watch")
_BY_ENGINE, _BY_RUNTIME = carried_out(By.ENGINE), carried_out(By.RUNTIME)


def pure_names(system: System, budget: Budget) -> dict[str, Any]:
    """What generated code can use that needs no state, no driver and no log."""
    return {**FUNCTIONS, **lookups(system), **{name: getattr(budget, name) for name in _BY_BUDGET}, "B": budget}


@contextmanager
def blaming_rules() -> Iterator[None]:
    """Turns a fault of the rules in the block into a Mistake at the rule's line."""
    try:
        yield
    except Mistake as mistake:
        raise mistake.at(place_of(mistake.__traceback__)) from None
    except (ZeroDivisionError, RecursionError) as error:
        code = "divided-by-zero" if isinstance(error, ZeroDivisionError) else "events-too-deep"
        raise Mistake(code, place_of(error.__traceback__), limit=limits.EVENT_DEPTH) from None


class Complaint(NamedTuple):
    """A failed constraint. `blame` is a row, or the names in its condition."""

    text: Narration
    binding: bool
    blame: int | tuple[str, ...]


class Runtime:
    """A quiet program has no log."""

    def __init__(self, program: Program, driver: Driver, state: list[Any], log: Log | None = None) -> None:
        self.program, self.system, self.driver, self.state = program, program.system, driver, state
        self.log = log or Log() if program.narrated else None
        self.budget = Budget()
        self.decisions = Decisions(self)
        self.complaints: list[Complaint] = []
        self.verdict_clauses: tuple[Clause, ...] = ()
        self._announced: int | None = None
        names = pure_names(self.system, self.budget) | {name: getattr(self, name) for name in _BY_RUNTIME}
        names |= {name: partial(self._intrinsic, name) for name in _BY_ENGINE}
        self.linker = Linker(names | {"S": state}, narrated=program.narrated)
        self.function = self.linker.function

    @contextmanager
    def running(self) -> Iterator[None]:
        self.budget.renew()
        with blaming_rules():
            yield

    def guard(self, routine: Routine) -> Function:
        return self.function(guard_of(routine, reasons=True))

    def read(self, owner: int | None, trait: Trait) -> Any:
        if trait.derived and trait.formula:
            return self.function(trait.formula)(owner)
        return self.state[(owner or 0) + trait.slot]

    def perform(self, decision: Decision, chosen: Chosen) -> Any:
        """Runs a move, an answer or an order."""
        play = chosen.play
        action = self.function(self.system.actions[play.action].routine)
        outer = self._announced
        if self.log:
            self.budget.write(limits.LOG_ENTRY)
            self._announced = narrating.note_play(self.log, self.system, decision, chosen)
        try:
            target = decision.asker if decision.question else play.target
            return action(decision.fighter, play.argument, target, *decision.arguments)
        finally:
            self._announced = outer

    def _intrinsic(self, name: str, *operands: Any) -> Any:
        definition = self.program.intrinsics.definition(name, operands[0] if operands else None, len(operands))
        return self.function(definition)(*operands)

    # The operations that the runtime carries out

    def invoke(self, routine: Routine, *arguments: Any) -> Any:
        return self.function(routine)(*arguments[:-1], *arguments[-1])

    def is_sure(self, truth: bool, test: Routine, *arguments: Any) -> bool:
        try:
            return bool(self.function(test)(*arguments)) is truth
        except (Mistake, ZeroDivisionError, RecursionError):
            return False  # The error counts only if a legal play comes to it.

    def respond(self, question: Question, forced: bool, fighter: int, asker: int, *asked: Any) -> Any:
        decision = Decision(fighter, question, asker, asked)
        self.budget.charge(limits.DECISION_WORK)
        if forced:
            (only,) = self.decisions.legal(decision, 1)
            return self._answer(decision, question, self._unasked(decision, question, only))
        return self._answer(decision, question, self.driver.answer(decision))

    def respond_by_default(self, question: Question, fighter: int, asker: int, *asked: Any) -> Any:
        decision = Decision(fighter, question, asker, asked)
        self.budget.charge(limits.DECISION_WORK)
        default = self.decisions.default(decision)
        assert default
        return self._answer(decision, question, self._unasked(decision, question, default))

    def _unasked(self, decision: Decision, question: Question, play: Play) -> Chosen:
        self.driver.unasked(decision, play)
        return Chosen(play, "unasked" if question.default else "forced")

    def _answer(self, decision: Decision, question: Question, chosen: Chosen) -> Any:
        outer = self.swap_pins(chosen.pins)
        result = self.perform(decision, chosen)
        self.swap_pins(outer)
        reply = (chosen.play, decision.fighter, decision.asker, decision.arguments, chosen.pins)
        return result if question.later is None else reply

    def swap_pins(self, pins: Any) -> Any:
        outer, self.driver.pins = self.driver.pins, pins
        return outer

    def choose(self, count: int) -> int:
        return self.driver.choose(count)

    def roll(
        self,
        dice: Dice,
        roller: int | None,
        needed: int | None,
        site: RollSite,
        readers: Readers = None,
        faces_matter: bool = True,
    ) -> Roll:
        self.budget.roll(dice)
        if type(dice) is not Pool:
            dice = self.function(self.program.intrinsics.binding)(dice, roller)
        rolled = self.driver.roll(dice, roller, faces_matter)
        if self.log:
            self.budget.write(2 * limits.LOG_ENTRY + limits.LOG_ENTRY // 2 * len(rolled.shown))
            narrating.note_roll(self.log, self.system, dice, rolled, roller, needed, site, _audience(readers))
        return rolled

    def roll_total(
        self, dice: Dice, roller: int | None, needed: int | None, site: RollSite, readers: Readers = None
    ) -> int:
        return self.roll(dice, roller, needed, site, readers, False).total

    def plugin_call(self, foreign: Foreign, *arguments: Any) -> Any:
        self.budget.charge(limits.DECISION_WORK * self.budget.size(arguments) // 10)
        return call_plugin(self.system, foreign, arguments)

    def plugin_effect(self, foreign: Foreign, target: int, actor: int | None, *arguments: Any) -> None:
        self.budget.charge(limits.DECISION_WORK)
        call_plugin(self.system, foreign, arguments, LiveScene(self, target, actor))

    def narration(self, wording: Wording, values: tuple[Any, ...]) -> Narration:
        return Narration(self.system, wording, values)

    def _pay_for(self, text: Narration) -> None:
        written = self.budget.size(text.wording.text) + self.budget.size(text.values)
        self.budget.write(limits.LOG_ENTRY + CHARACTERS_IN_A_VALUE * written)

    def say(self, text: Narration, readers: Readers) -> None:
        assert self.log
        self._pay_for(text)
        named: dict[str, Any] = {"message": text.wording.name} if text.wording.name else {}
        self.log.add("message", text, text.wording.clauses, _audience(readers), **named)

    def announce(self, text: Narration, readers: Readers) -> None:
        if self.log and self._announced is not None:
            self._pay_for(text)
            self.log.reword(self._announced, text, _audience(readers))

    def complain(self, text: Narration, binding: bool, blame: int | tuple[str, ...]) -> None:
        self._pay_for(text)
        self.complaints.append(Complaint(text, binding, blame))

    def note_round(self) -> None:
        if self.log:
            number, self.log.turn = self.state[slots.ROUND], self.log.turn + 1
            self.budget.write(limits.LOG_ENTRY)
            self.log.add("round", said("round", number=number), round=number)

    def note_turn(self) -> None:
        """The first turn of a round is counted with the round's heading."""
        if self.log and self.state[slots.NEXT] > 1:
            self.log.turn += 1

    def note_effect(self, key: str, fighter: int, number: int, cause: int | None, readers: Readers = None) -> None:
        if self.log:
            self.budget.write(2 * limits.LOG_ENTRY + CHARACTERS_IN_A_VALUE * self._size_of_use(number))
            use = self.system.qualified[number]
            narrating.note_effect(self.log, self.system, key, fighter, use, cause, _audience(readers))

    def _size_of_use(self, number: int) -> int:
        return self.budget.size(self.system.qualified[number].arguments)

    def note_clauses(self, clauses: tuple[Clause, ...]) -> None:
        self.verdict_clauses = clauses

    def conclude(self) -> None:
        """What follows a verdict. It cannot change that, so analysis stops before it."""
        if self.log:
            narrating.note_verdict(self.log, self.system, self.state, self.verdict_clauses)
            self.function(self.system.built_in["fight ends"])()


def _audience(readers: Readers) -> frozenset[int] | None:
    return None if readers is None else frozenset(reader for reader in readers if reader is not None)
