"""What a plugin can add to the dice notation: dice, and letters that change a roll."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

Shortcut: TypeAlias = Literal[
    "keep highest", "keep lowest", "drop highest", "drop lowest", "explode", "reroll", "reroll once", "count"
]


class NamedDie(NamedTuple):
    """A die that is typed as `d` and one of its names, such as `dF`. A face listed twice is twice as likely."""

    names: tuple[str, ...]
    faces: Sequence[int]


class NumberedDie(NamedTuple):
    """The dice that are typed as `d` and a number. `faces` gives the faces for that number."""

    faces: Callable[[int], Sequence[int]]


class Handful:
    """What a modifier works on.

    `faces` are those of the dice kept so far, highest first. `number` is the number typed after the modifier, and
    `matches` tells whether a face meets the test typed there. `roll` rolls one more die and gives its face.
    """

    __slots__ = ("faces", "matches", "number", "roll")

    def __init__(
        self, faces: tuple[int, ...], number: int, matches: Callable[[int], bool], roll: Callable[[], int]
    ) -> None:
        self.faces = faces
        self.number = number
        self.matches = matches
        self.roll = roll


class DiceModifier(NamedTuple):
    """Letters after the dice, such as the `kh` of `4d6kh3`.

    `apply` returns the faces to keep, or else a number: the total of the dice, which all stay. `takes` is what may be
    typed after the letters. A `shortcut` promises that `apply` does just what the shortcut says, so that odds can be
    worked out without trying every roll.
    """

    names: tuple[str, ...]
    apply: Callable[[Handful], Sequence[int] | int]
    takes: Literal["nothing", "number", "test", "optional test"] = "nothing"
    shortcut: Shortcut | None = None


Addition: TypeAlias = NamedDie | NumberedDie | DiceModifier
