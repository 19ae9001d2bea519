"""A game's house rules in words, each with the clauses that it changes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from duelscript.checker.expressions.messages import text_of
from duelscript.diagnostics import Diagnostic
from duelscript.i18n.languages import Language, vocabulary
from duelscript.model import showing
from duelscript.model.ir import Block, Clause, Const, Node, Op, Require, Routine
from duelscript.model.system import Action, Entry
from duelscript.model.types import EntryOf, Primitive, definite
from duelscript.pipeline import CompiledGame
from duelscript.render.paper import described, steps, words
from duelscript.render.paper.conditions import Conditions, UnwordedError
from duelscript.render.paper.declarations import Declarations, Item, account_of, is_later, lines_of
from duelscript.render.paper.descriptions import capitalised
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import statements as s

_PLAYED = ("move", "answer", "order", "effect", "status")


@dataclass(eq=False)
class HouseRule:
    """`removes` is the system's declaration that no longer works, and `bears_on` has the clauses that it changes.

    A ban has the `actions` that it restricts, and the `entry` if it is only of that one.
    """

    item: Item
    lead: str
    text: str
    removes: Item | None = None
    bears_on: list[Clause] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    entry: Entry | None = None
    is_total_ban: bool = False

    @property
    def sentence(self) -> str:
        return f"{self.lead} {self.text}".strip()


def ended(text: str) -> str:
    return capitalised(text if not text or text.endswith((".", "!", "?", "…")) else f"{text}.")


class HouseRules:
    """`warnings` has one for each rule that neither describes itself nor can be put in words."""

    def __init__(
        self, compiled: CompiledGame, declared: Declarations, conditions: Conditions, language: Language
    ) -> None:
        self._system, self._declared, self._conditions, self._language = compiled.system, declared, conditions, language
        self.warnings: list[Diagnostic] = []
        self.rules = [rule for item in declared.house for rule in self._read(item)]

    def _words(self, key: str, /, **values: object) -> str:
        return words(key, self._language, **values)

    def _read(self, item: Item) -> Iterator[HouseRule]:
        declared = self._declared
        old = declared.displaced_by(item)
        clauses = list(dict.fromkeys([*(declared.served_by(old) if old else ()), *declared.cited(item)]))
        match form := item.form:
            case d.DisableRule() if old and not _only_describes(old):
                lead = self._words("disabled", name=declared.label(item))
                yield HouseRule(item, lead, "", old, clauses)
            case d.Forbid():
                yield from self._ban(item, form)
            case d.Rule() if any(rule.place == item.place for rule in self._system.rules) and not _only_describes(item):
                text = self._account(item, partial(self._handlers, item))
                yield HouseRule(item, self._lead(item), text, old, [*clauses, *self._overruled(item)])
            case d.Routine(role) if role in _PLAYED or item.replaces or account_of(item, self._language):
                text = self._account(item, partial(self._routine, item))
                yield HouseRule(item, self._lead(item), text, old, clauses)
            case d.Traits(of_fighter, members):
                if traits := list(self._traits(item, members, of_fighter=of_fighter)):
                    lead = self._words("traits-replaced" if item.replaces else "traits-added")
                    yield HouseRule(item, lead, ended("; ".join(traits)), None, self._beside(item, members))

    def _lead(self, item: Item) -> str:
        name = capitalised(self._declared.label(item).word(self._language))
        role = getattr(item.form, "role", "rule")
        return self._words("replaced" if item.replaces else f"added-{role}" if role in _PLAYED else "added", name=name)

    def _account(self, item: Item, worked_out: Callable[[], list[str]]) -> str:
        """The author's own words come first, then those of the house clauses that it cites, and then ours."""
        own = [one for one in self._declared.cited(item) if one.place and self._declared.is_house(one.place)]
        if text := account_of(item, self._language) or " ".join(
            one.text.word(self._language) for one in own if one.text
        ):
            return text
        try:
            return " ".join(map(ended, worked_out())) or self._words("no-effect")
        except UnwordedError:
            self.warnings.append(Diagnostic("warning", "rule-not-in-words", item.place))
            return self._words("ask-the-master")

    def _handled(self, item: Item) -> Iterator[tuple[Routine, str, Block]]:
        """Each of the item's handlers, with its routine and its moment."""
        place, last = item.place, item.place.line + len(lines_of(item.place))
        variants = {action.routine for action in self._system.actions if action.counts_as}
        seen: set[int] = set()
        for routine in sorted(self._system.routines, key=variants.__contains__):
            for moment, blocks in (("before", routine.before), ("after", routine.after)):
                for block in filter(None, blocks):
                    at = block[0].place
                    is_own = (
                        at.source is place.source and place.line <= at.line < last and routine.role != "description"
                    )
                    if is_own and not (routine in variants and at.line in seen):
                        seen.add(at.line)
                        yield routine, moment, block

    def _handlers(self, item: Item) -> list[str]:
        phrases = []
        for routine, moment, block in sorted(self._handled(item), key=lambda one: one[2][0].place.line):
            if done := steps.in_words(self._conditions.wording(routine), routine, block):
                key = "working-out" if routine.gives and routine.role == "event" else moment
                phrases.append(self._words(f"moment-{key}", name=routine.label, steps="; ".join(done)))
        return phrases

    def _overruled(self, item: Item) -> Iterator[Clause]:
        """The clauses that rest on an event whose result the rule changes."""
        for routine, _, _ in self._handled(item):
            if routine.role == "event" and routine.gives and (event := self._declared.at(routine.place)):
                yield from self._declared.served_by(event)

    def _routine(self, item: Item) -> list[str]:
        routine = next((one for one in self._system.routines if one.place == item.place), None)
        body = [step.form for step in getattr(item.form, "body", ())]
        if any(isinstance(form, s.Handler) or is_later(form) for form in body):
            raise UnwordedError
        if routine is None:
            return [self._words("bare-status")]
        effect = next((one for one in self._system.effects.values() if one.routine is routine), None)
        if effect and not effect.parameters and (text := described(self._conditions.describer, effect, self._language)):
            return [text]
        return steps.in_words(self._conditions.wording(routine), routine, routine.body)

    def _traits(self, item: Item, members: d.Members, *, of_fighter: bool) -> Iterator[str]:
        traits = (self._system.traits if of_fighter else self._system.fight_traits).values()
        for member in members.members:
            trait = next((one for one in traits if member.names[0].key in one.label.keys), None)
            if trait and not trait.internal and trait.visibility != "secret":
                name = trait.label.word(self._language)
                if trait.formula or trait.default in (None, ()) or not member.default:
                    yield name
                else:
                    default = showing.Value(self._system, trait.default, trait.type)
                    yield self._words("trait-with-default", name=name, default=default)

    def _beside(self, item: Item, members: d.Members) -> list[Clause]:
        """The first clause of each file that declares one of the traits that the item replaces."""
        keys = {name.key for member in members.members for name in member.names} if item.replaces else set()
        sources = self._declared.sources_of_traits(keys)
        firsts = {one.place.source: one for one in reversed(self._system.clauses) if one.place}
        return [clause for source, clause in firsts.items() if source in sources]

    def _ban(self, item: Item, form: d.Forbid) -> Iterator[HouseRule]:
        guards = [
            (action, guard[0].form)
            for action in self._system.actions
            for guard in action.routine.guards
            if guard[0].place == item.place and isinstance(guard[0].form, Require)
        ]
        if not guards:
            return
        action, guard = min(guards, key=lambda one: one[0].counts_as is not None)
        tests = _tests_of(guard)
        condition = tests.pop() if form.condition else None
        _, argument, target, *_ = action.routine.parameters
        sides = (test.operands for test in tests if isinstance(test, Op))
        fixed = {local: value.value for local, value in sides if isinstance(value, Const)}
        values = [fixed.get(argument.local), fixed.get(target.local)]
        play = [action.label.word(self._language)]
        if values[0] is not None:
            play.append(showing.words(self._system, values[0], argument.type, self._language))
        if values[1] is not None:
            play += ["→", showing.words(self._system, values[1], Primitive.FIGHTER, self._language)]
        reason = self._reason(form, guard)
        when = self._when(item, action, condition, explained=bool(reason))
        rule = HouseRule(item, self._words("forbidden", play=" ".join(play), when=when), ended(reason))
        rule.actions = [one for one, _ in guards]
        rule.is_total_ban = condition is None and values == [None, None]
        if values[0] is not None and isinstance(definite(argument.type), EntryOf):
            rule.entry = self._system.entries[values[0]]
        elif rule.is_total_ban and (move := self._declared.at(action.routine.place)):
            rule.removes, rule.bears_on = move, self._declared.cited(move)
        yield rule

    def _when(self, item: Item, action: Action, condition: Node | None, *, explained: bool) -> str:
        if condition is None:
            return ""
        try:
            text = self._conditions.wording(action.routine).test(condition)
        except UnwordedError:
            if explained:
                return self._words("in-some-cases")
            self.warnings.append(Diagnostic("warning", "forbid-not-in-words", item.place))
            text = self._words("unworded-condition")
        return self._words("ban-if", condition=text)

    def _reason(self, form: d.Forbid, guard: Require) -> str:
        """With no condition, the reason ends the play's own words."""
        refusals = guard.reason.wording.text.versions
        quoted = [one for one in form.play.phrase if one.type == "STRING"]
        tail = [one for one in quoted if any(one.content.rstrip(".") in refusal for refusal in refusals)]
        strings = form.reason.strings if form.reason else tail
        return text_of(strings).word(self._language) if strings else ""


def _tests_of(guard: Require) -> list[Node]:
    """A ban requires that not all of these hold: its argument, its target and its condition, of those that it has."""
    match guard.condition:
        case Op("not", (Op("and", (_, *tests)),)):
            return tests
    raise AssertionError(guard.condition)


def _only_describes(item: Item) -> bool:
    """Whether the rule only words the log's state, the sheets or the cards."""
    triggers = [name.key for one in item.walk() if isinstance(one, s.Handler) for name in one.triggers]
    return bool(triggers) and all(key.endswith(tuple(vocabulary("suffixes"))) for key in triggers)
