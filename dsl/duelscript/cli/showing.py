"""What `run` and `play` share: the flags that say how a fight is shown and to whom, and the showing itself."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from duelscript import Diagnostic, DuelscriptError, Event, Fight, Game, Reader
from duelscript.api.events import seen_by
from duelscript.api.secrecy import check_reader, diagnostics_for, reader_called
from duelscript.cli.common import Common
from duelscript.cli.flags import F
from duelscript.cli.printing import Printer
from duelscript.cli.usage import say
from duelscript.render import words
from duelscript.render.account import LogLine, account
from duelscript.render.escaping import one_line
from duelscript.render.markup import WRITERS, Writer
from duelscript.render.posts import TooShort, posts
from duelscript.render.terminal import log_text

_FORMATS = (*WRITERS, "json")
_CUT = "\n\n✂ - - - - - - - - - -\n\n"
_FLAGS = (
    click.option(
        "--format",
        "format_",
        default="text",
        show_default=True,
        metavar=f"[{'|'.join(_FORMATS)}]",
        help="Or a format that a plugin adds.",
    ),
    click.option(
        "--as",
        "as_",
        metavar="master|players|NAME",
        help="Shows only what that reader may know. Default: players for a post, else master.",
    ),
    click.option(
        "--max-length",
        type=click.IntRange(min=1),
        metavar="N",
        help="Splits the log between turns into numbered posts of at most N characters.",
    ),
    click.option("--explain", is_flag=True, help="Adds the clause behind each verdict."),
)


def options(command: F) -> F:
    """Adds the parameters `format_`, `as_`, `max_length` and `explain`, which a `Screen` takes."""
    for flag in reversed(_FLAGS):
        command = flag(command)
    return command


def reader_and_format(command: F) -> F:
    """Adds only `format_` and `as_`."""
    return _FLAGS[0](_FLAGS[1](command))


@contextmanager
def naming_a_fighter(flag: str, lang: str) -> Iterator[None]:
    """A flag that names no fighter of the game is a wrong command line."""
    try:
        yield
    except DuelscriptError as error:
        raise click.BadParameter(error.diagnostics[0].message(lang), param_hint=f"'{flag}'") from None


class Screen(Printer):
    """A printer for one reader. Diagnostics are the master's, who types the command, unless `--as` names another."""

    def __init__(
        self,
        format_: str,
        lang: str | None,
        as_: str | None,
        max_length: int | None,
        explain: bool = False,
        *,
        strict: bool = False,
        output: Path | None = None,
    ) -> None:
        super().__init__(format_, lang, strict=strict, output=output)
        if self.as_json and max_length:
            raise click.UsageError(say("max-length-with-json"))
        self.is_post = format_ not in ("text", "json") or max_length is not None
        self._at_keyboard = Reader.MASTER if as_ is None else reader_called(as_)
        self.reader = Reader.PLAYERS if as_ is None and self.is_post else self._at_keyboard
        self._format, self._max_length, self._explain = format_, max_length, explain
        self._write: Writer = WRITERS.get(format_, WRITERS["text"])
        self._game: Game | None = None

    def load(self, path: str, common: Common) -> Game:
        self._game = None
        game = common.load(path, self)
        self.take_up(game)
        return game

    def take_up(self, game: Game) -> None:
        """Call it before showing a game that was loaded in another way. The flags may name its fighters and formats."""
        self._game = game
        self.speak(game.language)
        with naming_a_fighter("--as", self.lang):
            check_reader(game, self.reader)
        if self._format not in _FORMATS:
            if self._format not in game.formats:
                known = ", ".join(map(repr, (*_FORMATS, *game.formats)))
                raise click.BadParameter(
                    say("not-one-of", value=repr(self._format), choices=known), param_hint="'--format'"
                )
            self._write = game.formats[self._format]

    def _visible(self, diagnostics: Iterable[Diagnostic]) -> Iterable[Diagnostic]:
        return diagnostics_for(self._game, diagnostics, self._at_keyboard)

    def show(
        self,
        fights: Sequence[Fight],
        events: Iterable[Event],
        *,
        seed: str | None = None,
        title: str | None = None,
        choices: bool = True,
    ) -> dict[str, Any]:
        """Prints those of the events that the reader may see, and how the fights stand, or gives the keys for JSON.

        The events run from any point to the end. With no `choices`, the legal moves are not listed.
        """
        seed = seed if self.reader is Reader.MASTER else None
        with self.reporting():
            if self.as_json:
                return {"seed": seed, **self._as_data(fights, seen_by(self.reader, events))}
            choices = choices and not (self.is_post and self.reader is Reader.PLAYERS)
            lines = list(account(fights, events, self.lang, self.reader, explain=self._explain, choices=choices))
            self.print_lines(self._framed(lines, title, seed))
        return {"seed": seed, "fights": [], "between": []}

    def _framed(self, lines: list[LogLine], title: str | None, seed: str | None) -> list[LogLine]:
        lines = lines or [LogLine("heading", words("no-fights", self.lang), 0)]
        above = [] if title is None else [LogLine("title", one_line(title), lines[0].turn)]
        below = [] if seed is None else [LogLine("seed", one_line(words("seed", self.lang, seed=seed)), lines[-1].turn)]
        return above + lines + below

    def print_lines(self, lines: Sequence[LogLine]) -> None:
        try:
            self.say(_CUT.join(posts(lines, self._write, self._max_length)) if self.is_post else log_text(lines))
        except TooShort:
            raise click.BadParameter(say("no-room-for-text"), param_hint="'--max-length'") from None

    def _as_data(self, fights: Sequence[Fight], events: Sequence[Event]) -> dict[str, Any]:
        logs = [set(fight.events(self.reader)) for fight in fights]
        told = [
            {
                **fight.to_json(self.lang, reader=self.reader),
                "events": [event.to_json(self.lang) for event in events if event in log],
            }
            for fight, log in zip(fights, logs, strict=True)
        ]
        between = [
            {**event.to_json(self.lang), "after": sum(any(one.turn < event.turn for one in log) for log in logs)}
            for event in events
            if not any(event in log for log in logs)
        ]
        return {"fights": told, "between": between}
