"""Which types can stand for which, and the code that turns one into the other."""

from collections.abc import Callable, Sequence

from duelscript.checker.context import Checker
from duelscript.compiler.ops import EFFECTFUL
from duelscript.diagnostics import Mistake, Span, phrase
from duelscript.dice import Constant
from duelscript.model.ir import MISSING, Call, Const, Each, IfPresent, Node, Op, Typed, walk
from duelscript.model.types import (
    NUMBER,
    Condition,
    EntryOf,
    Instance,
    ListOf,
    Maybe,
    Number,
    Primitive,
    Several,
    Type,
    definite,
    may_be_missing,
    maybe,
)

EMPTY_LIST = ListOf(Primitive.NOTHING)
ROWS = (Primitive.ROW, Primitive.EFFECTS)


def is_numeric(type_: Type) -> bool:
    return isinstance(type_, Number) or type_ is Primitive.ROLL


def common(one: Type, other: Type) -> Type | None:
    """The type that holds values of both, if there is one."""
    if one == other:
        return one
    if Primitive.NOTHING in (one, other):
        return maybe(other if one is Primitive.NOTHING else one)
    if isinstance(one, Maybe) or isinstance(other, Maybe):
        inner = common(definite(one), definite(other))
        return inner and maybe(inner)
    if is_numeric(one) and is_numeric(other):
        return NUMBER
    if Primitive.DICE in (one, other) and (is_numeric(one) or is_numeric(other)):
        return Primitive.DICE
    if one in ROWS and other in ROWS:
        return Primitive.ROW
    if isinstance(one, EntryOf) and isinstance(other, EntryOf):
        return EntryOf(tuple(dict.fromkeys(one.kinds + other.kinds)))
    if isinstance(one, ListOf) and isinstance(other, ListOf):
        if EMPTY_LIST in (one, other):
            return other if one == EMPTY_LIST else one
        item = common(one.item, other.item)
        return item and ListOf(item)
    return None


def comparable(one: Type, other: Type) -> bool:
    """Whether a value of one type can ever equal a value of the other."""
    one, other = definite(one), definite(other)
    if isinstance(one, EntryOf) and isinstance(other, EntryOf):
        return not set(one.concrete).isdisjoint(other.concrete)
    if isinstance(one, ListOf) and isinstance(other, ListOf):
        return comparable(one.item, other.item)
    return Primitive.ANYTHING in (one, other) or common(one, other) is not None


def with_totals(type_: Type) -> Type:
    """The type with a number in place of each roll."""
    match type_:
        case Maybe(inner):
            return Maybe(with_totals(inner))
        case ListOf(item, dice_field):
            return ListOf(with_totals(item), dice_field)
    return NUMBER if type_ is Primitive.ROLL else type_


def may_hold_a_roll(type_: Type) -> bool:
    match definite(type_):
        case ListOf(item):
            return may_hold_a_roll(item)
        case Several(parts):
            return any(may_hold_a_roll(part) for _, part in parts)
        case Instance() | Primitive.ROLL | Primitive.ANYTHING:
            return True
    return False


def by_total(node: Node, type_: Type) -> Node:
    """The value as it is compared: rolls with the same total are equal, whatever their faces."""
    return Op("by_total", (node,)) if may_hold_a_roll(type_) else measured(node, type_)


def is_nested(type_: Type) -> bool:
    return isinstance(outer := definite(type_), ListOf) and isinstance(definite(outer.item), ListOf)


def measured(node: Node, type_: Type) -> Node:
    """A list of lists can hold one list many times over, and so be vast at no cost. The budget is charged its size."""
    return Op("measured", (node,)) if is_nested(type_) and not isinstance(node, Const) else node


def without(items: Node, taken: Node, type_: Type) -> Node:
    """The list of that type, less the items that are taken."""
    return Op("without_rolls" if may_hold_a_roll(type_) or is_nested(type_) else "without", (items, taken))


def coerce(checker: Checker, typed: Typed, wanted: Type, place: Span) -> Node:
    node = _convert(checker, typed, wanted)
    if node is None:
        raise mismatch(place, wanted, typed.type)
    return node


def mismatch(place: Span, wanted: object, found: Type) -> Mistake:
    hints = [phrase("habit-roll")] * (found is Primitive.DICE and isinstance(wanted, Number))
    hints += [phrase("whose-trait")] * (found is Primitive.TRAIT)
    return Mistake("wrong-type", place, *hints, text=place.text, wanted=wanted, found=found)


def _convert(checker: Checker, typed: Typed, wanted: Type) -> Node | None:
    node, given = typed
    if given == wanted or wanted is Primitive.ANYTHING or (given is Primitive.NOTHING and isinstance(wanted, Maybe)):
        return node
    if isinstance(given, Maybe):
        if wanted is Primitive.FLAG and given.inner is Primitive.FLAG:
            return Op("holds", (node,))
        if not isinstance(wanted, Maybe):
            return _convert(checker, Typed(Op("need", (node,)), given.inner), wanted)
        local = checker.local()
        inner = _convert(checker, Typed(local, given.inner), wanted.inner)
        return None if inner is None else node if inner is local else IfPresent(local, node, inner, MISSING)
    if isinstance(wanted, Maybe):
        return _convert(checker, typed, wanted.inner)
    if isinstance(given, ListOf) and isinstance(wanted, ListOf):
        local = checker.local()
        item = local if given == EMPTY_LIST else _convert(checker, Typed(local, given.item), wanted.item)
        return None if item is None else node if item is local else Each(local, node, None, None, item)
    return _convert_single(typed, wanted)


def _convert_single(typed: Typed, wanted: Type) -> Node | None:
    node, given = typed
    match given, wanted:
        case Number(), Number():
            return node
        case Primitive.ROLL, Number():
            only_total = isinstance(node, Op) and node.name == "roll"
            return Op("roll_total", node.operands) if isinstance(node, Op) and only_total else Op("total", (node,))
        case Number(), Primitive.DICE:
            return Const(Constant(node.value)) if isinstance(node, Const) else Op("constant_dice", (node,))
        case Primitive.ROLL, Primitive.DICE:
            return Op("constant_dice", (Op("total", (node,)),))
        case EntryOf() as have, EntryOf() as want if comparable(have, want):
            return node if set(have.concrete) <= set(want.concrete) else Op("narrow", (node, Const(want)))
        case ListOf(Instance()), Primitive.FLAG:
            return Op("bool", (node,))
        case Condition(have), Condition(want) if [type_ for _, type_ in have] == [type_ for _, type_ in want]:
            return node
    return node if given in ROWS and wanted in ROWS else None


def may_act(node: Node) -> bool:
    """Whether it may roll, ask or change something, as far as is known before all routines have been read."""
    return any(
        (type(part) is Op and part.name in EFFECTFUL) or (type(part) is Call and part.routine.role != "trait")
        for part in walk(node)
    )


def when_present(
    checker: Checker, operands: Sequence[Typed], build: Callable[..., Node], otherwise: Node = MISSING
) -> Node:
    """Code that gives `build(*operands)` if all are present, and `otherwise` if one is missing."""
    # An operand that may be missing is evaluated first. To keep the order of rolls, so is any earlier one that acts.
    last = max((at for at, operand in enumerate(operands) if may_be_missing(operand.type)), default=0)
    held = [may_be_missing(type_) or (at < last and may_act(node)) for at, (node, type_) in enumerate(operands)]
    locals_ = [checker.local() if is_held else None for is_held in held]
    pairs = list(zip(locals_, operands, strict=True))
    node = build(*(Typed(local or operand.node, definite(operand.type)) for local, operand in pairs))
    for local, operand in reversed(pairs):
        if local:
            node = IfPresent(local, operand.node, node, otherwise)
    return node
