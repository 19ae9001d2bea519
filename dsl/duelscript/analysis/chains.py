"""Lists every state that a fight can reach, with the chance of each step between them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import lcm
from operator import itemgetter
from typing import Any, NamedTuple

from duelscript.analysis.chance import Forks, TooLarge
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Ending, Key, Stepper, Values
from duelscript.analysis.watching import Watched
from duelscript.model import slots

_PATHS_BETWEEN_REPORTS = 250
_MOST_REMEMBERED = 100_000
# Watching a move costs about three plays of it, so it is given up unless it soon pays.
_WATCHED_ON_TRUST = 100
_STATES_BEFORE_WATCHING = 20
_PATHS_WORTH_WATCHING = 6
# The work of a path besides its rules: for itself, and for each slot of the key that it thaws and freezes.
_WORK_OF_A_PATH, _WORK_OF_A_SLOT = 3_000, 100
_STATES_BEFORE_FORECAST = 100


class Allowance(NamedTuple):
    """`paths` bounds the plays of all steps together. No one step may be played more often than there are `states`.

    One path can cost a thousand times as much as another, so `work` bounds them in the units of the rules' budget.
    It is given up as soon as the states that are known would take more. So is a fight of more than two with over
    `waiting` states that are known and not yet gone into: its states multiply, and many more are still to come.
    """

    states: int
    paths: float = float("inf")
    work: float = float("inf")
    waiting: float = float("inf")


# The weight of each result, and a denominator. A result has the chance `weight / denominator`.
Spread = tuple[dict[Any, int], int]


@dataclass
class Chain:
    """State 0 is the opening. The results of a state's `steps` are the next state and the rounds that begin on the way.

    An ending has no steps. A chain whose listing was interrupted has more states than `steps`.
    """

    steps: list[Spread] = field(default_factory=list)
    endings: dict[int, Ending] = field(default_factory=dict)
    cut_off: bool = False
    values: dict[int, Values] = field(default_factory=dict)  # Of the endings, if anything is measured.

    def end(self, state: int, ending: Ending, values: Values) -> None:
        self.endings[state] = ending
        if values:
            self.values[state] = values


class Explorer:
    """`report` is told how many states are done and how many are known."""

    def __init__(self, scenario: Scenario, allowance: Allowance, report: Callable[[int, int], None]) -> None:
        self.chain = Chain()
        self._work = 0
        self._scenario, self._allowance, self._report = scenario, allowance, report
        self._forks = Forks()
        self._stepper = scenario.stepper(self._forks)
        self._keys: list[Key | None] = [None]
        self._numbers: dict[Any, int] = {}
        self._ends: dict[tuple[Ending, Values], int] = {}
        self._onward: dict[Key, Spread] = {}
        self._next_report = _PATHS_BETWEEN_REPORTS
        self._watcher: Stepper | None = None
        self._footprints: dict[tuple[int, ...], tuple[Callable[[Key], Any], dict[Any, Spread]]] = {}
        self._credit = 0 if scenario.plain else _WATCHED_ON_TRUST

    def explore(self) -> Chain:
        steps = self.chain.steps
        with self._stepper.running():
            steps.append(self._first_step())
            while len(steps) < len(self._keys):
                key = self._keys[len(steps)]
                steps.append(({}, 1) if key is None else self._step(key))
        self.chain.cut_off = self._forks.cut_off
        return self.chain

    def _first_step(self) -> Spread:
        return self._spread(self._opened)

    def _opened(self) -> tuple[int, int]:
        self._stepper.begin()
        return self._number(), self._stepper.state[slots.ROUND]

    def _step(self, key: Key) -> Spread:
        """Many moves lead to one state, so what follows a move is worked out once for them all."""
        moved, denominator = self._moves(key)
        weights: dict[Any, int] = {}
        common = 1
        for middle, weight in moved.items():
            results, own = self._onward.get(middle) or self._go_on(middle)
            if common % own:
                weights, common = widened(weights, common, own)
            for result, share in results.items():
                weights[result] = weights.get(result, 0) + weight * share * (common // own)
        return weights, denominator * common

    def _go_on(self, middle: Key) -> Spread:
        if len(self._onward) > _MOST_REMEMBERED:
            self._onward.clear()
        self._onward[middle] = spread = self._spread(partial(self._gone_on, middle))
        return spread

    def _gone_on(self, middle: Key) -> tuple[int, int]:
        stepper = self._stepper
        stepper.thaw(middle)
        stepper.go_on()
        return self._number(), stepper.state[slots.ROUND] - middle[0]

    def _number(self) -> int:
        """The number of the state that the stepper is in."""
        stepper, fresh = self._stepper, len(self._keys)
        if stepper.stopped():
            end = stepper.ending(), stepper.values()
            if (number := self._ends.setdefault(end, fresh)) == fresh:
                self.chain.end(number, *end)
                self._keys.append(None)
        elif (number := self._numbers.setdefault(key := stepper.freeze(), fresh)) == fresh:
            if len(self._numbers) > self._allowance.states:
                raise TooLarge
            self._keys.append(key)
        return number

    def _moves(self, key: Key) -> Spread:
        """A move does the same in any state that agrees on the slots that it touches."""
        done = len(self.chain.steps)
        if done == _STATES_BEFORE_WATCHING and self._forks.paths < done * _PATHS_WORTH_WATCHING:
            self._credit = 0
        if self._credit <= 0 or done < _STATES_BEFORE_WATCHING:
            return self._spread(partial(_moved, self._stepper, key))
        for positions, (footprint, known) in self._footprints.items():
            if found := known.get(footprint(key)):
                self._credit += 1
                return {_patched(key, positions, values): one for values, one in found[0].items()}, found[1]
        self._credit -= 1
        return self._watch(key)

    def _watch(self, key: Key) -> Spread:
        watcher = self._watcher = self._watcher or self._scenario.stepper(self._forks, state=Watched())
        state, touched = watcher.state, {slots.FIGHTING, slots.TURN}
        assert isinstance(state, Watched)

        def play() -> Key:
            # Only the move itself is played on the watched state, which is slow to read and write.
            self._stepper.thaw(key)
            watcher.take(self._stepper.state)
            state.touched.clear()
            watcher.move()
            self._work += watcher.work_done()
            touched.update(state.touched)
            self._stepper.state[:] = state
            return self._stepper.freeze()

        spread = self._spread(play)
        positions = tuple(at for at, slot in enumerate((slots.ROUND, *watcher.layout.slots)) if slot in touched)
        footprint, known = self._footprints.setdefault(positions, (itemgetter(*positions), {}))
        known[footprint(key)] = {footprint(one): weight for one, weight in spread[0].items()}, spread[1]
        return spread

    def _spread(self, play: Callable[[], Any]) -> Spread:
        weights: dict[Any, int] = {}
        forks, first, common, work_done = self._forks, self._forks.paths, 1, self._stepper.work_done
        for result, weight, denominator in forks.every(play):
            if common % denominator:
                weights, common = widened(weights, common, denominator) if weights else (weights, denominator)
            weights[result] = weights.get(result, 0) + weight * (common // denominator)
            self._work += work_done()
            if forks.paths >= self._next_report:
                self._account(forks.paths - first)
        return weights, common

    def _account(self, in_this_step: int) -> None:
        if self._forks.paths > self._allowance.paths or in_this_step > self._allowance.states:
            raise TooLarge
        done, known = len(self.chain.steps), len(self._keys)
        work = self._work + self._forks.paths * (_WORK_OF_A_PATH + _WORK_OF_A_SLOT * len(self._stepper.layout.slots))
        if work * (known / done if done >= _STATES_BEFORE_FORECAST else 1) > self._allowance.work:
            raise TooLarge
        if self._scenario.size > 2 and len(self._numbers) - done > self._allowance.waiting:
            raise TooLarge
        self._next_report += _PATHS_BETWEEN_REPORTS
        self._report(done, known)


def widened(weights: dict[Any, int], common: int, denominator: int) -> tuple[dict[Any, int], int]:
    """The same chances, over a multiple of that denominator too."""
    scale = lcm(common, denominator) // common
    return {one: share * scale for one, share in weights.items()}, common * scale


def _moved(stepper: Stepper, key: Key) -> Key:
    stepper.thaw(key)
    stepper.move()
    return stepper.freeze()


def _patched(key: Key, positions: tuple[int, ...], values: tuple[Any, ...]) -> Key:
    patched = list(key)
    for position, value in zip(positions, values, strict=True):
        patched[position] = value
    return tuple(patched)
