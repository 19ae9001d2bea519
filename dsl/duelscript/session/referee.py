"""Plays one fight's lines in order, or a line of the master's between fights, step by step on the engine."""

from typing import Any

from duelscript import limits
from duelscript.diagnostics import Mistake, Span, phrase
from duelscript.engine.decisions import Refusal
from duelscript.engine.driver import Chosen, Decision
from duelscript.engine.machine import Sides
from duelscript.engine.steps import Advance, EndTest, FightStep, Move, Order, SetUp
from duelscript.model import slots
from duelscript.model.story import Act, Auto, Expect, Faces, Line, Mover, Override, Queued, Refused, Skip
from duelscript.model.system import Play
from duelscript.session import orders
from duelscript.session.dice import Pins
from duelscript.session.driver import LineDriver
from duelscript.session.judging import is_stalemate, judge_move, leads_to, next_mover, turn_refusal, would_be_legal
from duelscript.session.lines import is_masters, reading_for
from duelscript.session.queue import Held, owner_of
from duelscript.session.records import ResumePoint


class Referee:
    def __init__(self, driver: LineDriver, *, in_fight: bool, stalled: bool = False) -> None:
        self.driver, self._lines, self._machine = driver, driver.lines, driver.machine
        self._in_fight = in_fight
        self.stalled = stalled  # Every turn is lost, until the master steps in.
        self._begun = ResumePoint(tuple(driver.machine.state))

    @property
    def resume_point(self) -> ResumePoint:
        """The step that was left half played, with what it had been given."""
        pins = tuple(tuple(pins.faces) if pins else () for pins in self.driver.step_pins)
        return self._begun._replace(given=tuple(self.driver.given), pins=pins)

    def set_up(self, sides: Sides, opener: int) -> None:
        self._step(SetUp(sides, opener))
        self._end_move()

    def play_next(self) -> bool:
        """Plays the next line with its answers, or all that `auto` brings. False if nothing is left."""
        self._machine.budget.renew()
        if self.driver.queue.of(None):
            self._obey_declared(self.driver.queue.of(None)[0])
        elif self.driver.automatic:
            self._play_out()
        elif not (self.driver.pass_repeated_default() or self._play_declared()):
            if (line := self._lines.next) is None:
                return False
            if not self.driver.read_declaration():
                self._play(line)
        return True

    def _play_declared(self) -> bool:
        """Plays on to a declared move whose time comes before the next line's. False if that line is still next."""
        driver, line = self.driver, self._lines.next
        form, queue = line.form if line else None, driver.queue
        if self._read_up_to_master():
            return True
        if self.stalled or isinstance(form, Expect | Faces) or (form is not None and is_masters(form)):
            return False
        # What a `queue` line replaces, or comes after, depends on all that was played before it was written.
        if not (queue.has_moves or (isinstance(form, Queued) and (queue.held or owner_of(form) is None))):
            return False
        turn = form if isinstance(form, Act | Skip) else None
        if not (turn or leads_to(self._machine, driver.dice_source, self._lines, queue.move_of)):
            return False
        mover = self._advance(turn)
        if self._lines.next is not line or driver.automatic:
            return True
        if (held := driver.queue.move_of(mover)) is None:
            return driver.pass_repeated_default()
        chosen = self._judge_declared(held, mover)
        if chosen and isinstance(form, Skip) and form.fighter == mover:
            driver.take()
            driver.warn_of_unused(form.pins)
        self._make_declared(held, chosen)
        return True

    def _read_up_to_master(self) -> bool:
        """Reads fighters' `queue` lines above an `expect`, a `set` or an order, so that it follows the last turn."""
        queue, count = self.driver.queue, 0
        for form, place in self._lines.rest():
            if not (isinstance(form, Queued) and owner_of(form)):
                if not (isinstance(form, Expect) or is_masters(form)):
                    return False
                for _ in range(count):
                    self.driver.read_declaration()
                return count > 0
            later = queue.declared(self._machine.system, form, place)
            if len(later.held) <= len(queue.held) and queue.of(owner_of(form)):
                return False  # It replaces a line, which may have its time first.
            queue, count = later, count + 1
        return False

    def _judge_declared(self, held: Held, mover: int | None) -> Chosen | None:
        """None if the line is dropped."""
        assert isinstance(held.form, Act | Skip)
        judged = self._judge_turn(held.form, held.place, mover)
        if isinstance(judged, Refusal):
            self.driver.drop(held, judged)
            return None
        return judged

    def _make_declared(self, held: Held, chosen: Chosen | None) -> None:
        if chosen and isinstance(held.form, Act | Skip):
            self.driver.queue = self.driver.queue.after_move(held)
            self._move(chosen, self.driver.pin(held.place, held.form.pins))

    def _moved_as_declared(self, mover: int | None) -> bool:
        while held := self.driver.queue.move_of(mover):
            if chosen := self._judge_declared(held, mover):
                self._make_declared(held, chosen)
                return True
        return False

    def _obey_declared(self, held: Held) -> None:
        driver, form = self.driver, held.form
        driver.queue = driver.queue.without(held)
        if isinstance(form, Skip):
            mover = self._advance(form)
            if not (mover == form.fighter and self._moved_as_declared(mover)):
                self._make_declared(held, self._judge_declared(held, mover))
        elif isinstance(form, Act) and (refusal := orders.order_refusal(self._machine, form)):
            driver.drop(held, refusal)
            self._end_move()
        else:
            self._obey_master(form, held.place)

    def look_ahead(self) -> int | None:
        """Goes on past the last line, through any lost turns, to whoever must move."""
        self.driver.ahead = True
        mover = self._advance()
        self.driver.warn_of_unused(self.driver.dice_source.queue)
        return mover

    def _advance(self, line: Act | Skip | None = None) -> int | None:
        """None if the fight is over, or if nobody gets a move until the master steps in."""
        if self.stalled:
            return None
        mover: int | None
        try:
            # A tactic finds out for itself that there is no move, and sooner than a list of them all would.
            if self.driver.automatic:
                mover = self._step(Advance())
            else:
                mover = next_mover(self._machine, self._step, line, self._move_unprompted)
        except Mistake as mistake:
            if not is_stalemate(mistake):
                raise
            self.driver.report.warning("nobody-moves", self._lines.last, limit=limits.ROUNDS_WITH_NO_LINE)
            self.stalled = True
            return None
        return mover

    def _step(self, step: FightStep) -> Any:
        self._begun, self.driver.given = ResumePoint(tuple(self._machine.state), step), []
        self.driver.step_pins = [self.driver.pins]
        return step.run(self._machine)

    def _play(self, line: Line) -> None:
        driver, (form, place) = self.driver, line
        if isinstance(form, Skip) or (isinstance(form, Act) and form.actor is not None):
            mover = self._advance(form)
            # A question on the way may have taken the line.
            if self._lines.next is line and not driver.automatic and not driver.pass_repeated_default():
                self._play_turn(form, driver.take().place, mover)
            return
        if isinstance(form, Mover):
            mover = self._advance()
            if self._lines.next is line:
                driver.take()
                if refusal := turn_refusal(self._machine, form.fighter, mover):
                    driver.refuse(refusal, place)
            return
        driver.take()
        match form:
            case Expect():
                orders.expect(self._machine, form, place, driver.report)
            case Refused(tried):
                driver.expect_refusal(would_be_legal(self._machine, driver.dice_source, self._lines, tried), place)
            case Faces(faces):
                driver.dice_source.queue += faces
            case Auto():
                driver.hand_to_tactics(place)
            case Override() | Act():
                self._obey_master(form, place)

    def _play_turn(self, form: Act | Skip, place: Span, mover: int | None) -> None:
        driver, judged = self.driver, self._judge_turn(form, place, mover)
        if not isinstance(judged, Refusal):
            self._move(judged, driver.pin(place, form.pins))
            return
        if isinstance(form, Skip) and (place, form.fighter) in driver.closers:
            driver.warn_of_unused(form.pins)  # It has given the default answer, and there is no turn to skip.
            return
        driver.refuse(judged, place)
        if isinstance(form, Skip) or reading_for(self._machine.system, form, None):
            driver.drop_answers()
            if isinstance(form, Act) and form.actor == mover:
                driver.standing_in = True
                self._move_by_tactic(mover)

    def _judge_turn(self, form: Act | Skip, place: Span, mover: int | None) -> Chosen | Refusal:
        machine = self._machine
        if self.stalled:
            return Refusal(phrase("nobody-moves", limit=limits.ROUNDS_WITH_NO_LINE))
        if isinstance(form, Skip):
            if refusal := turn_refusal(machine, form.fighter, mover):
                return refusal
            default = machine.decisions.default(Decision(mover))
            assert default
            return Chosen(default, "default")
        as_answer = None if reading_for(machine.system, form, None) else self.driver.reasons.get(place)
        judged = as_answer or judge_move(machine, form, mover)
        return Chosen(judged) if isinstance(judged, Play) else judged

    def _move(self, chosen: Chosen | None, pins: Pins | None) -> None:
        self._lines.unasked.clear()
        self.driver.begin_move(pins)
        self._step(Move(chosen))
        self._end_move()

    def _move_by_tactic(self, mover: int | None) -> None:
        if self._moved_as_declared(mover):
            return
        play = self._machine.decisions.by_tactic(Decision(mover))
        self._move(play and Chosen(play, "tactic"), play and self.driver.decided(Decision(mover), play))

    def _move_unprompted(self, mover: int) -> bool:
        """A minion's move. Gives whether the line that was to come still is, since it may be an answer to this."""
        line = self._lines.next
        self._move_by_tactic(mover)
        is_spent = line is not None and self._lines.repeats_default(line.form) is not None
        return self._lines.next is line and not is_spent

    def _play_out(self) -> None:
        state = self._machine.state
        last_round, kept_turns = state[slots.ROUND] + limits.ROUNDS_WITH_NO_LINE, 0
        while not self.driver.queue.of(None) and (mover := self._advance()) is not None:
            kept_turns = kept_turns + 1 if state[slots.TURN] == self._begun.state[slots.TURN] else 0
            if state[slots.ROUND] > last_round or kept_turns > limits.ROUNDS_WITH_NO_LINE:
                self.driver.report.warning("endless-fight", self._lines.last, limit=limits.ROUNDS_WITH_NO_LINE)
                break
            self._move_by_tactic(mover)
        # Tactics go on after an order that was waiting for the turn to end.
        self.driver.automatic = bool(self.driver.queue.of(None))

    def _obey_master(self, form: Override | Act, place: Span) -> None:
        self.stalled = False
        if isinstance(form, Override):
            orders.override(self._machine, form)
        else:
            self._give_order(form, place)
        self._end_move()

    def _give_order(self, act: Act, place: Span) -> None:
        self.driver.begin_move(pins := self.driver.pin(place, act.pins))
        for play in orders.single_orders(self._machine.system, act):
            verdict = self._machine.decisions.judge(Decision(None), play)
            if isinstance(verdict, Refusal):
                pins.faces.clear()
                self.driver.refuse(verdict, place)
                return
            self._step(Order(Chosen(verdict)))

    def _end_move(self) -> None:
        """Tests the end, unless the master has more to say first."""
        if not self.driver.automatic:
            self._read_up_to_master()
        upcoming, declared = self._lines.upcoming, self.driver.queue.of(None)
        has_more = is_masters(declared[0].form) if declared else upcoming and is_masters(upcoming.form)
        if self._in_fight and (self.driver.automatic or not has_more):
            self._step(EndTest())
        self.driver.end_move()
