"""Checks `set`, `add` and `take`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from duelscript.checker.context import Scope
from duelscript.checker.expressions import infer
from duelscript.checker.expressions.conversions import (
    EMPTY_LIST,
    coerce,
    common,
    comparable,
    measured,
    mismatch,
    with_totals,
    without,
)
from duelscript.diagnostics import Mistake, phrase
from duelscript.i18n.languages import vocabulary
from duelscript.model import slots
from duelscript.model.ir import Assign, Const, Each, IfPresent, Local, Node, Op, Slot, Typed, Variable
from duelscript.model.system import Trait
from duelscript.model.types import FIGHTERS, NUMBER, ListOf, Number, Primitive, Type, definite
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast import statements as s
from duelscript.syntax.ast.names import Name


class _Destination(NamedTuple):
    """The target of an assignment: the steps that locate it, its current value, and how to store a new one."""

    finding: tuple[Assign, ...]
    now: Typed
    store: Callable[[Node], Assign]


def change(scope: Scope, form: s.Change) -> Iterator[Assign]:
    if isinstance(form.destination, Name) and isinstance(variable := scope.names.get(form.destination.key), Variable):
        _widen(scope, variable, form)
    finding, now, store = _destination(scope, form.destination)
    yield from finding
    yield store(measured(bounded(scope, _new_value(scope, form, now), now.type), now.type))


def _stored(destination: Local | Slot, type_: Type, *finding: Assign) -> _Destination:
    return _Destination(finding, Typed(destination, type_), partial(Assign, destination))


def _destination(scope: Scope, syntax: e.Expression) -> _Destination:
    checker = scope.checker
    match syntax:
        case Name(key=key) if isinstance(variable := scope.names.get(key), Variable):
            return _stored(variable.local, variable.type)
        case Name(key=key) if trait := checker.symbols.fight_traits.get(key):
            return _stored(Slot(None, settable(trait, syntax).slot), trait.type)
        case Name(key=key) if vocabulary("values").get(key) == "turn_order":
            order = Slot(None, slots.ORDER)
            return _Destination((), Typed(order, FIGHTERS), lambda value: Assign(order, Op("in_line_up", (value,))))
        case e.MemberOf(whose, name) if trait := checker.symbols.traits.get(name.key):
            owner, local = infer.check(scope, whose, Primitive.FIGHTER), checker.local()
            if definite(owner.type) is Primitive.FIGHTER:
                finding = Assign(local, coerce(checker, owner, Primitive.FIGHTER, whose.place))
                return _stored(Slot(local, settable(trait, name).slot), trait.type, finding)
        case e.Operation("[]", (listed, position)):
            return _item(scope, _destination(scope, listed), position, listed)
    hints = [phrase("whose-trait")] * (infer.check(scope, syntax).type is Primitive.TRAIT)
    raise Mistake("cannot-set", syntax.place, *hints, name=syntax.place.text)


def _item(scope: Scope, whole: _Destination, position: e.Expression, syntax: e.Expression) -> _Destination:
    type_, local = definite(whole.now.type), scope.checker.local()
    if not isinstance(type_, ListOf):
        raise mismatch(syntax.place, phrase("type-any-list"), type_)
    items = coerce(scope.checker, whole.now, type_, syntax.place)
    finding = (*whole.finding, Assign(local, Op("offset_in", (items, infer.value(scope, position, NUMBER)))))
    now = Typed(Op("at", (items, local)), type_.item)
    return _Destination(
        finding, now, lambda value: whole.store(measured(Op("with_item", (items, local, value)), type_))
    )


def settable(trait: Trait, name: Name) -> Trait:
    if trait.derived or not trait.settable:
        raise Mistake("derived-trait", name.place, name=name.text)
    return trait


def _widen(scope: Scope, variable: Variable, form: s.Change) -> None:
    """A local that began as `nothing` or `[]` takes its type from what is first put in it."""
    if variable.type is Primitive.NOTHING or variable.type == EMPTY_LIST:
        given = infer.check(scope, form.value).type
        if form.operator == "+" and not isinstance(given, ListOf):
            given = ListOf(given)
        variable.type = common(variable.type, given) or variable.type


def _new_value(scope: Scope, form: s.Change, now: Typed) -> Node:
    if form.operator == "=":
        return infer.value(scope, form.value, now.type)
    held = definite(now.type)
    old = coerce(scope.checker, now, held, form.destination.place)
    if isinstance(held, ListOf) and form.operator == "+":
        return Op("joined", (old, _as_list(scope, form.value, held)))
    if isinstance(held, ListOf):
        return without(old, _as_list(scope, form.value, ListOf(with_totals(held.item), held.dice_field)), held)
    if isinstance(held, Number):
        return Op(form.operator, (old, infer.value(scope, form.value, NUMBER)))
    raise Mistake("cannot-add", form.destination.place, found=now.type)


def is_used_as_number(name: Name, statements: s.Block) -> bool:
    """Whether those lines assign anything but a roll to the local."""
    return any(
        form.operator != "=" or not isinstance(form.value, e.Roll)
        for form in s.forms_in(statements)
        if isinstance(form, s.Change) and isinstance(form.destination, Name) and form.destination.key == name.key
    )


def _as_list(scope: Scope, syntax: e.Expression, type_: ListOf) -> Node:
    typed = infer.check(scope, syntax, type_ if isinstance(syntax, e.ListOf) else type_.item)
    if isinstance(definite(typed.type), ListOf) and not comparable(typed.type, type_.item):
        return coerce(scope.checker, typed, type_, syntax.place)
    return Op("list", (coerce(scope.checker, typed, type_.item, syntax.place),))


def bounded(scope: Scope, node: Node, type_: Type) -> Node:
    """The value, checked against the bounds of a number's type."""
    number = definite(type_)
    if isinstance(type_, ListOf) and _has_bounds(type_):
        item = scope.checker.local()
        return Each(item, node, None, None, bounded(scope, item, type_.item))
    if not isinstance(number, Number) or (
        isinstance(node, Const) and (node.value is None or number.allows(node.value))
    ):
        return node
    lowest, highest = number.bounds
    if number == type_:
        return Op("within", (node, Const(lowest), Const(highest)))
    local = scope.checker.local()
    return IfPresent(local, node, Op("within", (local, Const(lowest), Const(highest))), Const(None))


def _has_bounds(type_: Type) -> bool:
    type_ = definite(type_)
    return _has_bounds(type_.item) if isinstance(type_, ListOf) else isinstance(type_, Number) and type_ != NUMBER
