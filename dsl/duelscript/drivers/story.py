"""Plays a whole story: each fight from the state that the last one left."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import reduce

from duelscript.compiling.program import Program
from duelscript.diagnostics import Mistake, Place, Report, phrase
from duelscript.drivers.dice import Cup, DieWanted
from duelscript.drivers.lines import reading_for
from duelscript.drivers.records import Opening, Outcome, Pause, State, Telling
from duelscript.drivers.referee import AnswerWanted, Referee
from duelscript.engine.driver import Decision
from duelscript.engine.log import Log, said
from duelscript.model import slots
from duelscript.model.game import Game
from duelscript.model.showing import Value
from duelscript.model.story import Act, Fight, Line, Skip, Story
from duelscript.model.types import FIGHTERS
from duelscript.text.phrasebook import Worded


class _Stop(Exception):
    """The story cannot go on."""


class Teller:
    """With no seed, the story stops at its first die that is not pinned. A `firm` line may not lapse."""

    def __init__(
        self, program: Program, report: Report, seed: str | None, *, manual: bool, firm: Collection[Place] = ()
    ) -> None:
        self._program, self._report, self._manual, self._firm = program, report, manual, firm
        self._log = Log()
        self.telling = Telling(seed, happenings=self._log.happenings)

    def tell(self, parts: Sequence[Fight | Line], state: State, first_number: int = 1) -> Telling:
        number = first_number - 1
        for position, part in enumerate(parts):
            following = parts[position + 1].place if position + 1 < len(parts) else None
            try:
                if isinstance(part, Fight):
                    number += 1
                    state = self._fight(part, number, state, following)
                else:
                    state = self._between(part, -position - 1, state)
            except _Stop:
                break
        return self.telling

    def _referee(self, lines: Sequence[Line], stream: int, state: State) -> Referee:
        cup = Cup(self.telling.seed, stream, manual=self._manual)
        referee = Referee(self._program, state, self._log, self._report, cup, lines)
        referee.firm.update(self._firm)
        return referee

    def _between(self, line: Line, stream: int, state: State) -> State:
        referee = self._referee([line], stream, state)
        self._log.turn += 1
        try:
            with referee.machine.running():
                referee.play_lines()
        except Mistake as mistake:
            self._fail(mistake, line.place)
            raise _Stop from None
        except (AnswerWanted, DieWanted) as wanted:
            if self._manual or isinstance(wanted, AnswerWanted):
                self._report.error("waits-between-fights", line.place)
            raise _Stop from None
        return tuple(referee.machine.state)

    def _fight(self, fight: Fight, number: int, before: State, following: Place | None) -> State:
        game, log = self._program.game, self._log
        referee, start = self._referee(fight.lines, number, before), len(log.happenings)
        machine = referee.machine
        log.line, log.turn = fight.place, log.turn + 1
        log.add("fight", said("fight", number=number, sides=_line_up(game, fight)), fight=number)
        pause, opening, failed = None, None, False
        try:
            with machine.running():
                referee.set_up(fight.sides, _opener(game, fight))
                referee.play_lines()
                opening, by_chance = Opening(tuple(machine.state)), referee.cup.by_chance
                if (mover := referee.advance()) is not None:
                    pause = Pause(Decision(mover), tuple(machine.decisions.legal(Decision(mover))))
                referee.warn_of_spare_dice()
        except AnswerWanted as wanted:
            pause = Pause(wanted.decision, tuple(wanted.offered))
        except DieWanted as wanted:
            pause, failed = Pause(Decision(wanted.roller or machine.state[slots.TURN]), die=wanted.die), True
            later = referee.lines.upcoming.place if referee.lines.upcoming else following
            if self._manual and later:
                self._report.error("line-after-wait", later, die=wanted.die.name)
        except Mistake as mistake:
            self._fail(mistake, log.line or fight.place)
            failed = True
        if opening is None:
            opening, by_chance = referee.opening, referee.cup.by_chance
        traits = self._traits(referee, fight)
        happenings = tuple(log.happenings[start:])
        state = tuple(machine.state)
        self.telling.outcomes.append(
            Outcome(fight, number, before, state, traits, happenings, pause, opening, by_chance)
        )
        if failed:
            raise _Stop
        machine.state[slots.FIGHTING], machine.state[slots.TURN] = False, None
        return tuple(machine.state)

    def _traits(self, referee: Referee, fight: Fight) -> dict[int, dict[str, object]]:
        machine = referee.machine
        shown = [trait for trait in machine.game.traits.values() if not trait.internal]
        try:
            with machine.running():
                line_up = machine.state[slots.LINE_UP]
                return {one: {trait.label.name: machine.read(one, trait) for trait in shown} for one in line_up}
        except Mistake as mistake:
            self._fail(mistake, fight.place)
            return {}

    def _fail(self, mistake: Mistake, line: Place) -> None:
        found = mistake.at(line).diagnostic
        if found.place and (found.place.source, found.place.line) != (line.source, line.line):
            in_story = found.code in ("no-such-face", "move-refused")
            found = found if in_story else replace(found, hints=(*found.hints, phrase("while-playing", place=line)))
        self._report.add(found)


def play_story(program: Program, story: Story, state: State, report: Report, seed: str | None) -> Telling:
    return Teller(program, report, seed, manual=story.manual_dice).tell(story.parts, state)


def _opener(game: Game, fight: Fight) -> int:
    """The actor of the first move line, else the first fighter named."""
    for form, _ in fight.lines:
        mover = form.actor if isinstance(form, Act) and reading_for(game, form, None) else None
        mover = form.fighter if isinstance(form, Skip) else mover
        if mover is not None:
            return mover if any(mover in side for side in fight.sides) else fight.sides[0][0]
    return fight.sides[0][0]


def _line_up(game: Game, fight: Fight) -> Worded:
    sides: list[Worded] = [Value(game, side, FIGHTERS) for side in fight.sides]
    return reduce(lambda one, other: said("sides", one=one, other=other), sides)
