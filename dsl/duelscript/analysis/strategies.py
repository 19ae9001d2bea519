"""Finds the best option at each node of a game graph, one strongly connected part at a time.

A value is the first side's chance of a win less its chance of a loss, so play that never ends is worth 0. Where play
can go round, the equations for the values have many solutions, and value iteration may settle on a wrong one from any
start. A solution is the right one if the side that is ahead can always force play on by options that keep its value.
Those options are the policy. If there are none, strategy iteration finds the right solution.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from operator import mul
from typing import NamedTuple

from duelscript.analysis.game_graph import Graph, Option
from duelscript.analysis.markov import connected_parts

_TIE = 1e-11  # Options whose values differ by no more than this are equal.
_SETTLED = 1e-14
_MOST_SWEEPS = 2_000
_NODES_BETWEEN_TICKS = 5_000

_Offers = dict[int, Sequence[Option]]  # The options that are open at each node of a part.


class Strategies(NamedTuple):
    """For each node, its value and the option to take. An ending has no option."""

    values: list[float]
    policy: list[Option | None]


def best_strategies(graph: Graph, tick: Callable[[], None], unknown: float = 0.0) -> Strategies:
    """A node that has not been gone into is worth `unknown`. `tick` is called now and then, and may raise."""
    solver = _Solver(graph, tick, unknown)
    onward = [[node for _, nodes in options or () for node in nodes] for options in graph.options]
    for part in reversed(connected_parts(onward)):
        if graph.options[part[0]]:
            solver.solve(part[::-1], goes_round=len(part) > 1 or part[0] in onward[part[0]])
    return Strategies(solver.values, solver.policy)


class _Solver:
    def __init__(self, graph: Graph, tick: Callable[[], None], unknown: float) -> None:
        self._options, self._signs, self._tick = graph.options, graph.signs, tick
        self.values = [unknown if options is None else 0.0 for options in graph.options]
        for node in graph.endings:
            self.values[node] = float(graph.signs[node])
        self.policy: list[Option | None] = [None] * len(self.values)
        self._until_tick = _NODES_BETWEEN_TICKS

    def solve(self, part: list[int], *, goes_round: bool) -> None:
        """All that the part leads to has been solved."""
        offers: _Offers = {node: self._options[node] or () for node in part}
        if not goes_round:
            self._sweep(offers)
            self.policy[part[0]] = self._equal_best(offers)[part[0]][0]
            return
        is_settled = self._iterate(offers)
        chosen, stuck = self._forcing(self._equal_best(offers))
        if stuck or not is_settled:
            self._improve(offers, chosen)
            chosen, _ = self._forcing(self._equal_best(offers))
        for node, option in chosen.items():
            self.policy[node] = option

    def _worth(self, option: Option) -> float:
        worth: float = sum(map(mul, option[0].chances, map(self.values.__getitem__, option[1])))
        return worth

    def _spend(self, nodes: int) -> None:
        self._until_tick -= nodes
        if self._until_tick < 0:
            self._until_tick = _NODES_BETWEEN_TICKS
            self._tick()

    # Value iteration

    def _sweep(self, offers: _Offers) -> float:
        """Gives the largest change."""
        self._spend(len(offers))
        values, signs, largest = self.values, self._signs, 0.0
        for node, options in offers.items():
            value = (max if signs[node] > 0 else min)(map(self._worth, options))
            largest = max(largest, abs(value - values[node]))
            values[node] = value
        return largest

    def _iterate(self, offers: _Offers) -> bool:
        """Gives whether the values have settled."""
        return any(self._sweep(offers) <= _SETTLED for _ in range(_MOST_SWEEPS))

    def _equal_best(self, offers: _Offers) -> _Offers:
        found: _Offers = {}
        for node, options in offers.items():
            worths = [self._worth(option) * self._signs[node] for option in options]
            enough = max(worths) - _TIE
            found[node] = [option for option, worth in zip(options, worths, strict=True) if worth >= enough]
        return found

    def _forcing(self, offers: _Offers) -> tuple[dict[int, Option], dict[int, int]]:
        """An option for each node, by which the side that is ahead forces play on, and the nodes where it cannot.

        Those are given with the sign of that side, and their options keep play among them: the other side's stalling.
        Where neither is ahead, play goes on if it can.
        """
        values, signs = self.values, self._signs
        ahead = {node: (values[node] > _TIE) - (values[node] < -_TIE) for node in offers}
        chosen: dict[int, Option] = {}
        waiting: defaultdict[int, list[int]] = defaultdict(list)

        def stays(option: Option, lead: int) -> bool:
            return all(ahead.get(one) == lead for one in option[1])

        queue = list(offers)
        for place, node in enumerate(queue):
            if (lead := ahead.get(node)) is None:
                continue
            options = offers[node]
            onward = [option for option in options if not stays(option, lead)]
            if onward and (signs[node] != -lead or len(onward) == len(options)):
                chosen[node] = onward[0]
                del ahead[node]
                queue += waiting.pop(node, ())
            elif place < len(offers):
                for one in {one for _, nodes in options for one in nodes}:
                    waiting[one].append(node)
        for node, lead in ahead.items():
            chosen[node] = next(option for option in offers[node] if stays(option, lead))
        return chosen, {node: lead for node, lead in ahead.items() if lead}

    # Strategy iteration

    def _improve(self, offers: _Offers, chosen: dict[int, Option]) -> None:
        """The second side finds its best reply to the first side's options, and then the first side mends them."""
        tried: set[int] = set()
        while (mark := hash(tuple(chosen.values()))) not in tried:  # Rounding could bring a policy back.
            tried.add(mark)
            self._evaluate(chosen)
            replies = {node: offers[node] if self._signs[node] < 0 else (chosen[node],) for node in offers}
            chosen |= self._better(replies, chosen, -1) or self._better(offers, chosen, 1)

    def _better(self, offers: _Offers, chosen: dict[int, Option], sign: int) -> dict[int, Option]:
        """That side's options that gain at once or, if there are none, those that stall where it is behind."""
        best, signs = self._equal_best(offers), self._signs
        if gains := {node: best[node][0] for node in offers if signs[node] == sign and chosen[node] not in best[node]}:
            return gains
        stalling, stuck = self._forcing(best)
        return {node: stalling[node] for node, lead in stuck.items() if signs[node] == sign == -lead}

    def _evaluate(self, chosen: dict[int, Option]) -> None:
        """Gives the nodes the values that they have under those options."""
        for node in chosen:
            self.values[node] = 0.0
        if len(chosen) < 300 or not self._iterate({node: (option,) for node, option in chosen.items()}):
            self._eliminate(chosen)

    def _eliminate(self, chosen: dict[int, Option]) -> None:
        """Takes the nodes out one by one, the least connected first. No chance is subtracted, so floats stay true."""
        values = self.values
        rows: dict[int, defaultdict[int, float]] = {node: defaultdict(float) for node in chosen}
        sources: dict[int, set[int]] = {node: set() for node in chosen}
        leaving, gained = dict.fromkeys(chosen, 0.0), dict.fromkeys(chosen, 0.0)

        def lead(source: int, steps: Iterable[tuple[int, float]], share: float) -> None:
            for node, chance in steps:
                if node not in rows:
                    leaving[source] += share * chance
                    gained[source] += share * chance * values[node]
                elif node != source:
                    rows[source][node] += share * chance
                    sources[node].add(source)

        for node, (shape, nodes) in chosen.items():
            lead(node, zip(nodes, shape.chances, strict=True), 1.0)
        queue, taken = [(0, node) for node in chosen], []
        heapify(queue)
        while queue:
            cost, node = heappop(queue)
            if (now := len(rows[node]) * len(sources[node])) > cost:
                heappush(queue, (now, node))
                continue
            self._spend(1 + now)
            row = rows.pop(node)
            going = sum(row.values(), leaving[node])
            if not going:  # Play never leaves this node.
                going = leaving[node] = 1.0
            taken.append((node, row, going))
            for following in row:
                sources[following].discard(node)
            for source in sorted(sources[node]):
                share = rows[source].pop(node) / going
                leaving[source] += share * leaving[node]
                gained[source] += share * gained[node]
                lead(source, row.items(), share)
        for node, row, going in reversed(taken):
            values[node] = sum((values[one] * chance for one, chance in row.items()), gained[node]) / going
