"""Where a scripted fight's dice come from: a line's pins, then `dice` lines, then the seed."""

from collections import deque
from collections.abc import Callable, Iterable
from copy import copy

from duelscript.diagnostics import Mistake
from duelscript.dice import Die, seeded_choice, seeded_face
from duelscript.engine.driver import Interruption
from duelscript.syntax.story import Face

Pins = deque[Face]


class DieWanted(Interruption):
    """The fight waits for a die that it may not roll."""

    def __init__(self, die: Die, roller: int | None) -> None:
        self.die = die
        self.roller = roller


class Cup:
    """The dice of one fight. With no seed it rolls nothing; when `manual`, it uses the seed only for `random`."""

    def __init__(self, seed: str | None, fight: int, *, manual: bool) -> None:
        self.queue: Pins = deque()
        self.by_chance = False
        self._seed, self._fight, self._manual = seed, fight, manual
        self._dice = self._choices = 0

    def copy(self) -> "Cup":
        other = copy(self)
        other.queue = self.queue.copy()
        return other

    def face(self, die: Die, roller: int | None, pins: Pins | None, more: Callable[[], Iterable[Face]]) -> int:
        """`more` gives the faces of a `dice` line, if that is next."""
        if not pins and not self.queue:
            self.queue += more()
        if source := pins or self.queue:
            value, place = source.popleft()
            if value not in die.faces:
                raise Mistake("no-such-face", place, face=value, die=die.name)
        elif self._manual or self._seed is None:
            raise DieWanted(die, roller)
        else:
            value, self.by_chance = seeded_face(self._seed, self._fight, self._dice, die), True
        self._dice += 1
        return value

    def choose(self, count: int) -> int:
        self._choices += 1
        self.by_chance = True
        return seeded_choice(self._seed or "", self._fight, self._choices - 1, count)
