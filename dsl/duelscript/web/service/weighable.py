"""What the Weigh pane's pickers offer: what can be measured, varied and tuned in a file, and how each is written."""

from collections.abc import Iterator, Sequence
from typing import Any

from duelscript.analysis.balance import contenders
from duelscript.analysis.draws import sheet_numbers
from duelscript.analysis.variants import EVERY_OPTION
from duelscript.checker.expressions.conversions import ROWS
from duelscript.diagnostics import Source
from duelscript.engine.writing import quoted
from duelscript.i18n.languages import ENGLISH, languages
from duelscript.i18n.phrasebook import show
from duelscript.model import showing
from duelscript.model.labels import Label
from duelscript.model.story import Fight
from duelscript.model.system import Entry, Fighter, Trait
from duelscript.model.types import Choice, Condition, EntryOf, ListOf, Number, Primitive, Type, definite
from duelscript.pipeline import CompiledGame
from duelscript.syntax.keywords import keywords_in
from duelscript.syntax.lexer import in_quotes, tokenize
from duelscript.web import words
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.uses import weighed_game, whole_table

_Pairs = tuple[tuple[str, str], ...]  # Values as they are written, and as they are shown.


def weighable(ask: Ask) -> Answer:
    with whole_table(ask) as table:
        return Offer(weighed_game(ask, table), ask.lang).whole()


def _can_be_typed(type_: Type) -> bool:
    """Prose, tables and conditions are changed in the Write pane."""
    type_ = definite(type_)
    if isinstance(type_, ListOf):
        return not type_.dice_field and _can_be_typed(type_.item)
    return type_ is not Primitive.TEXT and not isinstance(type_, Condition)


def _as_a_name(name: str) -> str:
    return in_quotes(name) if keywords_in(tokenize(Source("", (name,)), 1)) else quoted(name)


def _is_number(trait: Trait) -> bool:
    return isinstance(definite(trait.type), Number)


def _has_few_values(type_: Type) -> bool:
    return isinstance(definite(type_), Number | Choice) or definite(type_) is Primitive.FLAG


class Offer:
    """An owner has `lines`. Each of those is `written` as a question names it, and has a `key` that owners share."""

    def __init__(self, compiled: CompiledGame, lang: str) -> None:
        self._system, self._start, self._lang, self._language = compiled.system, compiled.start, lang, languages()[lang]
        fights = [part for part in compiled.story.parts if isinstance(part, Fight)]
        self._sides = fights[-1].sides if fights else ()
        self._line_up = [self._system.fighters[one] for side in self._sides for one in side]
        self._lists: dict[_Pairs, int] = {}

    def whole(self) -> Answer:
        system = self._system
        return {
            "has_two_sides": len(self._sides) == 2,
            "measurable": [owner for owner in self._measurable() if owner["lines"]],
            "variable": [owner for owner in self._variable() if owner["lines"]] if self._sides else [],
            "lists": list(self._lists),
            "cast": [self._item(system.fighters[one].label) for one in contenders(system)],
            "tunable": [self._item(one.label) for one in sheet_numbers(system)],
        }

    def _item(self, label: Label) -> Answer:
        return {"key": label.name, "shown": label.word(self._language)}

    def _line(self, label: Label, owner: Entry | Fighter | None) -> Answer:
        names = (owner.label.name, label.name) if owner else (label.name,)
        return {**self._item(label), "written": ".".join(map(_as_a_name, names))}

    def _section(self, key: str, lines: Sequence[Answer]) -> Answer:
        return {"key": key, "shown": words(key, self._lang), "lines": lines}

    def _owner(self, owner: Entry | Fighter, group: str, lines: Sequence[Answer]) -> Answer:
        kind = owner.kind.label.name if isinstance(owner, Entry) else ""
        return {**self._item(owner.label), "key": f"{kind}:{owner.label.name}", "group": group, "lines": lines}

    def _measurable(self) -> Iterator[Answer]:
        def lines(traits: dict[str, Trait], owner: Fighter | None) -> list[Answer]:
            """Numbers come first, and of those the ones that a fight is likely to change."""
            found = (one for one in traits.values() if not one.internal and _has_few_values(one.type))
            ranked = sorted(found, key=lambda one: (not _is_number(one), one.lifetime == "campaign"))
            return [self._line(one.label, owner) for one in ranked]

        rounds = {"key": "", "shown": words("measure-rounds", self._lang), "written": "round"}
        yield self._section("weigh-the-fight", [rounds, *lines(self._system.fight_traits, None)])
        for fighter in self._line_up:
            yield self._owner(fighter, "", lines(self._system.traits, fighter))

    def _variable(self) -> Iterator[Answer]:
        system, language = self._system, self._language
        traits = [one for one in system.traits.values() if one.on_sheet and _can_be_typed(one.type)]
        traits.sort(key=lambda one: (one.place is None, not _is_number(one)))
        for fighter in self._line_up:
            lines = [self._varied(one.label, fighter, one.type, self._start[fighter.base + one.slot]) for one in traits]
            yield self._owner(fighter, "", lines)
        options = [
            self._varied(one.label, None, one.type, one.value) | {"about": one.text and show(one.text, language)}
            for one in system.options.values()
        ]
        every = {"key": "", "shown": words("vary-every-option", self._lang), "written": EVERY_OPTION, "form": "all"}
        yield self._section("weigh-the-options", [*options, every] if len(options) > 1 else options)
        given = (one for one in system.fight_traits.values() if one.place and not (one.derived or one.internal))
        lines = [
            self._varied(one.label, None, one.type, self._start[one.slot]) for one in given if _can_be_typed(one.type)
        ]
        yield self._section("weigh-the-fight", lines)
        for entry in sorted(system.entries, key=lambda one: (one.starter, one.label.word(language).casefold())):
            fields = (one for one in entry.kind.fields.values() if one.place and _can_be_typed(one.type))
            values = system.fields_of(entry)
            lines = [self._varied(one.label, entry, one.type, values[one.label.name]) for one in fields]
            yield self._owner(entry, entry.kind.label.word(language), lines)

    def _varied(self, label: Label, owner: Entry | Fighter | None, type_: Type, now: Any) -> Answer:
        """The `form` of its values says which inputs it needs."""
        line, type_ = self._line(label, owner), definite(type_)
        if isinstance(type_, Number):
            lowest, highest = type_.bounds
            start = min(max(now or 0, lowest), highest)
            return line | {"form": "number", "now": start, "lowest": lowest, "highest": highest}
        if values := self._few(type_):
            pairs = tuple((self._written(one, type_), self._shown(one, type_)) for one in values)
            number = self._lists.setdefault(pairs, len(self._lists))
            return line | {"form": "choice", "list": number, "now": now is not None and self._written(now, type_)}
        text = "" if now in (None, ()) else self._shown(now, type_)
        return line | {"form": "lines", "now": text, "is_list": isinstance(type_, ListOf) or type_ in ROWS}

    def _few(self, type_: Type) -> Sequence[Any]:
        if isinstance(type_, Choice | EntryOf) or type_ is Primitive.FLAG:
            return self._system.values_of(type_)
        return list(self._system.tactics) if type_ is Primitive.TACTIC else ()

    def _shown(self, value: Any, type_: Type) -> str:
        return showing.words(self._system, value, type_, self._language)

    def _written(self, value: Any, type_: Type) -> str:
        if type_ is Primitive.FLAG:
            return showing.words(self._system, value, type_, languages()[ENGLISH])
        return quoted(str(showing.plain(self._system, value, type_)))


QUESTIONS = {"weighable": weighable}
