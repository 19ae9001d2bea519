"""Checked rules: the small tree that the checker builds and the compiler turns into Python."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from duelscript.diagnostics import Place
from duelscript.model.labels import Label
from duelscript.model.types import Type
from duelscript.text.phrasebook import Text


class Const(NamedTuple):
    value: Any


class Local(NamedTuple):
    number: int


class Slot(NamedTuple):
    """A slot of a fighter's, or with no owner of the fight's."""

    owner: "Node | None"
    offset: int


class Call(NamedTuple):
    routine: "Routine"
    arguments: tuple["Node", ...]


class Op(NamedTuple):
    """An operator of `compiling/operators.py`, or else a function of the engine."""

    name: str
    operands: tuple["Node", ...] = ()


class IfPresent(NamedTuple):
    """`then`, with the value in the local; `otherwise` if the value is missing."""

    local: Local
    value: "Node"
    then: "Node"
    otherwise: "Node"


class Each(NamedTuple):
    local: Local
    items: "Node"
    condition: "Node | None"
    order: "Node | None"
    result: "Node"


Node: TypeAlias = Const | Local | Slot | Call | Op | IfPresent | Each
MISSING = Const(None)

# The engine's functions that roll, ask or change something.
DEEDS = frozenset(
    {"roll", "roll_total", "ask", "settle", "apply", "plugin_effect", "put", "count_down", "keep_turn"}
    | {"declare_winner", "declare_draw", "seat"}
)


class Typed(NamedTuple):
    node: Node
    type: Type


@dataclass(frozen=True, eq=False)
class Clause:
    """What a rule implements. Its origin is `clause` (the rulebook's), `ruling` or `extra`."""

    origin: str
    name: str
    reference: str
    text: Text | None


@dataclass(frozen=True, eq=False)
class Foreign:
    """A plugin's function, with the types of the arguments in one call of it."""

    plugin: str
    name: str
    function: Callable[..., Any]
    types: tuple[Type, ...]
    gives: Type | None = None


class Blank(NamedTuple):
    """A gap in a wording: which of the values fills it, or picks one of the forms."""

    value: int
    forms: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Wording:
    """A message as it is said in one place. `pieces` has the text and gaps of each version in `text`."""

    text: Text
    pieces: dict[str, tuple[str | Blank, ...]]
    types: tuple[Type, ...]
    clauses: tuple[Clause, ...] = ()
    name: str | None = None


class Saying(NamedTuple):
    wording: Wording
    values: tuple[Node, ...]


class Assign(NamedTuple):
    destination: Local | Slot
    value: Node


class Branch(NamedTuple):
    condition: Node
    body: "Block"
    otherwise: "Block" = ()


class Loop(NamedTuple):
    local: Local
    items: Node
    body: "Block"


class Return(NamedTuple):
    """With no value, the routine ends as if it had reached its last line."""

    value: Node | None


class Evaluate(NamedTuple):
    value: Node


class Require(NamedTuple):
    """`blame` is the row, or the name of the field, that a failed constraint points at."""

    condition: Node
    reason: Saying
    binding: bool = True
    blame: Node = MISSING


class Say(NamedTuple):
    saying: Saying
    readers: Node
    announces: bool


class Step(NamedTuple):
    form: Assign | Branch | Loop | Return | Evaluate | Require | Say
    place: Place


Block: TypeAlias = tuple[Step, ...]


@dataclass(eq=False)
class Variable:
    """A parameter or a local. One with no label cannot be named by the rules."""

    label: Label | None
    type: Type
    local: Local


@dataclass(eq=False)
class Routine:
    """Anything that becomes a Python function. Its handlers run in its own frame, so they can change its parameters.

    `guards` are the leading `require` lines of its handlers and its body. `calls` and `pure` are known once the whole
    game has been checked.
    """

    index: int
    role: str
    label: Label
    place: Place
    parameters: tuple[Variable, ...]
    gives: Type | None
    value: Local
    body: Block = ()
    before: list[Block] = field(default_factory=list)
    after: list[Block] = field(default_factory=list)
    guards: list[Block] = field(default_factory=list)
    clauses: tuple[Clause, ...] = ()
    text: Text | None = None
    calls: list["Routine"] = field(default_factory=list, repr=False)
    pure: bool = True
    watched: bool = False  # It can re-enter itself or do much work with no loop, so its calls are counted.


def walk(tree: object) -> Iterator[object]:
    """Every step and node in a tree or a list of trees, without entering the routines that it calls."""
    waiting = [tree]
    while waiting:
        part = waiting.pop()
        yield part
        if isinstance(part, tuple | list) and type(part) is not Const and type(part) is not Place:
            waiting += part
