"""Writes a play as a line of a fight, so that reading it back gives the same play."""

from typing import Any, NamedTuple

from duelscript.diagnostics import Source
from duelscript.i18n.languages import ENGLISH, Language, languages
from duelscript.i18n.people import is_declined
from duelscript.model.labels import Label
from duelscript.model.showing import named, words
from duelscript.model.system import ANY, Play, System
from duelscript.model.types import Choice, EntryOf, Primitive, Several, Type
from duelscript.syntax.keywords import LINE_KEYWORDS, keywords_in
from duelscript.syntax.lexer import in_quotes, is_plain_name, key_of, tokenize


def quoted(name: str) -> str:
    return name if is_plain_name(name) else in_quotes(name)


def as_actor(name: str) -> str:
    """A name with a keyword in it goes in quotes, so that it reads the same as an actor and in a line-up."""
    keywords = keywords_in(tokenize(Source("", (name,)), 1))
    return in_quotes(name) if keywords & {*LINE_KEYWORDS, "FIGHT", "VS"} else quoted(name)


class Written(NamedTuple):
    """A play without its actor. With no language it has the first names, as JSON does."""

    system: System
    play: Play

    def word(self, language: Language | None = None) -> str:
        action, (_, argument, target) = self.system.actions[self.play.action], self.play
        parts = [_spelt(action.label, language)]
        if action.argument and argument is not ANY:
            parts.append(self.value(argument, action.argument.type, language))
        if target is not None and target is not ANY:
            targets = target if isinstance(target, tuple) else (target,)
            parts += ["->"] * bool(action.argument)
            parts.append(", ".join(_spelt(self.system.fighters[one].label, language) for one in targets))
        return " ".join(parts)

    def spoken(self, language: Language) -> str:
        """For a reader: a target that follows the verb is in its case, or else stands after an arrow."""
        action, target = self.system.actions[self.play.action], self.play.target
        if action.argument or not isinstance(target, int) or not is_declined(language):
            return self.word(language)
        verb, name = _spelt(action.label, language), _spelt(self.system.fighters[target].label, language)
        form = named(self.system, target).after(verb, language) if is_plain_name(name) else None
        return f"{verb} {form}" if form else f"{verb} -> {name}"

    def value(self, value: Any, type_: Type, language: Language | None) -> str:
        system = self.system
        if isinstance(type_, Several):
            return " ".join(self.value(one, part, language) for one, (_, part) in zip(value, type_.parts, strict=True))
        if isinstance(type_, Choice):
            return _spelt(type_.values[value], language)
        if type_ is Primitive.FIGHTER:
            return _spelt(system.fighters[value].label, language)
        if not isinstance(type_, EntryOf):
            return words(system, value, type_, language or languages()[ENGLISH])
        entry, kinds = system.entries[value], type_.concrete
        name = _spelt(entry.label, language)
        rivals = (other for other in system.entries if other.kind in kinds and other.kind is not entry.kind)
        if len(kinds) > 1 and (key := key_of(name.strip('"'))) and any(key in other.label.keys for other in rivals):
            return f"{_spelt(entry.kind.label, language)} {name}"
        return name


def _spelt(label: Label, language: Language | None) -> str:
    return quoted(label.word(language) if language else label.name)
