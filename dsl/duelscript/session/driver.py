"""The driver of a written fight: it gives the engine dice and answers from the lines, and lets a line lapse."""

from collections import deque
from collections.abc import Iterable
from itertools import islice

from duelscript import limits
from duelscript.diagnostics import Mistake, Report, Span
from duelscript.dice import Dice, Die, Roll, roll
from duelscript.engine.decisions import Refusal
from duelscript.engine.driver import Chosen, Decision, Interruption
from duelscript.engine.log import said
from duelscript.engine.machine import Machine
from duelscript.model.story import Act, Auto, Faces, Line, Queued, Refused, Skip
from duelscript.model.system import Play
from duelscript.session import orders
from duelscript.session.dice import DiceSource, DieWanted, Pins
from duelscript.session.journal import Decided, Draw, JournalEntry, Rolling, Spent
from duelscript.session.judging import judge_answer
from duelscript.session.lines import LineCursor, reading_for
from duelscript.session.queue import Held, Queue, noted
from duelscript.syntax.ast.story import Face


class AnswerWanted(Interruption):
    """The lines end at an open question."""

    def __init__(self, decision: Decision) -> None:
        self.decision = decision


class LineDriver:
    """Takes the machine over as it stands. The line at `firm` may not lapse, whatever the dice have done."""

    def __init__(
        self,
        machine: Machine,
        report: Report,
        journal: list[JournalEntry],
        dice_source: DiceSource,
        lines: LineCursor,
        firm: Span | None,
    ) -> None:
        assert machine.log
        self.machine, machine.driver = machine, self
        self.log, self.report, self.journal = machine.log, report, journal
        self.dice_source, self.lines, self._firm = dice_source, lines, firm
        self.pins: Pins | None = None  # Those of the move or answer that is being played.
        self.automatic = False  # Tactics decide everything.
        self.standing_in = False  # Tactics give the answers to this move, since its line lapsed.
        self.ahead = False  # The lines have run out, and play goes on to the next decision.
        self.given: list[Roll | Play] = []  # The rolls and answers of the current step.
        self.step_pins: list[Pins | None] = []  # The pins of that step, and of each of its answers.
        self.reasons: dict[Span, Refusal] = {}  # Why a line could not answer a question that was not asked.
        self.closers: set[tuple[Span, int]] = set()  # Each line that closed a question, and whose question it was.
        self.queue = Queue()
        self.moves = 0
        self._pinned: list[Pins] = []

    @property
    def at_rest(self) -> bool:
        """Whether all that the lines so far have set going is over."""
        return not self.automatic and not any(pins.faces for pins in self._pinned)

    def take(self) -> Line:
        line = self.lines.take()
        self.log.line = line.place
        if not isinstance(line.form, Faces):
            self.queue = self.queue._replace(post=self.queue.post * isinstance(line.form, Queued), served_last=())
        return line

    def read_declaration(self) -> bool:
        """Takes the next line if it is a `queue` line."""
        line = self.lines.next
        if not (line and isinstance(line.form, Queued)):
            return False
        self.take()
        self.queue = self.queue.declared(self.machine.system, line.form, line.place)
        return True

    def drop(self, held: Held, refusal: Refusal) -> None:
        """Only the master and the owner knew of the line, so only they learn why it is not played."""
        self.queue, system = self.queue.without(held), self.machine.system
        owner = system.fighters[held.owner].label if held.owner else None
        text = noted(
            "dropped" if owner else "order-dropped", fighter=owner, play=held.wording(system), reason=refusal.reason
        )
        readers = frozenset([held.owner] if held.owner else ())
        self.log.add("dropped", text, refusal.clauses, readers, fighter=owner and owner.name)

    def begin_move(self, pins: Pins | None) -> None:
        self.pins = pins
        self.moves += 1

    def end_move(self) -> None:
        self.pins, self.standing_in = None, False
        self.warn_of_unused_pins()

    def pin(self, line: Span, faces: Iterable[Face]) -> Pins:
        self._pinned.append(Pins(line, deque(faces)))
        return self._pinned[-1]

    def warn_of_unused_pins(self) -> None:
        for pins in self._pinned:
            self.warn_of_unused(pins.faces)
        self._pinned.clear()

    def warn_of_unused(self, faces: Iterable[Face]) -> None:
        if unused := list(faces):
            place = unused[0].place.through(unused[-1].place)
            self.report.warning("unused-pin", place, faces=[face.value for face in unused], several=len(unused) > 1)

    def hand_to_tactics(self, line: Span) -> None:
        self.automatic = True
        self.journal.append(Spent(line, lapsed=False))

    def decided(self, decision: Decision, play: Play) -> Pins:
        """Notes a tactic's decision, and gives the pins that its dice belong to."""
        assert decision.fighter is not None
        self.journal.append(decided := Decided(decision.fighter, play, self.lines.last))
        return Pins(decided, deque())

    def refuse(self, refusal: Refusal, line: Span) -> None:
        """An error while every die was pinned; afterwards the line only lapses."""
        if not self.dice_source.by_chance or line == self._firm:
            raise Mistake("move-refused", line, *orders.cited(refusal), reason=refusal.reason)
        self.report.warning("line-lapsed", line, reason=refusal.reason)
        self.log.add("lapse", said("lapsed", line=line.line, reason=refusal.reason), refusal.clauses, frozenset())
        self.journal.append(Spent(line, lapsed=True))

    def drop_answers(self) -> None:
        """The answers to a move that lapsed go with it."""
        while (line := self.lines.next) and isinstance(line.form, Act):
            if reading_for(self.machine.system, line.form, None):
                return
            if line.place == self._firm:
                self.lines.see_the_end()  # It stays only while it is the last line.
                return
            self.journal.append(Spent(self.lines.take().place, lapsed=True))

    def expect_refusal(self, legal: bool, line: Span) -> None:
        if legal:
            self.report.error("not-refused", line)

    def pass_repeated_default(self) -> bool:
        """Takes the next line if it only gives the default of a question that was not asked."""
        line = self.lines.next
        position = self.lines.repeats_default(line.form) if line else None
        if position is None:
            return False
        form = self.take().form
        del self.lines.unasked[position]
        self.warn_of_unused(form.pins if isinstance(form, Act) else ())
        return True

    # What the engine asks of a driver

    def roll(self, dice: Dice, roller: int | None, faces_matter: bool) -> Roll:
        rolling = Rolling(dice, roller, self.dice_source.position)
        rolled = roll(dice, lambda die: self._face(die, rolling))
        self.given.append(rolled)
        return rolled

    def _face(self, die: Die, rolling: Rolling) -> int:
        position = self.dice_source.position
        try:
            face, written = self.dice_source.draw(die, rolling.roller, self.pins, self.lines.take_faces)
        except DieWanted:
            self._note_draw(die, None, None, position, rolling)
            raise
        self._note_draw(die, face, written, position, rolling)
        return face

    def _note_draw(self, die: Die, face: int | None, written: Span | None, position: int, rolling: Rolling) -> None:
        owner, after = self.pins.owner if self.pins else None, self.lines.last
        if self.log.line is None or self.log.line.line < after.line:
            self.log.line = after
        stream, cause = self.dice_source.stream, self.log.line
        draw = Draw(die, face, written, stream, position, owner, after, cause, self.moves, self.ahead, rolling)
        self.journal.append(draw)

    def choose(self, count: int) -> int:
        return self.dice_source.choose(count)

    def unasked(self, decision: Decision, default: Play) -> None:
        self.lines.unasked.append((decision, default))
        held = self.queue.answer_of(self.machine.system, decision.fighter, decision.question)
        if held and not held.is_move:
            self.drop(held, Refusal(noted("not-asked")))
        for form, place in islice(self.lines.rest(), 0 if self.automatic else limits.FIGHTERS_IN_A_FIGHT):
            if isinstance(verdict := judge_answer(self.machine, decision, form), Refusal):
                self.reasons[place] = verdict
            is_move = isinstance(form, Act) and reading_for(self.machine.system, form, None)
            if is_move or not isinstance(form, Act | Refused | Faces | Queued):
                break

    def answer(self, decision: Decision) -> Chosen:
        chosen = self._written_answer(decision)
        if chosen is None:
            play = self.machine.decisions.by_tactic(decision)
            assert play
            chosen = Chosen(play, "tactic", self.decided(decision, play))
        self.given.append(chosen.play)
        self.step_pins.append(chosen.pins)
        return chosen

    def _written_answer(self, decision: Decision) -> Chosen | None:
        """None if the answer falls to the tactic."""
        is_minion = self.machine.decisions.is_automatic(decision)
        while True:
            if declared := self._declared_answer(decision):
                return declared
            if self.automatic or self.standing_in:
                break
            if not is_minion and self.read_declaration():
                continue
            line = self.lines.next
            if line is None:
                if is_minion:
                    break
                raise AnswerWanted(decision)
            form, verdict = line.form, judge_answer(self.machine, decision, line.form)
            if isinstance(verdict, Play) and isinstance(form, Act):
                return Chosen(verdict, "line", self.pin(self.take().place, form.pins))
            if self.pass_repeated_default():
                continue
            if isinstance(verdict, Refusal):
                self.refuse(verdict, self.take().place)
                break
            if is_minion and not (isinstance(form, Refused) and judge_answer(self.machine, decision, form.line)):
                break
            if not isinstance(form, Refused | Faces | Auto):
                return self._close_with(decision, line.place)
            self._read_at_question(self.take(), decision)
        return None

    def _declared_answer(self, decision: Decision) -> Chosen | None:
        while held := self.queue.answer_of(self.machine.system, decision.fighter, decision.question):
            verdict = judge_answer(self.machine, decision, held.form)
            assert verdict and isinstance(held.form, Act) and held.owner
            if isinstance(verdict, Refusal):
                self.drop(held, verdict)
                continue
            self.queue = self.queue.without(held)
            if (line := self.lines.next) and isinstance(line.form, Skip):
                self.closers.add((line.place, held.owner))  # It stands in for the default that the skip would give.
            return Chosen(verdict, "line", self.pin(held.place, held.form.pins))
        return None

    def _read_at_question(self, line: Line, decision: Decision) -> None:
        match line.form:
            case Refused(tried):
                self.expect_refusal(isinstance(judge_answer(self.machine, decision, tried), Play), line.place)
            case Faces(faces):
                self.dice_source.queue += faces
            case Auto():
                self.hand_to_tactics(line.place)

    def _close_with(self, decision: Decision, line: Span) -> Chosen:
        """What follows is that line's doing: without it the fight would still be waiting."""
        default = self.machine.decisions.default(decision)
        assert default and decision.fighter is not None
        self.log.line = line
        self.closers.add((line, decision.fighter))
        self.journal.append(Decided(decision.fighter, default, self.lines.last, closed_by=line))
        return Chosen(default, "default")
