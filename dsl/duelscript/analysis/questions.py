"""The questions of analysis: the odds of its last fight, its best play, and its fighters against each other.

`progress(done, total)` is called now and then, and may raise to cancel. On Ctrl-C, `Interrupted.known` has the result
so far. With more than one job, a script must keep its work under `if __name__ == "__main__":`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from duelscript.analysis.asking import seed_for
from duelscript.analysis.best_play import best_play, needs_two_sides
from duelscript.analysis.cast import Balance, balance
from duelscript.analysis.chance import DiceRolled, TooLarge
from duelscript.analysis.odds import MOST_STATES, Chances, Interrupted, Progress, Request, chances_of, unheard
from duelscript.analysis.openings import Point, last_point
from duelscript.analysis.results import Odds, Solution, Variation, Varied
from duelscript.analysis.scenario import Scenario
from duelscript.api.game import Game
from duelscript.compiler.linker import place_of
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Report, Source, Span, error_boundary
from duelscript.engine.writing import quoted
from duelscript.i18n.languages import spellings_of
from duelscript.model.labels import Label
from duelscript.model.system import Option
from duelscript.model.types import Choice
from duelscript.pipeline import CompiledGame, Setting, compile_game
from duelscript.syntax.ast.names import Name
from duelscript.syntax.lexer import key_of

__all__ = ["MOST_STATES", "Balance", "Interrupted", "Odds", "Solution", "Varied", "balance", "odds", "solve", "vary"]

T = TypeVar("T")
R = TypeVar("R")
EVERY_OPTION = "all"


def odds(
    game: Game,
    *,
    exact: bool = False,
    sample: int | None = None,
    jobs: int | None = None,
    seed: str | None = None,
    progress: Progress | None = None,
    max_states: int = MOST_STATES,
    best: bool = False,
) -> Odds:
    """The chances of each end of the last fight, from its `auto` or its last line."""
    request = Request(seed_for(game._compiled, seed), exact, sample, jobs, max_states, best=best)
    return _odds(game._compiled, request, progress or unheard)


def vary(
    game: Game,
    options: Sequence[str] = (EVERY_OPTION,),
    *,
    exact: bool = False,
    sample: int | None = None,
    jobs: int | None = None,
    seed: str | None = None,
    progress: Progress | None = None,
    max_states: int = MOST_STATES,
    best: bool = False,
) -> Varied:
    """The odds under each other reading of those options, one at a time. A number is tried one lower and one higher."""
    compiled, progress = game._compiled, progress or unheard
    request = Request(seed_for(compiled, seed), exact, sample, jobs, max_states, best=best)
    with error_boundary(compiled.language, earlier=compiled.warnings):
        readings = [(option, reading) for option in _options(compiled, options) for reading in _readings(option)]
    found: list[Variation] = []

    def tick(*_: int) -> None:
        progress(len(found), len(readings))

    usual = _named(lambda: _odds(compiled, request, tick), lambda known: Varied(known, (), complete=False))
    if usual.chances.method == "sampled":
        request = request._replace(sample=usual.chances.size)
    try:
        for option, reading in readings:
            found.append(_variation(compiled, option, reading, request, tick))
            tick()
    except KeyboardInterrupt:
        raise Interrupted(_varied(usual, found, complete=False)) from None
    return _varied(usual, found, complete=True)


def solve(
    game: Game, *, seed: str | None = None, progress: Progress | None = None, max_states: int = MOST_STATES
) -> Solution:
    """Who wins the last fight with best play. It must have two sides, and no dice from there on."""
    compiled = game._compiled
    point, diagnostics = _point(compiled, seed_for(compiled, seed))
    with error_boundary(compiled.language, point.place, diagnostics):
        needs_two_sides(point.opening)
        try:
            verdict = best_play(Scenario(compiled.quiet, point.opening, free=True), max_states, progress or unheard)
        except DiceRolled as rolled:
            raise Mistake("solve-meets-dice", place_of(rolled.__traceback__)) from None
    movers = (fighter for fighter, play in verdict.line if compiled.system.actions[play.action].question is None)
    mover = next(movers, None)
    return Solution(compiled.system, verdict, diagnostics, point.session.opener_to_state(mover) if mover else None)


def _named(work: Callable[[], T], name: Callable[[T], R]) -> T:
    """The work's result. If it is interrupted, what it knew is passed on in the caller's form."""
    try:
        return work()
    except Interrupted as stop:
        raise Interrupted(name(stop.known)) from None


def _point(compiled: CompiledGame, seed: str) -> tuple[Point, tuple[Diagnostic, ...]]:
    report = Report()
    point = last_point(compiled, seed, report)
    diagnostics = (*compiled.warnings, *report.diagnostics)
    if point is None:
        raise DuelscriptError(diagnostics, compiled.language)
    return point, diagnostics


def _scenario(source: Source, setting: Setting, seed: str) -> Scenario:
    compiled = compile_game(source, setting)
    return Scenario(compiled.quiet, _point(compiled, seed)[0].opening)


def _odds(compiled: CompiledGame, request: Request, progress: Progress) -> Odds:
    if request.exact and request.sample is not None:
        raise ValueError("`exact` and `sample` cannot go together")
    if request.sample is not None and request.sample < 1:
        raise ValueError("`sample` must be at least 1")
    point, diagnostics = _point(compiled, request.seed)
    again = partial(_scenario, compiled.source, compiled.setting, request.seed)

    def named(chances: Chances) -> Odds:
        seed = request.seed if point.by_chance or chances.method == "sampled" else None
        return Odds(compiled.system, point.sides, chances, seed, diagnostics)

    with error_boundary(compiled.language, point.place, diagnostics):
        scenario = Scenario(compiled.quiet, point.opening)
        try:
            return named(_named(lambda: chances_of(scenario, again, request, progress), named))
        except TooLarge:
            raise Mistake("too-many-positions", limit=request.max_states) from None


def _options(compiled: CompiledGame, names: Sequence[str]) -> list[Option]:
    checker, chosen = compiled.new_checker(), list[Option]()
    for typed in names:
        name = Name(typed, key_of(typed), Span(Source("--vary", (typed,)), length=len(typed)))
        if name.key in _spellings_of_all() and not compiled.symbols.options.get(name.key):
            chosen += compiled.system.options.values()
        else:
            chosen.append(checker.find(compiled.symbols.options, name, "unknown-option"))
    return list(dict.fromkeys(chosen))


def _spellings_of_all() -> set[str]:
    return set(map(key_of, spellings_of("functions", EVERY_OPTION)))


def _reading(option: Option, value: object) -> Label:
    return option.type.values[str(value)] if isinstance(option.type, Choice) else Label((str(value),))


def _readings(option: Option) -> list[Label]:
    values = option.type.values if isinstance(option.type, Choice) else (option.value - 1, option.value + 1)
    return [_reading(option, value) for value in values if value != option.value]


def _variation(
    compiled: CompiledGame, option: Option, reading: Label, request: Request, progress: Progress
) -> Variation:
    kept = {name: value for name, value in compiled.setting.options.items() if key_of(name) not in option.label.keys}
    typed = quoted(reading.name) if isinstance(option.type, Choice) else reading.name
    setting = compiled.setting._replace(options={**kept, option.label.name: typed})
    variation = Variation(option.label, reading, _reading(option, option.value), None)
    try:
        return variation._replace(odds=_odds(compile_game(compiled.source, setting), request, progress))
    except DuelscriptError as error:
        return variation._replace(obstacle=next(found for found in error.diagnostics if found.severity == "error"))


def _varied(usual: Odds, found: list[Variation], *, complete: bool) -> Varied:
    ranked = sorted(found, key=lambda one: (one.odds is None, -round(one.shift(usual) or 0, 9)))
    return Varied(usual, tuple(ranked), complete)
