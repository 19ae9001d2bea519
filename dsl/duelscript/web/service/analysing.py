"""Answers the Weigh pane: the odds and the balance, which are long jobs."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from duelscript import DuelscriptError, Game
from duelscript.analysis import questions
from duelscript.analysis.results import Balance, Odds
from duelscript.i18n.languages import languages
from duelscript.i18n.numbers import number
from duelscript.render import words
from duelscript.render.balance import findings, heat_rows, legend
from duelscript.render.odds import caption, percent, precision
from duelscript.web import Refusal
from duelscript.web.service.asking import Answer, Ask, Tell, Work, mistakes
from duelscript.web.service.folder import Folder
from duelscript.web.service.tables import Loader
from duelscript.web.service.uses import whole_table, whole_version

Progress = Callable[[int, int], None]
_Weigh = Callable[[Game, str, Progress], Callable[[str], Answer]]


class _Task(NamedTuple):
    """The file as it stood when the work was asked for."""

    loader: Loader
    path: Path
    text: str
    seed: str
    lang: str


def odds(ask: Ask) -> Work:
    return _started(ask, _odds)


def balance(ask: Ask) -> Work:
    return _started(ask, _balance)


def _started(ask: Ask, weigh: _Weigh) -> Work:
    with whole_table(ask) as table:
        if ask.fields.get("version") not in (None, whole_version(table)):
            raise Refusal(409, "stale")
        task = _Task(ask.site.loader, table.path, table.text, table.story.seed, ask.lang)
    return partial(_work, weigh, task)


def _work(weigh: _Weigh, task: _Task, tell: Tell) -> Answer:
    """The answer comes with its `translations`, since the page's language may have changed by then."""
    try:
        game = task.loader.game(task.path, task.text)
        worded = weigh(game, task.seed, lambda done, total: tell({"done": done, "total": total}))
        answers: dict[str, Answer] = {lang: {"result": worded(lang)} for lang in languages()}
    except DuelscriptError as error:
        folder = Folder(task.loader.root)
        answers = {lang: {"diagnostics": mistakes(error.diagnostics, folder, lang)} for lang in languages()}
    return {**answers.pop(task.lang), "translations": answers}


# Both keep to one core, which leaves the other cores to the page.
def _odds(game: Game, seed: str, progress: Progress) -> Callable[[str], Answer]:
    return partial(_odds_shown, questions.odds(game, jobs=1, seed=seed, progress=progress))


def _balance(game: Game, seed: str, progress: Progress) -> Callable[[str], Answer]:
    return partial(_balance_shown, questions.balance(game, jobs=1, seed=seed, progress=progress))


def _odds_shown(found: Odds, lang: str) -> Answer:
    chances = found.chances
    notes = [words(f"odds-{chances.method}", lang, count=chances.size, shown=number(chances.size, ",", lang))]
    if chances.mean_rounds is not None:
        notes.append(words("odds-rounds", lang, rounds=number(chances.mean_rounds, ".2f", lang)))
    outcomes = [
        {
            "name": caption(one, lang),
            "result": one.result,
            "p": one.p,
            "shown": percent(one.p, lang, 1),
            "precision": precision(one, lang),
        }
        for one in found.outcomes(lang)
    ]
    return {"outcomes": outcomes, "notes": [*notes, *(one.message(lang) for one in found.diagnostics)]}


def _balance_shown(found: Balance, lang: str) -> Answer:
    return {"rows": heat_rows(found, lang), "legend": legend(found, lang), "findings": findings(found, lang)}


JOBS = {"odds": odds, "balance": balance}
