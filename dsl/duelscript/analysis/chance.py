"""Where an analysis gets its dice: every way that they can fall, or one way at random."""

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from math import floor
from random import Random
from typing import Any, Protocol

from duelscript.compiler.specialize.forks import Fork, are_few, fork_of, small_fork
from duelscript.dice import Dice, roll
from duelscript.engine.budget import Budget

_LONGEST_TABLE = 4096
_MOST_FORKS_IN_A_STEP = 2_000


class TooLarge(Exception):
    """The fight has more states, or its dice more ways to fall, than were allowed."""


class Chance(Protocol):
    def roller(self, dice: Dice, wanted: str) -> Callable[[], Any]:
        """Rolls those dice. It gives their `total`, a `roll` with only its total, or a roll with its `faces`."""

    def drawer(self, fork: Fork) -> Callable[[], Any]:
        """Picks one of the fork's values."""

    def choose(self, count: int) -> int:
        """An even pick, from 0."""


class Forks:
    """Lets a step be played once for each way that its dice can fall. `paths` counts the plays."""

    def __init__(self) -> None:
        self.cut_off = False
        self.paths = 0
        self._depth = 0
        self._weight = self._denominator = 1  # The chance of this path.
        # For each of its forks: the branch taken, all their weights, the weight before and the denominator after.
        self._path: list[list[Any]] = []

    def roller(self, dice: Dice, wanted: str) -> Callable[[], Any]:
        found: list[Fork] = []

        def rolled() -> Any:
            if not found:
                found.append(small_fork(dice, wanted) or fork_of(dice, wanted))
                self.cut_off |= found[0].cut_off
            return self._take(found[0])

        return rolled

    def drawer(self, fork: Fork) -> Callable[[], Any]:
        return partial(self._take, fork)

    def choose(self, count: int) -> int:
        picked: int = self._take(Fork(range(count), [1] * count, count))
        return picked

    def _take(self, fork: Fork) -> Any:
        depth, path = self._depth, self._path
        self._depth = depth + 1
        if depth == len(path):
            if depth > _MOST_FORKS_IN_A_STEP:
                raise TooLarge
            self._denominator *= fork.denominator
            path.append([0, fork.weights, self._weight, self._denominator])
            self._weight *= fork.weights[0]
        return fork.values[path[depth][0]]

    def branches(self) -> tuple[int, ...]:
        """How the dice have fallen so far in this play."""
        return tuple([fork[0] for fork in self._path])

    def every(self, play: Callable[[], Any], given: Sequence[int] = ()) -> Iterator[tuple[Any, int, int]]:
        """What each play gives, with its chance as a weight and a denominator, once the `given` branches are taken."""
        path = self._path
        path[:] = [[branch, (), 1, 1] for branch in given] if given else ()
        self._weight = self._denominator = 1
        while True:
            self._depth = 0
            self.paths += 1
            yield play(), self._weight, self._denominator
            while path:
                branch, weights, before, self._denominator = last = path[-1]
                if branch + 1 < len(weights):
                    last[0], self._weight = branch + 1, before * weights[branch + 1]
                    break
                path.pop()
            else:
                return


class RandomDice:
    """Random dice. Only `Random.random` is used, since its stream is the same on every Python."""

    def __init__(self) -> None:
        self.stream = Random()

    def choose(self, count: int) -> int:
        return int(self.stream.random() * count)

    def roller(self, dice: Dice, wanted: str) -> Callable[[], Any]:
        if fork := small_fork(dice, wanted):
            return self.drawer(fork)
        rolled = partial(roll, dice, lambda die: die.faces[self.choose(len(die.faces))])
        return (lambda: rolled().total) if wanted == "total" else rolled

    def drawer(self, fork: Fork) -> Callable[[], Any]:
        (values, weights, size, _), random = fork, self.stream.random
        if size <= _LONGEST_TABLE:
            table = [value for value, weight in zip(values, weights, strict=True) for _ in range(weight)]
            scale = float(size)
            return lambda: table[floor(random() * scale)]
        bounds = [weight / size for weight in accumulate(weights)]
        return lambda: values[bisect(bounds, random())]


def paid_roller(chance: Chance, budget: Budget, dice: Dice, wanted: str) -> Callable[[], Any]:
    """Dice that are not few enough to be looked up in a table are paid for at each roll, as the referee's are."""
    budget.roll(dice)
    rolled = chance.roller(dice, wanted)
    return rolled if are_few(dice, wanted) else lambda: budget.roll(dice) or rolled()  # type: ignore[func-returns-value]


class DiceRolled(BaseException):
    """Play that was to be certain met a die. No plugin's `except Exception` can catch it."""


class NoDice:
    def roller(self, dice: Dice, wanted: str) -> Callable[[], Any]:
        return partial(self.choose, 0)

    def drawer(self, fork: Fork) -> Callable[[], Any]:
        return partial(self.choose, 0)

    def choose(self, count: int) -> int:
        raise DiceRolled
