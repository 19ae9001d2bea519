"""A taint analysis: follows secrets through locals and parameters to the rolls and answers that would give them away.

It ignores the order of statements and who calls a routine, so it errs towards hiding.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from duelscript.engine.reading import CALLED_ROLES, ROLLS, Readings, announces_privately, has_secrets, is_private_roll
from duelscript.frozen import Frozen
from duelscript.model import ir
from duelscript.model.system import Action, Question, System

_OWN_PARAMETERS = 3  # An action takes its actor, its argument and its target, and then what was asked.


class Leaks(Frozen):
    """The rolls whose needed total may come from a secret, and the answers whose choices may, by their index."""

    rolls: frozenset[ir.RollSite]
    answers: frozenset[int]


_known: WeakKeyDictionary[ir.Routine, Leaks] = WeakKeyDictionary()


def leaks_of(system: System) -> Leaks:
    """Worked out once for a game and its forks, which share their first routine."""
    key = system.routines[0]
    if key not in _known:
        _known[key] = _Taint(system).leaks() if hides_anything(system) else Leaks(frozenset(), frozenset())
    return _known[key]


def hides_anything(system: System) -> bool:
    nodes = ir.walk(step for routine in system.routines for step in routine.steps)
    return has_secrets(system) or any(is_private_roll(node) or announces_privately(node) for node in nodes)


class _Taint:
    def __init__(self, system: System) -> None:
        self._system, self._readings = system, Readings(system)
        self._flows: list[tuple[ir.Local, Sequence[ir.Tree]]] = []  # Each local, with what a value of it depends on.
        self._rolls: list[ir.Op] = []
        self._tainted: set[ir.Local] = set()
        self._gives_secret: dict[ir.Routine, bool] = {}
        self._by_label: defaultdict[int, list[ir.Routine]] = defaultdict(list)
        for routine in system.routines:
            self._by_label[id(routine.label)].append(routine)
        for routine in system.routines:
            self._gather(routine.steps, ())

    def leaks(self) -> Leaks:
        unseen = [action for action in self._system.actions if self._readings.is_played_unseen(action)]
        for action in unseen:
            self._tainted |= {one.local for routine in self._routines_of(action) for one in routine.parameters[1:2]}
        while new := {to for to, sources in self._flows if to not in self._tainted and self._is_tainted(sources)}:
            self._tainted |= new
        rolls = (roll.operands[3] for roll in self._rolls if self._is_tainted(roll.operands[2:3]))
        return Leaks(
            frozenset(site.value for site in rolls if isinstance(site, ir.Const)),
            frozenset(one.index for one in self._system.actions if one.question and self._offer_tells(one)),
        )

    def _routines_of(self, action: Action) -> list[ir.Routine]:
        """Its body, its second half, and those that list its arguments and targets. They take the same parameters."""
        return self._by_label[id(action.label)]

    def _offer_tells(self, answer: Action) -> bool:
        """Whether a tainted argument of the question has a say in the answers on offer."""
        routines = self._routines_of(answer)
        asked = {one.local for routine in routines for one in routine.parameters[_OWN_PARAMETERS:]} & self._tainted
        listings = (one.steps for one in routines if one not in (answer.routine, answer.later))
        code = (step for block in (*answer.routine.guards, *listings) for step in block)
        return any(isinstance(node, ir.Local) and node in asked for node in ir.walk(code))

    def _gather(self, trees: Iterable[ir.Tree], conditions: tuple[ir.Tree, ...]) -> None:
        for tree in trees:
            inner = conditions
            match tree:
                case ir.Assign(ir.Local() as local, value):
                    self._flows.append((local, (value, *conditions)))
                case ir.Branch(condition):
                    inner = (*conditions, condition)
                case ir.Loop(local, items):
                    inner = (*conditions, items)
                    self._flows.append((local, (items,)))
                case ir.Each(local, value) | ir.IfPresent(local, value):
                    self._flows.append((local, (value,)))
                case ir.Call(routine, arguments):
                    self._pass(arguments, routine.parameters)
                case ir.Op(name) if name in ROLLS:
                    self._rolls.append(tree)
                case ir.Op("ask", (ir.Const(Question() as question), _, _, *arguments)):
                    for routine in (one for answer in question.answers for one in self._routines_of(answer)):
                        self._pass(arguments, routine.parameters[_OWN_PARAMETERS:])
                case ir.Op("settle", (ir.Const(Question() as question), _, *arguments)):
                    for later in filter(None, (answer.later for answer in question.answers)):
                        self._pass(arguments, later.parameters[_OWN_PARAMETERS + len(question.parameters) :])
            self._gather(tree.children(), inner)

    def _pass(self, arguments: Sequence[ir.Tree], parameters: Sequence[ir.Variable]) -> None:
        self._flows += [(one.local, (argument,)) for argument, one in zip(arguments, parameters, strict=False)]

    def _is_tainted(self, trees: Iterable[ir.Tree]) -> bool:
        return any(map(self._is_tainted_node, trees))

    def _is_tainted_node(self, node: ir.Tree) -> bool:
        if isinstance(node, ir.Local):
            return node in self._tainted
        if self._readings.is_secret(node) or any(map(self._may_give_secret, self._readings.called_by(node))):
            return True
        # Everyone sees the result of any other roll, whatever it needed.
        return not (isinstance(node, ir.Op) and node.name in ROLLS) and self._is_tainted(node.children())

    def _may_give_secret(self, routine: ir.Routine) -> bool:
        if routine not in self._gives_secret:
            reached = self._readings.reached_from(routine) if routine.role in CALLED_ROLES else ()
            self._gives_secret[routine] = any(map(self._readings.is_secret, reached))
        return self._gives_secret[routine]
