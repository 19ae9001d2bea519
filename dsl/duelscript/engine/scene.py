"""Calls plugins' functions with plain values, and lets their effects act on the fight."""

from typing import TYPE_CHECKING, Any

from duelscript.diagnostics import Mistake, cause_of
from duelscript.engine.primitives import within
from duelscript.model.code import Foreign
from duelscript.model.game import Game, Trait
from duelscript.model.showing import plain
from duelscript.model.types import Choice, EntryOf, ListOf, Number, Plain, Type, definite, may_be_missing
from duelscript.syntax.tokens import key_of
from duelscript.text.phrasebook import Text

if TYPE_CHECKING:
    from duelscript.engine.runtime import Runtime


def call_plugin(game: Game, foreign: Foreign, arguments: tuple[Any, ...], *leading: object) -> Any:
    given = [
        value if type(type_) is Number or type_ is Plain.FLAG else plain(game, value, type_)
        for value, type_ in zip(arguments, foreign.types, strict=True)
    ]
    try:
        result = foreign.function(*leading, *given)
        return None if foreign.gives is None else from_plain(game, result, foreign.gives)
    except Mistake:
        raise
    except Exception as error:
        raise Mistake("plugin-failed", plugin=foreign.plugin, name=foreign.name, cause=cause_of(error)) from error


def from_plain(game: Game, value: Any, type_: Type) -> Any:
    """A plugin's value as the engine holds it."""
    if value is None and may_be_missing(type_):
        return None
    match type_ := definite(type_):
        case Plain.FLAG if type(value) is bool:
            return value
        case Number() if type(value) is int:
            return within(value, *type_.bounds)
        case ListOf(item) if isinstance(value, list | tuple):
            return tuple(from_plain(game, one, item) for one in value)
        case Plain.TEXT if isinstance(value, str):
            return Text((value,))
    if isinstance(value, str):
        for held, label in _named_values(game, type_):
            if key_of(value) in label.keys:
                return held
    raise ValueError(f"{value!r} is not of the declared type")


def _named_values(game: Game, type_: Type) -> Any:
    if isinstance(type_, EntryOf):
        return ((entry.index, entry.label) for entry in game.entries if entry.kind in type_.concrete)
    if type_ is Plain.FIGHTER:
        return ((base, fighter.label) for base, fighter in game.fighters.items())
    return type_.values.items() if isinstance(type_, Choice) else ()


class LiveScene:
    """The `Scene` that a plugin's effect is given."""

    def __init__(self, runtime: "Runtime", target: int, actor: int | None) -> None:
        fighters = runtime.game.fighters
        self._runtime = runtime
        self._roller = actor
        self._target = target
        self.target = fighters[target].label.name
        self.actor = None if actor is None else fighters[actor].label.name

    def _fighter(self, name: str) -> int:
        found: int = self._target if name == self.target else from_plain(self._runtime.game, name, Plain.FIGHTER)
        return found

    def _trait(self, name: str) -> Trait:
        traits = self._runtime.game.traits
        found = traits.get(name) or next((one for one in traits.values() if key_of(name) in one.label.keys), None)
        if found is None:
            raise LookupError(f"the system has no trait {name!r}")
        return found

    def get(self, fighter: str, trait: str) -> Any:
        found = self._trait(trait)
        return plain(self._runtime.game, self._runtime.read(self._fighter(fighter), found), found.type)

    def set(self, fighter: str, trait: str, value: Any) -> None:
        found = self._trait(trait)
        if found.derived or not found.settable:
            raise Mistake("derived-trait", name=found.label)
        self._runtime.state[self._fighter(fighter) + found.slot] = from_plain(self._runtime.game, value, found.type)

    def bounds(self, trait: str) -> tuple[int | None, int | None]:
        found = self._trait(trait)
        type_ = definite(found.type)
        if not isinstance(type_, Number):
            raise Mistake("cannot-add", found=type_)
        return type_.lowest, type_.highest

    def roll(self, dice: str) -> int:
        try:
            read = self._runtime.game.read_dice(dice)
        except Mistake as mistake:
            raise ValueError(f"{dice!r}: {mistake.diagnostic.message()}") from None
        return self._runtime.roll_total(read, self._roller, None, ())

    def say(self, *texts: str) -> None:
        if self._runtime.log and texts:
            self._runtime.log.add("message", Text(tuple(map(str, texts))))
