"""The question of a cast's balance, and its answer in the fighters' names and as JSON."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from duelscript.analysis import balance as tables
from duelscript.analysis.asking import named, seed_for
from duelscript.analysis.balance import Match, Matrix
from duelscript.analysis.odds import MOST_STATES, Interrupted, Progress, Request, unheard
from duelscript.api.game import Game
from duelscript.diagnostics import Diagnostic, Mistake, Span, error_boundary
from duelscript.model.system import System
from duelscript.pipeline import compile_game


@dataclass(frozen=True)
class Balance:
    system: System
    table: Matrix
    seed: str | None
    diagnostics: tuple[Diagnostic, ...]

    def name(self, fighter: int, lang: str | None = None) -> str:
        return named(self.system.fighters[fighter].label, lang)

    def _match_json(self, opener: int, other: int, match: Match) -> dict[str, Any]:
        chances = {"win": match.win, "draw": match.draw, "loss": match.loss}
        return {"opener": self.name(opener), "other": self.name(other), "method": match.method, **chances}

    def to_json(self) -> dict[str, Any]:
        table, (win, draw, loss) = self.table, self.table.opener
        return {
            "complete": table.complete,
            "seed": self.seed,
            "fighters": [{"name": self.name(one), "score": table.score(one)} for one in table.ranking],
            "matches": [self._match_json(*pair, match) for pair, match in sorted(table.matches.items())],
            "beats_everyone": list(map(self.name, table.beat_everyone)),
            "beats_nobody": list(map(self.name, table.beat_nobody)),
            "only_draw": [list(map(self.name, pair)) for pair in table.only_draw],
            "opener": {"win": win, "draw": draw, "loss": loss, "advantage": win - loss},
        }


def balance(
    game: Game,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    exact: bool = False,
    sample: int | None = None,
    seed: str | None = None,
    max_states: int = MOST_STATES,
) -> Balance:
    """Every declared fighter against every other, as their sheets have them, with each opening."""
    compiled = game._compiled
    request = Request(seed_for(compiled, seed), exact, sample, jobs, max_states, tables.QUICK, tables.FIGHTS)

    def answer(table: tables.Matrix) -> Balance:
        sampled = any(match.method == "sampled" for match in table.matches.values())
        return Balance(compiled.system, table, request.seed if sampled else None, compiled.warnings)

    with error_boundary(compiled.language, Span(compiled.source), compiled.warnings):
        if len(tables.contenders(compiled.system)) < 2:
            raise Mistake("too-few-to-balance")
        again = partial(compile_game, compiled.source, compiled.setting)
        try:
            return answer(tables.tabulate(compiled, again, request, progress or unheard))
        except Interrupted as stop:
            raise Interrupted(answer(stop.known)) from None
