"""A fight's own specialised code, and the stepper that runs it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import cached_property, lru_cache, partial
from typing import Any, NoReturn

from duelscript.analysis.chance import Chance, paid_roller
from duelscript.analysis.drivers import REMEMBERED, PluginEffect, drivers_of
from duelscript.analysis.layout import KEPT_ALWAYS, Layout, differences
from duelscript.analysis.stepping import Decide, Stepper
from duelscript.analysis.watching import Watched, remembering_reads
from duelscript.compiler.linker import Function, Linker
from duelscript.compiler.specialize.forks import Fork, Roller
from duelscript.compiler.specialize.slot_usage import Column, FixedSlots, SlotUsage, column_of
from duelscript.compiler.specialize.specializer import Specializer
from duelscript.compiler.specialize.summary import Unsupported
from duelscript.dice import Dice
from duelscript.engine.budget import Budget
from duelscript.engine.driver import Idle
from duelscript.engine.machine import Machine
from duelscript.engine.program import Program
from duelscript.engine.runtime import blaming_rules, pure_names
from duelscript.engine.turns import advancing
from duelscript.model import slots
from duelscript.model.ir import Routine
from duelscript.session.records import ResumePoint, State

_DEAR_SEARCH = 200
_LONGEST_DIGESTED = 16
_ALWAYS_CHANGING = {(False, slots.ROUND), (False, slots.NEXT), (False, slots.FINAL), *KEPT_ALWAYS}


class FightCode:
    """The code for a fight that begins in one of those states. If it `opens`, the set-up's events are still to come.

    Naming columns that are `changing` saves passes; naming too many only leaves the code slower.
    Code for `any_line_up` serves other fights too, through `starting_in`.
    """

    def __init__(
        self,
        program: Program,
        starts: list[State],
        *,
        free: bool,
        opens: bool,
        changing: Iterable[Column] = (),
        any_line_up: bool = False,
    ) -> None:
        self.program, system, self.base = program, program.system, starts[0]
        drivers, (columns, owners) = drivers_of(program, free), differences(system, starts)
        steps = {name: step for name, step in drivers.steps.items() if opens or name != "open"}
        fixed = FixedSlots(system, self.base, {*_ALWAYS_CHANGING, *columns, *changing}, confined=any_line_up)
        specializer = Specializer(fixed, Linker(pure_names(system, Budget()), narrated=False), drivers.definition)
        self.steps = dict(zip(steps, specializer.specialised(list(steps.values())), strict=True))
        self.changing, self.remembered, self.digests = fixed.changing, specializer.remembered, specializer.digests
        self.searches = {one for one in specializer.searches if (one.cost or _DEAR_SEARCH) >= _DEAR_SEARCH}
        self._usage = SlotUsage(system, self.steps.values())
        self.layout = self._layout(owners | self._usage.owners)

    def _layout(self, others: Iterable[int]) -> Layout:
        owners = {*self.base[slots.LINE_UP], *others}
        return Layout.of(self.program.system, self.base, self.changing, self._usage, owners)

    def starting_in(self, start: State) -> "FightCode":
        """The same routines for a start that differs only in columns that are `changing`."""
        code = copy(self)
        code.base = start
        code.layout = code._layout(())
        return code

    @cached_property
    def _trial(self) -> Machine:
        return Machine(self.program, _NoRolls(), Watched(self.base), shared=True)

    def affect(self, effect: PluginEffect, target: int, actor: int | None, *given: Any) -> State:
        """Runs a plugin's effect on a state of its own. The first values `given` are those of the target's slots."""
        trial, own = self._trial, [target + offset for offset in effect.offsets]
        state, system = trial.state, trial.system
        assert isinstance(state, Watched)
        for slot, value in zip(own, given, strict=False):
            state[slot] = value
        state.touched.clear()
        trial.budget.restart()
        try:
            trial.plugin_effect(effect.foreign, target, actor, *given[len(own) :])
        finally:
            others = [slot for slot in state.touched if slot not in own]
            if any(column_of(system, slot) in self.changing or state[slot] != self.base[slot] for slot in others):
                state[:] = self.base
                raise Unsupported
        return tuple([state[slot] for slot in own])


class _NoRolls(Idle):
    def roll(self, dice: Dice, roller: int | None, faces_matter: bool) -> NoReturn:
        raise Unsupported


class _Digests(dict[Any, Any]):
    """What a function gives for short lists. A long list is gone through each time, and so is paid for each time."""

    def __init__(self, function: Function) -> None:
        self._function = function

    def __missing__(self, items: tuple[Any, ...]) -> Any:
        found = self._function(items)
        if len(items or ()) <= _LONGEST_DIGESTED and len(self) < REMEMBERED:
            self[items] = found
        return found


class _FightLinker(Linker):
    def __init__(
        self, code: FightCode, state: list[Any], chance: Chance, decide: Decide | None, budget: Budget
    ) -> None:
        self._code, self._state, self._chance = code, state, chance
        self._roller = roller = lru_cache(maxsize=1024)(partial(paid_roller, chance, budget))
        names = pure_names(code.program.system, budget) | {"S": state, "decide": decide, "choose": chance.choose}
        super().__init__(names | {"draw": lambda dice, wanted: roller(dice, wanted)()}, narrated=False)

    @cached_property
    def _watching(self) -> tuple[Watched, Linker]:
        state = Watched()
        return state, Linker(pure_names(self._code.program.system, self.names["B"]) | {"S": state}, narrated=False)

    def constant(self, value: Any) -> Any:
        if isinstance(value, Roller):
            return self._roller(*value)
        if isinstance(value, Fork):
            return self._chance.drawer(value)
        if isinstance(value, PluginEffect):
            return lru_cache(maxsize=REMEMBERED)(partial(self._code.affect, value))
        return value

    def wrapped(self, routine: Routine, function: Function) -> Function:
        if routine in self._code.remembered:
            return lru_cache(maxsize=REMEMBERED)(function)
        if routine in self._code.digests:
            return _Digests(function).__getitem__
        if routine in self._code.searches:
            watched, linker = self._watching
            return remembering_reads(function, self._state, linker.function(routine), watched)
        return super().wrapped(routine, function)


class SpecializedStepper(Stepper):
    """`start` puts one of the states that the fight begins in into the list."""

    def __init__(
        self,
        code: FightCode,
        start: Callable[[], object],
        chance: Chance,
        decide: Decide | None,
        state: list[Any],
        opening: ResumePoint,
    ) -> None:
        super().__init__(opening, state)
        self.layout, self._start = code.layout, start
        self._budget = budget = Budget()
        linker = _FightLinker(code, state, chance, decide, budget)
        with self.running():
            steps = {name: linker.function(step) for name, step in code.steps.items()}
        self.freeze, self.thaw = linker.function(code.layout.freezing), linker.function(code.layout.thawing)
        self.move, self.legal, self._open = steps["move"], steps.get("legal", tuple), steps.get("open")
        self._measure = steps.get("measure", tuple)
        self.chooser = steps.get("chooser", lambda: state[slots.TURN])
        turns = (state, budget, steps["next_turn"], steps["drop_turn"])
        self._advance, self.go_on = advancing(*turns), advancing(*turns, steps["after_move"])

    def begin(self) -> None:
        self._budget.restart()
        self._start()
        if self._open:
            self._open()
        self._advance()

    @contextmanager
    def running(self) -> Iterator[None]:
        try:
            with blaming_rules():
                yield
        except (SyntaxError, MemoryError):  # That is how Python refuses to compile code that is nested too deep.
            raise Unsupported from None
