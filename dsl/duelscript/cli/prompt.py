"""The prompt of `duelscript play`: numbered choices, any line of a fight, and a few commands of its own."""

import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from duelscript import DuelscriptError, Event, Fight, Reader, Waiting
from duelscript.api.waiting import as_printed, summary
from duelscript.cli.printing import Printer, echo
from duelscript.cli.prompt_input import Completions, line_reader, on_terminal
from duelscript.cli.seat import Seat, show_characters
from duelscript.cli.showing import Screen
from duelscript.fightfile import Change, words
from duelscript.i18n.languages import languages, vocabulary
from duelscript.render.account import event_lines
from duelscript.render.escaping import one_line
from duelscript.render.overview import fight_in_brief
from duelscript.render.terminal import log_text
from duelscript.syntax.lexer import key_of

_MOST_LISTED = 60
_MOST_IN_ONE_COLUMN = 12
_MOST_HINTED = 20
_NUMBERED = re.compile(r"(\D+?)\s+([0-9]{1,9})\b[.:]?\s*(.*)", re.DOTALL)
# A game's own move or fighter of the same name wins over these commands.
_YIELDING = ("redo", "lines", "amend", "undo-to", "hint", "hint-best", "fights", "characters")
_ABOUT_NAMES = ("unknown-fighter", "ambiguous-name", "no-such-fight", "has-not-fought")
_CHOICE = re.compile(r"([0-9]{1,9})[.)]?\s*([\[(].*)?")


def _in_columns(cells: Sequence[str]) -> list[str]:
    """A long list is set down the columns, so that the turn above it stays on the screen."""
    room, rows = shutil.get_terminal_size().columns, min(len(cells), _MOST_IN_ONE_COLUMN)

    def widths() -> list[int]:
        return [max(map(len, cells[top : top + rows])) + 2 for top in range(0, len(cells), rows)]

    while rows < len(cells) and sum(widths()) >= room:
        rows += 1
    return ["".join(map(str.ljust, cells[row::rows], widths())).rstrip() for row in range(rows)]


class Prompt:
    """Each action gets a new screen, since one screen shows the same mistake only once."""

    def __init__(self, seat: Seat, new_screen: Callable[[], Screen]) -> None:
        self._seat, self._fight_file, self._new_screen = seat, seat.fight_file, new_screen
        self._game = self._fight_file.game
        self._fights_found = len(self._fight_file.story.fights)
        self._lang = self._screen().lang
        self._waiting: Waiting | None = None
        self._choices: tuple[str, ...] = ()
        self._number: int | None = None
        self._others_open: list[Fight] = []
        self._actions: dict[str, Callable[[], None]] = {
            "undo": self._undo,
            "redo": lambda: self._show(self._fight_file.redo(self._fight_file.version)),
            "lines": self._lines,
            "status": self._status,
            "fights": self._fights,
            "characters": self._characters,
            "moves": lambda: self._offer(self._waiting, most=None),
            "why": self._why,
            "odds": self._odds,
            "hint": self._hint,
            "hint-best": partial(self._hint, best=True),
            "help": lambda: self._say("prompt-help"),
        }
        self._corrections: dict[str, Callable[[int, str], None]] = {"amend": self._amend, "undo-to": self._undo_to}
        self._spellings = {
            spelling.strip(): name
            for name in (*self._actions, *self._corrections, "quit")
            for lang in languages()
            for spelling in words(f"command-{name}", lang).split(",")
        }

    def run(self) -> None:
        self._seat.show_state(self._screen(), self._seat.last_turn(), choices=False)
        self._offer_what_is_open()
        echo("")
        if self._waiting and self._others_open:
            self._fights()
        self._say("prompt-welcome")
        read = line_reader(self._completions)
        while (typed := read(self._label())) is not None and (name := self._command(typed)) != "quit":
            try:
                numbered = _NUMBERED.fullmatch(typed)
                if name in self._actions:
                    self._actions[name]()
                elif name:
                    self._lines()
                    self._say(f"how-to-{name}")
                elif numbered and (name := self._command(numbered[1])) in self._corrections:
                    self._corrections[name](int(numbered[2]), numbered[3])
                elif typed and not self._obeyed_with_a_name(typed):
                    self._take(typed)
            except DuelscriptError as error:
                self._complain(error)

    def _command(self, typed: str) -> str | None:
        key = key_of(typed)
        name = next((name for spelling, name in self._spellings.items() if key_of(spelling) == key), None)
        if name in _YIELDING:
            with suppress(DuelscriptError):
                meant = {key, key_of(typed.split()[0])} if name == "hint-best" else {key}
                if not meant.isdisjoint(map(key_of, self._fight_file.names())):
                    return None
        return name

    def _obeyed_with_a_name(self, typed: str) -> bool:
        """`status Anna`, `fight 2` and `fight Anna`. Whatever else begins with those words is a line of a fight."""
        word, _, rest = typed.strip().partition(" ")
        if not rest or "\n" in rest or ":" in rest or self._fight_file.begins_with_a_name(typed):
            return False
        if self._command(word) == "status":
            self._characters(rest.split(","))
        elif vocabulary("keywords").get(key_of(word)) == "FIGHT" and not self._has_two_sides(rest):
            self._fight_file.refresh()
            with self._naming():
                self._fight_file.turn_to(rest)
                self._status(self._seat.last_turn())
        else:
            return False
        return True

    def _has_two_sides(self, text: str) -> bool:
        return any(vocabulary("keywords").get(key_of(word)) == "VS" for word in text.split())

    def _screen(self) -> Screen:
        screen = self._new_screen()
        screen.take_up(self._game)
        return screen

    def _say(self, key: str, **values: object) -> None:
        echo(words(key, self._lang, **values))

    def _label(self) -> str:
        wanted = (self._waiting.dice(self._lang) or self._waiting.fighter(self._lang)) if self._waiting else None
        number = f"[{self._number}] " if self._others_open else ""
        return f"{number}{one_line(wanted or '')}> "

    def _completions(self) -> Completions:
        names: list[str] = []
        with suppress(DuelscriptError):
            names = self._fight_file.names(self._seat.reader)
        waiting, reader = self._waiting, self._seat.reader
        moves = (
            [move for lang in languages() for move in summary(waiting, lang, reader=reader).moves] if waiting else []
        )
        return Completions(starts=[*moves, *self._spellings], moves=moves, names=names)

    def _complain(self, error: DuelscriptError) -> None:
        screen = self._screen()
        screen.speak(error.language or self._lang)
        screen.report(error.diagnostics)
        if any(found.code == "file-changed" for found in error.diagnostics):
            try:
                self._status()
            except DuelscriptError as further:
                screen.report(further.diagnostics)

    # Lines

    def _take(self, typed: str) -> None:
        choice = _CHOICE.fullmatch(typed)
        if choice and not (self._waiting and self._waiting.dice()):
            if not 1 <= int(choice[1]) <= len(self._choices):
                echo(words("no-such-choice", self._lang, number=choice[1]), err=True)
                return
            typed = f"{self._choices[int(choice[1]) - 1]} {choice[2] or ''}"
        elif opener := self._opener_called(typed.removesuffix(":")):
            self._say("opener-moves", fighter=one_line(opener.fighter(self._lang) or ""))
            self._offer(opener)
            return
        add = self._fight_file.post if on_terminal() else self._fight_file.play
        self._show(add(typed if "\n" in typed else self._with_actor(typed), self._fight_file.version))

    def _show(self, change: Change) -> None:
        self._seat.show_change(self._screen(), change, choices=False)
        self._offer_what_is_open()

    def _with_actor(self, typed: str) -> str:
        """The actor is whoever's choices were listed last, who before the first move may be anyone."""
        fighter = self._waiting and not self._waiting.dice() and self._waiting.fighter()
        return self._fight_file.line_for(fighter, typed) if fighter else typed

    def _opener_called(self, name: str) -> Waiting | None:
        try:
            return self._fight_file.opened_by(name)
        except DuelscriptError:
            return None

    def _offer_what_is_open(self) -> None:
        fight = self._fight_file.fight
        self._offer(fight.waiting if fight else None)
        self._number = fight._outcome.number if fight else None
        self._others_open = [one for one in self._fight_file.open_fights if one is not fight]
        if not (fight and self._waiting):
            echo("")
            self._say("no-decision")
            if self._others_open:
                self._fights()
        elif any(self._fight_file.opened_by(side[0]) for side in fight.sides if self._waiting.fighter() not in side):
            self._say("anyone-may-open")

    def _offer(self, waiting: Waiting | None, most: int | None = _MOST_LISTED) -> None:
        shown, more = as_printed(waiting, self._lang, reader=self._seat.reader) if waiting else ((), False)
        self._waiting = waiting
        self._choices = summary(waiting, self._fight_file.language, reader=self._seat.reader).moves if waiting else ()
        digits = len(str(len(shown)))
        for row in _in_columns([f"{at:>{digits}}. {one_line(move)}" for at, move in enumerate(shown[:most], 1)]):
            echo(f"  {row}")
        if more:
            self._say("many-more-choices")
        elif most and len(shown) > most:
            self._say("more-choices", count=len(shown) - most)

    # Commands

    def _undo(self) -> None:
        begun_here = len(self._fight_file.story.fights) > self._fights_found
        self._show(self._fight_file.undo(self._fight_file.version, heading=begun_here))

    def _undo_to(self, number: int, rest: str) -> None:
        if rest:
            self._say("how-to-undo-to")
        else:
            self._fight_file.turn_to(self._number)  # So that a fight which goes on beside the line's is left alone.
            self._show(self._fight_file.undo_to(number, self._fight_file.version))

    def _amend(self, number: int, text: str) -> None:
        if text:
            self._show(self._fight_file.amend(number, text, self._fight_file.version))
        else:
            self._say("how-to-amend")

    def _lines(self) -> None:
        if self._seat.reader is not Reader.MASTER:
            self._say("lines-are-the-masters")
            return
        for number, text in self._fight_file.numbered_lines():
            echo(f"{number:>5}  {one_line(text)}")

    def _fights(self) -> None:
        going_on = self._fight_file.open_fights
        self._say("open-fights" if going_on else "no-open-fights")
        for fight in going_on:
            echo(f"  {fight_in_brief(fight, self._lang)}")

    def _characters(self, names: Sequence[str] = ()) -> None:
        with self._naming():
            show_characters(self._screen(), self._fight_file.story, names)

    @contextmanager
    def _naming(self) -> Iterator[None]:
        """Any reader is told of a mistake in the name of a fighter or a fight, since those are no secret."""
        try:
            yield
        except DuelscriptError as error:
            if error.diagnostics[0].code not in _ABOUT_NAMES:
                raise
            echo(error.diagnostics[0].message(self._lang), err=True)

    def _status(self, events: Sequence[Event] = ()) -> None:
        self._fight_file.refresh()
        self._waiting, self._choices = None, ()
        self._game = self._fight_file.game
        self._seat.show_state(self._screen(), events, choices=False)
        self._offer_what_is_open()

    def _why(self) -> None:
        explained = [event for event in self._seat.last_turn() if event.why()]
        if explained:
            echo(log_text(event_lines(explained, self._lang, explain=True)))
        else:
            self._say("nothing-to-explain")

    def _odds(self) -> None:
        if self._seat.reader is not Reader.MASTER:
            self._say("odds-are-the-masters")
            return
        from duelscript.analysis import questions  # Slow to import.
        from duelscript.cli import progress
        from duelscript.render.odds import odds_text

        game, seed, printer = self._fight_file.game_to_weigh, self._fight_file.story.seed, Printer("text", self._lang)
        printer.pass_over(game.warnings)
        with suppress(KeyboardInterrupt), printer.reporting():
            odds = progress.with_bar(printer, "progress-odds", partial(questions.odds, game, seed=seed))
            echo(odds_text(odds, self._lang))

    def _hint(self, *, best: bool = False) -> None:
        """It is for the choices that were listed last, so its numbers are theirs."""
        from duelscript.analysis.moves import hint  # Slow to import.
        from duelscript.cli import progress
        from duelscript.render.moves import moves_text

        game, seed, printer = self._fight_file.game_to_weigh, self._fight_file.story.seed, Printer("text", self._lang)
        fighter, to_master = self._waiting.fighter() if self._waiting else None, self._seat.reader is Reader.MASTER
        work = partial(hint, game, seed, fighter, to_master=to_master, best=best)
        with suppress(KeyboardInterrupt), printer.reporting():
            moves = progress.with_bar(printer, "progress-moves", work)
            echo(moves_text(moves, self._lang, numbered=True, most=_MOST_HINTED))
