"""Checks the operators: logic, comparison, arithmetic and the like."""

from collections.abc import Callable

from duelscript.checker.context import Scope
from duelscript.checker.expressions import infer
from duelscript.checker.expressions.conversions import (
    ROWS,
    by_total,
    coerce,
    common,
    comparable,
    is_numeric,
    may_act,
    when_present,
    without,
)
from duelscript.checker.expressions.resolve import meanings
from duelscript.diagnostics import Mistake, phrase
from duelscript.dice import Arithmetic
from duelscript.model.ir import Const, IfPresent, Node, Op, Typed
from duelscript.model.types import NUMBER, ListOf, Maybe, Primitive, Type, definite, may_be_missing, maybe
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast.names import Name

_NO = Const(False)
Hint = Callable[[Type], Type]


def operation(scope: Scope, syntax: e.Operation, hint: Type | None) -> Typed:
    operator, operands = syntax.operator, syntax.operands
    match operator:
        case "and" | "or" | "not":
            return Typed(Op(operator, tuple(infer.condition(scope, one) for one in operands)), Primitive.FLAG)
        case "=" | "!=":
            return Typed(_equality(scope, syntax), Primitive.FLAG)
        case "<" | "<=" | ">" | ">=":
            return Typed(_ordering(scope, syntax), Primitive.FLAG)
        case "in" | "not in":
            return Typed(_membership(scope, syntax), Primitive.FLAG)
        case "if":
            test = infer.condition(scope, operands[0])
            branches = [(infer.check(scope, one, hint), one.place) for one in operands[1:]]
            nodes, type_ = infer.unify(scope, branches)
            return Typed(Op("if", (test, *nodes)), type_)
        case "otherwise":
            return _fallback(scope, operands[0], operands[1], hint)
        case "..":
            return Typed(Op("numbers", tuple(infer.value(scope, one, NUMBER) for one in operands)), ListOf(NUMBER))
        case "[]":
            listed, item = infer.items(scope, operands[0])
            return Typed(Op("item", (listed, infer.value(scope, operands[1], NUMBER))), maybe(item))
    return _arithmetic(scope, syntax, hint)


def _same(type_: Type) -> Type:
    return type_


def _member_type(type_: Type) -> Type:
    type_ = definite(type_)
    return type_.item if isinstance(type_, ListOf) else Primitive.EFFECT if type_ in ROWS else Primitive.NOTHING


def _pair(scope: Scope, syntax: e.Operation, for_left: Hint = _same, for_right: Hint = _same) -> tuple[Typed, Typed]:
    """Checks both operands. The type of each picks the meaning of an ambiguous name in the other."""
    left, right = syntax.operands
    if isinstance(left, Name) and isinstance(right, Name):
        for one in meanings(scope, left):
            for other in meanings(scope, right):
                if comparable(one.type, for_left(other.type)):
                    first = infer.check(scope, left, for_left(other.type))
                    return first, infer.check(scope, right, one.type if for_left is _same else other.type)
    elif isinstance(left, Name | e.ListOf) and not isinstance(right, e.ListOf):
        second = infer.check(scope, right)
        return infer.check(scope, left, for_left(second.type)), second
    first = infer.check(scope, left)
    return first, infer.check(scope, right, for_right(first.type))


def _unfit(scope: Scope, syntax: e.Operation, left: Typed, right: Typed) -> Mistake:
    if scope.is_condition and any(_are_written_dice(one) for one in (left, right)):
        return Mistake("roll-in-a-condition", syntax.place)
    hints = [phrase("habit-roll")] * (Primitive.DICE in (left.type, right.type))
    hints += [phrase("whose-trait")] * (Primitive.TRAIT in (left.type, right.type))
    return Mistake("operands-unfit", syntax.place, *hints, operator=syntax.operator, left=left.type, right=right.type)


def _are_written_dice(typed: Typed) -> bool:
    return typed.type is Primitive.DICE and isinstance(typed.node, Const)


def _negated(node: Node, negate: bool) -> Node:
    return Op("not", (node,)) if negate else node


def _kinds_under(scope: Scope, names: tuple[str, ...]) -> Const:
    kinds = scope.checker.system.kinds
    return Const(frozenset({*names, *(kind.label.name for name in names for kind in kinds[name].concrete)}))


def _equality(scope: Scope, syntax: e.Operation) -> Node:
    left, right = _pair(scope, syntax)
    unequal = syntax.operator == "!="
    if Primitive.NOTHING in (left.type, right.type):
        other = right if left.type is Primitive.NOTHING else left
        if isinstance(definite(other.type), ListOf):
            return _negated(Op("bool", (other.node,)), not unequal)
        return _negated(Op("is_missing", (other.node,)), unequal)
    shared = common(definite(left.type), definite(right.type))
    if shared is None or not comparable(left.type, right.type):
        raise _unfit(scope, syntax, left, right)
    if any(_are_written_dice(one) and is_numeric(other.type) for one, other in ((left, right), (right, left))):
        hints = [phrase("habit-roll")] * (not scope.is_condition)
        scope.checker.report.warning("dice-not-rolled", syntax.place, *hints)
    compared = NUMBER if shared is Primitive.ROLL else shared

    def build(one: Typed, other: Typed) -> Node:
        a, b = (by_total(coerce(scope.checker, side, compared, syntax.place), compared) for side in (one, other))
        if shared is Primitive.KIND and isinstance(a, Const) != isinstance(b, Const):
            kind, named = (a, b) if isinstance(b, Const) else (b, a)
            assert isinstance(named, Const)
            return _negated(Op("in", (kind, _kinds_under(scope, (named.value,)))), unequal)
        if isinstance(shared, ListOf) and not any(map(_is_written_out, (a, b))):
            a = Op("measured", (a,))
        if shared is Primitive.DURATION:
            return _negated(Op("same_duration", (a, b)), unequal)
        return Op(syntax.operator, (a, b))

    return when_present(scope.checker, [left, right], build, _NO)


def _is_written_out(items: Node) -> bool:
    return isinstance(items, Op) and items.name == "list"


def _ordering(scope: Scope, syntax: e.Operation) -> Node:
    left, right = (infer.check(scope, one, NUMBER) for one in syntax.operands)

    def build(one: Typed, other: Typed) -> Node:
        if one.type is Primitive.DURATION and other.type is Primitive.DURATION:
            return Op(syntax.operator, (Op("longer_by", (one.node, other.node)), Const(0)))
        if not (is_numeric(one.type) and is_numeric(other.type)):
            raise _unfit(scope, syntax, left, right)
        a, b = (coerce(scope.checker, side, NUMBER, syntax.place) for side in (one, other))
        rolled = isinstance(a, Op) and a.name == "roll_total" and isinstance(a.operands[2], Const)
        if isinstance(a, Op) and rolled and syntax.operator in (">=", ">") and not may_act(b):
            # The log shows the total that the roll needed, so the right side is evaluated once, before the roll.
            local = scope.checker.local()
            needed = local if syntax.operator == ">=" else Op("+", (local, Const(1)))
            roll = Op("roll_total", (*a.operands[:2], needed, *a.operands[3:]))
            return IfPresent(local, b, Op(syntax.operator, (roll, local)), _NO)
        return Op(syntax.operator, (a, b))

    return when_present(scope.checker, [left, right], build, _NO)


def _membership(scope: Scope, syntax: e.Operation) -> Node:
    left, right = _pair(scope, syntax, _member_type, ListOf)
    holder = definite(right.type)
    if not (isinstance(holder, ListOf) or holder in ROWS) or not comparable(left.type, _member_type(holder)):
        raise _unfit(scope, syntax, left, right)

    def build(item: Typed, whole: Typed) -> Node:
        if holder in ROWS:
            test = Op("has_effect", (item.node, whole.node))
        elif item.type is Primitive.KIND and isinstance(whole.node, Const):
            test = Op("in", (item.node, _kinds_under(scope, whole.node.value)))
        elif is_numeric(item.type):
            sought = coerce(scope.checker, item, NUMBER, syntax.place)
            test = Op("in", (sought, coerce(scope.checker, whole, ListOf(Maybe(NUMBER)), syntax.place)))
        else:
            test = Op("in", (by_total(*item), by_total(*whole)))
        return _negated(test, syntax.operator == "not in")

    return when_present(scope.checker, [left, right], build, _NO)


def _fallback(scope: Scope, first: e.Expression, second: e.Expression, hint: Type | None) -> Typed:
    preferred = infer.check(scope, first, hint)
    spare = infer.check(scope, second, hint or preferred.type)
    if preferred.type is Primitive.NOTHING and isinstance(preferred.node, Const):
        return spare
    local = scope.checker.local()
    present = Typed(local, spare.type if preferred.type is Primitive.NOTHING else definite(preferred.type))
    (then, otherwise), type_ = infer.unify(scope, [(present, first.place), (spare, second.place)])
    return Typed(IfPresent(local, preferred.node, then, otherwise), type_)


def _arithmetic(scope: Scope, syntax: e.Operation, hint: Type | None) -> Typed:
    left = infer.check(scope, syntax.operands[0], hint)
    listed = isinstance(definite(left.type), ListOf)
    right = infer.check(scope, syntax.operands[1], left.type if listed else NUMBER)
    operator, shared = syntax.operator, common(definite(left.type), definite(right.type))
    if shared and is_numeric(shared):
        shared = NUMBER
    gives: Type
    sides = {definite(left.type), definite(right.type)}
    if operator == "*" and Primitive.DURATION in sides and any(map(is_numeric, sides)):
        return _scaled(scope, syntax, left, right)
    if shared is Primitive.DURATION and operator in "+-":
        name, gives = ("duration_sum" if operator == "+" else "duration_difference"), shared
    elif isinstance(shared, ListOf) and operator in "+-":
        name, gives = ("joined" if operator == "+" else "without"), shared
    elif shared is Primitive.DURATION and operator == "/":
        name, gives = "duration_ratio", NUMBER
    elif shared is Primitive.DICE or shared == NUMBER:
        name, gives = operator, shared
    else:
        raise _unfit(scope, syntax, left, right)

    def build(one: Typed, other: Typed) -> Node:
        a, b = (coerce(scope.checker, side, shared or NUMBER, syntax.place) for side in (one, other))
        if name == "without":
            return without(a, b, gives)
        if shared is not Primitive.DICE:
            return Op(name, (a, b))
        if isinstance(a, Const) and isinstance(b, Const):
            return Const(Arithmetic(operator, a.value, b.value))
        return Op("combine_dice", (Const(operator), a, b))

    missing = may_be_missing(left.type) or may_be_missing(right.type)
    return Typed(when_present(scope.checker, [left, right], build), maybe(gives) if missing else gives)


def _scaled(scope: Scope, syntax: e.Operation, left: Typed, right: Typed) -> Typed:
    duration, factor = (left, right) if definite(left.type) is Primitive.DURATION else (right, left)
    pairs = ((duration, Primitive.DURATION), (factor, NUMBER))
    operands = tuple(coerce(scope.checker, typed, type_, syntax.place) for typed, type_ in pairs)
    return Typed(Op("duration_product", operands), Primitive.DURATION)
