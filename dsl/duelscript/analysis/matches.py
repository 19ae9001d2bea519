"""Plays the matches of a table, each within a budget of counted work, and estimates those that do not fit."""

from contextlib import closing, suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import permutations
from typing import Any, NamedTuple

from duelscript.analysis.balance import BEST_PLAY, ESTIMATED, Match, Matrix, contenders
from duelscript.analysis.best_play import meets_dice, search
from duelscript.analysis.chains import Allowance
from duelscript.analysis.chance import DiceRolled, TooLarge
from duelscript.analysis.odds import MOST_STATES, TOO_HARD, Interrupted, Progress, Request, chances_of, unheard
from duelscript.analysis.openings import fresh
from duelscript.analysis.sampling import Z_95
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.self_play import self_play
from duelscript.analysis.shared_code import SHORT_SEARCH, Searches
from duelscript.analysis.workers import share
from duelscript.diagnostics import Mistake, Source, phrase
from duelscript.pipeline import CompiledGame, Setting, compile_game
from duelscript.session.records import ResumePoint

# A table has many fights, so each gets less effort than `odds` would give it.
QUICK = Allowance(5_000, 30_000)
FIGHTS = 2_000
# A match gets as many positions as `solve` would give it, unless the cast is so large that this could take hours.
_LARGE_CAST, _POSITIONS_IN_A_LARGE_CAST = 10, 150_000
_REDUCED_POSITIONS = 240_000  # To be divided among the matches, once one has not fitted.
_FULL_STATES, _REDUCED_STATES = 20_000, 2_000
LEAST_PRACTICE, MOST_PRACTICE = 5_000, 15_000

_Opening = tuple[int, int]


class Effort(NamedTuple):
    """What best play may cost in one match: `positions` with no dice, and `states` with them."""

    positions: int
    states: int

    @property
    def practice(self) -> int:
        """The moves of practice for an estimate with no dice."""
        return min(max(LEAST_PRACTICE, self.positions), MOST_PRACTICE)


class Budget(NamedTuple):
    """Matches get the `full` effort until one does not fit it. From there on they are estimated past the `reduced`.

    So a cast that can be solved is, and one that cannot wastes the full effort once. With no `reduced`, it is refused.
    """

    full: Effort | None
    reduced: Effort | None

    @classmethod
    def of(cls, table: Matrix, max_states: int | None, *, exact: bool) -> "Budget":
        if exact or max_states:
            given = Effort(max_states or MOST_STATES, max_states or MOST_STATES)
            return cls(given, None) if exact else cls(None, given)
        full = MOST_STATES if len(table.fighters) < _LARGE_CAST else _POSITIONS_IN_A_LARGE_CAST
        reduced = max(SHORT_SEARCH, _REDUCED_POSITIONS // len(table.openings))
        return cls(Effort(full, _FULL_STATES), Effort(reduced, _REDUCED_STATES))


class _Matches:
    """One task for each opening. Unless it `estimates`, a match that does not fit the effort gives None."""

    def __init__(
        self, compiled: CompiledGame, openings: list[_Opening], request: Request, effort: Effort, estimates: bool
    ) -> None:
        self._compiled, self._openings, self._request = compiled, openings, request
        self._effort, self._estimates = effort, estimates
        self.tick: Progress = unheard
        self._searches = Searches(compiled.quiet)

    def __reduce__(self) -> tuple[Any, ...]:
        game = self._compiled.source, self._compiled.setting
        return _elsewhere, (*game, self._openings, self._request, self._effort, self._estimates)

    def do(self, task: int) -> Match | None:
        opener, other = self._openings[task]
        try:
            return self._played(opener, other)
        except Mistake as mistake:
            found, fighters = mistake.diagnostic, self._compiled.system.fighters
            hint = phrase("while-weighing", one=fighters[opener].label, other=fighters[other].label)
            mistake.diagnostic = replace(found, hints=(*found.hints, hint))
            raise mistake.at(fighters[opener].place) from None

    def _opening(self, opener: int, other: int) -> ResumePoint:
        return fresh(self._compiled.start, ((opener,), (other,)))

    @cached_property
    def _prepared(self) -> Searches:
        searches = Searches(self._compiled.quiet)
        searches.prepare(self._opening(*pair) for pair in permutations(contenders(self._compiled.system), 2))
        return searches

    def _played(self, opener: int, other: int) -> Match | None:
        request = self._request._replace(seed=f"{self._request.seed}/{opener}/{other}", jobs=1)
        try:
            with suppress(DiceRolled):
                return self._without_dice(opener, other)
            return self._with_dice(opener, other, request)
        except TooLarge:
            if request.exact:
                raise Mistake("too-large-to-balance-exactly", limit=request.max_states) from None
        return self._estimated(opener, other, request) if self._estimates else None

    def _without_dice(self, opener: int, other: int) -> Match:
        opening, most = self._opening(opener, other), self._effort.positions
        try:
            if self._estimates and most <= SHORT_SEARCH:
                meets_dice(Scenario(self._compiled.quiet, opening))
                verdict = self._prepared.briefly(opening, partial(search, most=most, report=self.tick, with_line=False))
            else:
                verdict = self._searches.verdict(opening, most, self.tick)
        except Mistake as mistake:
            if mistake.diagnostic.code == "too-many-positions":
                raise TooLarge from None
            raise
        won, lost = (fighter in (verdict.ending or ()) for fighter in (opener, other))
        return Match(BEST_PLAY, float(won), float(not won and not lost), float(lost))

    def _with_dice(self, opener: int, other: int, request: Request) -> Match:
        scenario = Scenario(self._compiled.quiet, self._opening(opener, other))
        if request.best:
            request = request._replace(max_states=self._effort.states)
        try:
            chances = chances_of(scenario, lambda: scenario, request, self.tick)
        except Mistake as mistake:
            if request.best and not request.exact and mistake.diagnostic.code in TOO_HARD:
                raise TooLarge from None
            raise
        win, loss, draw = (
            sum(one.p for winners, one in chances.endings.items() if (winners[0] if winners else None) == wanted)
            for wanted in (opener, other, None)
        )
        match = Match(chances.method, min(win, 1.0), min(draw, 1.0), min(loss, 1.0))
        return match._replace(margin=_margin(win + loss, chances.size)) if chances.method == "sampled" else match

    def _estimated(self, opener: int, other: int, request: Request) -> Match:
        practise = partial(self_play, practice=self._effort.practice, seed=request.seed, tick=partial(self.tick, 0, 0))
        *counts, with_dice = self._prepared.briefly(self._opening(opener, other), practise)
        if with_dice and not request.best:
            return self._with_dice(opener, other, request)
        match = Match(ESTIMATED, *(count / sum(counts) for count in counts))
        decided = max(match.win + match.loss, 1 / sum(counts))
        return match._replace(margin=_margin(decided, sum(counts))) if with_dice else match


def _elsewhere(source: Source, setting: Setting, *rest: Any) -> _Matches:
    return _Matches(compile_game(source, setting), *rest)


def _margin(decided: float, fights: int) -> float:
    return float(Z_95 * (decided / fights) ** 0.5)


def tabulate(compiled: CompiledGame, empty: Matrix, request: Request, budget: Budget, progress: Progress) -> Matrix:
    """Fills the table. On Ctrl-C, `Interrupted.known` has the pairs that are done."""
    openings, found = empty.openings, dict[_Opening, Match]()

    def table() -> Matrix:
        return replace(empty, matches={one: found[one] for one in openings if one in found and one[::-1] in found})

    def tick(*_: int) -> None:
        progress(len(found) // 2 * 2, len(openings))

    def play(effort: Effort, *, estimates: bool) -> None:
        left, ahead = [one for one in openings if one not in found], dict[int, Match | None]()
        job = _Matches(compiled, left, request, effort, estimates)
        job.tick = tick
        try:
            with closing(share(job, len(left), request.jobs, ahead)) as results:
                for opening, match in zip(left, results, strict=True):
                    if match is None:
                        return
                    found[opening] = match
                    tick()
        except KeyboardInterrupt:
            found.update({left[task]: match for task, match in ahead.items() if match})
            raise

    try:
        if budget.full:
            play(budget.full, estimates=False)
        if budget.reduced:
            play(budget.reduced, estimates=True)
    except KeyboardInterrupt:
        if not table().matches:
            raise KeyboardInterrupt from None
        raise Interrupted(table()) from None
    return table()
