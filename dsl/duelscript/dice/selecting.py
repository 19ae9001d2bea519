"""The chances of keeping some of many dice, which icepool works out without trying every handful."""

from collections.abc import Hashable
from typing import Any, TypeVar

from duelscript.dice.effort import Effort
from duelscript.dice.enumerating import count_handfuls
from duelscript.dice.modifying import Faces, highest_first
from duelscript.dice.weights import Distribution, certain, mapped, summed

K = TypeVar("K", bound=Hashable)


def sums(one: Distribution[int], count: int, ranks: range, effort: Effort) -> Distribution[int]:
    """The sum of the dice at those ranks, from the lowest, among `count` dice like `one`."""
    if len(ranks) in (0, count):
        return summed(one, len(ranks), effort)
    return _chances(_kept(one, count, ranks).sum())


def counts(
    one: Distribution[int], count: int, ranks: range, span: tuple[float, float], effort: Effort
) -> Distribution[int]:
    """How many of the dice at those ranks show a face within the span."""
    # Only the side of the span that a face is on matters, and that keeps the faces in order.
    sides = mapped(one, lambda face: (face > span[1]) - (face < span[0]))
    return _chances(_kept(sides, count, ranks).keep_outcomes([0]).size()) if ranks else certain(0)


def handfuls(one: Distribution[int], count: int, ranks: range, effort: Effort) -> Distribution[Faces]:
    """The faces of the dice at those ranks."""
    if not ranks:
        return certain(())
    effort.spend(count_handfuls(len(one.weights), len(ranks)) * 50)
    return mapped(_chances(_kept(one, count, ranks).expand()), highest_first)


def _kept(one: Distribution[int], count: int, ranks: range) -> Any:
    import icepool  # type: ignore[import-untyped]

    return icepool.Die(one.weights).pool(count).keep([int(rank in ranks) for rank in range(count)])


def _chances(die: Any) -> Distribution[Any]:
    return Distribution(dict(die.items()), die.denominator())
