"""The chain of states that a fight of two sides goes through when both play their best, dice and all."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from duelscript.analysis.best_play import best_play, needs_two_sides
from duelscript.analysis.chains import Allowance, Chain
from duelscript.analysis.chance import DiceRolled, TooLarge
from duelscript.analysis.game_graph import GraphExplorer
from duelscript.analysis.guided_search import estimated_chain
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.strategies import best_strategies, chain_of
from duelscript.diagnostics import Mistake

_PATHS_FOR_A_STATE = 20
_OBJECTS_FOR_A_STATE = 10
_MOST_OBJECTS = 2**31 - 1  # The collector's threshold is a C int.


class BestChain(NamedTuple):
    """`size` is how many states were weighed. If the `method` is `estimated`, better play may lie among the others."""

    chain: Chain
    size: int
    method: str = "exact"


def best_chain(
    scenario: Scenario, most: int, report: Callable[[int, int], None], *, may_estimate: bool = False
) -> BestChain:
    """Raises TooLarge past the `most` states, unless the fight has dice, and an estimate is allowed and can be made."""
    needs_two_sides(scenario.opening)
    scenario, allowance = scenario.freed(), Allowance(most, most * _PATHS_FOR_A_STATE)
    if not scenario.program.measure:
        with suppress(DiceRolled):
            return BestChain(*_without_dice(scenario, allowance, report))

    def whole(one: Scenario) -> BestChain:
        graph = GraphExplorer(one, allowance, report).explore(most if may_estimate else float("inf"))
        size = graph.size
        return BestChain(chain_of(graph, best_strategies(graph, lambda: report(size, size)).policy)[0], size)

    def likely_part(one: Scenario) -> BestChain:
        explorer = GraphExplorer(one, allowance, lambda *_: None)
        return BestChain(estimated_chain(explorer, most, report), explorer.graph.size, "estimated")

    try:
        return scenario.attempt(whole, objects_kept=min(most * _OBJECTS_FOR_A_STATE, _MOST_OBJECTS))
    except TooLarge:
        if not may_estimate:
            raise
    return scenario.attempt(likely_part)


def _without_dice(scenario: Scenario, allowance: Allowance, report: Callable[[int, int], None]) -> tuple[Chain, int]:
    """The search of `solve` looks at far fewer positions than there are."""
    try:
        verdict = best_play(scenario, allowance.states, report)
    except Mistake as mistake:
        if mistake.diagnostic.code == "too-many-positions":
            raise TooLarge from None
        raise
    return Chain([({(1, verdict.rounds): 1}, 1), ({}, 1)], {1: verdict.ending}), verdict.positions
