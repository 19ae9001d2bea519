"""Checks a call: of a condition, an event, a function, a plugin's resolution or a built-in function."""

from collections.abc import Sequence

from duelscript.checker.context import Scope
from duelscript.checker.expressions import infer
from duelscript.checker.expressions.conversions import ROWS, by_total, coerce, is_numeric, mismatch, with_totals
from duelscript.checker.expressions.resolve import result_of
from duelscript.checker.expressions.row_parts import PARTS, part
from duelscript.checker.symbols import Contest
from duelscript.diagnostics import Mistake
from duelscript.i18n.languages import vocabulary
from duelscript.model.ir import Call, Const, Foreign, Node, Op, Typed
from duelscript.model.system import ANY
from duelscript.model.types import (
    NUMBER,
    Choice,
    Condition,
    EntryOf,
    ListOf,
    Maybe,
    Number,
    Primitive,
    Type,
    definite,
    maybe,
)
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast.names import Name

_FLAGS = ListOf(Maybe(Primitive.FLAG))
_SIMPLE: dict[str, tuple[tuple[Type, ...], Type]] = {
    "abs": ((NUMBER,), NUMBER),
    "remainder": ((NUMBER, NUMBER), NUMBER),
    "dice": ((NUMBER, NUMBER), Primitive.DICE),
    "sum": ((ListOf(Maybe(NUMBER)),), NUMBER),
    "any": ((_FLAGS,), Primitive.FLAG),
    "all": ((_FLAGS,), Primitive.FLAG),
    "row": ((ListOf(Primitive.ROW), NUMBER), Primitive.ROW),
    "highest_total": ((Primitive.DICE, Primitive.FIGHTER), Maybe(NUMBER)),
    "open_ended": ((Maybe(Primitive.DURATION),), Primitive.FLAG),
    "average": ((Primitive.EFFECT, ListOf(Primitive.ROW), Primitive.DICE, Primitive.FIGHTER), NUMBER),
    "keep_turn": ((), Primitive.FLAG),
    "seat": ((Primitive.FIGHTER, Primitive.FIGHTER), Primitive.FLAG),
}
_VERDICTS: dict[str, tuple[Type, ...]] = {"declare_winner": (Primitive.FIGHTER,), "declare_draw": ()}


def call(scope: Scope, syntax: e.Invocation) -> Typed:
    checker, name = scope.checker, syntax.name
    local = scope.get(name.key)
    if local and isinstance(test := definite(local.type), Condition):
        given = arguments(scope, syntax, [type_ for _, type_ in test.parameters])
        return Typed(Op("run", (coerce(checker, local, test, name.place), *given)), Primitive.FLAG)
    if routine := checker.symbols.functions.get(name.key):
        given = arguments(scope, syntax, [parameter.type for parameter in routine.parameters])
        return Typed(Call(routine, given), result_of(checker, routine, name))
    if contest := checker.symbols.contests.get(name.key):
        return _contest(scope, syntax, contest)
    if word := vocabulary("functions").get(name.key):
        return _built_in(scope, syntax, word)
    if checker.symbols.effects.get(name.key):
        raise Mistake("effect-needs-apply", name.place, name=name.text)
    known = [*checker.symbols.functions.spellings, *checker.symbols.contests.spellings, *vocabulary("functions")]
    raise checker.unknown("unknown-function", name, known)


def arguments(scope: Scope, syntax: e.Invocation, types: Sequence[Type]) -> tuple[Node, ...]:
    _count(syntax, len(types))
    return tuple(infer.value(scope, given, type_) for given, type_ in zip(syntax.arguments, types, strict=True))


def _count(syntax: e.Invocation, wanted: int) -> None:
    if len(syntax.arguments) != wanted:
        raise Mistake("argument-count", syntax.place, name=syntax.name.text, wanted=wanted, given=len(syntax.arguments))


def _contest(scope: Scope, syntax: e.Invocation, contest: Contest) -> Typed:
    _count(syntax, len(contest.types))
    nodes, types = [], []
    for given, wanted in zip(syntax.arguments, contest.types, strict=True):
        typed = infer.check(scope, given, wanted)
        nodes.append(coerce(scope.checker, typed, wanted, given.place))
        types.append(typed.type if wanted in (Primitive.ANYTHING, ListOf(Primitive.ANYTHING)) else wanted)
    foreign = Foreign(contest.plugin, syntax.name.text, contest.resolution.decide, tuple(types), contest.gives)
    return Typed(Op("plugin_call", (Const(foreign), *nodes)), contest.gives)


def _built_in(scope: Scope, syntax: e.Invocation, word: str) -> Typed:
    if word in _SIMPLE:
        types, gives = _SIMPLE[word]
        return Typed(Op(word, arguments(scope, syntax, types)), gives)
    if word in _VERDICTS:
        return Typed(Op(word, (Const(scope.clauses), *arguments(scope, syntax, _VERDICTS[word]))), Primitive.FLAG)
    if word in PARTS:
        _count(syntax, PARTS[word])
        return part(scope, syntax, word)
    if word in ("min", "max"):
        return _extreme(scope, syntax, word)
    if word == "always_forbidden":
        return _always_forbidden(scope, syntax)
    if word == "position":
        _count(syntax, 2)
        listed, item = infer.items(scope, syntax.arguments[1])
        wanted = maybe(with_totals(item))
        sought = by_total(infer.value(scope, syntax.arguments[0], wanted), wanted)
        return Typed(Op("position", (sought, by_total(listed, item))), Maybe(NUMBER))
    if word == "divide_up":
        _count(syntax, 2)
        timed = definite(infer.check(scope, syntax.arguments[0]).type) is Primitive.DURATION
        given = arguments(scope, syntax, [Primitive.DURATION if timed else NUMBER] * 2)
        return Typed(Op("duration_ratio_up" if timed else "divide_up", given), NUMBER)
    _count(syntax, 1)
    (only,) = syntax.arguments
    if word == "exists":
        typed = infer.check(scope, only)
        return Typed(
            Op("bool" if isinstance(definite(typed.type), ListOf) else "exists", (typed.node,)), Primitive.FLAG
        )
    if word == "entries":
        return _entries(scope, only)
    if word == "count" and (row := infer.check(scope, only)).type in ROWS:
        return Typed(Op("effect_count", (row.node,)), NUMBER)
    listed, item = infer.items(scope, only)
    return Typed(Op(word, (listed,)), NUMBER if word == "count" else maybe(item))


def _always_forbidden(scope: Scope, syntax: e.Invocation) -> Typed:
    """Whether a `forbid` line with no condition and no target bans the action, or bans it with that argument."""
    if len(syntax.arguments) != 2:
        _count(syntax, 1)
    checker, (name, *given) = scope.checker, syntax.arguments
    if not isinstance(name, Name) or not (action := checker.symbols.actions.get(name.key)):
        raise Mistake("unknown-move", name.place, name=name.place.text)
    banned = tuple(argument for one, argument in checker.symbols.outright_bans if one is action)
    is_whole = Const(any(one is ANY or one is None for one in banned))
    if not given:
        return Typed(is_whole, Primitive.FLAG)
    if (parameter := action.argument) is None:
        raise Mistake("takes-no-argument", given[0].place, name=action.label, text=given[0].place.text)
    among = Op(
        "in", (infer.value(scope, given[0], parameter.type), Const(tuple(one for one in banned if one is not ANY)))
    )
    return Typed(Op("or", (is_whole, among)), Primitive.FLAG)


def _entries(scope: Scope, kind: e.Expression) -> Typed:
    if not isinstance(kind, Name):
        raise mismatch(kind.place, Primitive.KIND, infer.check(scope, kind).type)
    if isinstance(choice := scope.checker.symbols.types.get(kind.key), Choice):
        return Typed(Const(tuple(choice.values)), ListOf(choice))
    type_ = EntryOf((scope.checker.find(scope.checker.symbols.kinds, kind, "unknown-kind"),))
    concrete = type_.concrete
    return Typed(Const(tuple(one.index for one in scope.checker.system.entries if one.kind in concrete)), ListOf(type_))


def _extreme(scope: Scope, syntax: e.Invocation, word: str) -> Typed:
    if not syntax.arguments:
        _count(syntax, 2)
    parts = [(infer.check(scope, given, NUMBER), given.place) for given in syntax.arguments]
    if len(parts) > 1 and all(is_numeric(typed.type) for typed, _ in parts):
        return Typed(Op(word, tuple(coerce(scope.checker, typed, NUMBER, place) for typed, place in parts)), NUMBER)
    lists = [
        coerce(scope.checker, typed, Maybe(ListOf(Maybe(NUMBER))), place)
        if isinstance(definite(typed.type), ListOf)
        else Op("list", (coerce(scope.checker, typed, Maybe(NUMBER), place),))
        for typed, place in parts
    ]
    certain = any(isinstance(typed.type, Number) or typed.type is Primitive.ROLL for typed, _ in parts)
    return Typed(Op(f"{word}_of", tuple(lists)), NUMBER if certain else Maybe(NUMBER))
