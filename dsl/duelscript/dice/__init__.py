"""Dice: reading a term, rolling an expression, and working out what it can give and how often."""

from duelscript.dice.additions import Addition, DiceModifier, Handful, NamedDie, NumberedDie
from duelscript.dice.chances import distribution, outcomes
from duelscript.dice.describing import describe
from duelscript.dice.expressions import Arithmetic, Constant, Dice, Die, Pool, Variable, bind, variables, with_count
from duelscript.dice.notation import Notation
from duelscript.dice.reach import Totals, totals
from duelscript.dice.rolling import NoSuchFace, Roll, Shown, roll
from duelscript.dice.stream import seeded_choice, seeded_face
from duelscript.dice.weights import Distribution

__all__ = [
    "Addition",
    "Arithmetic",
    "Constant",
    "Dice",
    "DiceModifier",
    "Die",
    "Distribution",
    "Handful",
    "NamedDie",
    "NoSuchFace",
    "Notation",
    "NumberedDie",
    "Pool",
    "Roll",
    "Shown",
    "Totals",
    "Variable",
    "bind",
    "describe",
    "distribution",
    "outcomes",
    "roll",
    "seeded_choice",
    "seeded_face",
    "totals",
    "variables",
    "with_count",
]
