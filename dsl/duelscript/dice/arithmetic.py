"""What the operators do to two totals."""

import operator
from collections.abc import Callable, Mapping

from duelscript import limits
from duelscript.diagnostics import Mistake

OPERATIONS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "=": lambda left, right: int(left == right),
    "!=": lambda left, right: int(left != right),
    "<": lambda left, right: int(left < right),
    "<=": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    ">=": lambda left, right: int(left >= right),
}


def calculate(sign: str, left: int, right: int) -> int:
    if sign == "/" and right == 0:
        raise Mistake("dice-divided-by-zero")
    return in_range(OPERATIONS[sign](left, right))


def in_range(number: int) -> int:
    if not limits.SMALLEST_NUMBER <= number <= limits.LARGEST_NUMBER:
        raise too_large()
    return number


def too_large() -> Mistake:
    return Mistake("dice-number-too-large", lowest=limits.SMALLEST_NUMBER, highest=limits.LARGEST_NUMBER)
