"""Recognises the pools that can be worked out without trying every roll."""

from typing import NamedTuple

from duelscript.dice.expressions import Pool, Step

REROLLS = ("reroll", "reroll once")
_SELECTIONS = ("keep highest", "keep lowest", "drop highest", "drop lowest")


class Recipe(NamedTuple):
    """Modifiers in the usual order: roll again, explode, keep or drop, count. Any of them may be missing."""

    rerolls: tuple[Step, ...]
    explosion: Step | None
    selections: tuple[Step, ...]
    counting: Step | None

    def kept_ranks(self, count: int) -> range:
        """Which of that many dice are kept, when they are lined up from the lowest."""
        ranks = range(count)
        for step in self.selections:
            from_top = max(len(ranks) - step.number, 0)
            match step.modifier.shortcut:
                case "keep highest":
                    ranks = ranks[from_top:]
                case "drop highest":
                    ranks = ranks[:from_top]
                case "keep lowest":
                    ranks = ranks[: step.number]
                case _:
                    ranks = ranks[step.number :]
        return ranks


def recipe_of(pool: Pool) -> Recipe | None:
    """None if the modifiers are in another order, or one of them has no shortcut."""
    rerolls, rest = _leading(pool.modifiers, REROLLS)
    explosions, rest = _leading(rest, ("explode",))
    selections, rest = _leading(rest, _SELECTIONS)
    countings, rest = _leading(rest, ("count",))
    if rest or len(explosions) > 1 or len(countings) > 1:
        return None
    return Recipe(rerolls, next(iter(explosions), None), selections, next(iter(countings), None))


def _leading(steps: tuple[Step, ...], shortcuts: tuple[str, ...]) -> tuple[tuple[Step, ...], tuple[Step, ...]]:
    end = next((index for index, step in enumerate(steps) if step.modifier.shortcut not in shortcuts), len(steps))
    return steps[:end], steps[end:]
