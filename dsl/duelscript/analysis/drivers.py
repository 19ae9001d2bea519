"""What stands in for the driver in specialised code: who decides, how dice are drawn, and how plugins are called."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any

from duelscript.compiler.building import call, local, op, routine, when
from duelscript.compiler.ops import OPERATIONS, By
from duelscript.compiler.specialize.summary import Unsupported
from duelscript.engine.choosing import Choices, Deciding, as_play
from duelscript.engine.deciders import tagged
from duelscript.engine.program import Program
from duelscript.engine.scene import call_plugin
from duelscript.engine.turns import in_turn
from duelscript.model import slots
from duelscript.model.ir import MISSING, Assign, Call, Const, Foreign, Node, Op, Return, Routine, Slot, walk
from duelscript.model.system import Action, Question, System
from duelscript.model.types import Primitive, definite

REMEMBERED = 8_192


@lru_cache(maxsize=4)
def seen_by_rules(system: System, measure: Routine | None = None) -> tuple[bool, bool]:
    """Whether any rule of the game, or the measure, reads the round, and whether any reads a roll's faces."""
    measures = [part.routine for part in walk(measure.steps) if type(part) is Call] if measure else []
    routines = [*system.routines, *measures]
    parts = list(walk([step for one in routines for block in (one.steps, *one.guards) for step in block]))
    reads_round = any(type(part) is Slot and part.owner is None and part.offset == slots.ROUND for part in parts)
    return reads_round, any(type(part) is Op and part.name in ("faces", "highest", "lowest") for part in parts)


class PluginEffect:
    """A plugin's effect as a function of its target's slots at those offsets. The stepper supplies that function."""

    def __init__(self, foreign: Foreign, offsets: tuple[int, ...]) -> None:
        self.foreign, self.offsets = foreign, offsets


class Drivers:
    """Tactics make every decision, unless the fight is `free`: then each is asked for with `decide`."""

    def __init__(self, program: Program, free: bool) -> None:
        self._program, self._system, self._free = program, program.system, free
        self._defined = cache(lambda method, *subject: method(*subject))

    @cached_property
    def steps(self) -> dict[str, Routine]:
        """What a stepper calls."""
        turns, moves = self._program.turns, self._program.choices(None)

        def move(fighter: Node) -> Any:
            at, play = Deciding(fighter, MISSING, ()), local()
            if not self._free:
                return moves.by_tactic(at, partial(_perform, at))
            decided = moves.by_index(at, play, partial(_perform, at))
            return [Assign(play, op("decide", fighter, ())), when(op("exists", play), decided)]

        def for_mover(body: Callable[[Node], Any]) -> Routine:
            return routine(0, lambda: [Return(in_turn(routine(1, body, types={0: Primitive.FIGHTER})))])

        steps = {
            "move": for_mover(move),
            "after_move": routine(0, lambda: [in_turn(turns.end_move), call(turns.test_end)]),
            "next_turn": turns.next_turn,
            "drop_turn": turns.drop_turn,
            "open": routine(0, lambda: [call(turns.open), call(turns.test_end)]),
        }
        if self._program.measure:
            steps["measure"] = self._program.measure
        if self._free:
            steps["legal"] = for_mover(lambda fighter: [Return(call(moves.open_to_choice, fighter, MISSING))])
        if self._free and tagged(self._system, "chooser"):
            steps["chooser"] = for_mover(lambda fighter: [Return(call(moves.chooser, fighter, MISSING))])
        return steps

    def definition(self, name: str, operands: Sequence[Node]) -> Routine | None:
        how, first = OPERATIONS[name].how, operands[0].value if operands and type(operands[0]) is Const else None
        if how is By.ENGINE:
            return self._program.intrinsics.definition(name, first, len(operands))
        found: Routine | None = None
        if name in ("roll", "roll_total"):
            found = self._defined(self._roll, name, len(operands))
        elif name == "respond":
            found = self._defined(self._respond, first)
        elif name == "respond_by_default":
            found = self._defined(self._respond_by_default, first)
        elif name == "plugin_call":
            found = self._defined(self._contest, first)
        elif name == "plugin_effect" and first:
            found = self._defined(self._effect, first, self._offsets(first, operands[3:]))
        return found

    def _roll(self, name: str, operands: int) -> Routine:
        reads_faces = seen_by_rules(self._system, self._program.measure)[1]
        wanted = "total" if name == "roll_total" else "faces" if reads_faces else "roll"
        binding = self._program.intrinsics.binding
        return routine(operands, lambda dice, roller, *_: [Return(op("draw", call(binding, dice, roller), wanted))])

    def _respond(self, question: Question) -> Routine:
        answers: Choices = self._program.choices(question)

        def body(_: Node, forced: Node, fighter: Node, asker: Node, *asked: Node) -> Iterable[Any]:
            at = Deciding(fighter, asker, asked)
            perform = partial(_perform, at)
            if self._free:
                plays, chosen = local(), local()
                listed = Assign(plays, call(answers.open_to_choice, *at.parameters))
                picked = Assign(chosen, op("if", forced, op("at", plays, 0), op("decide", fighter, plays)))
                yield Assign(chosen, op("if", forced, MISSING, op("decide", fighter, ())))
                yield when(op("is_missing", chosen), listed, picked)
                yield answers.by_index(at, chosen, perform)
            else:
                yield when(forced, answers.first_legal(at, perform), otherwise=answers.by_tactic(at, perform))

        return routine(4 + len(question.parameters), body)

    def _respond_by_default(self, question: Question) -> Routine:
        def body(_: Node, fighter: Node, asker: Node, *asked: Node) -> Any:
            at = Deciding(fighter, asker, asked)
            return self._program.choices(question).by_default(at, partial(_perform, at))

        return routine(3 + len(question.parameters), body)

    def _contest(self, foreign: Foreign) -> Routine:
        """Plugins keep no state, so what one gives for some arguments it always gives."""
        contest = lru_cache(maxsize=REMEMBERED)(lambda *given: call_plugin(self._system, foreign, given))
        return routine(1 + len(foreign.types), lambda _, *given: [Return(op("call", contest, *given))])

    def _offsets(self, foreign: Foreign, given: Sequence[Node]) -> tuple[int, ...]:
        """A plugin's effect is expected to keep to its target's `out` and the traits that it is given."""
        offsets = [slots.OUT]
        for operand, type_ in zip(given, foreign.types, strict=True):
            if definite(type_) is Primitive.TRAIT:
                if type(operand) is not Const:
                    raise Unsupported
                trait = self._system.traits.get(operand.value)
                offsets += [trait.slot] if trait and not trait.derived else []
        return tuple(dict.fromkeys(offsets))

    def _effect(self, foreign: Foreign, offsets: tuple[int, ...]) -> Routine:
        def body(_: Node, target: Node, actor: Node, *given: Node) -> Iterable[Any]:
            own, values = [Slot(target, offset) for offset in offsets], local()
            yield Assign(values, op("call_acting", PluginEffect(foreign, offsets), target, actor, *own, *given))
            yield [Assign(slot, op("at", values, position)) for position, slot in enumerate(own)]

        return routine(3 + len(foreign.types), body)


drivers_of = lru_cache(maxsize=4)(Drivers)


def _perform(at: Deciding, action: Action, argument: Node, target: Node) -> Any:
    done = call(action.routine, *at.taken_by(action, argument, target))
    if action.question is None or action.question.later is None:
        return Return(done)
    return [
        done,
        Return(op("list", as_play(action, argument, target), at.actor, at.asker, op("list", *at.asked), None)),
    ]
