"""Estimates best play in a fight that is too large to solve: both sides practise it, and then play for the record.

They learn by temporal differences, TD(λ). A position's features are what its slots hold, where that differs from the
first position. Its value is linear in those, and so is what each play gains. A play is judged by what it has led to in
this very position, and while that is little known, by the value and the gain.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from typing import Any, NamedTuple

from duelscript.analysis.chance import RandomDice
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Key
from duelscript.model import slots


class _Schooling(NamedTuple):
    trust: float  # A play's gain weighs as much as this many tries of it in the position.
    memory: int  # The tries in a position that a mean is taken over, roughly. Older ones were against weaker play.
    value_step: float  # How far a position's value moves towards what it has led to.
    gain_step: float  # The same for a play's gain.
    decay: float  # λ.
    curiosity: float  # The most that is added to a play's worth for being untried in the position.


_NO_DICE = _Schooling(1, 3, 0.15, 0.1, 0.85, 0.7)
_DICE = _Schooling(50, 200, 0.06, 0.03, 0.3, 0.7)
_MOVES_WITH_DICE = 15_000  # Of practice, and at most as many again for the record.
_MEMORY_ANYWHERE = 300
_MOST_FOR_THE_RECORD = 2_000  # Fights.
_PACE_FOR_THE_RECORD = 0.3  # Learning goes on slowly, so that a play that was misjudged is soon given up.
_LONGEST_FIGHT = 400  # Moves. A longer one counts as a draw.


class Estimate(NamedTuple):
    """How often the first side won, drew and lost. With no dice there is one fight."""

    wins: int
    draws: int
    losses: int
    with_dice: bool


class _Mean:
    __slots__ = ("tries", "value")

    def __init__(self) -> None:
        self.value, self.tries = 0.0, 0

    def take_in(self, sample: float, memory: int) -> None:
        self.tries += 1
        self.value += (sample - self.value) / min(self.tries, memory)


class _Gain(_Mean):
    """What a play adds to a position's value: its mean, and a weight for each feature."""

    __slots__ = ("weights",)

    def __init__(self) -> None:
        super().__init__()
        self.weights: defaultdict[int, float] = defaultdict(float)


class _Position:
    """`own` is the part of its value that the features leave out. `results` has each decision's plays."""

    __slots__ = ("features", "own", "results")

    def __init__(self, features: list[int]) -> None:
        self.features, self.own = features, 0.0
        self.results: dict[Any, dict[Any, _Mean]] = {}


_UNTRIED = _Mean()
_Choice = tuple[int, _Mean, _Gain]  # With the chooser's sign.


def self_play(scenario: Scenario, practice: int, seed: str, tick: Callable[[], object]) -> Estimate:
    """The scenario must be `free`. With no dice it gets that many moves of `practice`, and does not use the seed."""
    return scenario.attempt(lambda one: _Players(one, seed, tick).estimate(practice))


class _Players:
    """Values run from -1 to 1, and are the first side's."""

    def __init__(self, scenario: Scenario, seed: str, tick: Callable[[], object]) -> None:
        dice, self._whim, self._tick = RandomDice(), Random(0).random, tick
        dice.stream.seed(seed.encode(errors="replace"))
        self._dice, self._unrolled = dice.stream, dice.stream.getstate()
        self._stepper = scenario.stepper(dice, self._decide)
        self._numbers: defaultdict[Any, int] = defaultdict(count(1).__next__)  # Of the features. All have feature 0.
        self._weights: defaultdict[int, float] = defaultdict(float)
        self._gains: defaultdict[Any, defaultdict[Any, _Gain]] = defaultdict(lambda: defaultdict(_Gain))
        self._positions: dict[Key, _Position] = {}
        self._first: Key = ()
        self._path: list[tuple[_Position, float, list[_Choice]]] = []
        self._made: tuple[Any, ...] = ()  # The decisions since the last position.
        self._script: list[Any] = []
        self._schooling, self._moves = _NO_DICE, 0
        self._left = 1.0  # The share of the practice that is still to come.

    def estimate(self, practice: int) -> Estimate:
        with self._stepper.running():
            while self._moves < practice:
                self._left = 1 - self._moves / practice
                result = self._fight()
                if self._schooling is _NO_DICE and self._dice.getstate() != self._unrolled:
                    self._schooling, practice = _DICE, _MOVES_WITH_DICE
                self._learn(result, 1)
            self._left, self._moves, with_dice = 0, 0, self._schooling is _DICE
            record = Counter([self._fight()])
            while with_dice and record.total() < _MOST_FOR_THE_RECORD and self._moves < practice:
                record[result := self._fight()] += 1
                self._learn(result, _PACE_FOR_THE_RECORD)
        return Estimate(record[1], record[0], record[-1], with_dice)

    def _fight(self) -> int:
        stepper, seen = self._stepper, set[Key]()
        self._tick()
        self._path = []
        self._enter(())
        stepper.begin()
        while not stepper.stopped() and len(self._path) <= _LONGEST_FIGHT:
            key = stepper.freeze()
            if key in seen and self._schooling is _NO_DICE:
                break
            seen.add(key)
            self._enter(key)
            stepper.take(stepper.state)
            self._script = [self._choose(stepper.state[slots.TURN], stepper.chooser(), stepper.legal() or (None,))]
            stepper.move()
            stepper.go_on()
        side = stepper.winning_side()
        return 0 if side is None else -1 if side else 1

    def _enter(self, key: Key) -> None:
        position = self._positions.get(key)
        if position is None:
            position = self._positions[key] = _Position(self._features(key))
        self._path.append((position, self._value(position), []))
        self._made = ()
        self._moves += 1

    def _features(self, key: Key) -> list[int]:
        """A list gives a feature for each item that it has gained or lost."""
        self._first, numbers, found = self._first or key, self._numbers, [0]
        for slot, (now, first) in enumerate(zip(key, self._first, strict=False)):
            if now == first:
                continue
            if type(now) is tuple and type(first) is tuple:
                found += [numbers[slot, item, None] for item in now if item not in first]
                found += [numbers[slot, item, None] for item in first if item not in now]
            else:
                found.append(numbers[slot, now])
        return found

    def _value(self, position: _Position) -> float:
        return position.own + sum(map(self._weights.__getitem__, position.features))

    def _decide(self, fighter: int, plays: Sequence[Any]) -> Any:
        if self._script:
            return self._script.pop()
        return self._choose(fighter, fighter, plays) if plays else None

    def _choose(self, fighter: int, chooser: int, plays: Sequence[Any]) -> Any:
        made, best = self._made, plays[0]
        if len(plays) > 1:
            (position, value, choices), sign = self._path[-1], -1 if self._stepper.side_of(chooser) else 1
            results, gains = position.results.setdefault((made, fighter), {}), self._gains[made[:1], fighter, chooser]
            trust, left, whim, features = self._schooling.trust, self._left, self._whim, position.features
            most, curiosity = float("-inf"), left * self._schooling.curiosity
            for play in plays:
                result, gain = results.get(play, _UNTRIED), gains[play]
                expected = sign * value + gain.value + sum(map(gain.weights.__getitem__, features))
                worth = (result.value * result.tries + expected * trust) / (result.tries + trust)
                if left:  # A play that is untried anywhere can outweigh the whole range of values.
                    worth += whim() * (curiosity / (result.tries + 1) ** 0.5 + 2 / (gain.tries + 1) ** 0.5)
                if worth > most:
                    most, best = worth, play
            choices.append((sign, results.setdefault(best, _Mean()), gains[best]))
        self._made = (*made, best)
        return best

    def _learn(self, result: float, pace: float) -> None:
        """Goes back through the fight, with what each position has led to."""
        schooling = self._schooling
        for position, value, choices in reversed(self._path):
            features = position.features
            for sign, mean, gain in choices:
                mean.take_in(sign * result, schooling.memory)
                gain.take_in(gained := sign * (result - value), _MEMORY_ANYWHERE)
                error = gained - gain.value - sum(map(gain.weights.__getitem__, features))
                _spread_over(gain.weights, features, pace * schooling.gain_step * error)
            now = self._value(position)
            change = pace * schooling.value_step * (result - now)
            position.own += change
            _spread_over(self._weights, features, change)
            result += (1 - schooling.decay) * (max(-1, min(1, now + 2 * change)) - result)


def _spread_over(weights: defaultdict[int, float], features: list[int], change: float) -> None:
    share = change / len(features)
    for feature in features:
        weights[feature] += share
