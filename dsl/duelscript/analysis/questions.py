"""The questions of analysis: the odds of its last fight, its best play, and its fighters against each other.

`progress(done, total)` is called now and then, and may raise to cancel. On Ctrl-C, `Interrupted.known` has the result
so far. With more than one job, a script must keep its work under `if __name__ == "__main__":`.
"""

from collections.abc import Sequence
from functools import partial

from duelscript.analysis.asking import passing_on, seed_for
from duelscript.analysis.best_play import best_play, needs_two_sides
from duelscript.analysis.cast import Balance, balance
from duelscript.analysis.chance import DiceRolled, TooLarge
from duelscript.analysis.measures import measuring
from duelscript.analysis.odds import MOST_STATES, Chances, Interrupted, Progress, Request, chances_of, unheard
from duelscript.analysis.openings import Point, last_point
from duelscript.analysis.peeking import tactics_peek
from duelscript.analysis.results import Odds, Solution, Variation, Varied
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.variants import EVERY_OPTION, Variant, variants_of
from duelscript.api.game import Game
from duelscript.compiler.linker import place_of
from duelscript.diagnostics import Diagnostic, DuelscriptError, Mistake, Report, Source, error_boundary
from duelscript.pipeline import CompiledGame, Setting, compile_game

__all__ = ["MOST_STATES", "Balance", "Interrupted", "Odds", "Solution", "Varied", "balance", "odds", "solve", "vary"]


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
    measures: Sequence[str] = (),
) -> Odds:
    """The chances of each end of the last fight, from its `auto` or its last line."""
    request = Request(
        seed_for(game._compiled, seed), exact, sample, jobs, max_states, best=best, measures=tuple(measures)
    )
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
    measures: Sequence[str] = (),
) -> Varied:
    """The odds under other values, one at a time. Each of the `options` is written as it is for `--vary`."""
    compiled, progress = game._compiled, progress or unheard
    request = Request(seed_for(compiled, seed), exact, sample, jobs, max_states, best=best, measures=tuple(measures))
    with error_boundary(compiled.language, earlier=compiled.warnings):
        variants = variants_of(compiled, options)
    found: list[Variation] = []

    def tick(*_: int) -> None:
        progress(len(found), len(variants))

    usual = passing_on(lambda: _odds(compiled, request, tick), lambda known: Varied(known, (), complete=False))
    if usual.chances.method == "sampled":
        request = request._replace(sample=usual.chances.size)
    try:
        for variant in variants:
            found.append(_variation(compiled, variant, usual, request, tick))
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


def _point(compiled: CompiledGame, seed: str) -> tuple[Point, tuple[Diagnostic, ...]]:
    report = Report()
    point = last_point(compiled, seed, report)
    diagnostics = (*compiled.warnings, *report.diagnostics)
    if point is None:
        raise DuelscriptError(diagnostics, compiled.language)
    return point, diagnostics


def _scenario(source: Source, setting: Setting, seed: str, measures: Sequence[str] = ()) -> Scenario:
    compiled = compile_game(source, setting)
    opening = _point(compiled, seed)[0].opening
    return Scenario(measuring(compiled, opening, measures)[0], opening)


def _odds(compiled: CompiledGame, request: Request, progress: Progress) -> Odds:
    if request.exact and request.sample is not None:
        raise ValueError("`exact` and `sample` cannot go together")
    if request.sample is not None and request.sample < 1:
        raise ValueError("`sample` must be at least 1")
    point, diagnostics = _point(compiled, request.seed)
    again = partial(_scenario, compiled.source, compiled.setting, request.seed, request.measures)
    program, measures = measuring(compiled, point.opening, request.measures)
    peek = tactics_peek(compiled.system, point.sides, point.opening.state)

    def named(chances: Chances) -> Odds:
        seed = request.seed if point.by_chance or chances.method == "sampled" else None
        return Odds(compiled.system, point.sides, chances, seed, diagnostics, measures, peek)

    with error_boundary(compiled.language, point.place, diagnostics):
        scenario = Scenario(program, point.opening)
        try:
            return named(
                passing_on(lambda: chances_of(scenario, again, request._replace(may_estimate=True), progress), named)
            )
        except TooLarge:
            raise Mistake("too-many-positions", limit=request.max_states) from None


def _variation(compiled: CompiledGame, variant: Variant, usual: Odds, request: Request, tick: Progress) -> Variation:
    variation = Variation(variant.subject.label, variant.reading, variant.instead_of, usual, listed=variant.listed)
    if variant.reading == variant.instead_of:
        return variation
    try:
        return variation._replace(odds=_odds(variant.game(compiled), request, tick))
    except DuelscriptError as error:
        obstacle = next(found for found in error.diagnostics if found.severity == "error")
        return variation._replace(odds=None, obstacle=obstacle)


def _varied(usual: Odds, found: list[Variation], *, complete: bool) -> Varied:
    def rank(one: Variation) -> tuple[float, ...]:
        return () if one.listed else (one.odds is None, -round(one.shift(usual) or 0, 9))

    return Varied(usual, tuple(sorted(found, key=rank)), complete)
