"""Finds the tactics that look at what their fighter could not know at the table."""

from collections.abc import Sequence
from typing import Any

from duelscript.engine.machine import Sides
from duelscript.engine.reading import CALLED_ROLES, Readings, has_secrets, is_hidden
from duelscript.model import slots
from duelscript.model.ir import Call, Routine, Slot, walk
from duelscript.model.system import System


def tactics_peek(system: System, sides: Sides, state: Sequence[Any]) -> bool:
    """Whether a tactic of this line-up reads a hidden trait or status that is not its own fighter's."""
    if not has_secrets(system):
        return False
    names = {state[fighter + slots.TACTIC] for side in sides for fighter in side}
    lines = (line for name in names for line in (system.tactics[name].lines if name else system.tactic))
    waiting = [(line.condition, frozenset({0})) for line in lines if line.condition]
    readings, seen = Readings(system), set[tuple[Routine, frozenset[int]]]()
    while waiting:
        # Each routine goes with the positions of those parameters that are the tactic's own fighter.
        routine, positions = reached = waiting.pop()
        if reached in seen:
            continue
        seen.add(reached)
        own = [routine.parameters[at].local for at in positions]
        for node in walk(routine.steps):
            held = readings.held_by(node)
            given = [node.owner] if isinstance(node, Slot) else node.arguments if isinstance(node, Call) else ()
            passed = frozenset(at for at, value in enumerate(given) if value in own)
            if held and is_hidden(held) and not passed:
                return True
            if not held:
                waiting += [(one, passed) for one in readings.called_by(node) if one.role in CALLED_ROLES]
    return False
