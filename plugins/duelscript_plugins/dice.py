"""The standard dice and modifiers. `docs/dice.md` says what each means."""

from collections.abc import Sequence

from duelscript import DiceModifier, Handful, NamedDie, NumberedDie, hookimpl


@hookimpl
def duelscript_dice() -> list[NamedDie | NumberedDie | DiceModifier]:
    return [
        NumberedDie(one_to),
        NamedDie(("%",), one_to(100)),
        NamedDie(("F", "Ф"), (-1, 0, 1)),
        DiceModifier(("kh",), keep_highest, takes="number", shortcut="keep highest"),
        DiceModifier(("kl",), keep_lowest, takes="number", shortcut="keep lowest"),
        DiceModifier(("dh",), drop_highest, takes="number", shortcut="drop highest"),
        DiceModifier(("dl",), drop_lowest, takes="number", shortcut="drop lowest"),
        DiceModifier(("!",), explode, takes="optional test", shortcut="explode"),
        DiceModifier(("r",), reroll, takes="test", shortcut="reroll"),
        DiceModifier(("ro",), reroll_once, takes="test", shortcut="reroll once"),
        DiceModifier(("cs",), count_successes, takes="test", shortcut="count"),
    ]


def one_to(sides: int) -> range:
    return range(1, sides + 1)


def keep_highest(dice: Handful) -> Sequence[int]:
    return dice.faces[: dice.number]


def keep_lowest(dice: Handful) -> Sequence[int]:
    return dice.faces[::-1][: dice.number]


def drop_highest(dice: Handful) -> Sequence[int]:
    return dice.faces[dice.number :]


def drop_lowest(dice: Handful) -> Sequence[int]:
    return dice.faces[::-1][dice.number :]


def explode(dice: Handful) -> Sequence[int]:
    faces = []
    for face in dice.faces:
        faces.append(face)
        while dice.matches(faces[-1]):
            faces.append(dice.roll())
    return faces


def reroll(dice: Handful) -> Sequence[int]:
    faces = []
    for face in dice.faces:
        while dice.matches(face):
            face = dice.roll()
        faces.append(face)
    return faces


def reroll_once(dice: Handful) -> Sequence[int]:
    return [dice.roll() if dice.matches(face) else face for face in dice.faces]


def count_successes(dice: Handful) -> int:
    return sum(map(dice.matches, dice.faces))
