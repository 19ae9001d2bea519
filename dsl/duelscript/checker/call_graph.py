"""Follows the calls between routines: finds recursion, pure routines, and rules that nothing triggers."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from duelscript import limits
from duelscript.checker.context import Checker
from duelscript.compiler.ops import EFFECTFUL
from duelscript.graphs import reachable
from duelscript.model.ir import Assign, Call, Const, Op, Routine, Say, Slot, walk
from duelscript.model.system import Question, Status, System

_CHEAP_CALLS = limits.STEPS_IN_A_TURN // 1000
_HANDLED = ("event", "effect", "answer", "later")


def check_calls(checker: Checker) -> None:
    """Sets `calls`, `pure` and `watched` on every routine."""
    system = checker.system
    for routine in system.routines:
        parts = list(walk(routine.steps))
        routine.calls = [callee for part in parts for callee in _callees(system, part)]
        routine.pure = not any(map(_has_side_effect, parts))
    impure = [routine for routine in system.routines if not routine.pure]
    for routine in reachable(impure, _callers(system).__getitem__):
        routine.pure = False
    _mark_watched(checker)


def check_purity(checker: Checker) -> None:
    """Reports the code in `must_be_pure` that has a side effect, and empties that list."""
    while checker.must_be_pure:
        tree, place = checker.must_be_pure.pop()
        if any(_has_side_effect(part) or (type(part) is Call and not part.routine.pure) for part in walk(tree)):
            checker.report.error("not-pure", place)


def _has_side_effect(part: object) -> bool:
    if type(part) is Op:
        return part.name in EFFECTFUL
    return type(part) is Say or (type(part) is Assign and isinstance(part.destination, Slot))


def _callees(system: System, part: object) -> Iterator[Routine]:
    if type(part) is Call:
        yield part.routine
    elif type(part) is Op:
        subject = part.operands[0].value if part.operands and isinstance(part.operands[0], Const) else None
        if part.name == "apply":
            yield from (effect.routine for effect in system.effects.values())
        elif part.name == "run":
            yield from (routine for routine in system.routines if routine.role == "condition")
        elif part.name == "seat":
            yield system.built_in["fighter enters"]
        elif isinstance(subject, Question):
            halves = (answer.routine if part.name == "ask" else answer.later for answer in subject.answers)
            yield from filter(None, halves)
        elif isinstance(subject, Status) and part.name == "count_down" and subject.later:
            yield subject.later


def _callers(system: System) -> dict[Routine, list[Routine]]:
    callers: dict[Routine, list[Routine]] = {routine: [] for routine in system.routines}
    for routine in system.routines:
        for callee in routine.calls:
            callers[callee].append(routine)
    return callers


def _mark_watched(checker: Checker) -> None:
    """Marks the routines whose calls the engine must count: costly ones, and one in each cycle of events.

    A cycle of functions alone is an error.
    """
    links = {routine: list(routine.calls) for routine in checker.system.routines if routine.calls}
    while True:
        try:
            order = list(TopologicalSorter(links).static_order())
            break
        except CycleError as cycle:
            circle: list[Routine] = cycle.args[1]
            cut = next((routine for routine in circle if routine.role in (*_HANDLED, "condition")), None)
            if cut is None:
                cut = circle[0]
                checker.report.error("recursion", cut.place, name=cut.label)
            cut.watched = True
            links[cut] = []
    cost: dict[Routine, int] = {}
    for routine in order:
        cost[routine] = 1 + sum(cost.get(callee, 1) for callee in routine.calls)
        if cost[routine] > _CHEAP_CALLS:
            routine.watched, cost[routine] = True, _CHEAP_CALLS


def warn_of_idle_rules(checker: Checker) -> None:
    system = checker.system
    called = {callee for routine in system.routines for callee in routine.calls}
    called |= {part.routine for tree, _ in checker.must_be_pure for part in walk(tree) if type(part) is Call}
    for rule in system.rules:
        if all(
            one.role == "event" and one not in called and one.label.name not in system.built_in for one in rule.triggers
        ):
            checker.report.warning("rule-never-runs", rule.place, name=rule.label)
