"""Applies effects that have clauses, and lets the pending ones act, as IR. A game with no clause uses none of it."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Any

from duelscript.compiler.building import YES, call, for_each, give, local, op, routine, when
from duelscript.engine.discretion import visibility_of
from duelscript.graphs import reachable
from duelscript.model import slots
from duelscript.model.ir import Assign, Const, Local, Node, RollSite, Routine, Slot, walk
from duelscript.model.pending import Pending
from duelscript.model.system import PLAIN, Row, System, Use
from duelscript.model.types import Duration, Primitive

_FIGHTING, _LINE_UP, _SHARED = (Slot(None, slot) for slot in (slots.FIGHTING, slots.LINE_UP, slots.SHARED))
UNASKED = Slot(None, slots.UNASKED)
_SOURCE, _NUMBER = map(Pending._fields.index, ("source", "number"))
_NONE = Const(())


def _standing(fighter: Node) -> Node:
    return op("not", Slot(fighter, slots.OUT))


def goes_unanswered(use: Use) -> bool:
    """Whether the effect may come to a question, and falls on a fighter who is not to answer it."""
    called = reachable([use.effect.routine] if use.terms.to else [], lambda routine: routine.calls)
    return any(one.role == "answer" for one in called)


def _act(use: Use, fighter: Node, actor: Node, cause: int | None) -> Any:
    """An effect that never looks at its target acts on its actor. To fall on another fighter, it is made theirs."""
    effect = use.effect.routine
    if use.terms.to in ("allies", "others") and effect.parameters[0].local not in walk(effect.steps):
        actor = fighter
    act, outer = call(effect, fighter, actor, Const(cause), *map(Const, use.arguments)), local()
    return [Assign(outer, UNASKED), Assign(UNASKED, YES), act, Assign(UNASKED, outer)] if goes_unanswered(use) else act


def _readers(system: System, use: Use, cause: int | None, actor: Node) -> list[Node]:
    """The last operand of a roll or a note that not everyone may see, alone in a list, or an empty list."""
    operands: dict[str, list[Node]] = {"public": [], "private": [op("list", actor)], "secret": [_NONE]}
    return operands[visibility_of(system, use, cause)]


class QualifiedRows:
    """A routine for each row that has a clause. It takes the target and the actor."""

    def __init__(self, system: System) -> None:
        self._system = system

    @cached_property
    def routines(self) -> dict[int, Routine]:
        return {
            index: routine(2, partial(self._row, row), types={0: Primitive.FIGHTER})
            for index, row in enumerate(self._system.rows)
            if any(use.terms is not PLAIN for use in row.uses)
        }

    def _row(self, row: Row, target: Node, actor: Node) -> Iterable[Any]:
        renewed = local()  # The fighters on whom this application has replaced the entry's repeating effects.
        yield Assign(renewed, _NONE)
        for use in row.uses:
            fall = partial(self._fall, row, use, actor, renewed)
            yield self._spread(use, target, actor, fall) if use.terms.to else fall(target, target)

    def _spread(self, use: Use, target: Node, actor: Node, fall: Any) -> Any:
        """Once a move. The condition of a `to self` effect still sees the row's target."""
        key = op("list", use.terms.number, actor)
        spread: Any
        if use.terms.to == "others":
            spread = for_each(
                _LINE_UP,
                lambda one: when(
                    op("and", op("!=", one, actor), op("!=", one, target), _standing(one)), fall(one, one)
                ),
            )
        elif use.terms.to == "allies":
            allies = for_each(Slot(actor, slots.ALLIES), lambda one: when(_standing(one), fall(one, one)))
            spread = when(op("exists", actor), allies)
        else:
            spread = when(op("and", op("exists", actor), _standing(actor)), fall(actor, target))
        return when(
            op("not", op("in", key, _SHARED)), Assign(_SHARED, op("concatenated", _SHARED, op("list", key))), spread
        )

    def _fall(self, row: Row, use: Use, actor: Node, renewed: Local, fighter: Node, seen: Node) -> Any:
        terms = use.terms
        readers = _readers(self._system, use, row.cause, actor)

        def note(key: str) -> Node:
            return op("note_effect", key, fighter, terms.number, row.cause, *readers)

        body: Any = _act(use, fighter, actor, row.cause)
        if terms.pends:
            body = _put_off(row, use, fighter, actor, renewed, note("effect-pends"))
        if terms.chance is not None:
            rolled = local()
            body = [
                Assign(rolled, op("roll_total", self._system.read_dice("d100"), actor, None, RollSite(()), *readers)),
                when(
                    op("<=", rolled, terms.chance),
                    note("chance-taken"),
                    body,
                    otherwise=note("chance-missed"),
                ),
            ]
        if terms.condition is not None:
            body = when(call(self._system.routines[terms.condition], actor, seen), body)
        return body


def _put_off(row: Row, use: Use, fighter: Node, actor: Node, renewed: Local, note: Node) -> Any:
    terms, held = use.terms, Slot(fighter, slots.PENDING)
    time, repeats = terms.each_turn or Duration(terms.after or 0, "turn"), terms.each_turn is not None
    wait = terms.after - 1 if terms.after and repeats else 0
    new = Pending(time.turns, None, row.cause, time, repeats, use.effect.label.name, terms.number, wait)
    replaced = when(
        op("not", op("in", fighter, renewed)),
        Assign(held, op("not_replaced", held, new)),
        Assign(renewed, op("concatenated", renewed, op("list", fighter))) if row.cause is not None else (),
    )
    return when(
        op("and", _FIGHTING, op("in", fighter, _LINE_UP), _standing(fighter)),
        replaced if repeats else (),
        Assign(held, op("joined", held, op("list", op("from_source", new, actor)))),
        note,
    )


class PendingEffects:
    """The steps that the turn loop takes for clauses. Each is empty unless the game has a clause that needs it."""

    def __init__(self, system: System) -> None:
        self._system = system
        self.possible = any(use.terms.pends for use in system.qualified)
        self.new_move = [Assign(_SHARED, _NONE)] if any(use.terms.to for use in system.qualified) else []

    def between_moves(self) -> list[Any]:
        """Those who are out lose their pending effects."""

        def end(fighter: Node) -> Any:
            return when(Slot(fighter, slots.OUT), Assign(Slot(fighter, slots.PENDING), _NONE))

        return [self.new_move, for_each(_LINE_UP, end) if self.possible else []]

    def acting(self, test_end: Routine) -> Routine:
        """Takes the fighter whose turn is about to open. The end of the fight is tested after each effect."""
        written = [(use, row.cause) for row in self._system.rows if not row.derived for use in row.uses]

        def one_by_one(fighter: Node, one: Local) -> Any:
            held, number, source = Slot(fighter, slots.PENDING), local(), local()
            acts = [
                when(op("=", number, use.terms.number), self._told_act(use, cause, fighter, source))
                for use, cause in written
                if use.terms.pends
            ]
            known = [Assign(number, op("at", one, _NUMBER)), Assign(source, op("at", one, _SOURCE))]
            due = when(op("is_due", one), known, acts, when(call(test_end), give(None)))
            # An earlier one may have ended it.
            return when(op("in", one, held), Assign(held, op("a_turn_later", held, one)), due)

        return routine(
            1,
            lambda fighter: [for_each(Slot(fighter, slots.PENDING), partial(one_by_one, fighter))],
            types={0: Primitive.FIGHTER},
        )

    def _told_act(self, use: Use, cause: int | None, fighter: Node, source: Node) -> list[Any]:
        readers = _readers(self._system, use, cause, source)
        note = op("note_effect", "effect-acts", fighter, use.terms.number, cause, *readers)
        return [note, _act(use, fighter, source, cause)]
