"""Expressions whose values are taken when a fight ends, and what is known of those values."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import sqrt
from typing import Any, NamedTuple

from duelscript.analysis.asking import flag_tokens
from duelscript.analysis.sampling import Z_95
from duelscript.analysis.stepping import line_up_of
from duelscript.checker.call_graph import check_purity
from duelscript.checker.context import Checker, Scope
from duelscript.checker.expressions import infer
from duelscript.compiler.building import call, op, routine
from duelscript.diagnostics import DuelscriptError, Mistake, Span
from duelscript.engine.program import Program
from duelscript.engine.steps import SetUp
from duelscript.model import slots
from duelscript.model.ir import Const, Return, Routine, Step, Typed
from duelscript.model.labels import Label
from duelscript.model.showing import plain
from duelscript.model.system import System
from duelscript.model.types import Choice, Number, Primitive, Type, definite
from duelscript.pipeline import CompiledGame
from duelscript.session.records import ResumePoint
from duelscript.syntax.ast.expressions import Expression
from duelscript.syntax.keywords import keywords_in
from duelscript.syntax.lexer import Token
from duelscript.syntax.parser import AUTHORS_KEYWORDS, parse


class Measure(NamedTuple):
    expression: str
    type: Type


def measuring(
    compiled: CompiledGame, opening: ResumePoint, expressions: Sequence[str]
) -> tuple[Program, tuple[Measure, ...]]:
    """The quiet program, made to take those measures as an `expect` after the fight's last line would."""
    if not expressions:
        return compiled.quiet, ()
    checker, routines = compiled.new_checker(), dict[str, Routine]()
    checker.line_up = line_up_of(opening)
    for expression in dict.fromkeys(expressions):
        with checker.report:
            routines[expression] = _checked(checker, *flag_tokens("--measure", expression))
    check_purity(checker)
    if checker.report.errors:
        raise DuelscriptError([*compiled.warnings, *checker.report.diagnostics], compiled.language)
    is_over = not opening.state[slots.FIGHTING] and not isinstance(opening.step, SetUp)
    last_event = [] if is_over else [call(compiled.system.built_in["fight ends"])]
    values = routine(0, lambda: [last_event, Return(op("list", *map(call, routines.values())))])
    measures = tuple(Measure(expression, one.gives or Primitive.NOTHING) for expression, one in routines.items())
    return compiled.quiet.measuring(values), measures


def _checked(checker: Checker, tokens: Sequence[Token], place: Span) -> Routine:
    if not tokens:
        raise Mistake("measure-missing", place)
    made = checker.routine("formula", Label((place.text,)), place, [])

    def read(syntax: Expression) -> Typed:
        return checker.leniently(lambda: infer.check(Scope(checker, made), syntax))

    try:
        typed = read(parse("condition", tokens, AUTHORS_KEYWORDS))
    except Mistake:
        # As in an `expect`, a word such as `each` is first taken for a part of a name.
        if not keywords_in(tokens) & AUTHORS_KEYWORDS:
            raise
        typed = read(parse("expression", tokens))
    if typed.type is Primitive.TRAIT and isinstance(typed.node, Const):
        owner = checker.system.fighters[checker.line_up[0]].label
        raise Mistake("measure-needs-owner", place, owner=owner, name=place.text)
    made.gives, made.body = typed.type, (Step(Return(typed.node), place),)
    checker.must_be_pure.append((typed.node, place))
    return made


class Share(NamedTuple):
    """`value` is as the rules hold it, and `shown` as JSON has it."""

    value: Any
    shown: Any
    p: float


@dataclass(frozen=True)
class Measured:
    """A measure over the fights that end. `weights` are the chances of its values, or counts if it was `sampled`."""

    system: System
    expression: str
    type: Type
    weights: Mapping[Any, Fraction | float]
    sampled: bool

    @cached_property
    def shares(self) -> list[Share]:
        """Numbers, flags and choices in their own order, anything else likeliest first, and a missing value last."""
        alike = defaultdict[str, list[Any]](list)
        for value, weight in self.weights.items():
            if weight:
                alike[repr(plain(self.system, value, self.type))].append(value)
        whole, type_ = sum(self.weights.values()), definite(self.type)
        shares = [
            Share(same[0], plain(self.system, same[0], type_), float(sum(self.weights[one] for one in same) / whole))
            for same in alike.values()
        ]

        def place(share: Share) -> tuple[Any, ...]:
            if share.value is None:
                return (1,)
            if isinstance(type_, Choice):
                return 0, list(type_.values).index(share.value)
            return (0, share.shown) if self.has_mean else (0, -round(share.p, 12), repr(share.shown))

        return sorted(shares, key=place)

    @property
    def is_number(self) -> bool:
        return isinstance(definite(self.type), Number) or definite(self.type) is Primitive.ROLL

    @property
    def has_mean(self) -> bool:
        return self.is_number or definite(self.type) is Primitive.FLAG

    @cached_property
    def _numbers(self) -> list[tuple[int, Fraction | float]]:
        present = ((value, weight) for value, weight in self.weights.items() if weight and value is not None)
        return [(plain(self.system, value, self.type), weight) for value, weight in present] if self.has_mean else []

    @cached_property
    def mean(self) -> float | None:
        """Over the fights in which it has a value. That of a flag is the chance of `yes`."""
        whole = sum(weight for _, weight in self._numbers)
        return float(sum(value * weight for value, weight in self._numbers) / whole) if whole else None

    @property
    def margin(self) -> float | None:
        """Half the width of a sampled mean's 95% interval."""
        fights = sum(count for _, count in self._numbers)
        if not self.sampled or self.mean is None or fights < 2:
            return None
        squares = sum(count * (value - self.mean) ** 2 for value, count in self._numbers)
        return Z_95 * sqrt(squares / (fights - 1) / fights)

    def to_json(self) -> dict[str, Any]:
        outcomes = [{"value": one.shown, "p": one.p} for one in self.shares]
        return {"expression": self.expression, "mean": self.mean, "outcomes": outcomes}
