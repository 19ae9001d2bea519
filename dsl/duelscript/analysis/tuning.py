"""Looks for small changes to one number on the sheets that bring the fighters' scores closer together."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from duelscript.analysis.balance import ESTIMATED, Matrix
from duelscript.analysis.matches import Budget, tabulate
from duelscript.analysis.odds import Interrupted, Progress, Request
from duelscript.checker.entries.edits import Edit
from duelscript.diagnostics import DuelscriptError, Mistake
from duelscript.model.system import Trait
from duelscript.pipeline import CompiledGame

_MOST_STEPS = 3  # From the sheet's value. A step is a tenth of that, and at least 1.
_TRIES_FOR_A_FIGHTER, _MOST_TRIES = 6, 30
_WORTH_A_CHANGE = 0.005  # Of the spread.


class Tuning(NamedTuple):
    """`changes` has a fighter's old and new value, and `after` is the table with them all."""

    trait: Trait
    changes: dict[int, tuple[int, int]]
    after: Matrix
    complete: bool = True


def spread(table: Matrix) -> float:
    """The root mean square of the scores' distances from a half."""
    return sqrt(fmean(((table.score(one) or 0) - 0.5) ** 2 for one in table.judged))


def tuned(
    compiled: CompiledGame, before: Matrix, trait: Trait, request: Request, budget: Budget, progress: Progress
) -> Tuning:
    """On Ctrl-C, `Interrupted.known` has the changes that were found by then."""
    if any(match.method == ESTIMATED for match in before.matches.values()):
        search = _Search(compiled, before, trait, request, budget._replace(full=None), progress)
    else:
        search = _Search(compiled, before, trait, request, budget, progress)
    try:
        search.run()
        found = search.found
        if not found.changes:
            return found
        # A rule may read the sheet of one who is not in the fight, so the promised table is played afresh.
        after = tabulate(search.game(found.changes), replace(before, matches={}), request, budget, search.tick)
    except KeyboardInterrupt:
        raise Interrupted(search.found._replace(complete=False)) from None
    return found._replace(after=after) if spread(after) < spread(before) else Tuning(trait, {}, before)


class _Search:
    """Hill climbing, one fighter at a time, beginning with whoever is furthest from a half.

    A try plays only that fighter's matches again.
    """

    def __init__(
        self, compiled: CompiledGame, before: Matrix, trait: Trait, request: Request, budget: Budget, progress: Progress
    ) -> None:
        self.found = Tuning(trait, {}, before)
        self._compiled, self._request, self._budget, self._progress = compiled, request, budget, progress
        values = {one: compiled.start[one + trait.slot] for one in before.judged}
        self._sheets: dict[int, int] = {one: value for one, value in values.items() if value is not None}
        self._tries, self._most = 0, min(_MOST_TRIES, _TRIES_FOR_A_FIGHTER * len(before.fighters))
        self._helps = 1  # Whether more of the number has been seen to raise a score, or to lower it.
        self._matters = False  # Whether any try has changed a match.

    def tick(self, *_: int) -> None:
        self._progress(self._tries, self._most)

    def game(self, changes: dict[int, tuple[int, int]]) -> CompiledGame:
        fighters, label = self._compiled.system.fighters, self.found.trait.label
        return self._compiled.edited(*(Edit.of(fighters[one], label, new) for one, (_, new) in changes.items()))

    def run(self) -> None:
        waiting = list(self._sheets)
        while waiting and self._tries < self._most:
            fighter = max(waiting, key=lambda one: round(abs(self._lead(one)), 9))
            waiting.remove(fighter)
            if abs(self._lead(fighter)) > _WORTH_A_CHANGE:
                self._adjust(fighter)

    def _lead(self, fighter: int, table: Matrix | None = None) -> float:
        return ((table or self.found.after).score(fighter) or 0) - 0.5

    def _adjust(self, fighter: int) -> None:
        """Goes the way that has helped so far. The other is tried only if that did not move the score as wanted."""
        lead = self._lead(fighter)
        likely = self._helps if lead < 0 else -self._helps
        for sign in (likely, -likely):
            moved = 0.0
            for tried in self._steps(fighter, sign):
                now = self._lead(fighter, tried.after)
                moved = (lead - now) / lead
                if spread(tried.after) < spread(self.found.after) - _WORTH_A_CHANGE:
                    self.found = tried
                if moved < 0 or now * lead <= 0:
                    break
            if moved > 0:
                self._helps = sign if lead < 0 else -sign
                return

    def _steps(self, fighter: int, sign: int) -> Iterator[Tuning]:
        """While the number has never mattered, the nearer steps are left out if the furthest changes nothing either."""
        table, attempt = self.found.after, cache(partial(self._try, fighter))
        for steps in range(1, _MOST_STEPS + 1):
            furthest = attempt(sign * _MOST_STEPS) if self._tries and not self._matters else None
            if furthest and furthest.after.matches == table.matches:
                return
            if not (tried := attempt(sign * steps)):
                return
            yield tried

    def _try(self, fighter: int, steps: int) -> Tuning | None:
        """None if no try is left, or the sheet may not have that value, or the rules cannot be played with it."""
        if self._tries >= self._most:
            return None
        old, table = self._sheets[fighter], self.found.after
        changes = {**self.found.changes, fighter: (old, old + steps * max(1, abs(old) // 10))}
        own = Matrix(table.fighters, {}, fighter)
        try:
            played = tabulate(self.game(changes), own, self._request, self._budget, self.tick)
        except (DuelscriptError, Mistake):
            return None
        self._tries += 1
        after = replace(table, matches=table.matches | played.matches)
        self._matters |= after.matches != table.matches
        return Tuning(self.found.trait, changes, after)
