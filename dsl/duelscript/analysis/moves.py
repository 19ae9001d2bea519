"""The chances after each legal play of the decision that a fight waits for, best first for whoever decides."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from duelscript.analysis.asking import seed_for
from duelscript.analysis.branch_chains import best_by_branch, exact_by_branch
from duelscript.analysis.branch_samples import Race
from duelscript.analysis.branches import branched
from duelscript.analysis.chains import Allowance
from duelscript.analysis.chance import TooLarge
from duelscript.analysis.odds import TOO_HARD, Chances, Interrupted, Progress, Request, unheard
from duelscript.analysis.open_decision import OpenDecision, Where, open_decision
from duelscript.analysis.results import Odds
from duelscript.analysis.scenario import Scenario
from duelscript.api.game import Game
from duelscript.diagnostics import Diagnostic, Mistake, Source, error_boundary
from duelscript.engine.taint import hides_anything
from duelscript.model.system import Play
from duelscript.pipeline import CompiledGame, Setting, compile_game

_PLACES_COMPARED = 11
_CUT_SHORT = {"complete": False}


class Weighed(NamedTuple):
    """`score` is the chance that the side which decides wins, with a draw or no end as a half.

    A sampled play is `level` if it is the best, or may be behind the best only by chance.
    """

    play: Play
    odds: Odds
    score: float
    level: bool = False


@dataclass(frozen=True)
class Moves:
    """`plays` is empty if no move or answer is waited for."""

    decision: OpenDecision
    plays: tuple[Weighed, ...] = ()
    complete: bool = True

    @property
    def diagnostics(self) -> tuple[Diagnostic, ...]:
        return self.decision.diagnostics

    @property
    def in_doubt(self) -> list[Weighed]:
        """The plays that sampling has not told apart as the best."""
        level = [one for one in self.plays if one.level]
        return level if len(level) > 1 else []

    def to_json(self) -> dict[str, Any]:
        """What it adds to the JSON of `odds`."""
        line = self.decision.line
        plays = [{"play": line(one.play), "outcomes": one.odds.to_json()["outcomes"]} for one in self.plays]
        extras = {
            "moves_in_doubt": [line(one.play) for one in self.in_doubt],
            "more_moves": bool(self.decision.pause and self.decision.pause.more),
            "seed": next((one.odds.seed for one in self.plays), None),
        }
        return (
            {"moves": plays} | {key: one for key, one in extras.items() if one} | ({} if self.complete else _CUT_SHORT)
        )


def moves(game: Game, *, seed: str | None = None, progress: Progress = unheard, **how: Any) -> Moves:
    """From the last fight's `auto` or its last line. `how` is as for `odds`, whose warnings are not given again."""
    compiled = game._compiled
    where = Where(seed_for(compiled, seed))
    decision = open_decision(compiled, where)
    with error_boundary(compiled.language, decision.place, decision.diagnostics):
        return _weighed(compiled, where, Moves(decision), Request(where.seed, **how), progress)


def hint(
    game: Game, seed: str, opener: str | None, *, to_master: bool, progress: Progress = unheard, **how: Any
) -> Moves:
    """For the decision that the referee shows, or for the first move of `opener` if that is theirs for the taking."""
    compiled, where = game._compiled, Where(seed, past_auto=True, opener=opener, to_master=to_master)
    with error_boundary(compiled.language):
        if not to_master and hides_anything(compiled.system):
            raise Mistake("hint-has-secrets")
        decision = open_decision(compiled, where)
    with error_boundary(compiled.language, decision.place):
        return _weighed(compiled, where, Moves(decision), Request(seed, **how), progress)


def _scenario(source: Source, setting: Setting, where: Where) -> Scenario:
    compiled = compile_game(source, setting)
    return Scenario(compiled.quiet, branched(open_decision(compiled, where).outcome))


def _weighed(compiled: CompiledGame, where: Where, moves: Moves, request: Request, progress: Progress) -> Moves:
    if not moves.decision.plays:
        return moves
    scenario = Scenario(compiled.quiet, branched(moves.decision.outcome))
    again: Callable[[], Scenario] = partial(_scenario, compiled.source, compiled.setting, where)
    race = Race(scenario, again, request, moves.decision.worth)
    try:
        if exact := _exact(scenario, request, progress):
            return _ranked(moves, dict(enumerate(exact)))
        race.run(progress)
    except KeyboardInterrupt:
        raise Interrupted(replace(_ranked(moves, race.chances(), race.level_with_best()), complete=False)) from None
    return _ranked(moves, race.chances(), race.level_with_best())


def _exact(scenario: Scenario, request: Request, progress: Progress) -> list[Chances] | None:
    """None if the plays are to be sampled."""
    if request.best:
        return _best(scenario, request, progress)
    if request.sample is not None:
        return None
    quick = request.quick._replace(states=min(request.quick.states, request.max_states))
    try:
        return exact_by_branch(scenario, Allowance(request.max_states) if request.exact else quick, progress)
    except TooLarge:
        if request.exact:
            raise Mistake("too-many-states", limit=request.max_states) from None
    except Mistake as mistake:
        if request.exact or mistake.diagnostic.code not in TOO_HARD:
            raise
    return None


def _best(scenario: Scenario, request: Request, progress: Progress) -> list[Chances]:
    try:
        return best_by_branch(scenario, request.max_states, progress, may_estimate=not request.exact)
    except TooLarge:
        pass
    except Mistake as mistake:
        if mistake.diagnostic.code != "too-many-positions":
            raise
    raise Mistake("plays-too-large-for-best", limit=request.max_states)


def _ranked(moves: Moves, found: Mapping[int, Chances], level: Sequence[int] = ()) -> Moves:
    """Of plays that score the same, the likelier to win comes first, and then the one that the rules list first."""
    decision = moves.decision

    def share(chances: Chances, worth: Callable[[Any], float]) -> float:
        return sum(worth(ending) * one.p for ending, one in chances.endings.items())

    def rank(one: Weighed) -> tuple[float, float]:
        wins = share(one.odds.chances, lambda ending: decision.worth(ending) == 1)
        return -round(one.score, _PLACES_COMPARED), -round(wins, _PLACES_COMPARED)

    plays = (
        Weighed(decision.plays[branch], decision.odds(chances), share(chances, decision.worth), branch in level)
        for branch, chances in found.items()
    )
    return replace(moves, plays=tuple(sorted(plays, key=rank)))
