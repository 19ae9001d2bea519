"""Every declared fighter against every other, with each opening, and what that says of them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from duelscript.model.ir import Op, Routine, walk
from duelscript.model.system import System
from duelscript.model.types import Primitive, definite

BEST_PLAY, ESTIMATED = "best play", "estimated"
_ROUNDING = 1e-9


class Match(NamedTuple):
    """The opener's chances. A fight that never ends is a draw. `margin` bounds the sampling error of `win - loss`."""

    method: str
    win: float
    draw: float
    loss: float
    margin: float = _ROUNDING

    @property
    def score(self) -> float:
        return self.win + self.draw / 2

    @property
    def is_verdict(self) -> bool:
        """Whether it is a win, a draw or a loss with no dice, and not a set of chances."""
        return self.method == BEST_PLAY or (self.method == ESTIMATED and not self.is_sampled)

    @property
    def is_sampled(self) -> bool:
        return self.method == "sampled" or self.margin > _ROUNDING


@dataclass(frozen=True)
class Matrix:
    """`matches` is keyed by the opener and the other. A table that was cut short lacks some pairs.

    A table for `only` one fighter has their pairs alone, and judges nobody else.
    """

    fighters: tuple[int, ...]
    matches: dict[tuple[int, int], Match]
    only: int | None = None

    @property
    def judged(self) -> tuple[int, ...]:
        return self.fighters if self.only is None else (self.only,)

    @property
    def openings(self) -> list[tuple[int, int]]:
        """The keys of a complete table, with the two of each pair together."""
        pairs = [pair for pair in combinations(self.fighters, 2) if self.only is None or self.only in pair]
        return [opening for one, other in pairs for opening in ((one, other), (other, one))]

    @property
    def complete(self) -> bool:
        return len(self.matches) == len(self.openings)

    def beats(self, one: int, other: int) -> bool:
        """Whether the one wins more often than the other, over both openings and beyond doubt."""
        opening, answering = self.matches[one, other], self.matches[other, one]
        lead = opening.win - opening.loss + answering.loss - answering.win
        return bool(lead > (opening.margin**2 + answering.margin**2) ** 0.5)

    def opponents(self, one: int) -> list[int]:
        return [other for other in self.fighters if (one, other) in self.matches and one in self.judged]

    def score_against(self, one: int, other: int) -> float:
        return (1 + self.matches[one, other].score - self.matches[other, one].score) / 2

    def score(self, one: int) -> float | None:
        """The share of their fights that they win, with a draw as a half."""
        shares = [self.score_against(one, other) for other in self.opponents(one)]
        return sum(shares) / len(shares) if shares else None

    @cached_property
    def ranking(self) -> list[int]:
        return sorted(self.fighters, key=lambda one: (one not in self.judged, -round(self.score(one) or 0, 9)))

    def _beaten(self, count: int) -> list[int]:
        judged = (one for one in self.fighters if len(self.opponents(one)) == len(self.fighters) - 1)
        return [one for one in judged if sum(self.beats(one, other) for other in self.opponents(one)) == count]

    @property
    def beat_everyone(self) -> list[int]:
        return self._beaten(len(self.fighters) - 1)

    @property
    def beat_nobody(self) -> list[int]:
        return self._beaten(0)

    @property
    def only_draw(self) -> list[tuple[int, int]]:
        drawn = {pair for pair, match in self.matches.items() if not match.win and not match.loss}
        return [pair for pair in combinations(self.fighters, 2) if pair in drawn and pair[::-1] in drawn]

    @property
    def opener(self) -> tuple[float, float, float]:
        """The opener's mean chances of a win, a draw and a loss."""
        matches, count = self.matches.values(), len(self.matches) or 1
        wins, draws, losses = (sum(match[column] for match in matches) / count for column in (1, 2, 3))  # type: ignore[misc]
        return wins, draws, losses


def contenders(system: System) -> tuple[int, ...]:
    """The declared fighters, less those whom an entry names for an effect that seats them."""
    named = {
        (use.effect, argument)
        for row in system.rows
        for use in row.uses
        for parameter, argument in zip(use.effect.parameters, use.arguments, strict=False)
        if definite(parameter.type) is Primitive.FIGHTER
    }
    seated = {fighter for effect, fighter in named if _seats(effect.routine, set())}
    return tuple(fighter for fighter in system.fighters if fighter not in seated)


def _seats(routine: Routine, seen: set[Routine]) -> bool:
    seen.add(routine)
    if any(type(part) is Op and part.name == "seat" for part in walk(routine.steps)):
        return True
    return any(_seats(callee, seen) for callee in routine.calls if callee not in seen)
