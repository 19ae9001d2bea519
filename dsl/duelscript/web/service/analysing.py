"""Answers the Weigh pane and the Hint button, with long jobs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from duelscript import Diagnostic, DuelscriptError, Game, Reader
from duelscript.analysis import moves, questions
from duelscript.api.loading import compiled_of
from duelscript.api.secrecy import diagnostics_for
from duelscript.fightfile import FightFile
from duelscript.i18n.languages import languages
from duelscript.web import Refusal
from duelscript.web.service import charting
from duelscript.web.service.asking import Answer, Ask, Tell, Work, mistakes
from duelscript.web.service.changing import read_discreetly
from duelscript.web.service.charting import Chart
from duelscript.web.service.folder import Folder
from duelscript.web.service.tables import Loader
from duelscript.web.service.uses import weighed_game, whole_table, whole_version
from duelscript.web.service.viewing import sound_fight

_Weigh = Callable[..., Chart]  # It takes the game, and by name the arguments that all the questions of analysis share.
_TYPED_IN_A_CONTROL = ("--vary", "--measure", "--tune", "--for")


class _Task(NamedTuple):
    """The file as it stood when the work was asked for."""

    loader: Loader
    path: Path
    text: str
    seed: str
    lang: str
    best: bool
    reader: str | Reader
    parts_kept: int | None = None


def _task(ask: Ask, table: FightFile, version: str) -> _Task:
    if ask.fields.get("version") not in (None, version):
        raise Refusal(409, "stale")
    best = ask.fields.get("best") is True
    return _Task(ask.site.loader, table.path, table.text, table.story.seed, ask.lang, best, ask.reader)


def _started(ask: Ask, weigh: _Weigh) -> Work:
    with whole_table(ask) as table:
        task = _task(ask, table, whole_version(table))
        if ask.fight:
            task = task._replace(parts_kept=len(weighed_game(ask, table).story.parts))
        return partial(_work, weigh, task)


def hint(ask: Ask) -> Work:
    with read_discreetly(ask) as table:
        sound_fight(table)
        task = _task(ask, table, table.version)._replace(parts_kept=len(compiled_of(table.game_to_weigh).story.parts))
    return partial(_work, partial(_hint, ask.text("fighter"), task.reader is Reader.MASTER), task)


def _work(weigh: _Weigh, task: _Task, tell: Tell) -> Answer:
    """The answer comes with its `translations`, since the page's language may have changed by then."""

    def progress(done: int, total: int) -> None:
        tell({"done": done, "total": total})

    try:
        game = _loaded(task)
        # One core, which leaves the others to the page.
        chart = weigh(game, seed=task.seed, best=task.best, jobs=1, progress=progress)
        answers: dict[str, Answer] = {lang: {"result": chart(lang)} for lang in languages()}
    except DuelscriptError as error:
        folder, told = Folder(task.loader.root), list(map(_in_a_file, error.diagnostics))
        answers = {lang: {"diagnostics": mistakes(told, folder, lang)} for lang in languages()}
    return {**answers.pop(task.lang), "translations": answers}


def _loaded(task: _Task) -> Game:
    """A file that it uses may have been broken since the work was asked for."""
    try:
        game = task.loader.game(task.path, task.text)
        return game if task.parts_kept is None else Game(compiled_of(game).ending_after(task.parts_kept))
    except DuelscriptError as error:
        raise DuelscriptError(diagnostics_for(None, error.diagnostics, task.reader)) from None


def _in_a_file(found: Diagnostic) -> Diagnostic:
    """A mistake in what a control says has no place to go to."""
    return replace(found, place=None) if found.place and found.place.source.name in _TYPED_IN_A_CONTROL else found


def _odds(game: Game, **how: Any) -> Chart:
    return partial(charting.odds, questions.odds(game, **how))


def _plays(game: Game, **how: Any) -> Chart:
    return partial(charting.plays, moves.moves(game, **how), game.language)


def _hint(fighter: str, to_master: bool, game: Game, **how: Any) -> Chart:
    return partial(charting.plays, moves.hint(game, opener=fighter, to_master=to_master, **how), game.language)


def _measure(expression: str, game: Game, **how: Any) -> Chart:
    return partial(charting.measure, questions.odds(game, measures=[expression], **how))


def _vary(asked: str, game: Game, **how: Any) -> Chart:
    return partial(charting.vary, questions.vary(game, [asked], **how))


def _balance(only: str, tune: str, game: Game, **how: Any) -> Chart:
    return partial(charting.balance, questions.balance(game, only=only or None, tune=tune or None, **how))


JOBS: dict[str, Callable[[Ask], Work]] = {
    "odds": lambda ask: _started(ask, _odds),
    "plays": lambda ask: _started(ask, _plays),
    "measure": lambda ask: _started(ask, partial(_measure, ask.text("expression"))),
    "vary": lambda ask: _started(ask, partial(_vary, ask.text("vary"))),
    "balance": lambda ask: _started(ask, partial(_balance, ask.text("fighter", ""), ask.text("tune", ""))),
    "hint": hint,
}
