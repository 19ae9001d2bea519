"""An entry's table, with the chance of each of its tiers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise, product
from math import inf, prod
from operator import ge
from typing import NamedTuple

from duelscript.diagnostics import Mistake, Span
from duelscript.dice import Dice, Variable, bind, describe, variables
from duelscript.dice.chances import odds_effort
from duelscript.dice.cumulative import Cumulative, cumulative
from duelscript.dice.effort import sharing
from duelscript.i18n.languages import Language
from duelscript.i18n.numbers import number
from duelscript.model.system import Entry, Row, System
from duelscript.model.types import ListOf, definite
from duelscript.render.paper import words
from duelscript.render.paper.rows import Rows
from duelscript.syntax.ast.declarations import Totals

_MOST_CASES = 8


class Tier(NamedTuple):
    """It has a chance for each of its table's cases."""

    totals: str
    effects: str
    text: str | None
    chances: tuple[Fraction, ...]


class RollTable(NamedTuple):
    """Dice with a modifier have a case for each of its values, and other dice one case with no name.

    There are no cases if the chances are too hard to work out. `usual_case` is the index of the first case that reaches
    the entry's own fields of the modifiers' names: with `level: 3` and `roll: d6 + level`, that of level 3.
    """

    entry: str
    kind: str
    place: Span
    dice: str
    cases: tuple[str, ...]
    tiers: tuple[Tier, ...]
    usual_case: int


def table_fields(entry: Entry) -> dict[str, str]:
    """From the name of each of the entry's tables to that of the field with its dice."""
    types = {name: definite(field.type) for name, field in entry.kind.fields.items()}
    return {name: one.dice_field for name, one in types.items() if isinstance(one, ListOf) and one.dice_field}


class RollTables:
    """Makes the tables of one document, whose chances share one budget of work."""

    def __init__(self, system: System, rows: Rows, language: Language) -> None:
        self._system, self._rows, self._language = system, rows, language
        self._cumulative = sharing(odds_effort(), cumulative)

    def of(self, entry: Entry, as_rolled: Callable[[Dice], Dice] = lambda dice: dice) -> Iterator[RollTable]:
        system, language = self._system, self._language
        values = system.fields_of(entry)
        for name, dice_field in table_fields(entry).items():
            if values[name] and values[dice_field] is not None:
                dice = as_rolled(values[dice_field])
                cases = self._cases(dice)
                tiers = tuple(
                    _tier(self._rows, system.rows[row], list(cases.values()), language) for row in values[name]
                )
                names = entry.label.word(language), entry.kind.label.word(language)
                usual = _usual_case(variables(dice), values) if cases else 0
                yield RollTable(*names, entry.place, describe(dice, language), tuple(cases), tiers, usual)

    def chances(
        self, dice: Dice, rows: Sequence[Row], fields: Mapping[str, object]
    ) -> tuple[tuple[str, ...], int, list[tuple[Fraction, ...]]]:
        """The cases, the usual one, and each row's chance in each. The rows need not make a whole table."""
        cases = self._cases(dice)
        usual = _usual_case(variables(dice), fields) if cases else 0
        return tuple(cases), usual, [_chances(row, list(cases.values())) for row in rows]

    def _cases(self, dice: Dice) -> dict[str, Cumulative]:
        unknown, cases = variables(dice), {}
        for values in product(*_values_to_try(unknown)):
            given = dict(zip(unknown, values, strict=True))
            name = ", ".join(f"{self._language.pick(variable.names)} {value}" for variable, value in given.items())
            try:
                cases[name] = self._cumulative(bind(dice, given.__getitem__))
            except Mistake:
                return {}
        return cases


def _usual_case(unknown: tuple[Variable, ...], fields: Mapping[str, object]) -> int:
    own = [fields.get(variable.key) for variable in unknown]
    least = [value if isinstance(value, int) else -inf for value in own]
    cases = enumerate(product(*_values_to_try(unknown)))
    return next((index for index, values in cases if all(map(ge, values, least))), 0)


def _values_to_try(unknown: tuple[Variable, ...]) -> Sequence[Sequence[int]]:
    """Every value if they are few, else the bounds, and 0 where there is none."""
    bounds = [(variable.lowest, variable.highest) for variable in unknown]
    closed = [(lowest, highest) for lowest, highest in bounds if lowest is not None and highest is not None]
    if len(closed) == len(bounds) and prod(highest - lowest + 1 for lowest, highest in closed) <= _MOST_CASES:
        return [range(lowest, highest + 1) for lowest, highest in closed]
    ends = [sorted({end for end in pair if end is not None} or {0}) for pair in bounds]
    return ends if prod(map(len, ends)) <= _MOST_CASES else [[]]


def _tier(rows: Rows, row: Row, cases: list[Cumulative], language: Language) -> Tier:
    totals = ", ".join(_totals(one, language) for one in row.totals)
    return Tier(totals, rows.sentence(row), row.text.word(language) if row.text else None, _chances(row, cases))


def _chances(row: Row, cases: list[Cumulative]) -> tuple[Fraction, ...]:
    covered = list(_covered(row))
    return tuple(Fraction(sum(case.weight(*part) for part in covered), case.denominator) for case in cases)


def _covered(row: Row) -> Iterator[tuple[float, float, int]]:
    """The row's totals as `(start, stop, parity)`, with no total twice. Between two bounds only parity matters."""
    starts = {lowest for lowest, _, _ in row.totals if lowest is not None}
    cuts = sorted(starts | {highest + 1 for _, highest, _ in row.totals if highest is not None}) or [0]
    for (start, stop), near in zip(pairwise([-inf, *cuts, inf]), [cuts[0] - 2, *cuts], strict=True):
        yield from ((start, stop, total % 2) for total in (near, near + 1) if total < stop and row.covers(total))


def _totals(totals: Totals, language: Language) -> str:
    lowest, highest, parity = totals
    if parity is not None:
        return words("odd" if parity else "even", language)
    if lowest is None or highest is None:
        return f"≤ {highest}" if lowest is None else f"{lowest}+"
    return str(lowest) if lowest == highest else f"{lowest}–{highest}" if lowest >= 0 else f"{lowest} … {highest}"


def percent(chance: Fraction, language: Language) -> str:
    """To a tenth, but never 0% or 100% unless it is exactly that."""
    tenths = round(chance * 1000)
    if 0 < chance < 1 and tenths in (0, 1000):
        return f">{percent(Fraction(999, 1000), language)}" if tenths else f"<{percent(Fraction(1, 1000), language)}"
    return number(tenths / 10, "g", language.code) + "%"
