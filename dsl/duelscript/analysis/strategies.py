"""Finds the best option at each node of a game graph, one strongly connected part at a time.

A value is the first side's chance of a win less its chance of a loss, so play that never ends is worth 0. Where play
can go round, the equations for the values have many solutions, and value iteration may settle on a wrong one from any
start. A solution is the right one if the side that is ahead can always force play on by options that keep its value.
Those options are the policy. If there are none, strategy iteration finds the right solution.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import heapify, heappop, heappush
from itertools import compress
from math import dist
from operator import mul
from typing import Any, NamedTuple

from duelscript.analysis.chains import Chain
from duelscript.analysis.game_graph import Graph, Option
from duelscript.analysis.markov import connected_parts

_TIE = 1e-11  # Options whose values differ by no more than this are equal.
_SETTLED = 1e-14
_MOST_SWEEPS = 2_000
_MOST_LEAPS = 20
_EVEN = 0.01
_NODES_BETWEEN_TICKS = 5_000

_Offers = dict[int, Sequence[Option]]  # The options that are open at each node of a part.
# A node and its sign; then, as its chooser values them, its best option that leaves the part for sure, and the others.
_Row = tuple[int, int, float, list[tuple[float, list[tuple[int, float]]]]]


class Strategies(NamedTuple):
    """For each node, its value and the option to take. An ending has no option."""

    values: list[float]
    policy: list[Option | None]


def best_strategies(graph: Graph, tick: Callable[[], None], guesses: Sequence[float] = ()) -> Strategies:
    """A node that is not listed is worth what `guesses` has for it. `tick` is called now and then, and may raise."""
    solver = _Solver(graph, tick, guesses)
    onward = [[node for _, nodes in options or () for node in nodes] for options in graph.options]
    for part in reversed(connected_parts(onward)):
        if graph.options[part[0]]:
            solver.solve(part[::-1], goes_round=len(part) > 1 or part[0] in onward[part[0]])
    return Strategies(solver.values, solver.policy)


def chain_of(graph: Graph, policy: Sequence[Option | None]) -> tuple[Chain, list[int]]:
    """The chain that those options make, and the node of each of its states. One that is not listed has no steps."""
    chain, reached, states = Chain(cut_off=graph.cut_off), [0], {0: 0}
    for state, node in enumerate(reached):
        option = policy[node]
        if option is None:
            if node in graph.endings:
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
    return chain, reached


class _Solver:
    def __init__(self, graph: Graph, tick: Callable[[], None], guesses: Sequence[float]) -> None:
        self._options, self._signs, self._tick = graph.options, graph.signs, tick
        self.values = [*guesses] or [0.0] * len(graph.options)
        for node in graph.endings:
            self.values[node] = float(graph.signs[node])
        self.policy: list[Option | None] = [None] * len(self.values)
        self._until_tick = _NODES_BETWEEN_TICKS

    def solve(self, part: list[int], *, goes_round: bool) -> None:
        """All that the part leads to has been solved."""
        offers: _Offers = {node: self._options[node] or () for node in part}
        if not goes_round:
            self._spend(1)
            best = self.policy[part[0]] = self._equal_best(offers)[part[0]][0]
            self.values[part[0]] = self._worth(best)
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

    def _rows(self, offers: _Offers) -> list[_Row]:
        """What leads out of the part is added up once. A node comes after those that it leads to, where it can."""
        values, rows, places = self.values, list[_Row](), dict.fromkeys(offers, 0)
        for first in offers:
            stack: list[Any] = [first]
            while stack:
                node = stack.pop()
                if type(node) is tuple:
                    rows.append(node)
                    continue
                if places[node]:
                    continue
                places[node], sign, sure, unsure, onward = 1, self._signs[node], -2.0, [], list[int]()
                for shape, nodes in offers[node]:
                    outside, inside = 0.0, []
                    for one, chance in zip(nodes, shape.chances):  # noqa: B905 (a keyword makes it much slower)
                        if one in places:
                            inside.append((one, sign * chance))
                            onward.append(one)
                        else:
                            outside += chance * values[one]
                    if inside:
                        unsure.append((sign * outside, inside))
                    elif sign * outside > sure:
                        sure = sign * outside
                stack.append((node, sign, sure, unsure))
                stack += [one for one in onward if not places[one]]
        return rows

    def _sweep(self, rows: list[_Row]) -> None:
        self._spend(len(rows))
        values = self.values
        for node, sign, best, unsure in rows:
            for worth, inside in unsure:
                for one, chance in inside:
                    worth += chance * values[one]
                if worth > best:
                    best = worth
            values[node] = sign * best

    def _iterate(self, offers: _Offers) -> bool:
        """Gives whether the values have settled. Where their changes shrink evenly, it leaps to where that will end."""
        rows, values, nodes = self._rows(offers), self.values, list(offers)
        now, last_change, last_ratio, leaps = [values[one] for one in nodes], 0.0, 0.0, _MOST_LEAPS
        for _ in range(_MOST_SWEEPS):
            self._sweep(rows)
            before, now = now, list(map(values.__getitem__, nodes))
            change = dist(before, now)
            if change <= _SETTLED * len(nodes) ** 0.5:
                return True
            ratio = change / last_change if last_change else 0.0
            if leaps and 0 < ratio < 1 and abs(ratio - last_ratio) < _EVEN * (1 - ratio):
                ahead = ratio / (1 - ratio)
                now = [new + (new - old) * ahead for old, new in zip(before, now, strict=True)]
                for node, value in zip(nodes, now, strict=True):
                    values[node] = value
                change, ratio, leaps = 0.0, 0.0, leaps - 1
            last_change, last_ratio = change, ratio
        return False

    def _equal_best(self, offers: _Offers) -> _Offers:
        found: _Offers = {}
        value = self.values.__getitem__
        for node, options in offers.items():
            if len(options) == 1:
                found[node] = options
                continue
            sign = self._signs[node]
            worths = [sign * sum(map(mul, shape.chances, map(value, nodes))) for shape, nodes in options]
            found[node] = [*compress(options, map((max(worths) - _TIE).__le__, worths))]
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
            return {lead}.issuperset(map(ahead.get, option[1]))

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
