"""The master's own lines, made from pickers: the system's orders, and overrides of a trait."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

from duelscript.api.loading import compiled_of
from duelscript.diagnostics import error_boundary
from duelscript.engine.decisions import Refusal as Objection
from duelscript.engine.describing import Describer
from duelscript.engine.driver import Decision
from duelscript.engine.writing import Written, quoted
from duelscript.fightfile import Change
from duelscript.fightfile.refereed import RefereedFile
from duelscript.i18n.languages import Language, languages
from duelscript.model import slots
from duelscript.model.showing import words
from duelscript.model.system import ANY, Action, Play, System, Trait
from duelscript.model.types import Choice, EntryOf, ListOf, Maybe, Number, Primitive, Several, Type, definite
from duelscript.pipeline import State
from duelscript.syntax.lexer import in_quotes
from duelscript.web import Refusal
from duelscript.web import words as page_words
from duelscript.web.service import views
from duelscript.web.service.asking import Answer, Ask
from duelscript.web.service.changing import changed, master_only, read_discreetly

_MOST_TRIED = 3_000


class _Pickers:
    """An option is a pair: the value as the file would have it, and as the page shows it."""

    def __init__(self, table: RefereedFile, lang: str) -> None:
        self.compiled = compiled_of(table.game)
        self.system, self.shown, self.written = self.compiled.system, languages()[lang], languages()[table.language]
        fight = table.fight
        in_fight = fight and not table.is_between_fights
        self.last_state = table.story._transcript.state
        self.state = fight._outcome.state if fight and in_fight else self.last_state
        self._going_on = [one._outcome for one in table.open_fights]
        # An order about someone outside the fight on show goes to their own fight, or below the fights.
        is_alone = all(one.fight is self.compiled.story.parts[-1] for one in self._going_on)
        self.states = [self.state, *([] if is_alone else [self.last_state])]

    def state_of(self, fighter: int) -> State:
        return next((one.state for one in self._going_on if fighter in one.state[slots.LINE_UP]), self.last_state)

    def values(self, type_: Type) -> Sequence[Any] | None:
        """None if they are too many to pick from."""
        if type_ is Primitive.FIGHTER:
            return sorted(self.system.fighters, key=lambda one: one not in self.state[slots.LINE_UP])
        is_listed = isinstance(type_, EntryOf | Choice) or type_ is Primitive.FLAG
        return self.system.values_of(type_) if is_listed else None

    def spelt(self, value: Any, type_: Type) -> str:
        if value is None:
            return self.written.write("words", "nothing")
        return Written(self.system, Play(0)).value(value, type_, self.written)

    def picker(self, label: str, type_: Type, values: Sequence[Any] | None) -> Answer:
        options = values and [(self.spelt(one, type_), words(self.system, one, type_, self.shown)) for one in values]
        is_count = isinstance(type_, Number) and type_.lowest is not None and type_.lowest >= 0
        return {"label": label, "options": options if values is None else list(options or ()), "is_count": is_count}


def _order_named(system: System, name: str) -> Action:
    if found := next((one for one in views.orders_of(system) if one.label.name == name), None):
        return found
    raise Refusal(400, "bad-request", field="order")


def order_form(ask: Ask) -> Answer:
    """A picker for each of the order's parameters, and its targets, less what the rules would refuse in any case."""
    master_only(ask)
    with read_discreetly(ask) as table:
        pickers = _Pickers(table, ask.lang)
        action, is_open = _order_named(pickers.system, ask.text("order")), table.turn_is_open
    argument = action.argument
    is_several = argument is not None and isinstance(argument.type, Several)
    parts = argument.type.parts if argument and isinstance(argument.type, Several) else ()
    parts = parts or (((argument.label, argument.type),) if argument and argument.label else ())
    columns = [*(pickers.values(type_) for _, type_ in parts), _targets(pickers, action)]
    reason = None
    # An order that waits for the turn to end will meet another state than this one.
    held = _holdings(pickers, action, columns) if _is_a_hand_over(pickers, action) else None
    if held is not None:
        columns[:2] = next(iter(held.values()), []), list(held)
        reason = None if held else page_words("nothing-to-hand-over", ask.lang)
    elif not is_open and None not in columns:
        columns[:], reason = _allowed(pickers, action, [one or () for one in columns], is_several)
    targets = [one for one in columns[-1] or () if one is not None]
    return {
        "parts": [
            pickers.picker(label.word(pickers.shown), type_, values)
            for (label, type_), values in zip(parts, columns, strict=False)
        ],
        "targets": pickers.picker("", Primitive.FIGHTER, targets)["options"],
        "aim": action.aim,
        "held": held and [pickers.picker("", parts[0][1], things)["options"] for things in held.values()],
        "reason": reason,
    }


def _is_a_hand_over(pickers: _Pickers, action: Action) -> bool:
    return action.label.name == "hand over" and action.routine.place.source in pickers.compiled.loaded.in_systems


def _holdings(pickers: _Pickers, action: Action, columns: Sequence[Sequence[Any] | None]) -> dict[int, list[Any]]:
    """What each of those who have anything could hand over."""
    things, givers, targets = (column or () for column in columns)
    describer = Describer(pickers.compiled.narrated, pickers.last_state)

    def may_give(thing: Any, giver: int) -> bool:
        plays = (Play(action.index, (thing, giver), target) for target in targets[:2] if target != giver)
        with error_boundary(pickers.compiled.language), describer.running():
            describer.budget.renew()
            return any(isinstance(describer.decisions.judge(Decision(None), play), Play) for play in plays)

    return {giver: held for giver in givers if (held := [thing for thing in things if may_give(thing, giver)])}


def _targets(pickers: _Pickers, action: Action) -> list[int | None]:
    fighters = () if action.aim == "none" else pickers.values(Primitive.FIGHTER) or ()
    return [*fighters, *([None] if action.aim in ("none", "optional") else [])]


def _allowed(
    pickers: _Pickers, action: Action, columns: list[Sequence[Any]], is_several: bool
) -> tuple[list[Sequence[Any]], str | None]:
    """The values that are in some legal play. If there is none, all of them, and why the first play is refused."""
    if prod(map(len, columns)) > _MOST_TRIED:
        return columns, None
    describers, reasons = [Describer(pickers.compiled.narrated, state) for state in pickers.states], []
    allowed: list[set[Any]] = [set() for _ in columns]
    for picks in product(*columns):
        if all(pick in found for pick, found in zip(picks, allowed, strict=True)):
            continue
        *values, target = picks
        aimed = (target,) if action.aim == "many" else ANY if action.aim == "none" else target
        play = Play(action.index, tuple(values) if is_several else next(iter(values), None), aimed)
        for describer in describers:
            with error_boundary(pickers.compiled.language), describer.running():
                verdict = describer.decisions.judge(Decision(None), play)
            if not isinstance(verdict, Objection):
                break
        if isinstance(verdict, Objection):
            reasons.append(verdict.reason)
            continue
        for pick, found in zip(picks, allowed, strict=True):
            found.add(pick)
    if not allowed[-1]:
        return columns, reasons[0].word(pickers.shown) if reasons else page_words("nothing-to-pick", pickers.shown.code)
    return [[one for one in column if one in found] for column, found in zip(columns, allowed, strict=True)], None


def order(ask: Ask) -> Answer:
    def change(table: RefereedFile, version: str) -> Change:
        language, targets = languages()[table.language], ", ".join(ask.texts("targets"))
        action, values = _order_named(compiled_of(table.game).system, ask.text("order")), ask.texts("values")
        said = [quoted(action.label.word(language)), *values, "->" if values and targets else "", targets]
        return table.rule(f"{language.write('keywords', 'MASTER')}: {' '.join(filter(None, said))}", version)

    return changed(ask, change)


def _settable(traits: dict[str, Trait]) -> list[Trait]:
    return [trait for trait in traits.values() if trait.settable and not trait.derived and not trait.internal]


def override_form(ask: Ask) -> Answer:
    """The traits of a fighter and of the fight, and each owner's values now. The fight is the owner with no name."""
    master_only(ask)
    with read_discreetly(ask) as table:
        pickers = _Pickers(table, ask.lang)
    system = pickers.system
    own, shared = _settable(system.traits), _settable(system.fight_traits)

    def owner(base: int, name: str, shown: str, traits: list[Trait]) -> Answer:
        state = pickers.state_of(base) if base else pickers.state
        now = [_typed(pickers, trait.type, state[base + trait.slot]) for trait in traits]
        return {"name": name, "shown": shown, "now": now}

    labels = [(one, system.fighters[one].label) for one in pickers.values(Primitive.FIGHTER) or ()]
    owners = [owner(base, label.name, label.word(pickers.shown), own) for base, label in labels]
    return {
        "owners": [*owners, *([owner(0, "", "", shared)] if shared else [])],
        "traits": [_trait_picker(pickers, trait) for trait in own],
        "fight_traits": [_trait_picker(pickers, trait) for trait in shared],
    }


def _trait_picker(pickers: _Pickers, trait: Trait) -> Answer:
    type_ = definite(trait.type)
    item = type_.item if isinstance(type_, ListOf) else type_
    values = pickers.values(item)
    if values is not None and isinstance(trait.type, Maybe) and item is type_:
        values = [*values, None]
    picker = pickers.picker(trait.label.word(pickers.shown), item, values)
    is_list = item is not type_
    return {**picker, "name": trait.label.name, "is_list": is_list, "is_count": picker["is_count"] and not is_list}


def _typed(pickers: _Pickers, type_: Type, value: Any) -> list[str]:
    """A value as its picker holds it: the items of a list, or else the one value."""
    type_ = definite(type_)
    if isinstance(type_, ListOf):
        return [pickers.spelt(one, type_.item) for one in value or ()]
    return [pickers.spelt(value, type_)]


def override(ask: Ask) -> Answer:
    def change(table: RefereedFile, version: str) -> Change:
        system, language = compiled_of(table.game).system, languages()[table.language]
        owner = views.fighter_names(table.game, language.code).get(ask.text("fighter"))
        trait = (system.traits if ask.text("fighter") else system.fight_traits).get(ask.text("trait"))
        if trait is None or (ask.text("fighter") and owner is None):
            raise Refusal(400, "bad-request", field="trait")
        return table.rule(_set_line(language, owner, trait, ask.texts("values"), ask.text("reason", "")), version)

    return changed(ask, change)


def _set_line(language: Language, owner: str | None, trait: Trait, values: Sequence[str], reason: str) -> str:
    type_, value = definite(trait.type), ", ".join(values)
    if isinstance(type_, ListOf):
        value = f"[{value}]"
    elif type_ is Primitive.TEXT:
        value = in_quotes(value)
    name = ".".join(map(quoted, filter(None, (owner, trait.label.word(language)))))
    why = f" {in_quotes(reason.strip())}" if reason.strip() else ""
    return f"{language.write('keywords', 'SET')} {name} = {value}{why}"


QUESTIONS = {
    "order-form": order_form,
    "order": order,
    "override-form": override_form,
    "override": override,
}
