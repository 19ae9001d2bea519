"""Works out, without running them, which traits, statuses and fields some rules read."""

from collections.abc import Container, Iterable, Iterator
from typing import TypeAlias
from weakref import WeakKeyDictionary

from duelscript.model.ir import MISSING, Block, Call, Const, Op, Routine, Say, Slot, walk
from duelscript.model.system import Action, Status, System, Trait

Held: TypeAlias = Trait | Status

# The engine's functions that call a routine which is known only at run time.
_CALLED_BY = {"run": "condition", "highest_total": "modifier", "average": "modifier"}
CALLED_ROLES = ("function", "event", "condition", "modifier")
ROLLS = ("roll", "roll_total")
_PUBLIC_ROLL_OPERANDS = 4  # A fifth names its readers.


def is_hidden(held: Held) -> bool:
    return held.visibility in ("private", "secret")


def is_private_roll(node: object) -> bool:
    return isinstance(node, Op) and node.name in ROLLS and len(node.operands) > _PUBLIC_ROLL_OPERANDS


def announces_privately(node: object) -> bool:
    return isinstance(node, Say) and node.announces and node.readers != MISSING


def _everything_held(system: System) -> list[Held]:
    return [*system.traits.values(), *system.fight_traits.values(), *system.statuses]


def has_secrets(system: System) -> bool:
    return any(map(is_hidden, _everything_held(system)))


_named: WeakKeyDictionary[Routine, frozenset[Held]] = WeakKeyDictionary()


class Readings:
    def __init__(self, system: System) -> None:
        self._system = system
        traits = [*system.traits.values(), *system.fight_traits.values()]
        self._derived = {trait.formula: trait for trait in traits if trait.derived}
        self._stored: dict[tuple[bool, int], Held] = {(True, status.slot): status for status in system.statuses}
        self._stored |= {(True, trait.slot): trait for trait in system.traits.values()}
        self._stored |= {(False, trait.slot): trait for trait in system.fight_traits.values()}

    def held_by(self, node: object) -> Held | None:
        """The trait or status that the node reads."""
        if isinstance(node, Slot):
            return self._stored.get((node.owner is not None, node.offset))
        return self._derived.get(node.routine) if isinstance(node, Call) else None

    def named_in(self, event: Routine) -> set[Held]:
        """The traits and statuses that the event's handlers name, or the functions that they call."""
        if event not in _named:
            _named[event] = frozenset(filter(None, map(self.held_by, self._nodes([event.steps], ("function",)))))
        return set(_named[event])

    def fields_named_in(self, event: Routine) -> set[str]:
        constants = {id(one.value) for one in self._nodes([event.steps], ("function",)) if isinstance(one, Const)}
        return {name for name, column in self._system.columns.items() if id(column) in constants}

    def betrays_secrets(self, actions: Iterable[Action]) -> bool:
        """Whether a secret has a say in when those actions are legal. A derived trait goes by its own tag."""
        code: list[Block] = []
        for action in actions:
            listings = filter(None, (action.arguments, *action.parts, action.targets, action.implied_target))
            code += [*action.routine.guards, *(one.steps for one in listings)]
        read = map(self.held_by, self._nodes(code, ("function", "event", "condition", "modifier")))
        return any(map(is_hidden, filter(None, read)))

    def is_secret(self, node: object) -> bool:
        """Whether the node reads a hidden trait or status, or is a roll that not everyone sees."""
        held = self.held_by(node)
        return is_private_roll(node) or (held is not None and is_hidden(held))

    def is_played_unseen(self, action: Action) -> bool:
        return bool(action.argument) and any(map(announces_privately, self.reached_from(action.routine)))

    def reached_from(self, routine: Routine) -> Iterator[object]:
        """Every node of the routine, and of the functions and events that it may call."""
        return self._nodes([routine.steps], CALLED_ROLES)

    def _nodes(self, code: list[Block], roles: Container[str]) -> Iterator[object]:
        """Every node of the code, and of the routines of those roles that it may call."""
        entered: set[Routine] = set()
        while code:
            for node in walk(code.pop()):
                yield node
                new = {routine for routine in self.called_by(node) if routine.role in roles} - entered
                entered |= new
                code += [one.steps for one in new]

    def called_by(self, node: object) -> list[Routine]:
        if isinstance(node, Op) and node.name in _CALLED_BY:
            return [routine for routine in self._system.routines if routine.role == _CALLED_BY[node.name]]
        return [node.routine] if isinstance(node, Call) else []
