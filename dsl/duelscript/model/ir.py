"""The intermediate representation (IR): the tree that the checker builds and the compiler turns into Python."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from duelscript.diagnostics import Span
from duelscript.frozen import Frozen
from duelscript.i18n.phrasebook import Text
from duelscript.model.labels import Label
from duelscript.model.types import Type


class Tree(Frozen):
    """Any node of the IR: an expression, a statement or a message.

    The kinds that the compiler makes by the thousand have an `__init__` of their own, which is quicker.
    """

    def children(self) -> tuple["Tree", ...]:
        return ()


class Const(Tree):
    value: Any

    def __init__(self, value: Any) -> None:
        self.__dict__["value"] = value


class Local(Tree):
    number: int

    def __init__(self, number: int) -> None:
        self.__dict__["number"] = number


class Slot(Tree):
    """A slot of a fighter's, or with no owner of the fight's."""

    owner: "Node | None"
    offset: int

    def children(self) -> tuple[Tree, ...]:
        return () if self.owner is None else (self.owner,)


class Call(Tree):
    routine: "Routine"
    arguments: tuple["Node", ...]

    def children(self) -> tuple[Tree, ...]:
        return self.arguments


class Op(Tree):
    """One of the operations in `compiler/ops.py`."""

    name: str
    operands: tuple["Node", ...] = ()

    def __init__(self, name: str, operands: tuple["Node", ...] = ()) -> None:
        fields = self.__dict__
        fields["name"], fields["operands"] = name, operands

    def children(self) -> tuple[Tree, ...]:
        return self.operands


class IfPresent(Tree):
    """`then`, with the value in the local; `otherwise` if the value is missing."""

    local: Local
    value: "Node"
    then: "Node"
    otherwise: "Node"

    def children(self) -> tuple[Tree, ...]:
        return self.local, self.value, self.then, self.otherwise


class Each(Tree):
    local: Local
    items: "Node"
    condition: "Node | None"
    order: "Node | None"
    result: "Node"

    def children(self) -> tuple[Tree, ...]:
        return (self.local, self.items, *filter(None, (self.condition, self.order)), self.result)


Node: TypeAlias = Const | Local | Slot | Call | Op | IfPresent | Each
MISSING = Const(None)


class Typed(NamedTuple):
    node: Node
    type: Type


@dataclass(eq=False, repr=False)
class Clause:
    """What a rule implements. Its origin is `clause` (the rulebook's), `ruling` or `extra`.

    Its `text` is as this game has it. It is `changed` if that depends on an option or a rule that the game has changed.
    """

    origin: str
    name: str
    reference: str
    text: Text | None
    label: Label | None = None
    place: Span | None = None
    summary: Text | None = None  # The heading that it stands under in the summary.
    changed: bool = False
    follows: tuple[str, ...] = ()  # The keys of the rules on which its text depends.


@dataclass(frozen=True, eq=False, repr=False)
class RollSite:
    """One `roll` in the rules, with the clauses that it implements. The log keeps it, to tell whose entry it is."""

    clauses: tuple[Clause, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Foreign:
    """A plugin's function, with the types of the arguments in one call of it."""

    plugin: str
    name: str
    function: Callable[..., Any]
    types: tuple[Type, ...]
    gives: Type | None = None


class Blank(NamedTuple):
    """A gap in a wording: which of the values fills it, or picks one of the forms. `asked` is a case or `gender`."""

    value: int
    forms: tuple[str, ...] = ()
    asked: str | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Wording:
    """A message as it is said in one place. `pieces` has the text and gaps of each version in `text`."""

    text: Text
    pieces: dict[str, tuple[str | Blank, ...]]
    types: tuple[Type, ...]
    clauses: tuple[Clause, ...] = ()
    name: str | None = None


class Saying(Tree):
    wording: Wording
    values: tuple[Node, ...]

    def children(self) -> tuple[Tree, ...]:
        return self.values


class Assign(Tree):
    """A `list` of destinations takes the value's items."""

    destination: Local | Slot | Op
    value: Node

    def children(self) -> tuple[Tree, ...]:
        return self.destination, self.value


class Branch(Tree):
    condition: Node
    body: "Block"
    otherwise: "Block" = ()

    def children(self) -> tuple[Tree, ...]:
        return (self.condition, *self.body, *self.otherwise)


class Loop(Tree):
    """The items of the engine's own loops are not `counted` among the steps of a turn."""

    local: Local
    items: Node
    body: "Block"
    counted: bool = True

    def children(self) -> tuple[Tree, ...]:
        return (self.local, self.items, *self.body)


class Return(Tree):
    """With no value, the routine ends as if it had reached its last line."""

    value: Node | None

    def children(self) -> tuple[Tree, ...]:
        return () if self.value is None else (self.value,)


class Evaluate(Tree):
    value: Node

    def children(self) -> tuple[Tree, ...]:
        return (self.value,)


class Require(Tree):
    """`blame` is the row, or the name of the field, that a failed constraint points at."""

    condition: Node
    reason: Saying
    binding: bool = True
    blame: Node = MISSING

    def children(self) -> tuple[Tree, ...]:
        return self.condition, self.reason, self.blame


class Say(Tree):
    saying: Saying
    readers: Node
    announces: bool

    def children(self) -> tuple[Tree, ...]:
        return self.saying, self.readers


class Step(Tree):
    form: Assign | Branch | Loop | Return | Evaluate | Require | Say
    place: Span

    def __init__(self, form: Assign | Branch | Loop | Return | Evaluate | Require | Say, place: Span) -> None:
        fields = self.__dict__
        fields["form"], fields["place"] = form, place

    def children(self) -> tuple[Tree, ...]:
        return (self.form,)


Block: TypeAlias = tuple[Step, ...]


@dataclass(eq=False, repr=False)
class Variable:
    """A parameter or a local. One with no label cannot be named by the rules."""

    label: Label | None
    type: Type
    local: Local


@dataclass(eq=False, repr=False)
class Routine:
    """Anything that becomes a Python function. Its handlers run in its own frame, so they can change its parameters.

    `guards` are the leading `require` lines of its handlers and its body. `calls` and `pure` are known once the whole
    game has been checked.
    """

    index: int
    role: str
    label: Label
    place: Span
    parameters: tuple[Variable, ...]
    gives: Type | None
    value: Local
    body: Block = ()
    before: list[Block] = field(default_factory=list)
    after: list[Block] = field(default_factory=list)
    guards: list[Block] = field(default_factory=list)
    clauses: tuple[Clause, ...] = ()
    text: Text | None = None
    calls: list["Routine"] = field(default_factory=list)
    pure: bool = True
    watched: bool = False  # It can re-enter itself or do much work with no loop, so its calls are counted.
    cost: int | None = None  # The work that a caller pays for a call. With None, the routine pays for itself.
    derived: dict[object, Any] = field(default_factory=dict)  # What the compiler has made of it.

    @property
    def steps(self) -> Block:
        """All its code, in the order that it runs. Of the guards, only those of `forbid` lines are not part of it."""
        return tuple(step for block in (*self.before, self.body, *self.after) for step in block)


def walk(trees: Tree | Iterable[Tree]) -> Iterator[Tree]:
    """Every node of the trees, without entering the routines that they call."""
    waiting = [trees] if isinstance(trees, Tree) else list(trees)
    while waiting:
        part = waiting.pop()
        yield part
        waiting += part.children()
