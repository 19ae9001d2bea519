"""Turns a value, by its type, into words for a reader or into plain data for a program."""

from typing import Any, NamedTuple

from duelscript.diagnostics import phrase
from duelscript.dice import describe
from duelscript.model.game import Game, Row, Use
from duelscript.model.labels import Label
from duelscript.model.types import Choice, Condition, EntryOf, Instance, ListOf, Plain, ReplyTo, Several, Type, definite
from duelscript.text.languages import ENGLISH, Language, languages
from duelscript.text.phrasebook import show


class Value(NamedTuple):
    """A value that is not yet in any language."""

    game: Game
    value: Any
    type: Type

    def word(self, language: Language) -> str:
        return words(self.game, self.value, self.type, language)


def words(game: Game, value: Any, type_: Type, language: Language) -> str:
    if value is None or value == ():
        return phrase("no-value").word(language)
    match definite(type_):
        case ListOf(item):
            return ", ".join(words(game, one, item, language) for one in value)
        case Several(parts):
            return " ".join(words(game, one, part, language) for one, (_, part) in zip(value, parts, strict=True))
        case Plain.FLAG:
            return language.write("words", "yes" if value else "no")
        case Plain.DICE:
            return describe(value, language)
        case Plain.ROLL:
            return str(value.total)
        case Plain.ROW | Plain.EFFECTS:
            return effects_of(game, game.rows[value], language)
        case Condition():
            return game.routines[int(value)].place.text
    return show(_named(game, value, definite(type_)), language)


def effects_of(game: Game, row: Row, language: Language) -> str:
    return ", ".join(_use(game, use, language) for use in row.uses)


def _use(game: Game, use: Use, language: Language) -> str:
    pairs = zip(use.arguments, use.effect.parameters, strict=True)
    arguments = [words(game, value, parameter.type, language) for value, parameter in pairs if value is not None]
    return " ".join([use.effect.label.word(language), *arguments])


def _named(game: Game, value: Any, type_: Type) -> object:
    """The value's label, if it is of a type that has those."""
    match type_:
        case Plain.FIGHTER:
            return game.fighters[value].label
        case EntryOf():
            return game.entries[value].label
        case Choice(values=values):
            return values[value]
        case Plain.KIND:
            return game.kinds[value].label
        case Plain.EFFECT:
            return game.effects[value].label
        case Plain.TACTIC:
            return game.tactics[value].label
        case Plain.TRAIT:
            return game.traits[value].label
        case Instance(status):
            return status.label
        case ReplyTo():
            return game.actions[value.play.action].label
    return value


def plain(game: Game, value: Any, type_: Type) -> Any:
    """The value as JSON has it: numbers, flags, lists, first names, and English words for the rest."""
    if value is None:
        return None
    type_ = definite(type_)
    if isinstance(type_, ListOf):
        return [plain(game, item, type_.item) for item in value]
    if type_ is Plain.ROLL:
        return value.total
    named = _named(game, value, type_)
    if isinstance(named, Label):
        return named.name
    if isinstance(value, int) and type_ not in (Plain.ROW, Plain.EFFECTS) and not isinstance(type_, Condition):
        return value
    return words(game, value, type_, languages()[ENGLISH])
