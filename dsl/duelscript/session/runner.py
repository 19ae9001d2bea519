"""Plays a whole story: each fight from the state that the last one left."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from duelscript import limits
from duelscript.diagnostics import Mistake, Report, Span, phrase
from duelscript.engine.driver import Decision, Idle
from duelscript.engine.log import Log, said
from duelscript.engine.machine import Machine
from duelscript.engine.program import Program
from duelscript.i18n.phrasebook import Worded
from duelscript.model import slots
from duelscript.model.showing import Value
from duelscript.model.story import Fight, Line, Opener
from duelscript.model.system import System
from duelscript.model.types import FIGHTERS
from duelscript.session.checkpoint import Checkpoint
from duelscript.session.dice import DiceSource, DieWanted
from duelscript.session.driver import AnswerWanted, LineDriver
from duelscript.session.lines import LineCursor
from duelscript.session.open_fights import named_in, next_fight_of
from duelscript.session.opener import opener_mistake, opener_of
from duelscript.session.records import Outcome, Pause, ResumePoint, State, Transcript
from duelscript.session.referee import Referee
from duelscript.session.resumption import impossible_pin

# Enough for a move, its answers and a few undos. Any change further up plays the fight again from its start.
_CHECKPOINTS_KEPT = 16

Parts = Sequence[Fight | Line]


class _Stop(Exception):
    """The story cannot go on."""


class _Ending(NamedTuple):
    """`stops` is true if the story cannot go on past the fight."""

    pause: Pause | None
    resume_point: ResumePoint
    by_chance: bool
    stops: bool
    driver: LineDriver


class StoryRunner:
    """Plays one story. With no seed, it stops at its first die that is not pinned. The `firm` line may not lapse."""

    def __init__(
        self, program: Program, report: Report, seed: str | None, *, manual: bool, firm: Span | None = None
    ) -> None:
        self._system, self.report, self._manual, self._firm = program.system, report, manual, firm
        self._log = Log()
        self._in_hand: Fight | None = None
        self._machine = Machine(program, Idle(), (), self._log)
        self._transcript = Transcript(seed, log_entries=self._log.log_entries)

    def run(
        self, parts: Parts, in_hand: Fight | None, state: State, first_number: int = 1, opener: int | None = None
    ) -> Transcript:
        """Checkpoints are kept for the fight `in_hand`. `opener` opens any fight whose lines do not say who does."""
        self._in_hand, self._transcript.state = in_hand, state
        return self._run_from(parts, 0, first_number, opener)

    def _run_from(self, parts: Parts, start: int, number: int, opener: int | None = None) -> Transcript:
        with suppress(_Stop):
            for position, part in enumerate(parts[start:], start):
                if isinstance(part, Fight):
                    self._fight(part, number, opener_of(self._system, part, opener), parts[position + 1 :])
                    number += 1
                else:
                    self._between(part, -position - 1)
        return self._transcript

    def resume(self, earlier: Transcript, last: Outcome, parts: Parts, position: int) -> Transcript | None:
        """What `run` would give for the earlier story with other lines in the fight at that position, which was `last`.

        It goes on from the latest checkpoint that those lines bear out, with that one's `report`. None if none does.
        """
        fight, outcomes = parts[position], [one for one in earlier.outcomes if one.number < last.number]
        assert isinstance(fight, Fight)
        lines, checkpoints = fight.lines, list(earlier.checkpoints)
        settled = lines[:-1] if lines and lines[-1].place == self._firm else lines
        while checkpoints and not checkpoints[-1].cursor.saw_only(settled):
            checkpoints.pop()
        if not checkpoints or opener_of(self._system, fight) != opener_of(self._system, last.fight):
            return None
        if any(isinstance(form, Opener) for form, _ in lines[checkpoints[-1].cursor.seen :]):
            return None  # It is checked with the set-up.
        transcript, self._in_hand = self._transcript, fight
        transcript.outcomes, transcript.journal = outcomes, list(earlier.journal)
        transcript.log_entries += earlier.log_entries
        referee = checkpoints.pop().restored(self._machine, transcript.journal, lines, self._firm)
        transcript.checkpoints, self.report = checkpoints, referee.driver.report
        ending = self._play(referee, fight, None, parts[position + 1 :])
        self._record(fight, last.number, last.before, last.log_start, ending)
        return transcript if ending.stops else self._run_from(parts, position + 1, last.number + 1)

    def _referee(self, lines: Sequence[Line], heading: Span, stream: int) -> Referee:
        """Fights draw on the dice streams from 1 up, and the lines between them on those below 0."""
        transcript = self._transcript
        self._machine.state[:] = transcript.state
        self._log.line, self._log.turn = heading, self._log.turn + 1
        dice_source = DiceSource(transcript.seed, stream, manual=self._manual)
        cursor = LineCursor(self._system, lines, heading)
        driver = LineDriver(self._machine, self.report, transcript.journal, dice_source, cursor, self._firm)
        return Referee(driver, in_fight=stream > 0)

    def _between(self, line: Line, stream: int) -> None:
        referee = self._referee([line], line.place, stream)
        try:
            if isinstance(line.form, Opener):
                raise Mistake("opener-misplaced")
            with self._machine.running():
                referee.play_next()
        except Mistake as mistake:
            self._fail(mistake, line.place)
            raise _Stop from None
        except (AnswerWanted, DieWanted) as wanted:
            if self._manual or isinstance(wanted, AnswerWanted):
                self.report.error("waits-between-fights", line.place)
            raise _Stop from None
        self._transcript.state = tuple(self._machine.state)

    def _fight(self, fight: Fight, number: int, opener: int, later: Parts) -> None:
        before, log_start = self._transcript.state, len(self._log.log_entries)
        referee = self._referee(fight.lines, fight.place, number)
        self._log.add("fight", said("fight", number=number, sides=_line_up(self._system, fight)), fight=number)
        ending = self._play(referee, fight, opener, later)
        self._record(fight, number, before, log_start, ending)
        if ending.stops:
            raise _Stop

    def _record(self, fight: Fight, number: int, before: State, log_start: int, ending: _Ending) -> None:
        state, traits, log = self._machine.state, self._traits(fight), tuple(self._log.log_entries[log_start:])
        pause, resume_point, by_chance, _, driver = ending
        left = driver.queue, tuple(driver.lines.unasked)
        self._transcript.outcomes.append(
            Outcome(fight, number, before, tuple(state), traits, log_start, log, pause, resume_point, by_chance, *left)
        )
        state[slots.FIGHTING], state[slots.TURN] = False, None
        self._transcript.state = tuple(state)

    def _play(self, referee: Referee, fight: Fight, opener: int | None, later: Parts) -> _Ending:
        """With no opener, the fight is already set up."""
        driver, machine = referee.driver, self._machine
        pause, resume_point, stops = None, None, False
        try:
            with machine.running():
                try:
                    if opener:
                        if misplaced := opener_mistake(self._system, fight):
                            machine.take_places(fight.sides, opener)
                            raise misplaced
                        referee.set_up(fight.sides, opener)
                    self._play_lines(referee, fight.lines, saving=fight is self._in_hand)
                    resume_point, by_chance = ResumePoint(tuple(machine.state)), driver.dice_source.by_chance
                    if (mover := referee.look_ahead()) is not None:
                        pause = self._pause(Decision(mover), ResumePoint(tuple(machine.state)), driver)
                except AnswerWanted as wanted:
                    pause = self._pause(wanted.decision, referee.resume_point, driver)
                    is_last = not any(isinstance(part, Fight) for part in later)
                    if next_fight_of(machine.state[slots.LINE_UP], later):
                        driver.warn_of_unused_pins()
                    elif (is_last or fight is self._in_hand) and (
                        mistake_ahead := impossible_pin(machine, referee.resume_point)
                    ):
                        self.report.add(mistake_ahead.diagnostic)
        except DieWanted as wanted:
            pause = Pause(Decision(wanted.roller or machine.state[slots.TURN]), die=wanted.die)
            while driver.read_declaration():
                pass
            held_up = driver.lines.upcoming or self._held_up(later)
            stops = bool(held_up) or not self._manual
            if self._manual and held_up:
                self.report.error("line-after-wait", held_up.place, die=wanted.die)
        except Mistake as mistake:
            self._fail(mistake, self._log.line or fight.place)
            stops = True
        if resume_point is None:
            resume_point, by_chance = referee.resume_point, driver.dice_source.by_chance
        return _Ending(pause, resume_point, by_chance, stops, driver)

    def _held_up(self, later: Parts) -> Fight | Line | None:
        """The first part that cannot be played while this fight waits for a die. Others' fights and orders can."""
        line_up = set(self._machine.state[slots.LINE_UP])
        for part in later:
            named = named_in(self._system, part if isinstance(part, Fight) else part.form)
            if not named or not line_up.isdisjoint(named):
                return part
        return None

    def _play_lines(self, referee: Referee, lines: Sequence[Line], *, saving: bool) -> None:
        checkpoints = self._transcript.checkpoints
        while True:
            if saving and referee.driver.lines.left < _CHECKPOINTS_KEPT and referee.driver.at_rest:
                checkpoints.append(Checkpoint.of(referee, lines))
                del checkpoints[:-_CHECKPOINTS_KEPT]
            if not referee.play_next():
                return

    def _pause(self, decision: Decision, point: ResumePoint, driver: LineDriver) -> Pause:
        plays = self._machine.decisions.legal(decision, limits.PLAYS_LISTED + 1)
        chooser, more = self._machine.decisions.chooser(decision), len(plays) > limits.PLAYS_LISTED
        other = None if chooser == decision.fighter else chooser
        listed, by_chance = tuple(plays[: limits.PLAYS_LISTED]), driver.dice_source.by_chance
        return Pause(decision, listed, more, chooser=other, point=point, by_chance=by_chance)

    def _traits(self, fight: Fight) -> dict[int, dict[str, object]]:
        machine = self._machine
        shown = [trait for trait in machine.system.traits.values() if not trait.internal]
        try:
            with machine.running():
                line_up = machine.state[slots.LINE_UP]
                return {one: {trait.label.name: machine.read(one, trait) for trait in shown} for one in line_up}
        except Mistake as mistake:
            if not (self.report.errors and machine.budget.work < 0):  # A budget that has run out is reported once.
                self._fail(mistake, fight.place)
            return {}

    def _fail(self, mistake: Mistake, line: Span) -> None:
        found = mistake.at(line).diagnostic
        if found.place and (found.place.source, found.place.line) != (line.source, line.line):
            in_story = found.code in ("no-such-face", "move-refused")
            found = found if in_story else replace(found, hints=(*found.hints, phrase("while-playing", place=line)))
        self.report.add(found)


def _line_up(system: System, fight: Fight) -> Worded:
    sides: list[Worded] = [Value(system, side, FIGHTERS) for side in fight.sides]
    return reduce(lambda one, other: said("sides", one=one, other=other), sides)
