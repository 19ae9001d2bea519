"""Rolls dice as one where the rules only compare them, with one result for each way that the comparisons come out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product, takewhile
from math import prod
from typing import Any

from duelscript.analysis.chance import Fork, small_fork
from duelscript.analysis.tailoring.residue import LOCAL, For, Give, If, Line, Statement, Writer
from duelscript.dice import Dice

_ROLL = re.compile(r"(x\d+) = (d\d+)\(\)")
_STATE_OR_CALL = re.compile(r"\b(S\[|[fm]\d+\()")
_MOST_COMBINATIONS = 2_000


class Merger:
    """`forks` has the merged rolls, by their names in the source."""

    def __init__(self, writer: Writer, rollers: Mapping[tuple[Dice, str], str], functions: dict[str, Any]) -> None:
        self.forks: dict[str, Fork] = {}
        self._writer, self._rollers, self._functions = writer, rollers, functions

    def merged(self, statements: list[Statement]) -> list[Statement]:
        for start, first in enumerate(statements):
            if _as_roll(first):
                rolls = {one[1]: one[2] for one in takewhile(bool, map(_as_roll, statements[start:])) if one}
                rest = statements[start + len(rolls) :]
                if fork := self._fork(rolls, rest):
                    self.forks[name := self._writer.fresh("j")] = fork
                    return [*statements[:start], Line(f"{', '.join(rolls)}, = {name}()", first.place), *rest]
                break
        return statements

    def _fork(self, rolls: Mapping[str, str], rest: Sequence[Statement]) -> Fork | None:
        tests = [(text, is_test) for text, is_test in _texts(rest, self._writer) if rolls.keys() & LOCAL.findall(text)]
        if not all(is_test and rolls.keys() >= set(LOCAL.findall(text)) for text, is_test in tests):
            return None
        dice = {name: roll for roll, name in self._rollers.items()}
        forks = [fork for name in rolls.values() if (fork := small_fork(*dice[name]))]
        if len(forks) < len(rolls) or prod(len(fork.values) for fork in forks) > _MOST_COMBINATIONS:
            return None
        names = {"__builtins__": {}, **self._functions, **self._writer.constants}
        verdicts = eval(f"lambda {', '.join(rolls)}: [{', '.join(text for text, _ in tests)}]", names)
        examples: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        weights: dict[tuple[Any, ...], int] = {}
        for combination in product(*(zip(fork.values, fork.weights, strict=True) for fork in forks)):
            values, shares = zip(*combination, strict=True)
            try:
                example = examples.setdefault(tuple(verdicts(*values)), values)
            except (TypeError, AttributeError):  # A test that an earlier one guards need not make sense alone.
                return None
            weights[example] = weights.get(example, 0) + prod(shares)
        return Fork(list(weights), list(weights.values()), sum(weights.values()))


def _as_roll(statement: Statement) -> re.Match[str] | None:
    return _ROLL.fullmatch(statement.text) if isinstance(statement, Line) else None


def _texts(statements: Sequence[Statement], writer: Writer) -> Iterator[tuple[str, bool]]:
    """Each piece of source, and whether it is a condition that reads no state."""
    for statement in statements:
        match statement:
            case Line(text, _):
                yield text, False
            case Give(value, _):
                yield writer.text(value), False
            case For(heading, body, _):
                yield heading, False
                yield from _texts(body, writer)
            case If(condition, then, otherwise, _):
                yield condition.text, not condition.firm and not _STATE_OR_CALL.search(condition.text)
                yield from _texts([*then, *otherwise], writer)
