"""`duelscript play`."""

import sys
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click

from duelscript import DuelscriptError, limits
from duelscript.cli import flags, inputs, pages, showing
from duelscript.cli.seat import Seat
from duelscript.cli.usage import say
from duelscript.diagnostics import error_boundary
from duelscript.fightfile import Change, FightFile
from duelscript.syntax.decoding import source_from_bytes


@click.command("play", epilog='Example: duelscript play duel.fight --move "Anna: pass" --format bbcode')
@click.argument("file", type=flags.PATH)
@click.option(
    "--move",
    "moves",
    multiple=True,
    metavar="LINE",
    help="Plays a line of a fight, with no prompt. Of several, all are played or none.",
)
@click.option(
    "--post",
    "posts",
    multiple=True,
    metavar="TEXT",
    help="Takes what players wrote, in any order: a line that is not yet due is queued. With -, reads standard input.",
)
@flags.fight
@click.option("--undo", is_flag=True, help="Takes back the last line, with no prompt.")
@click.option("--undo-to", type=int, metavar="N", help="Takes back all that follows line N of the file.")
@click.option(
    "--amend",
    type=(int, str),
    multiple=True,
    metavar="N TEXT",
    help="Replaces line N of the file, and keeps every other die. Later lines that no longer fit become comments.",
)
@showing.options
@flags.seed
@flags.options
@flags.plugins
@flags.lang
@flags.strict
@pages.destination
def command(
    file: str,
    moves: tuple[str, ...],
    posts: tuple[str, ...],
    fight: str | None,
    undo: bool,
    undo_to: int | None,
    amend: tuple[tuple[int, str], ...],
    format_: str,
    as_: str | None,
    max_length: int | None,
    explain: bool,
    lang: str | None,
    output: Path | None,
    **terms: Any,
) -> None:
    """Continue the file's last fight, and write each move into the file."""
    changes: list[tuple[str, Callable[[FightFile], Change]]] = []
    if undo:
        changes.append(("--undo", FightFile.undo))
    if undo_to is not None:
        changes.append(("--undo-to", partial(FightFile.undo_to, number=undo_to)))
    changes += [("--amend", partial(FightFile.amend, number=number, text=text)) for number, text in amend]
    if moves:
        changes.append(("--move", partial(FightFile.play, line=moves)))
    if posts:
        changes.append(("--post", lambda fight_file: fight_file.post(list(map(_text_of, posts)), breaks_off=True)))
    if len(changes) > 1:
        raise click.UsageError(say("one-change-at-a-time", one=changes[0][0], other=changes[1][0]))
    new_screen = partial(showing.Screen, format_, lang, as_, max_length, explain)
    screen = new_screen(output=output)
    results: dict[str, Any] = {"seed": None, "fights": [], "between": [], "taken_back": None}
    try:
        seat = Seat(FightFile(file, **terms), as_)
        with (
            suppress(DuelscriptError) if changes else nullcontext()
        ):  # A correction may mend a file that does not load.
            screen.take_up(seat.fight_file.game)
        if fight is not None:
            seat.fight_file.turn_to(fight)
        if changes:
            change = changes[0][1](seat.fight_file)
            screen.take_up(seat.fight_file.game)
            results |= seat.show_change(screen, change)
        elif screen.as_json or output:
            results |= seat.show_state(screen)
        else:
            from duelscript.cli.prompt import Prompt  # Only a prompt needs the odds and the line editor.

            Prompt(seat, new_screen).run()
    except DuelscriptError as error:
        screen.speak(error.language)
        screen.report(error.diagnostics)
    screen.finish(**results)


def _text_of(post: str) -> str:
    if post != inputs.STANDARD_INPUT:
        return post
    with error_boundary(None):
        return "\n".join(source_from_bytes("<stdin>", sys.stdin.buffer.read(limits.FILE_BYTES + 1)).lines)
