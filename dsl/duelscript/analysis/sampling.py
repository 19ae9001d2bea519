"""Plays many fights at random. They come in batches with seeds of their own, so any process can play any batch."""

from bisect import bisect
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from math import sqrt
from random import Random
from typing import Any

from duelscript import limits
from duelscript.analysis.chains import Chain
from duelscript.analysis.chance import RandomDice
from duelscript.analysis.markov import trapped_states
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Ending, Stepper
from duelscript.model import slots

Z_95 = 1.959963984540054
_TRIAL_FIGHTS = 30
_WORK_OF_A_TURN = 2_000  # Besides that of its rules.


@dataclass
class Tally:
    """`rounds` is the sum over the fights that ended. `values` counts them by a measure's position and its value."""

    counts: Counter[Ending] = field(default_factory=Counter)
    rounds: int = 0
    values: Counter[tuple[int, Any]] = field(default_factory=Counter)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.counts + other.counts, self.rounds + other.rounds, self.values + other.values)


def interval(count: int, fights: int) -> tuple[float, float]:
    """Wilson's 95% interval, which holds up near 0 and 1."""
    square = Z_95**2
    middle = (count + square / 2) / (fights + square)
    half = Z_95 * sqrt(count * (fights - count) / fights + square / 4) / (fights + square)
    return middle - half if count else 0.0, middle + half if count < fights else 1.0


@dataclass
class _Batches:
    fights: int
    seed: str
    size: int

    @property
    def tasks(self) -> int:
        return -(-self.fights // self.size)

    def _batch(self, task: int, stream: Random) -> range:
        stream.seed(f"{self.seed}/{task}".encode(errors="replace"))
        return range(min(self.size, self.fights - task * self.size))


class Walks(_Batches):
    """Fights as walks through a listed chain: one random number for each turn that has more than one outcome."""

    def __init__(self, chain: Chain, last_round: int, fights: int, seed: str) -> None:
        super().__init__(fights, seed, 20_000)
        self._endings, self._values, self._last_round = chain.endings, chain.values, last_round
        self._bounds = [[weight / whole for weight in accumulate(weights.values())] for weights, whole in chain.steps]
        self._onward = [list(weights) for weights, _ in chain.steps]
        for state in trapped_states(chain):
            self._bounds[state] = []

    def do(self, task: int) -> Tally:
        stream, tally = Random(), Tally()
        random, bounds, onward, last_round = stream.random, self._bounds, self._onward, self._last_round
        counts, totals = [0] * (len(bounds) + 1), [0] * (len(bounds) + 1)
        for _ in self._batch(task, stream):
            state = rounds = 0
            while (here := bounds[state]) and rounds <= last_round:
                state, begun = onward[state][bisect(here, random())]
                rounds += begun
            counts[state] += 1
            totals[state] += rounds
        for state, count in enumerate(counts):
            if count:
                tally.counts[self._endings.get(state)] += count
                tally.rounds += 0 if self._endings.get(state) is None else totals[state]
                tally.values.update(dict.fromkeys(enumerate(self._values.get(state, ())), count))
        return tally


class Plays(_Batches):
    """Fights played turn by turn. `again` is a picklable way to get the same scenario in another process."""

    def __init__(self, scenario: Scenario | None, again: Callable[[], Scenario], fights: int, seed: str) -> None:
        super().__init__(fights, seed, 200)
        self._scenario, self._again = scenario, again
        self._dice = RandomDice()
        self._steppers: dict[bool, Stepper] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Plays, (None, self._again, self.fights, self.seed)

    def do(self, task: int) -> Tally:
        self._scenario = self._scenario or self._again()
        return self._scenario.attempt(lambda scenario: self._play(scenario, task))

    def work_of_a_fight(self, most: float) -> float:
        """The mean of a few trial fights, in the units of the rules' budget. They stop past the `most`."""
        assert self._scenario
        return self._scenario.attempt(lambda scenario: self._trial(scenario, most))

    def _trial(self, scenario: Scenario, most: float) -> float:
        stepper, fights, work = self._stepper(scenario), 0, 0
        self._dice.stream.seed(f"{self.seed}/trial".encode(errors="replace"))
        with stepper.running():
            while fights < _TRIAL_FIGHTS and work <= most:
                stepper.begin()
                first = stepper.state[slots.ROUND]
                play_on(stepper)
                turns = (stepper.state[slots.ROUND] - first + 1) * scenario.size
                fights, work = fights + 1, work + stepper.work_done() + turns * _WORK_OF_A_TURN
        return work / fights

    def _stepper(self, scenario: Scenario) -> Stepper:
        if scenario.plain not in self._steppers:
            self._steppers[scenario.plain] = scenario.stepper(self._dice)
        return self._steppers[scenario.plain]

    def _play(self, scenario: Scenario, task: int) -> Tally:
        stepper, tally = self._stepper(scenario), Tally()
        with stepper.running():
            for _ in self._batch(task, self._dice.stream):
                stepper.begin()
                ending = play_on(stepper)
                tally.counts[ending] += 1
                tally.rounds += 0 if ending is None else stepper.state[slots.ROUND]
                if scenario.program.measure:
                    tally.values.update(enumerate(stepper.values()))
        return tally


def play_on(stepper: Stepper) -> Ending:
    state, move, go_on, last_round = stepper.state, stepper.move, stepper.go_on, stepper.last_round
    fighting, turn, round_ = slots.FIGHTING, slots.TURN, slots.ROUND
    one_round = range(limits.ROUNDS_WITH_NO_LINE * len(state[slots.LINE_UP]))
    while state[fighting] and state[turn] is not None and (now := state[round_]) <= last_round:
        for _ in one_round:
            move()
            go_on()
            if state[round_] != now or not state[fighting]:
                break
        else:
            break
    return stepper.ending()
