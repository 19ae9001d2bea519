"""Sampled chances after each branch of an opening. The nth fight of every branch has the same dice."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean
from typing import Any

from duelscript.analysis.branches import branches_of
from duelscript.analysis.chance import RandomDice
from duelscript.analysis.odds import Chances, Likelihood, Progress, Request
from duelscript.analysis.sampling import Z_95, interval, play_on
from duelscript.analysis.scenario import Scenario
from duelscript.analysis.stepping import Ending, Stepper
from duelscript.analysis.workers import share
from duelscript.diagnostics import Mistake
from duelscript.model import slots

_TURNS_WORTH_PLAYING = 300_000
_MOST_TURNS = 5 * _TURNS_WORTH_PLAYING
_TRIAL_FIGHTS = 10
_FEWEST_FIGHTS = 10
_FIGHTS_IN_A_TASK = 100
# The plays are compared again and again, so one is given up only when it is well behind.
_Z_GIVEN_UP = 3.0

_Task = tuple[int, range]  # A branch, and the numbers of its fights.


@dataclass
class _Fights:
    """`again` is a picklable way to get the same scenario in another process."""

    scenario: Scenario | None
    again: Callable[[], Scenario]
    seed: str
    tasks: Sequence[_Task] = ()
    _dice: RandomDice = field(default_factory=RandomDice)
    _steppers: dict[bool, Stepper] = field(default_factory=dict)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Fights, (None, self.again, self.seed, self.tasks)

    def do(self, task: int) -> tuple[list[Ending], int]:
        """Each fight's ending, and about how many turns they all took."""
        self.scenario = self.scenario or self.again()
        return self.scenario.attempt(lambda scenario: self._play(scenario, *self.tasks[task]))

    def _play(self, scenario: Scenario, branch: int, fights: range) -> tuple[list[Ending], int]:
        if scenario.plain not in self._steppers:
            self._steppers[scenario.plain] = scenario.stepper(self._dice)
        stepper, endings, rounds = self._steppers[scenario.plain], [], 0
        with stepper.running(), branches_of(scenario.opening).taking(branch):
            for fight in fights:
                # Plays differ in how many dice they roll, so what follows them has a stream of its own.
                self._dice.stream.seed(f"{self.seed}/{fight}/play".encode(errors="replace"))
                stepper.begin()
                self._dice.stream.seed(f"{self.seed}/{fight}".encode(errors="replace"))
                endings.append(play_on(stepper))
                rounds += stepper.state[slots.ROUND] - scenario.opening.state[slots.ROUND] + 1
        # The first move and its seeds cost about as much as five turns.
        return endings, rounds * scenario.size + 5 * len(fights)


class Race:
    """Every branch gets some fights, and those that may be the best get more. `worth` scores an ending, from 0 to 1."""

    def __init__(
        self, scenario: Scenario, again: Callable[[], Scenario], request: Request, worth: Callable[[Ending], float]
    ) -> None:
        self._fights, self._request, self._worth = _Fights(scenario, again, request.seed), request, worth
        self._endings: list[list[Ending]] = [[] for _ in branches_of(scenario.opening).openings]

    def run(self, progress: Progress) -> None:
        """With no `sample` it counts turns and not time, so a seed gives one result."""
        running, most = list(range(len(self._endings))), self._request.otherwise
        if sample := self._request.sample:
            self._extend(running, sample, lambda done: progress(done, sample * len(running)))
            return
        turns = self._turns_in_a_fight(lambda: progress(0, 1))
        if turns * len(running) * _FEWEST_FIGHTS > _MOST_TURNS:
            raise Mistake("too-many-plays", count=len(running))
        total = min(most * len(running), max(int(_TURNS_WORTH_PLAYING / turns), 2 * _FEWEST_FIGHTS * len(running)))
        fights = total // 2 // len(running)
        while len(running) > 1 or not self._endings[running[0]]:
            self._extend(running, fights, lambda done: progress(done, total))
            running = self._level_with_best(running, _Z_GIVEN_UP)
            more = min(fights, most - fights, (total - sum(map(len, self._endings))) // len(running))
            if more < 1:
                break
            fights += more

    def _turns_in_a_fight(self, tick: Callable[[], None]) -> float:
        self._fights.tasks = [(n * len(self._endings) // _TRIAL_FIGHTS, range(n, n + 1)) for n in range(_TRIAL_FIGHTS)]
        turns = 0
        for task in range(_TRIAL_FIGHTS):
            turns += self._fights.do(task)[1]
            tick()
        return turns / _TRIAL_FIGHTS

    def _extend(self, branches: Sequence[int], fights: int, tell: Callable[[int], None]) -> None:
        """The branches take turns, so that work which is interrupted has something for each."""
        firsts = range(len(self._endings[branches[0]]), fights, _FIGHTS_IN_A_TASK)
        tasks = [(one, range(first, min(first + _FIGHTS_IN_A_TASK, fights))) for first in firsts for one in branches]
        self._fights.tasks, done = tasks, sum(map(len, self._endings))
        with closing(share(self._fights, len(tasks), self._request.jobs)) as results:
            for (branch, _), (endings, _) in zip(tasks, results, strict=True):
                self._endings[branch] += endings
                done += len(endings)
                tell(done)

    def level_with_best(self) -> list[int]:
        """The best branch, and those that may be behind it only by chance."""
        return self._level_with_best([branch for branch, endings in enumerate(self._endings) if endings], Z_95)

    def _level_with_best(self, branches: Sequence[int], z: float) -> list[int]:
        scores = {branch: list(map(self._worth, self._endings[branch])) for branch in branches}
        best = max(scores.values(), key=fmean, default=[])
        return [branch for branch in branches if not _is_behind(scores[branch], best, z)]

    def chances(self) -> dict[int, Chances]:
        """Of each branch that has had a fight."""
        return {branch: _estimated(endings) for branch, endings in enumerate(self._endings) if endings}


def _is_behind(scores: list[float], best: list[float], z: float) -> bool:
    """A paired test. One more fight that went the other way is assumed, so that a few which agree prove nothing."""
    gaps = [*(one - other for one, other in zip(best, scores, strict=False)), -1.0]
    mean = fmean(gaps)
    return mean > z * sqrt(fmean((gap - mean) ** 2 for gap in gaps) / len(gaps))


def _estimated(endings: list[Ending]) -> Chances:
    fights, counts = len(endings), Counter(endings)
    found = {one: Likelihood(count / fights, None, interval(count, fights)) for one, count in counts.items()}
    return Chances("sampled", fights, found, None)
