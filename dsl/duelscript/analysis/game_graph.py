"""Lists every decision that a fight can come to, and where each play and its dice can lead from there."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from math import gcd
from typing import Any, NamedTuple, TypeAlias

from duelscript.analysis.branches import Branches
from duelscript.analysis.chains import Allowance, widened
from duelscript.analysis.chance import Forks, TooLarge
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Ending, Key, Values
from duelscript.engine.driver import Interruption
from duelscript.model import slots

_PATHS_BETWEEN_REPORTS = 250
_PATHS_OF_A_CHEAP_NODE = 12
_MOST_REMEMBERED = 300_000
_MOST_DECISIONS_IN_A_STEP = 100


class Shape(NamedTuple):
    """For each node that a play can lead to: its chance, that chance as a weight, and the rounds begun on the way."""

    chances: tuple[float, ...]
    weights: tuple[int, ...]
    begun: tuple[int, ...]


Option: TypeAlias = tuple[Shape, tuple[int, ...]]  # A play, as the nodes that it can lead to.
_Weights: TypeAlias = dict[tuple[int, int], int]  # By node and rounds begun.


class Graph:
    """Node 0 is the opening. A node's sign is 1 if the first side chooses among its options, and -1 for the second.

    An ending has no options, and its sign is that of the side that has won, or 0.
    A node that has not been gone into has None for its options.
    """

    def __init__(self) -> None:
        self.options: list[tuple[Option, ...] | None] = []
        self.signs: list[int] = []
        self.endings: dict[int, Ending] = {}
        self.values: dict[int, Values] = {}
        self.cut_off = False

    @property
    def size(self) -> int:
        """How many decisions are listed."""
        return sum(map(bool, self.options)) - 1


class _Asked(Interruption):
    """A step has come to a decision that has not been made."""


class _Question(NamedTuple):
    """A decision in the middle of a step, after those `branches` of its dice."""

    branches: tuple[int, ...]
    sign: int
    plays: tuple[Any, ...]


class GraphExplorer:
    """The scenario must be `free`. `report` is told how many nodes are done and how many are known."""

    def __init__(self, scenario: Scenario, allowance: Allowance, report: Callable[[int, int], None]) -> None:
        self.graph = Graph()
        self._allowance, self._report = allowance, report
        self._forks, self._opening = Forks(), scenario.opening
        self._stepper = scenario.stepper(self._forks, self._decide)
        self._keys: list[Key | None] = []
        self._numbers: dict[Key, int] = {}
        self._others: dict[Any, int] = {}  # The endings, and the decisions in the middle of a step.
        self._shapes: dict[Any, Shape] = {}
        self._onward: dict[Key, _Weights] = {}
        self._script: list[Any] = []
        self._done = self._step_began = 0
        self._next_report = _PATHS_BETWEEN_REPORTS

    @property
    def paths(self) -> int:
        return self._forks.paths

    @property
    def branches(self) -> int:
        step = self._opening.step
        return len(step.openings) if isinstance(step, Branches) else 1

    @contextmanager
    def running(self) -> Iterator[None]:
        """Lists the opening. Nodes can be expanded inside it."""
        with self._stepper.running():
            self._new(None, 1, None)
            self.graph.options[0] = (self._option(self._first_step()),)
            self.graph.cut_off = self._forks.cut_off
            yield

    def explore(self, spare_paths: float = float("inf")) -> Graph:
        """Gives up early if the nodes in sight look like taking that many paths more than cheap ones would."""
        keys, forks, expanded = self._keys, self._forks, 0
        with self.running():
            for node, key in enumerate(keys):
                if key is not None:
                    self.expand(node)
                    expanded += 1
                    if (forks.paths / expanded - _PATHS_OF_A_CHEAP_NODE) * len(self._numbers) > spare_paths:
                        raise TooLarge
        # The stepper and the explorer hold each other, so only the garbage collector would free these, and late.
        graph, self.graph = self.graph, Graph()
        self._keys, self._numbers, self._others, self._onward = [], {}, {}, {}
        return graph

    def _first_step(self) -> _Weights:
        """Each of an opening's `Branches` gets a node of its own, in their order."""
        opened = partial(self._spread, self._opened, (), ())
        if not isinstance(branches := self._opening.step, Branches):
            return opened()
        return {(self._new(None, 1, (self._option(one),)), 0): 1 for one in branches.each(opened)}

    def expand(self, node: int) -> None:
        stepper, key = self._stepper, self._keys[node]
        assert key is not None
        self._done, self._step_began = node, self._forks.paths
        stepper.thaw(key)
        self.graph.signs[node] = self._sign(stepper.chooser())
        play = partial(self._moved, key)
        options = [self._option(self._spread(play, (), (one,), moves=True)) for one in stepper.legal() or (None,)]
        self.graph.options[node] = tuple(dict.fromkeys(options))
        self.graph.cut_off = self._forks.cut_off

    def _sign(self, fighter: int) -> int:
        return -1 if self._stepper.side_of(fighter) else 1

    def _decide(self, fighter: int, plays: Sequence[Any]) -> Any:
        if self._script:
            return self._script.pop(0)
        if plays:
            raise _Asked(fighter, plays)
        return None

    def _opened(self) -> tuple[int, int]:
        self._stepper.begin()
        return self._number(), self._stepper.state[slots.ROUND]

    def _moved(self, key: Key) -> Key:
        stepper = self._stepper
        stepper.thaw(key)
        stepper.move()
        return stepper.freeze()

    def _gone_on(self, middle: Key) -> tuple[int, int]:
        stepper = self._stepper
        stepper.thaw(middle)
        stepper.go_on()
        return self._number(), stepper.state[slots.ROUND] - middle[0]

    def _go_on(self, middle: Key) -> _Weights:
        """Many moves lead to one state, so what follows a move is worked out once for them all."""
        if len(self._onward) > _MOST_REMEMBERED:
            self._onward.clear()
        self._onward[middle] = found = self._spread(partial(self._gone_on, middle), (), ())
        return found

    def _played(self, play: Callable[[], Any], made: tuple[Any, ...]) -> Any:
        self._script = [*made]
        if self._forks.paths >= self._next_report:
            self._account()
        try:
            return play()
        except _Asked as asked:
            fighter, plays = asked.args
            return _Question(self._forks.branches(), self._sign(fighter), tuple(plays))

    def _spread(
        self, play: Callable[[], Any], branches: tuple[int, ...], made: tuple[Any, ...], *, moves: bool = False
    ) -> _Weights:
        """Where a step can lead, given its first dice and the decisions `made` in it."""
        weights: _Weights = {}
        common, onward = 1, self._onward
        paths = [*self._forks.every(partial(self._played, play, made), branches)]
        for result, weight, denominator in paths:
            if type(result) is _Question:
                if len(made) > _MOST_DECISIONS_IN_A_STEP:
                    raise TooLarge
                answers = [self._spread(play, result.branches, (*made, one), moves=moves) for one in result.plays]
                following = self._choice(result.sign, answers)
            else:
                following = (onward.get(result) or self._go_on(result)) if moves else {result: 1}
            if len(paths) == 1:
                return following
            if denominator == common and len(following) == 1:  # By far the most usual case.
                (one,) = following
                weights[one] = weights.get(one, 0) + weight
                continue
            whole = denominator * sum(following.values())
            if common % whole:
                weights, common = widened(weights, common, whole) if weights else (weights, whole)
            for one, share in following.items():
                weights[one] = weights.get(one, 0) + weight * share * (common // whole)
        return weights

    def _choice(self, sign: int, answers: list[_Weights]) -> _Weights:
        options = tuple(dict.fromkeys(map(self._option, answers)))
        if len(options) == 1:
            return answers[0]
        node = self._others.get((sign, options))
        if node is None:
            node = self._others[sign, options] = self._new(None, sign, options)
        return {(node, 0): 1}

    def _option(self, weights: _Weights) -> Option:
        nodes, begun = zip(*weights)  # noqa: B905 (a keyword makes it much slower)
        form = tuple(weights.values()), begun
        shape = self._shapes.get(form)
        if shape is None:
            whole, both = sum(form[0]), gcd(*form[0])
            chances, least = tuple(one / whole for one in form[0]), tuple(one // both for one in form[0])
            shape = self._shapes[form] = Shape(chances, least, begun)
        return shape, nodes

    def _number(self) -> int:
        """The node of the state that the stepper is in."""
        stepper = self._stepper
        if not stepper.stopped():
            key = stepper.freeze()
            node = self._numbers.get(key)
            if node is None:
                node = self._numbers[key] = self._new(key, 0, None)
            return node
        side = stepper.winning_side()
        end = stepper.ending(), 0 if side is None else -1 if side else 1, stepper.values()
        node = self._others.get(end)
        if node is None:
            node = self._others[end] = self._new(None, end[1], ())
            self.graph.endings[node], self.graph.values[node] = end[0], end[2]
        return node

    def _new(self, key: Key | None, sign: int, options: tuple[Option, ...] | None) -> int:
        node = len(self._keys)
        if node - len(self.graph.endings) > self._allowance.states and options != ():
            raise TooLarge
        self._keys.append(key)
        self.graph.signs.append(sign)
        self.graph.options.append(options)
        return node

    def _account(self) -> None:
        paths, allowance = self._forks.paths, self._allowance
        if paths > allowance.paths or paths - self._step_began > allowance.states:
            raise TooLarge
        self._next_report += _PATHS_BETWEEN_REPORTS
        self._report(self._done, len(self._keys))
