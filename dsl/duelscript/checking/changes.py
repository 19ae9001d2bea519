"""Checks `set`, `add` and `take`."""

from collections.abc import Iterator

from duelscript import limits
from duelscript.checking import expressions
from duelscript.checking.context import Scope
from duelscript.checking.conversions import EMPTY_LIST, coerce, common, comparable
from duelscript.diagnostics import Mistake
from duelscript.model import slots
from duelscript.model.code import Assign, Const, IfPresent, Local, Node, Op, Slot, Typed, Variable
from duelscript.model.game import Trait
from duelscript.model.types import FIGHTERS, NUMBER, ListOf, Number, Plain, Type, definite
from duelscript.syntax import expressions as e
from duelscript.syntax import statements as s
from duelscript.syntax.names import Name
from duelscript.text.languages import vocabulary


def change(scope: Scope, form: s.Change) -> Iterator[Assign]:
    place, checker = form.destination, scope.checker
    if isinstance(place, e.MemberOf):
        trait = checker.traits.get(place.name.key)
        owner = expressions.check(scope, place.owner, Plain.FIGHTER)
        if trait is None or definite(owner.type) is not Plain.FIGHTER:
            expressions.check(scope, place)
            raise Mistake("cannot-set", place.place, name=place.place.text)
        local = checker.local()
        yield Assign(local, coerce(checker, owner, Plain.FIGHTER, place.owner.place))
        yield _changed(scope, form, Slot(local, settable(trait, place.name).slot), trait.type)
    elif isinstance(place, Name) and isinstance(variable := scope.names.get(place.key), Variable):
        _widen(scope, variable, form)
        yield _changed(scope, form, variable.local, variable.type)
    elif isinstance(place, Name) and (trait := checker.fight_traits.get(place.key)):
        yield _changed(scope, form, Slot(None, settable(trait, place).slot), trait.type)
    elif isinstance(place, Name) and vocabulary("values").get(place.key) == "turn_order":
        destination, value = _changed(scope, form, Slot(None, slots.ORDER), FIGHTERS)
        yield Assign(destination, Op("in_line_up", (value,)))
    else:
        expressions.check(scope, place)
        raise Mistake("cannot-set", place.place, name=place.place.text)


def settable(trait: Trait, name: Name) -> Trait:
    if trait.derived or not trait.settable:
        raise Mistake("derived-trait", name.place, name=name.text)
    return trait


def _widen(scope: Scope, variable: Variable, form: s.Change) -> None:
    """A local that began as `nothing` or `[]` takes its type from what is first put in it."""
    if variable.type is Plain.NOTHING or variable.type == EMPTY_LIST:
        given = expressions.check(scope, form.value).type
        if form.operator == "+" and not isinstance(given, ListOf):
            given = ListOf(given)
        variable.type = common(variable.type, given) or variable.type


def _changed(scope: Scope, form: s.Change, destination: Local | Slot, type_: Type) -> Assign:
    checker, held = scope.checker, definite(type_)
    if form.operator == "=":
        node = expressions.value(scope, form.value, type_)
    else:
        old = coerce(checker, Typed(destination, type_), held, form.destination.place)
        if isinstance(held, ListOf):
            node = Op("joined" if form.operator == "+" else "without", (old, _as_list(scope, form.value, held)))
        elif isinstance(held, Number):
            node = Op(form.operator, (old, expressions.value(scope, form.value, NUMBER)))
        else:
            raise Mistake("cannot-add", form.destination.place, found=type_)
    return Assign(destination, bounded(scope, node, type_))


def _as_list(scope: Scope, syntax: e.Expression, type_: ListOf) -> Node:
    typed = expressions.check(scope, syntax, type_ if isinstance(syntax, e.ListOf) else type_.item)
    if isinstance(definite(typed.type), ListOf) and not comparable(typed.type, type_.item):
        return coerce(scope.checker, typed, type_, syntax.place)
    return Op("list", (coerce(scope.checker, typed, type_.item, syntax.place),))


def bounded(scope: Scope, node: Node, type_: Type) -> Node:
    """The value, checked against the bounds of a number's type."""
    number = definite(type_)
    if not isinstance(number, Number) or (
        isinstance(node, Const) and (node.value is None or number.allows(node.value))
    ):
        return node
    lowest = limits.SMALLEST_NUMBER if number.lowest is None else number.lowest
    highest = limits.LARGEST_NUMBER if number.highest is None else number.highest
    if number == type_:
        return Op("within", (node, Const(lowest), Const(highest)))
    local = scope.checker.local()
    return IfPresent(local, node, Op("within", (local, Const(lowest), Const(highest))), Const(None))
