"""Solves a chain of states for the chance of each ending, one strongly connected part at a time."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from heapq import heapify, heappop, heappush
from math import gcd
from operator import truediv
from typing import Any, NamedTuple

from duelscript.analysis.chains import Chain
from duelscript.analysis.stepping import Ending
from duelscript.dice.weights import gathered

# Fractions are tried while they cost no more than this many steps, a step being a sum or product of short ones.
_FRACTION_STEPS = 60_000
_LARGEST_FRACTION_PART = 120
_LONGEST_FRACTION_BITS = 4_000
# In floats, a larger part is swept until this share of what entered it is left, unless that takes too many sweeps.
_LARGEST_ELIMINATED = 150
_LEFT_OVER = 1e-14
_MOST_SWEEPS = 3_000
_LARGEST_REMEMBERED = 3

Row = dict[int, Any]
Ratio = tuple[Any, int]  # A numerator and a denominator, or a float and 1.
Share = tuple[Ratio, Any, int]  # A number, and the numerator and the denominator of the part of it that is meant.
# For each state of a part: the weights of its steps to places inside the part, and their denominator.
Shape = tuple[tuple[tuple[tuple[int, int], ...], int], ...]


class Solution(NamedTuple):
    """`undecided` is the chance of the states that an interrupted listing did not go into."""

    chances: dict[Ending, Fraction | float]
    mean_rounds: float | None
    undecided: float
    by_state: dict[int, Fraction | float]


class _TooCostly(Exception):
    pass


def solve_chain(chain: Chain, *, fractions: bool = True, tick: Callable[[], None] = lambda: None) -> Solution:
    """`tick` is called now and then, and may raise to stop the work."""
    parts = connected_parts([[state for state, _ in weights] for weights, _ in chain.steps])
    cheap = len(chain.steps) * 10 < _FRACTION_STEPS and max(map(len, parts)) <= _LARGEST_FRACTION_PART
    if fractions and cheap and not chain.cut_off:
        try:
            return _Solver(chain, parts, Fraction, tick).solution()
        except _TooCostly:
            pass
    return _Solver(chain, parts, truediv, tick).solution()


def trapped_states(chain: Chain) -> list[int]:
    """The endings, and the states of each part that has no way out."""
    following = [[state for state, _ in weights] for weights, _ in chain.steps]
    parts = map(set, connected_parts(following))
    closed = (part for part in parts if all(state in part for member in part for state in following[member]))
    return [member for part in closed for member in part]


def connected_parts(onward: Sequence[Sequence[int]]) -> list[list[int]]:
    """Tarjan's strongly connected parts, each before those that it leads to. States past the list are left out."""
    done = len(onward) + 1
    low, stack, parts = [0] * len(onward), [0], list[list[int]]()
    low[0] = 1
    path: list[tuple[int, int, Iterator[int]]] = [(0, 1, iter(onward[0]))]
    while path:
        state, height, rest = path[-1]
        for following in rest:
            if following >= len(onward):
                continue
            if not low[following]:
                stack.append(following)
                low[following] = len(stack)
                path.append((following, len(stack), iter(onward[following])))
                break
            if low[following] < low[state]:
                low[state] = low[following]
        else:
            path.pop()
            if low[state] == height:
                parts.append(sorted(stack[height - 1 :]))
                del stack[height - 1 :]
                for member in parts[-1]:
                    low[member] = done
            elif path:
                low[path[-1][0]] = min(low[path[-1][0]], low[state])
    return parts[::-1]


def _exact_sum(shares: Sequence[Share]) -> Ratio:
    """It is not reduced. With a `Fraction` for each product and sum, reducing would take most of the time."""
    total, common = 0, 1
    for (above, below), weight, denominator in shares:
        below *= denominator
        both = gcd(common, below)
        total, common = total * (below // both) + above * weight * (common // both), common // both * below
    return total, common


def _rough_sum(shares: Sequence[Share]) -> Ratio:
    total = 0.0
    for (number, _), weight, denominator in shares:
        total += number * (weight / denominator)
    return total, 1


def _reduced(above: int, below: int) -> Ratio:
    both = gcd(above, below)
    return above // both, below // both


class _Solver:
    """Solves the absorbing Markov chain for the chance of each ending. A part with no way out never ends."""

    def __init__(
        self, chain: Chain, parts: list[list[int]], ratio: Callable[[int, int], Any], tick: Callable[[], None]
    ) -> None:
        self._chain, self._parts, self._tick = chain, parts, tick
        self._ratio = lru_cache(maxsize=4096, typed=True)(ratio)
        self._exact = ratio is Fraction
        self._sum = _exact_sum if self._exact else _rough_sum
        self._steps_left = _FRACTION_STEPS
        self._known: dict[tuple[Shape, int], list[Ratio]] = {}

    def solution(self) -> Solution:
        chain = self._chain
        absorbed, rounds = self._propagate({0: self._ratio(1, 1)})
        chances: defaultdict[Ending, Any] = defaultdict(int)
        undecided = 0.0
        for state, chance in absorbed.items():
            if state < len(chain.steps) or state in chain.endings:
                chances[chain.endings.get(state)] += chance
            else:
                undecided += chance
        ended = [state for state in absorbed if chain.endings.get(state) is not None]
        if undecided or not ended:
            return Solution(dict(chances), None, undecided, absorbed)
        if None in chances:
            # Rounds are propagated like probability, so that those of fights that never end are left behind.
            carried, _ = _Solver(chain, self._parts, truediv, self._tick)._propagate(rounds)
            rounds = {state: carried.get(state, 0.0) for state in ended}
        ending = float(sum(absorbed[state] for state in ended))
        return Solution(dict(chances), sum(rounds.values()) / ending if ending else None, 0.0, absorbed)

    def _propagate(self, initial: Row) -> tuple[Row, dict[int, float]]:
        """The probability that each state absorbs, and the rounds that are expected to begin on the way into each."""
        steps, rounds = self._chain.steps, defaultdict[int, float](float)
        held = defaultdict[int, list[Share]](
            list, {state: [(self._split(one), 1, 1)] for state, one in initial.items()}
        )
        for count, part in enumerate(self._parts):
            places = {state: place for place, state in enumerate(part)}
            shape = self._shape(places)
            if shape is None:
                continue
            if count % 1000 == 999:
                self._tick()
            entering = [self._sum(held.pop(state, ())) for state in part]
            for member, visits in zip(part, self._visits(shape, entering), strict=True):
                weights, denominator = steps[member]
                if self._exact:
                    visits = _reduced(*visits)
                    self._charge(visits[1], 2 * len(weights))
                roughly = visits[0] / visits[1]
                for (state, begun), weight in weights.items():
                    if state not in places:
                        held[state].append((visits, weight, denominator))
                    if begun:
                        rounds[state] += roughly * (weight / denominator) * begun
        return {state: self._ratio(*self._sum(shares)) for state, shares in held.items()}, rounds

    def _split(self, number: Any) -> Ratio:
        return (number.numerator, number.denominator) if self._exact else (number, 1)

    def _shape(self, places: dict[int, int]) -> Shape | None:
        """None if the part has no way out."""
        shape, is_closed = [], True
        for member in places:
            weights, denominator = self._chain.steps[member]
            inner = tuple([(places[state], weight) for (state, _), weight in weights.items() if state in places])
            is_closed = is_closed and len(inner) == len(weights)
            shape.append((inner, denominator))
        return None if is_closed else tuple(shape)

    def _charge(self, denominator: int, steps: int) -> None:
        bits = denominator.bit_length()
        self._steps_left -= steps * (1 + bits // 500)
        if self._steps_left < 0 or bits > _LONGEST_FRACTION_BITS:
            raise _TooCostly

    def _visits(self, shape: Shape, entering: list[Ratio]) -> list[Ratio]:
        """How often each state of a part is expected to be passed through."""
        if len(shape) > _LARGEST_REMEMBERED:
            visits = self._solved(shape, {place: self._ratio(*one) for place, one in enumerate(entering)})
            return [self._split(visits[place]) for place in range(len(shape))]
        if len(shape) == 1 and not shape[0][0]:
            return entering
        # Many small parts are alike but for their states, and visits are linear in what enters.
        shares: list[list[Share]] = [[] for _ in shape]
        for entry, chance in enumerate(entering):
            if chance[0]:
                for place, (above, below) in enumerate(self._from_one(shape, entry)):
                    shares[place].append((chance, above, below))
        return list(map(self._sum, shares))

    def _from_one(self, shape: Shape, entry: int) -> list[Ratio]:
        """The visits of whatever enters at that one place."""
        found = self._known.get((shape, entry))
        if found is None:
            places = range(len(shape))
            visits = self._solved(shape, {place: self._ratio(int(place == entry), 1) for place in places})
            found = self._known[shape, entry] = [self._split(visits[place]) for place in places]
        return found

    def _solved(self, shape: Shape, entering: Row) -> Row:
        rows, leaving = {}, {}
        for member, (inner, denominator) in enumerate(shape):
            row = gathered(inner)
            leaving[member] = self._ratio(denominator - sum(row.values()), denominator)
            rows[member] = {state: self._ratio(weight, denominator) for state, weight in row.items() if state != member}
        swept = None if self._exact or len(shape) <= _LARGEST_ELIMINATED else self._swept(rows, leaving, entering)
        return swept or self._eliminated(rows, leaving, entering)

    def _swept(self, rows: dict[int, Row], leaving: Row, entering: Row) -> Row | None:
        onward = [list(row.items()) for row in rows.values()]
        stays = [1 / (leaving[member] + sum(row.values())) for member, row in rows.items()]
        waiting, visits = list(entering.values()), [0.0] * len(rows)
        enough = sum(waiting) * _LEFT_OVER
        for _ in range(_MOST_SWEEPS):
            self._tick()
            for position, row in enumerate(onward):
                if passing := waiting[position] * stays[position]:
                    waiting[position] = 0.0
                    visits[position] += passing
                    for state, chance in row:
                        waiting[state] += passing * chance
            if sum(waiting) <= enough:
                return dict(enumerate(visits))
        return None

    def _eliminated(self, rows: dict[int, Row], leaving: Row, entering: Row) -> Row:
        """Takes the states out one by one, the least connected first. Nothing is subtracted, so floats stay true."""
        sources: dict[int, set[int]] = {state: set() for state in rows}
        for member, row in rows.items():
            for state in row:
                sources[state].add(member)
        queue = [(len(rows[state]) * len(sources[state]), state) for state in rows]
        heapify(queue)
        taken = []
        while queue:
            cost, state = heappop(queue)
            if (now := len(rows[state]) * len(sources[state])) > cost:
                heappush(queue, (now, state))
                continue
            taken.append((state, *self._bypass(state, rows, sources, leaving, entering)))
        visits: Row = {}
        for state, feeding, going in reversed(taken):
            visits[state] = sum((visits[one] * chance for one, chance in feeding.items()), entering[state]) / going
        return visits

    def _bypass(
        self, state: int, rows: dict[int, Row], sources: dict[int, set[int]], leaving: Row, entering: Row
    ) -> tuple[Row, Any]:
        """Leads what went into the state straight on. Gives what fed it, and its chance of not coming straight back."""
        row = rows.pop(state)
        going = sum(row.values(), leaving[state])
        feeding = {source: rows[source].pop(state) for source in sorted(sources[state])}
        if self._exact:
            self._charge(going.denominator, 2 * (len(row) + 1) * (len(feeding) + 1))
        if len(row) * len(feeding) > 1000:
            self._tick()
        for following, chance in row.items():
            sources[following].discard(state)
            if entering[state]:
                entering[following] += entering[state] * chance / going
        for source, fed in feeding.items():
            share, onward = fed / going, rows[source]
            leaving[source] += share * leaving[state]
            for following, chance in row.items():
                if following != source:
                    onward[following] = onward.get(following, 0) + share * chance
                    sources[following].add(source)
        return feeding, going
