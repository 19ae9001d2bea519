"""Writes a play as a line of a fight, so that reading it back gives the same play."""

from typing import Any, NamedTuple

from duelscript.diagnostics import Source
from duelscript.model.game import ANY, Game, Play
from duelscript.model.labels import Label
from duelscript.model.showing import words
from duelscript.model.types import Choice, EntryOf, Plain, Several, Type
from duelscript.syntax.keywords import LINE_KEYWORDS, keywords_in
from duelscript.syntax.tokens import in_quotes, is_plain_name, key_of, tokenize
from duelscript.text.languages import ENGLISH, Language, languages


def quoted(name: str) -> str:
    return name if is_plain_name(name) else in_quotes(name)


def as_actor(name: str) -> str:
    """A name with a keyword in it goes in quotes, so that it reads the same as an actor and in a line-up."""
    keywords = keywords_in(tokenize(Source("", (name,)), 1))
    return in_quotes(name) if keywords & {*LINE_KEYWORDS, "FIGHT", "VS"} else quoted(name)


class Written(NamedTuple):
    """A play without its actor. With no language it has the first names, as JSON does."""

    game: Game
    play: Play

    def word(self, language: Language | None = None) -> str:
        action, (_, argument, target) = self.game.actions[self.play.action], self.play
        parts = [_spelt(action.label, language)]
        if action.argument and argument is not ANY:
            parts.append(self._value(argument, action.argument.type, language))
        if target is not None and target is not ANY:
            targets = target if isinstance(target, tuple) else (target,)
            parts += ["->"] * bool(action.argument)
            parts.append(", ".join(_spelt(self.game.fighters[one].label, language) for one in targets))
        return " ".join(parts)

    def _value(self, value: Any, type_: Type, language: Language | None) -> str:
        game = self.game
        if isinstance(type_, Several):
            return " ".join(self._value(one, part, language) for one, (_, part) in zip(value, type_.parts, strict=True))
        if isinstance(type_, Choice):
            return _spelt(type_.values[value], language)
        if type_ is Plain.FIGHTER:
            return _spelt(game.fighters[value].label, language)
        if not isinstance(type_, EntryOf):
            return words(game, value, type_, language or languages()[ENGLISH])
        entry, kinds = game.entries[value], type_.concrete
        name = _spelt(entry.label, language)
        rivals = (other for other in game.entries if other.kind in kinds and other.kind is not entry.kind)
        if len(kinds) > 1 and any(key_of(name.strip('"')) in other.label.keys for other in rivals):
            return f"{_spelt(entry.kind.label, language)} {name}"
        return name


def _spelt(label: Label, language: Language | None) -> str:
    return quoted(label.word(language) if language else label.name)
