"""The question of a cast's balance, and its answer in the fighters' names and as JSON."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from duelscript.analysis.asking import named, passing_on, seed_for
from duelscript.analysis.balance import Match, Matrix, contenders
from duelscript.analysis.draws import Cause, causes_of_draws, sheet_numbers
from duelscript.analysis.matches import FIGHTS, QUICK, Budget, tabulate
from duelscript.analysis.odds import MOST_STATES, Interrupted, Progress, Request, unheard
from duelscript.analysis.tuning import Tuning, spread, tuned
from duelscript.api.game import Game
from duelscript.checker.naming import the_fighter
from duelscript.diagnostics import Diagnostic, Mistake, Source, Span, error_boundary, phrase
from duelscript.model.system import System, Trait
from duelscript.pipeline import CompiledGame
from duelscript.syntax.ast.names import Name
from duelscript.syntax.lexer import key_of


@dataclass(frozen=True)
class Balance:
    """`draws` says why they are frequent, if they are. `table.only` is the one fighter who was asked about."""

    system: System
    table: Matrix
    seed: str | None
    diagnostics: tuple[Diagnostic, ...]
    best: bool = False
    draws: tuple[Cause, ...] = ()
    tuning: Tuning | None = None

    @property
    def complete(self) -> bool:
        return self.table.complete and (self.tuning is None or self.tuning.complete)

    def name(self, fighter: int, lang: str | None = None) -> str:
        return named(self.system.fighters[fighter].label, lang)

    def _match_json(self, opener: int, other: int, match: Match) -> dict[str, Any]:
        chances = {"win": match.win, "draw": match.draw, "loss": match.loss}
        return {"opener": self.name(opener), "other": self.name(other), "method": match.method, **chances}

    def _table_json(self, table: Matrix) -> dict[str, Any]:
        win, draw, loss = table.opener
        judged = [one for one in table.ranking if one in table.judged]
        return {
            "fighters": [{"name": self.name(one), "score": table.score(one)} for one in judged],
            "matches": [self._match_json(*pair, match) for pair, match in sorted(table.matches.items())],
            "beats_everyone": list(map(self.name, table.beat_everyone)),
            "beats_nobody": list(map(self.name, table.beat_nobody)),
            "only_draw": [list(map(self.name, pair)) for pair in table.only_draw],
            "opener": {"win": win, "draw": draw, "loss": loss, "advantage": win - loss},
        }

    def _tuning_json(self, tuning: Tuning) -> dict[str, Any]:
        changes = sorted(tuning.changes.items())
        return {
            "trait": tuning.trait.label.name,
            "changes": [{"name": self.name(one), "from": old, "to": new} for one, (old, new) in changes],
            "spread": {"before": spread(self.table), "after": spread(tuning.after)},
            "after": self._table_json(tuning.after),
        }

    def to_json(self) -> dict[str, Any]:
        found = {"complete": self.complete, "seed": self.seed, **self._table_json(self.table)}
        if self.best:
            found["best"] = True
        if self.table.only is not None:
            found["for"] = self.name(self.table.only)
        if self.tuning:
            found["tuning"] = self._tuning_json(self.tuning)
        return found


def balance(
    game: Game,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    exact: bool = False,
    sample: int | None = None,
    seed: str | None = None,
    max_states: int | None = None,
    best: bool = False,
    only: str | None = None,
    tune: str | None = None,
) -> Balance:
    """Every declared fighter against every other, as their sheets have them, with each opening.

    `only` names the one fighter to look at, and `tune` a number on the sheets to propose changes to.
    `max_states` gives each match that budget, in place of the usual one.
    """
    compiled, progress = game._compiled, progress or unheard
    request = Request(seed_for(compiled, seed), exact, sample, jobs, max_states or MOST_STATES, QUICK, FIGHTS, best)

    def answer(table: Matrix, tuning: Tuning | None = None) -> Balance:
        matches = [*table.matches.values(), *(tuning.after.matches.values() if tuning else ())]
        used = request.seed if any(match.is_sampled for match in matches) else None
        return Balance(compiled.system, table, used, compiled.warnings, best, tuning=tuning)

    with error_boundary(compiled.language, Span(compiled.source), compiled.warnings):
        fighters = contenders(compiled.system)
        if len(fighters) < 2:
            raise Mistake("too-few-to-balance")
        empty = Matrix(fighters, {}, None if only is None else _contender(compiled, only, fighters))
        trait = None if tune is None else _number(compiled, tune)
        budget = Budget.of(empty, max_states, exact=exact)
        table = passing_on(partial(tabulate, compiled, empty, request, budget, progress), answer)
        try:
            tick = partial(progress, len(table.matches), len(table.matches))
            draws = tuple(causes_of_draws(compiled, table, best=best, tick=tick))
        except KeyboardInterrupt:
            untried = None if trait is None else Tuning(trait, {}, table, complete=False)
            raise Interrupted(answer(table, untried)) from None

        def explained(tuning: Tuning | None) -> Balance:
            return replace(answer(table, tuning), draws=draws)

        if trait is None:
            return explained(None)
        return explained(passing_on(partial(tuned, compiled, table, trait, request, budget, progress), explained))


def _typed(flag: str, text: str) -> Name:
    text = " ".join(text.split())
    return Name(text, key_of(text), Span(Source(flag, (text,)), length=len(text)))


def _contender(compiled: CompiledGame, typed: str, fighters: tuple[int, ...]) -> int:
    name = _typed("--for", typed)
    fighter = the_fighter(compiled.new_checker(), name)
    if fighter not in fighters:
        raise Mistake("only-summoned", name.place, name=name.text)
    return fighter


def _number(compiled: CompiledGame, typed: str) -> Trait:
    name, numbers = _typed("--tune", typed), sheet_numbers(compiled.system)
    for trait in numbers:
        if name.key in trait.label.keys:
            return trait
    hint = phrase("numbers-to-tune", names=[one.label for one in numbers]) if numbers else phrase("no-numbers-to-tune")
    raise Mistake("not-a-number-to-tune", name.place, hint, name=name.text)
