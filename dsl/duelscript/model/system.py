"""Everything that a set of files declares."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, NamedTuple

from duelscript.diagnostics import Span
from duelscript.dice import Dice
from duelscript.frozen import Frozen
from duelscript.i18n.phrasebook import Text
from duelscript.model import slots
from duelscript.model.ir import Clause, Routine, Variable
from duelscript.model.labels import Label
from duelscript.model.phrases import Phrase
from duelscript.model.types import Choice, Duration, EntryOf, Number, Primitive, Type
from duelscript.syntax.ast.declarations import Totals


class Open(Enum):
    """An argument or a target that a line leaves out."""

    ANY = "any"


ANY = Open.ANY


@dataclass(eq=False, repr=False)
class Option:
    """A setting that the system offers. `value` is the one chosen for this game."""

    label: Label
    type: Type
    default: Any
    value: Any
    text: Text | None
    clauses: tuple[Clause, ...]
    place: Span


@dataclass(eq=False, repr=False)
class Field:
    """A field of a kind of entry. Built-in ones have no place."""

    label: Label
    type: Type
    place: Span | None
    required: bool = False
    default: Any = None


@dataclass(eq=False, repr=False)
class Kind:
    """`concrete` has this kind and those that extend it, less the abstract ones. `fields` has the inherited too."""

    label: Label
    abstract: bool
    place: Span
    parent: "Kind | None" = None
    concrete: list["Kind"] = field(default_factory=list)
    fields: dict[str, Field] = field(default_factory=dict)
    constraints: list[Routine] = field(default_factory=list)


@dataclass(eq=False, repr=False)
class Trait:
    """`formula` gives a derived trait's value, or a stored one's default; it takes the owner."""

    label: Label
    type: Type
    place: Span | None
    slot: int = -1
    lifetime: str = "campaign"
    visibility: str = "public"
    derived: bool = False
    internal: bool = False
    role: str | None = None  # `minion` or `chooser`, if it tells the engine who makes the owner's decisions.
    on_sheet: bool = False
    settable: bool = True
    required: bool = False
    default: Any = None
    formula: Routine | None = None


@dataclass(eq=False, repr=False)
class Entry:
    """`given` has the place of each field that was written; the values are in the game's columns."""

    index: int
    label: Label
    kind: Kind
    place: Span
    starter: bool = False
    given: dict[str, Span] = field(default_factory=dict)
    remarks: dict[Label, Text] = field(default_factory=dict)  # By `sheets.NOTES` and `FOUND`.


@dataclass(eq=False, repr=False)
class Fighter:
    """`base` is the offset of their slots in the state. `given` has the place of each trait written on the `sheet`."""

    base: int
    label: Label
    place: Span
    sheet: dict[str, Any] = field(default_factory=dict)
    given: dict[str, Span] = field(default_factory=dict)
    gender: str | None = None  # For the narration alone: the rules cannot read it.
    remarks: dict[Label, Text] = field(default_factory=dict)  # By `sheets.PLAYER`, `TEAM` and `NOTES`.


@dataclass(eq=False, repr=False)
class Effect:
    """Its routine takes the target, the actor, the cause and then the arguments.

    `phrases` are the ways to write it, if it is not just its name and its arguments. `amounts` has the positions of the
    parameters of the type `dice from 0`.
    """

    routine: Routine
    kinds: tuple[Kind, ...] = ()
    plugin: str | None = None
    phrases: tuple[Phrase, ...] = ()
    amounts: tuple[int, ...] = ()
    empty: bool = False  # It was written with no statement.

    @property
    def label(self) -> Label:
        return self.routine.label

    @property
    def parameters(self) -> tuple[Variable, ...]:
        return self.routine.parameters[3:]


class Terms(Frozen):
    """The clauses that follow an effect. `number` is the use's place in the system's `qualified`.

    `to` is `self`, `allies` or `others`. `condition` is the index of a routine that takes the actor and the target.
    With both `after` and `each_turn`, the repeats begin in the turn that `after` names.
    """

    number: int = -1
    to: str | None = None
    condition: int | None = None
    condition_text: str | None = None
    chance: int | None = None
    after: int | None = None
    each_turn: Duration | None = None

    @property
    def pends(self) -> bool:
        return self.after is not None or self.each_turn is not None


PLAIN = Terms()


class Use(NamedTuple):
    """An effect with its arguments and its clauses."""

    effect: Effect
    arguments: tuple[Any, ...]
    terms: Terms = PLAIN


@dataclass(eq=False, repr=False)
class Row:
    """`lowest` and `highest` are of the totals that the dice can really give; None where they have no bound."""

    uses: tuple[Use, ...]
    text: Text | None
    cause: int | None
    place: Span
    totals: tuple[Totals, ...] = ()
    lowest: int | None = None
    highest: int | None = None
    derived: bool = False  # It is a part of a written row.

    def covers(self, total: int) -> bool:
        return any(
            (lowest is None or lowest <= total)
            and (highest is None or total <= highest)
            and (parity is None or total % 2 == parity)
            for lowest, highest, parity in self.totals
        )


@dataclass(eq=False, repr=False)
class Status:
    """`later` runs when an instance expires, and takes the owner and that instance."""

    label: Label
    place: Span
    slot: int
    parameters: tuple[tuple[Label, Type], ...] = ()
    clock: str | None = None
    stacking: str = "overlap"
    visibility: str = "public"
    later: Routine | None = None
    text: Text | None = None
    clauses: tuple[Clause, ...] = ()


@dataclass(eq=False, repr=False)
class Action:
    """A move, an answer or an order. Its routines all take the actor, the argument, the target and what was asked.

    `aim` is `none`, `one`, `optional` or `many`. An answer has no aim: its target is the fighter who asks.
    `arguments` lists what is on offer for a single parameter, and `parts` for each of several, given the earlier ones.
    """

    index: int
    routine: Routine
    aim: str = "none"
    question: "Question | None" = None
    arguments: Routine | None = None
    parts: tuple[Routine, ...] = ()
    targets: Routine | None = None
    implied_target: Routine | None = None
    later: Routine | None = None
    most_targets: int | None = None
    random: bool = True
    counts_as: "Action | None" = None

    @property
    def label(self) -> Label:
        return self.routine.label

    @property
    def argument(self) -> Variable | None:
        parameter = self.routine.parameters[1]
        return parameter if parameter.label else None


class Play(NamedTuple):
    """An action, by its index, with its argument and its target or targets. In a line either may be ANY."""

    action: int
    argument: Any = None
    target: Any = None


class TacticLine(NamedTuple):
    """`play` is None for the line `random`."""

    play: Play | None
    condition: Routine | None
    place: Span


@dataclass(eq=False, repr=False)
class Tactic:
    """Plays its first line that is legal and whose condition holds."""

    label: Label
    lines: tuple[TacticLine, ...] = ()


@dataclass(eq=False, repr=False)
class Question:
    """`later` has the parameters that `settle` passes to an answer's `later` block, or is None with no such block."""

    label: Label
    place: Span
    parameters: tuple[tuple[Label, Type], ...] = ()
    gives: Type | None = None
    later: tuple[tuple[Label, Type], ...] | None = None
    answers: list[Action] = field(default_factory=list)
    default: tuple[TacticLine, ...] = ()
    text: Text | None = None
    clauses: tuple[Clause, ...] = ()


@dataclass(eq=False, repr=False)
class Rule:
    """A named group of handlers. `triggers` are the routines that they are attached to."""

    label: Label
    place: Span
    text: Text | None = None
    clauses: tuple[Clause, ...] = ()
    triggers: list[Routine] = field(default_factory=list)


@dataclass(frozen=True, eq=False, repr=False)
class System:
    """A checked game. Only the checker fills its tables, which are keyed by first name, in the order declared.

    `columns` has, for each field's name, its value in every entry. `built_in` has the events and orders that every
    system starts with, by their English names. `read_dice` knows the plugins' dice.
    """

    read_dice: Callable[[str], Dice]
    label: Label | None = None
    text: Text | None = None
    options: dict[str, Option] = field(default_factory=dict)
    choices: dict[str, Choice] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    traits: dict[str, Trait] = field(default_factory=dict)
    fight_traits: dict[str, Trait] = field(default_factory=dict)
    fighter_constraints: list[Routine] = field(default_factory=list)
    modifiers: dict[str, Routine] = field(default_factory=dict)
    effects: dict[str, Effect] = field(default_factory=dict)
    statuses: list[Status] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    rules: list[Rule] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    built_in: dict[str, Routine] = field(default_factory=dict)
    descriptions: dict[Effect | Trait | Status, Routine] = field(default_factory=dict)  # Events `X is described`.
    entries: list[Entry] = field(default_factory=list)
    columns: dict[str, list[Any]] = field(default_factory=dict)
    rows: list[Row] = field(default_factory=list)
    qualified: list[Use] = field(default_factory=list)  # Every use of an effect that has a clause.
    row_parts: dict[tuple[str, str], list[int | None]] = field(default_factory=dict)  # Each such part of every row.
    rows_closed: bool = False
    fighters: dict[int, Fighter] = field(default_factory=dict)
    tactics: dict[str, Tactic] = field(default_factory=dict)
    default_move: tuple[TacticLine, ...] = ()
    tactic: tuple[TacticLine, ...] = ()
    fight_slots: int = slots.OF_THE_FIGHT
    fighter_slots: int = slots.OF_A_FIGHTER

    def fork(self) -> "System":
        """A copy with its own routines and rows, which are all that a line of a fight can add to."""
        return replace(self, routines=list(self.routines), rows=list(self.rows))

    @property
    def moves(self) -> list[Action]:
        return [action for action in self.actions if action.routine.role == "move"]

    def values_of(self, type_: Type) -> Sequence[Any]:
        """Every value of a type that has few, other than fighters."""
        match type_:
            case EntryOf():
                kinds = type_.concrete
                return [entry.index for entry in self.entries if entry.kind in kinds]
            case Choice(values=values):
                return list(values)
            case Number(int(lowest), int(highest)):
                return range(lowest, highest + 1)
        return (True, False) if type_ is Primitive.FLAG else (None,)

    def fields_of(self, entry: Entry) -> dict[str, Any]:
        return {name: self.columns[name][entry.index] for name in entry.kind.fields}
