"""Binds compiled routines to one state. Each is compiled when it is first called, so unused rules cost nothing."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from types import TracebackType
from typing import Any

from duelscript.compiler.emit import compiled, name_of
from duelscript.diagnostics import Span
from duelscript.model.ir import Routine

Function = Callable[..., Any]
_PLACES = "__places__"


class Linker:
    """`names` are all that generated code can see: the state, the budget and the operations."""

    def __init__(self, names: Mapping[str, Any], *, narrated: bool) -> None:
        self._places: dict[str, Sequence[Span]] = {}
        self.names: dict[str, Any] = {"__builtins__": {}, _PLACES: self._places, **names}
        self.stand_ins: dict[int, Any] = {}  # By a constant's `id`, what code that is loaded later gets in its place.
        self._narrated = narrated
        self._functions: dict[Routine, Function] = {}

    def function(self, routine: Routine) -> Function:
        return self._functions.get(routine) or self._load(routine)

    def _load(self, routine: Routine) -> Function:
        names, name, unit = self.names, name_of(routine), compiled(routine, narrated=self._narrated)
        names.update({key: self.constant(value) for key, value in unit.constants.items() if key not in names})
        names.update({key: partial(self._call, callee) for key, callee in unit.callees.items() if key not in names})
        self._places[name] = unit.places
        exec(unit.code, names)
        self._functions[routine] = names[name] = function = self.wrapped(routine, names[name])
        return function

    def _call(self, routine: Routine, *arguments: Any) -> Any:
        return self.function(routine)(*arguments)

    def constant(self, value: Any) -> Any:
        """What the code is given for one of its constants."""
        return self.stand_ins.get(id(value), value)

    def wrapped(self, routine: Routine, function: Function) -> Function:
        """What callers are given for a routine's function."""
        return self.names["watch"](function) if routine.watched else function


def place_of(traceback: TracebackType | None) -> Span | None:
    """The innermost line of a rule file that was running."""
    found = None
    while traceback:
        frame = traceback.tb_frame
        places = frame.f_globals.get(_PLACES, {}).get(frame.f_code.co_filename)
        if places and places[traceback.tb_lineno - 1].source.lines:
            found = places[traceback.tb_lineno - 1]
        traceback = traceback.tb_next
    return found
