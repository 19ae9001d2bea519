"""Plays one fight's lines, or the master's lines between fights, and drives the engine with their dice and answers."""

from collections import deque
from collections.abc import Iterable, Sequence
from typing import Any

from duelscript import limits
from duelscript.compiling.program import Program
from duelscript.diagnostics import Mistake, Place, Report
from duelscript.dice import Dice, Roll, roll
from duelscript.drivers import orders
from duelscript.drivers.dice import Cup, Pins
from duelscript.drivers.lines import Lines, is_masters, reading_for
from duelscript.drivers.records import Opening, State
from duelscript.drivers.trying import judge_answer, judge_move, turn_refusal, would_be_legal
from duelscript.engine.decisions import Refusal
from duelscript.engine.driver import Chosen, Decision, Interruption
from duelscript.engine.log import Log, said
from duelscript.engine.machine import Machine, Sides
from duelscript.model import slots
from duelscript.model.game import Play
from duelscript.model.story import Act, Auto, Expect, Faces, Line, Override, Refused, Skip
from duelscript.syntax.story import Face


class AnswerWanted(Interruption):
    """The lines end at an open question."""

    def __init__(self, decision: Decision, offered: list[Play]) -> None:
        self.decision = decision
        self.offered = offered


class Referee:
    """`firm` are the places of lines that may not lapse, whatever the dice have done."""

    def __init__(
        self, program: Program, state: State, log: Log, report: Report, cup: Cup, lines: Sequence[Line]
    ) -> None:
        self.pins: Pins | None = None
        self.machine = Machine(program, self, state, log)
        self.lines = Lines(program.game, lines)
        self.cup = cup
        self.firm: set[Place] = set()
        self._log, self._report = log, report
        self._in_fight = False
        self._automatic = False
        self._standing_in = False
        self._pinned: list[Pins] = []
        self._reasons: dict[Place, Refusal] = {}
        self._begun = Opening(state)
        self._given: list[Roll | Play] = []

    @property
    def opening(self) -> Opening:
        """The step that was left half played, with what it had been given."""
        return self._begun._replace(given=tuple(self._given))

    def set_up(self, sides: Sides, opener: int) -> None:
        self._in_fight = True
        self._step("set_up", sides, opener)
        self._conclude()

    def play_lines(self) -> None:
        while self._automatic or self.lines.next:
            self.machine.budget.renew()
            if self._automatic:
                self._play_out()
            elif not self._pass_repeated_default():
                self._play_next()

    def advance(self) -> int | None:
        mover: int | None = self._step("advance")
        return mover

    def warn_of_spare_dice(self) -> None:
        self._warn_of_unused([self.cup.queue])

    def _step(self, step: str, *arguments: Any) -> Any:
        self._begun, self._given = Opening(tuple(self.machine.state), step, arguments), []
        return getattr(self.machine, step)(*arguments)

    def _take(self) -> Line:
        line = self.lines.take()
        self._log.line = line.place
        return line

    def _play_next(self) -> None:
        line = self.lines.next
        assert line
        form, place = line
        if isinstance(form, Skip) or (isinstance(form, Act) and form.actor is not None):
            mover = self.advance()
            if self.lines.next is line and not self._automatic and not self._pass_repeated_default():
                self._play_turn(form, self._take().place, mover)
            return
        self._take()
        match form:
            case Expect():
                orders.expect(self.machine, form, place, self._report)
            case Refused(tried):
                repeats = tried is not None and self.lines.repeats_default(tried) is not None
                self._expect_refusal(repeats or would_be_legal(self.machine, self.cup, tried), place)
            case Faces(faces):
                self.cup.queue += faces
            case Auto():
                self._automatic = True
            case Override():
                orders.override(self.machine, form)
                self._conclude()
            case Act():
                self._give_order(form, place)
                self._conclude()

    def _play_turn(self, form: Act | Skip, place: Place, mover: int | None) -> None:
        machine = self.machine
        if isinstance(form, Skip):
            refusal = turn_refusal(machine, form.fighter, mover)
            if refusal is None:
                default = machine.decisions.default(Decision(mover))
                return self._move(default and Chosen(default, "default"), form.pins)
        else:
            verdict = self._reasons.get(place) if reading_for(machine.game, form, None) is None else None
            judged = verdict or judge_move(machine, form, mover)
            if isinstance(judged, Play):
                return self._move(Chosen(judged), form.pins)
            refusal = judged
        self._refuse(refusal, place)
        if isinstance(form, Act) and reading_for(machine.game, form, None):
            self._drop_answers()
            if form.actor == mover:
                self._standing_in = True
                self._move_by_tactic(form.actor)
        return None

    def _move(self, chosen: Chosen | None, pins: Iterable[Face] = ()) -> None:
        self.lines.unasked.clear()
        self.pins = self._pin(pins)
        self._step("act", chosen)
        self._conclude()

    def _move_by_tactic(self, mover: int | None) -> None:
        play = self.machine.decisions.by_tactic(Decision(mover))
        self._move(play and Chosen(play, "tactic"))

    def _play_out(self) -> None:
        state = self.machine.state
        last_round, last_move = state[slots.ROUND] + limits.ROUNDS_WITH_NO_LINE, 0
        while (mover := self.advance()) is not None:
            last_move = last_move + 1 if state[slots.TURN] == self._begun.state[slots.TURN] else 0
            if state[slots.ROUND] > last_round or last_move > limits.ROUNDS_WITH_NO_LINE:
                self._report.warning("endless-fight", self._log.line, limit=limits.ROUNDS_WITH_NO_LINE)
                break
            self._move_by_tactic(mover)
        self._automatic = False

    def _give_order(self, act: Act, place: Place) -> None:
        self.pins = self._pin(act.pins)
        for play in orders.single_orders(self.machine.game, act):
            verdict = self.machine.decisions.judge(Decision(None), play)
            if isinstance(verdict, Refusal):
                self.pins.clear()
                return self._refuse(verdict, place)
            self._step("order", Chosen(verdict))
        return None

    def _conclude(self) -> None:
        """Tests the end, unless the master has more to say first."""
        upcoming = self.lines.upcoming
        if self._in_fight and (self._automatic or not (upcoming and is_masters(upcoming.form))):
            self._step("test_end")
        self.pins, self._standing_in = None, False
        self._warn_of_unused(self._pinned)
        self._pinned.clear()

    def _pin(self, faces: Iterable[Face]) -> Pins:
        self._pinned.append(deque(faces))
        return self._pinned[-1]

    def _warn_of_unused(self, pinned: Iterable[Pins]) -> None:
        for pins in filter(None, pinned):
            faces = [face.value for face in pins]
            self._report.warning(
                "unused-pin", pins[0].place.through(pins[-1].place), faces=faces, several=len(faces) > 1
            )

    def _refuse(self, refusal: Refusal, place: Place) -> None:
        """An error while every die was pinned; afterwards the line only lapses."""
        if not self.cup.by_chance or place in self.firm:
            raise Mistake("move-refused", place, *orders.cited(refusal), reason=refusal.reason)
        self._report.warning("line-lapsed", place, reason=refusal.reason)
        self._log.add("lapse", said("lapsed", line=place.line, reason=refusal.reason), refusal.clauses, frozenset())

    def _drop_answers(self) -> None:
        while (line := self.lines.next) and isinstance(line.form, Act) and line.place not in self.firm:
            if reading_for(self.machine.game, line.form, None):
                return
            self.lines.take()

    def _expect_refusal(self, legal: bool, place: Place) -> None:
        if legal:
            self._report.error("not-refused", place)

    def _pass_repeated_default(self) -> bool:
        line = self.lines.next
        position = self.lines.repeats_default(line.form) if line else None
        if position is None:
            return False
        form = self._take().form
        del self.lines.unasked[position]
        self._warn_of_unused([deque(form.pins)] if isinstance(form, Act) else [])
        return True

    # What the engine asks of a driver

    def roll(self, dice: Dice, roller: int | None, faces_matter: bool) -> Roll:
        rolled = roll(dice, lambda die: self.cup.face(die, roller, self.pins, self.lines.take_faces))
        self._given.append(rolled)
        return rolled

    def choose(self, count: int) -> int:
        return self.cup.choose(count)

    def unasked(self, decision: Decision, default: Play) -> None:
        line = self.lines.upcoming
        self.lines.unasked.append((decision, default))
        for ahead in self.lines.rest[: limits.FIGHTERS_IN_A_FIGHT] if line and not self._automatic else ():
            if isinstance(verdict := judge_answer(self.machine, decision, ahead.form), Refusal):
                self._reasons[ahead.place] = verdict
            if not isinstance(ahead.form, Act | Refused | Faces):
                break
            if isinstance(ahead.form, Act) and reading_for(self.machine.game, ahead.form, None):
                break

    def answer(self, decision: Decision, offered: list[Play], default: Play) -> Chosen:
        chosen = self._answer(decision, offered, default)
        self._given.append(chosen.play)
        return chosen

    def _answer(self, decision: Decision, offered: list[Play], default: Play) -> Chosen:
        while not (self._automatic or self._standing_in):
            line = self.lines.next
            if line is None:
                raise AnswerWanted(decision, offered)
            form, verdict = line.form, judge_answer(self.machine, decision, line.form)
            if isinstance(verdict, Play) and isinstance(form, Act):
                self._take()
                return Chosen(verdict, "line", self._pin(form.pins))
            if self._pass_repeated_default():
                continue
            if isinstance(verdict, Refusal):
                self._refuse(verdict, self._take().place)
                break
            if not isinstance(form, Refused | Faces | Auto):
                return Chosen(default, "default")
            self._take()
            if isinstance(form, Refused):
                self._expect_refusal(isinstance(judge_answer(self.machine, decision, form.line), Play), line.place)
            self.cup.queue += form.faces if isinstance(form, Faces) else ()
            self._automatic = isinstance(form, Auto)
        return Chosen(self.machine.decisions.by_tactic(decision) or default, "tactic")
