"""Estimates best play from the part of a game graph that it is likely to reach, as LAO* does.

A node that is not listed is guessed to be worth as much as the one that first led to it. Each pass finds the best play
under those guesses, and lists the guessed nodes that this play is likeliest to reach. In the earlier passes the guesses
flatter each side in turn, so that both try plays which they would otherwise never look into.
"""

from collections.abc import Callable
from heapq import nlargest

from duelscript.analysis.chains import Chain
from duelscript.analysis.chance import TooLarge
from duelscript.analysis.game_graph import GraphExplorer
from duelscript.analysis.markov import solve_chain
from duelscript.analysis.strategies import best_strategies, chain_of

_FLATTERY = 0.2
_FLATTERED_SHARE = 0.5  # Of the work.
_OVERTIME = 3  # Times the work, while too many fights come to a guess.
_GROWTH = 0.15  # Of the listed nodes, in one pass.
_NEGLIGIBLE = 1e-3
_MOST_GUESSED = 0.05


def estimated_chain(explorer: GraphExplorer, work: int, report: Callable[[int, int], None]) -> Chain:
    """Raises TooLarge if that much work leaves too many fights to a guess.

    A unit of `work` is a way for dice to fall, or an option that is weighed in a pass.
    """
    with explorer.running():
        search = _Search(explorer, work, report)
        idle, sign = 0, 1
        while idle < 2 and search.spent < work * _FLATTERED_SHARE:
            search.solve(sign * _FLATTERY * (1 - search.spent / work / _FLATTERED_SHARE))
            idle, sign = idle + 1 if search.guessed < _NEGLIGIBLE else 0, -sign
            search.grow()
        chain = search.solve(0)
        # An opening's branches are equally likely, and the guesses may all lie in one of them.
        while search.guessed * explorer.branches > (_NEGLIGIBLE if search.spent < work else _MOST_GUESSED):
            if search.spent > work * _OVERTIME:
                raise TooLarge
            search.grow()
            chain = search.solve(0)
    # The few fights that come to a guess are taken to end as the others do.
    weights, denominator = chain.steps[0]
    for state, (own, _) in enumerate(chain.steps):
        if not own and state not in chain.endings:
            chain.steps[state] = {(following, 0): weight for (following, _), weight in weights.items()}, denominator
    chain.cut_off = True  # So it gives no fractions.
    return chain


class _Search:
    def __init__(self, explorer: GraphExplorer, work: int, report: Callable[[int, int], None]) -> None:
        self._explorer, self._graph = explorer, explorer.graph
        self._tick: Callable[[], None] = lambda: report(min(self.spent, work), work)
        self._parents = [0] * len(self._graph.options)
        self._values = [0.0] * len(self._parents)
        self._reached: dict[int, float] = {}  # The chance of each guessed node, in the last pass.
        self._listed = self._weighed = 0

    @property
    def spent(self) -> int:
        return self._explorer.paths + self._weighed

    @property
    def guessed(self) -> float:
        return sum(self._reached.values())

    def solve(self, flattery: float) -> Chain:
        graph, known = self._graph, self._values
        guesses = [max(-0.99, min(0.99, known[parent] + flattery)) for parent in self._parents]
        self._weighed += sum(len(options or ()) for options in graph.options)
        values, policy = best_strategies(graph, self._tick, guesses)
        self._values = [(old + new) / 2 for old, new in zip(known, values, strict=True)]
        chain, nodes = chain_of(graph, policy)
        absorbed = solve_chain(chain, fractions=False, tick=self._tick).by_state
        self._reached = {nodes[one]: float(p) for one, p in absorbed.items() if graph.options[nodes[one]] is None}
        return chain

    def grow(self) -> None:
        for node in nlargest(4 + int(self._listed * _GROWTH), self._reached, key=self._reached.__getitem__):
            self._tick()
            self._explorer.expand(node)
            self._listed += 1
            self._values[node] = value = self._values[self._parents[node]]
            fresh = len(self._graph.options) - len(self._parents)
            self._parents += [node] * fresh
            self._values += [value] * fresh
