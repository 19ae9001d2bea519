"""Estimates best play in a fight that is too large to solve: both sides practise it, and then play for the record.

They learn by temporal differences, TD(λ). A position's value is a sum of weights: one for what each slot holds, and one
for the whole. A play is judged by what it has led to in this position, and while that is little known, by how much it
has gained anywhere.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from duelscript.analysis.chance import RandomDice
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Key
from duelscript.model import slots


class _Schooling(NamedTuple):
    moves: int  # Of practice. As many again are played for the record, if there are dice.
    trust: float  # What a play gains anywhere weighs as much as this many tries of it in the position.
    memory: int  # The tries in a position that a mean is taken over, roughly. Older ones were against weaker play.
    step: float  # How far a position's value moves towards what it has led to.
    decay: float  # λ.
    curiosity: float  # The most that is added to a play's worth for being untried in the position.


_NO_DICE = _Schooling(4_000, 1, 3, 0.3, 0.7, 0.3)
_DICE = _Schooling(15_000, 20, 200, 0.05, 0.5, 0.1)
_MEMORY_ANYWHERE = 300
_MOST_FOR_THE_RECORD = 2_000  # Fights.
_LONGEST_FIGHT = 400  # Moves. A longer one counts as a draw.
_UNTRIED = (0.0, 0)

_Means = dict[Any, list[float]]  # For each play, a mean and the number of its tries.
_Choice = tuple[int, list[float], list[float]]  # The chooser's sign, and the play's means here and anywhere.


class Estimate(NamedTuple):
    """How often the first side won, drew and lost. With no dice there is one fight."""

    wins: int
    draws: int
    losses: int
    with_dice: bool


def self_play(scenario: Scenario, seed: str, tick: Callable[[], object]) -> Estimate:
    """The scenario must be `free`. The seed is for the dice alone, so a fight without them does not hang on it."""
    return scenario.attempt(lambda one: _Players(one, seed, tick).estimate())


class _Players:
    """Values run from -1 to 1, and are the first side's."""

    def __init__(self, scenario: Scenario, seed: str, tick: Callable[[], object]) -> None:
        dice, self._whim, self._tick = RandomDice(), Random(0).random, tick
        dice.stream.seed(seed.encode(errors="replace"))
        self._dice, self._unrolled = dice.stream, dice.stream.getstate()
        self._stepper = scenario.stepper(dice, self._decide)
        self._weights: defaultdict[Any, list[float]] = defaultdict(lambda: [0.0])
        # For each position, its weights (its own first), and the means of each decision that follows from it.
        self._positions: dict[Key | None, tuple[list[list[float]], dict[Any, _Means]]] = {}
        self._anywhere: dict[Any, _Means] = {}
        self._path: list[tuple[list[list[float]], float, list[_Choice]]] = []
        self._here: dict[Any, _Means] = {}
        self._made: tuple[Any, ...] = ()  # The decisions since the last position.
        self._script: list[Any] = []
        self._schooling, self._moves = _NO_DICE, 0
        self._left = 1.0  # The share of the practice that is still to come.

    def estimate(self) -> Estimate:
        with self._stepper.running():
            while self._moves < self._schooling.moves:
                self._left = 1 - self._moves / self._schooling.moves
                result = self._fight()
                if self._schooling is _NO_DICE and self._dice.getstate() != self._unrolled:
                    self._schooling = _DICE
                self._learn(result)
            self._left, self._moves, with_dice = 0, 0, self._schooling is _DICE
            record = Counter([self._fight()])
            while with_dice and record.total() < _MOST_FOR_THE_RECORD and self._moves < _DICE.moves:
                record[self._fight()] += 1
        return Estimate(record[1], record[0], record[-1], with_dice)

    def _fight(self) -> int:
        stepper, seen = self._stepper, set[Key]()
        self._tick()
        self._path = []
        self._enter(None)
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

    def _enter(self, key: Key | None) -> None:
        if key not in self._positions:
            self._positions[key] = [[0.0], *map(self._weights.__getitem__, enumerate(key or ()))], {}
        weights, self._here = self._positions[key]
        self._path.append((weights, sum([weight for (weight,) in weights]), []))
        self._made = ()
        self._moves += 1

    def _decide(self, fighter: int, plays: Sequence[Any]) -> Any:
        if self._script:
            return self._script.pop()
        return self._choose(fighter, fighter, plays) if plays else None

    def _choose(self, fighter: int, chooser: int, plays: Sequence[Any]) -> Any:
        made, best = self._made, plays[0]
        if len(plays) > 1:
            here = self._here.setdefault((made, fighter), {})
            anywhere = self._anywhere.setdefault((made[:1], fighter, chooser), {})
            sign, (_, value, choices) = -1 if self._stepper.side_of(chooser) else 1, self._path[-1]
            trust, left, whim = self._schooling.trust, self._left, self._whim
            most, usual, curiosity = float("-inf"), sign * value, left * self._schooling.curiosity
            for play in plays:
                (mean, tries), (gain, times) = here.get(play, _UNTRIED), anywhere.get(play, _UNTRIED)
                worth = (mean * tries + (usual + gain) * trust) / (tries + trust)
                if left:  # A play that is untried anywhere can outweigh the whole range of values.
                    worth += whim() * (curiosity / (tries + 1) ** 0.5 + 2 / (times + 1) ** 0.5)
                if worth > most:
                    most, best = worth, play
            choices.append((sign, here.setdefault(best, [0, 0]), anywhere.setdefault(best, [0, 0])))
        self._made = (*made, best)
        return best

    def _learn(self, result: float) -> None:
        """Goes back through the fight, with what each position has led to."""
        schooling = self._schooling
        for weights, value, choices in reversed(self._path):
            for sign, here, anywhere in choices:
                _take_in(here, sign * result, schooling.memory)
                _take_in(anywhere, sign * (result - value), _MEMORY_ANYWHERE)
            value = sum([weight for (weight,) in weights])
            change = schooling.step * (result - value)
            weights[0][0] += change
            share = change / len(weights)
            for weight in weights:
                weight[0] += share
            result += (1 - schooling.decay) * (max(-1, min(1, value + 2 * change)) - result)


def _take_in(record: list[float], sample: float, memory: int) -> None:
    record[1] += 1
    record[0] += (sample - record[0]) / min(record[1], memory)
