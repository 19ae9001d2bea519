"""The chain of states that a fight of two sides goes through when both play their best, dice and all."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from duelscript.analysis.best_play import best_play, needs_two_sides
from duelscript.analysis.chains import Allowance, Chain
from duelscript.analysis.chance import DiceRolled, TooLarge
from duelscript.analysis.game_graph import Graph, GraphExplorer, Option
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.strategies import best_strategies
from duelscript.diagnostics import Mistake

_PATHS_FOR_A_STATE = 20


def best_chain(scenario: Scenario, most: int, report: Callable[[int, int], None]) -> tuple[Chain, int]:
    """The chain, and how many states were weighed to find it. Raises TooLarge past the `most` states."""
    needs_two_sides(scenario.opening)
    scenario, allowance = scenario.freed(), Allowance(most, most * _PATHS_FOR_A_STATE)
    if not scenario.program.measure:
        with suppress(DiceRolled):
            return _without_dice(scenario, allowance, report)

    def work(one: Scenario) -> tuple[Chain, int]:
        graph = GraphExplorer(one, allowance, report).explore()
        size = len(graph.options) - len(graph.endings) - 1
        return _chain_of(graph, best_strategies(graph, lambda: report(size, size)).policy), size

    return scenario.attempt(work)


def _without_dice(scenario: Scenario, allowance: Allowance, report: Callable[[int, int], None]) -> tuple[Chain, int]:
    """The search of `solve` looks at far fewer positions than there are."""
    try:
        verdict = best_play(scenario, allowance.states, report)
    except Mistake as mistake:
        if mistake.diagnostic.code == "too-many-positions":
            raise TooLarge from None
        raise
    return Chain([({(1, verdict.rounds): 1}, 1), ({}, 1)], {1: verdict.ending}), verdict.positions


def _chain_of(graph: Graph, policy: Sequence[Option | None]) -> Chain:
    chain, reached, states = Chain(cut_off=graph.cut_off), [0], {0: 0}
    for state, node in enumerate(reached):
        option = policy[node]
        if option is None:
            chain.end(state, graph.endings[node], graph.values[node])
            chain.steps.append(({}, 1))
            continue
        (_, weights, begun), nodes = option
        for following in nodes:
            if following not in states:
                states[following] = len(reached)
                reached.append(following)
        results = zip(map(states.__getitem__, nodes), begun, strict=True)
        chain.steps.append((dict(zip(results, weights, strict=True)), sum(weights)))
    return chain
