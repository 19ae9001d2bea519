"""Conditions and values in words. One that has a part with no words is left for the master to explain."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from duelscript.engine.describing import Describer
from duelscript.engine.reading import Held, Readings
from duelscript.i18n.languages import Language
from duelscript.model import showing, slots
from duelscript.model.ir import MISSING, Call, Const, IfPresent, Local, Node, Op, Return, Routine, Slot, Variable
from duelscript.model.phrases import Gap, Phrase, Word
from duelscript.model.system import Field, Status, Trait
from duelscript.model.types import NUMBER, ListOf, Number, Primitive, Type, definite
from duelscript.render.paper import described, words

_COMPARISONS = {"=": "equal", "!=": "unequal", "<": "below", ">=": "at-least", ">": "above", "<=": "at-most"}
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}
_ROLES = ("actor", "target", "owner", "enemy")
_SIDES = {slots.ALLIES: "allies", slots.ENEMIES: "enemies"}


class UnwordedError(Exception):
    """A part of the condition has no words."""


class Conditions:
    """`phrases` are the ways in which the system's functions are written."""

    def __init__(
        self, describer: Describer, phrases: Sequence[tuple[Routine, Phrase]], language: Language, *, secrets: bool
    ) -> None:
        self._phrases = {routine: phrase for routine, phrase in reversed(phrases) if phrase.language == language.code}
        self.describer, self._language, self._secrets = describer, language, secrets
        self._readings = Readings(describer.system)

    def clause(self, condition: Routine, *, on_each: bool) -> str:
        """`on_each` means that the condition's target is each of several fighters."""
        read = map(self._readings.held_by, self._readings.reached_from(condition))
        if not self._secrets and any(held and held.visibility == "secret" for held in read):
            return words("if-secret", self._language)
        text = self.in_words(condition, {"actor": "actor", "target": "each" if on_each else "target"})
        return words("if", self._language, condition=text or words("unworded-condition", self._language))

    def field(self, condition: Routine) -> str:
        """A condition that is the value of an entry's field."""
        return self.in_words(condition) or words("unworded-condition", self._language)

    def in_words(self, condition: Routine, called: Mapping[str, str] | None = None) -> str | None:
        test = next(step.form.value for step in condition.body if isinstance(step.form, Return))
        try:
            return self.wording(condition, called).test(test)
        except UnwordedError:
            return None

    def wording(self, routine: Routine, called: Mapping[str, str] | None = None) -> "Wording":
        """Words for what a routine's code reads. `called` has the role in which each of its fighters is spoken of."""
        variables = {one.local: one for one in routine.parameters if one.label}
        names = {local: one.label.name for local, one in variables.items() if one.label and _is_fighter(one.type)}
        known = {role: role for role in _ROLES} | {"actor": "fighter"} | dict(called or {})
        alone = "fighter" if len(names) == 1 else "named"
        roles = {local: known.get(name, alone) for local, name in names.items()}
        return Wording(self.describer, self._readings, self._phrases, self._language, roles, variables, {})


def _is_fighter(type_: Type) -> bool:
    return definite(type_) is Primitive.FIGHTER


class Wording(NamedTuple):
    """`roles` names the fighters among the `variables`, and `known` has the value behind each other local."""

    describer: Describer
    readings: Readings
    phrases: dict[Routine, Phrase]
    language: Language
    roles: dict[Local, str]
    variables: dict[Local, Variable]
    known: dict[Local, Node]

    def words(self, key: str, /, **values: object) -> str:
        return words(key, self.language, **values)

    def test(self, node: Node | None, holds: bool = True, within: str = "") -> str:
        """`within` is the word that joins this test to its neighbours."""
        match node:
            case Op("not", (inner,)):
                return self.test(inner, not holds, within)
            case Op("bool" | "holds", (inner,)):
                return self.test(inner, holds, within)
            case Op("and" | "or" as name, parts):
                joint = name if holds else {"and": "or", "or": "and"}[name]
                text = f" {self.words(joint)} ".join(self.test(part, holds, joint) for part in parts)
                return text if within in ("", joint) else f"({text})"
            case IfPresent(local, value, then, Const(False)):
                self.known[local] = value
                if holds or self.role(value):
                    return self.test(then, holds, within)
                return self.words("not-so", condition=self.test(then, within="not"))
            case Op(name, (left, right)) if name in _COMPARISONS:
                one, other = self.value(left, self.type_of(right)), self.value(right, self.type_of(left))
                key = _COMPARISONS[name if holds else _OPPOSITES[name]]
                return self.words(key, left=one, right=other, bare=isinstance(right, Const))
            case Op("in", (Op("kind_of", (entry,)), Const(names))):
                kinds = [kind.label for name, kind in self.describer.system.kinds.items() if name in names]
                either = f" {self.words('or')} ".join(kind.word(self.language) for kind in kinds)
                return self.words("of-kind", entry=self.value(entry, None), kinds=either, holds=holds)
            case Op("in", (item, items)):
                return self.membership(item, items, holds)
            case Op("is_missing", (inner,)):
                return self.presence(inner, not holds)
            case Call(routine, arguments) if routine in self.phrases:
                text = self.phrase(routine, arguments)
                return text if holds else self.words("not-so", condition=text)
        return self.presence(node, holds)

    def presence(self, node: Node | None, holds: bool) -> str:
        """That a flag is set, a status is on, or a trait has a value."""
        if node and (self.field_of(node) or self.variable(node)):
            is_flag = definite(self.type_of(node) or NUMBER) is Primitive.FLAG
            return self.words("is-yes" if is_flag else "is-given", what=self.value(node, None), holds=holds)
        held, owner = self.member(node)
        name = held.label.word(self.language)
        if owner is None:
            return self.words("flag-of-fight", name=name, holds=holds)
        who, whose = self.fighter(owner), self.fighter(owner, "-of")
        if text := described(self.describer, held, self.language, holds):
            return f"{who} {text}"
        if isinstance(held, Trait) and held.slot == slots.OUT:
            return self.words("is-out", who=who, holds=holds)
        key = "status" if isinstance(held, Status) else "flag" if definite(held.type) is Primitive.FLAG else "filled"
        return self.words(key, who=who, whose=whose, name=name, holds=holds)

    def membership(self, item: Node, items: Node, holds: bool) -> str:
        if listed := _written_out(items):
            values = ", ".join(self.value(one, self.type_of(item)) for one in listed)
            return self.words("one-of", item=self.value(item, None), values=values, holds=holds)
        items = self.resolved(items)
        if isinstance(items, Slot) and items.owner and items.offset in _SIDES:
            who, whose = self.fighter(item), self.fighter(items.owner, "-of")
            return self.words(f"among-{_SIDES[items.offset]}", who=who, whose=whose, holds=holds)
        held, owner = self.member(items)
        if owner is None or not isinstance(held, Trait) or not isinstance(type_ := definite(held.type), ListOf):
            raise UnwordedError
        value, whose = self.value(item, type_.item), self.fighter(owner, "-of")
        return self.words("among", item=value, whose=whose, name=held.label, holds=holds)

    def phrase(self, function: Routine, arguments: Sequence[Node]) -> str:
        """After `on` a fighter has the form for that word, and after any other word the form for `of`."""
        phrase = self.phrases[function]
        filled: list[str | None] = []
        pairs = pairwise(phrase.pieces)
        before = {gap.position: word.text for word, gap in pairs if isinstance(word, Word) and isinstance(gap, Gap)}
        for position, (node, parameter) in enumerate(zip(arguments, function.parameters, strict=True)):
            if node == MISSING:
                filled.append(None)
            elif definite(parameter.type) is Primitive.FIGHTER and position in before:
                filled.append(self.fighter(node, "-on" if before[position] == self.words("on") else "-of"))
            else:
                filled.append(self.value(node, parameter.type))
        if (text := phrase.filled(filled)) is None:
            raise UnwordedError
        return text

    def value(self, node: Node, type_: Type | None, *, inner: bool = False) -> str:
        """A constant has no type of its own, so it takes that of what it stands beside."""
        match node := self.resolved(node):
            case Const(value) if type_ is not None or type(value) is int:
                return showing.words(self.describer.system, value, type_ or NUMBER, self.language)
            case Local() if (variable := self.variable(node)) and not self.role(node):
                return self.words("the-variable", name=variable.label)
            case Local():
                return self.fighter(node)
            case Op("at", (_, entry)) if field := self.field_of(node):
                return self.words("field-of", name=field.label, entry=self.value(entry, None))
            case Slot(None, slots.ROUND):
                return self.words("round")
            case Op("count", (items,)):
                held, owner = self.member(items)
                if owner is None:
                    raise UnwordedError
                return self.words("number-of", name=held.label, whose=self.fighter(owner, "-of"))
            case Op(name, (left, right)) if name in _SIGNS:
                text = f" {_SIGNS[name]} ".join(self.value(one, NUMBER, inner=True) for one in (left, right))
                return f"({text})" if inner else text
        held, owner = self.member(node)
        if owner is None:
            return self.words("trait-of-fight", name=held.label)
        return self.words("trait", name=held.label, whose=self.fighter(owner, "-of"))

    def type_of(self, node: Node) -> Type | None:
        if self.role(node):
            return Primitive.FIGHTER
        if typed := self.variable(node) or self.field_of(node):
            return typed.type
        held = self.readings.held_by(self.resolved(node))
        return held.type if isinstance(held, Trait) else None

    @staticmethod
    def is_number(type_: Type | None) -> bool:
        return type_ is not None and isinstance(definite(type_), Number)

    def variable(self, node: Node) -> Variable | None:
        return self.variables.get(local) if isinstance(local := self.resolved(node), Local) else None

    def field_of(self, node: Node) -> Field | None:
        """The field of an entry that the node reads."""
        system = self.describer.system
        match self.resolved(node):
            case Op("at", (Const(column), _)):
                name = next((name for name, values in system.columns.items() if values is column), "")
                return next((kind.fields[name] for kind in system.kinds.values() if name in kind.fields), None)
        return None

    def member(self, node: Node | None) -> tuple[Held, Node | None]:
        """The trait or status that the node reads, and its owner unless it is the fight's."""
        node = node and self.resolved(node)
        if (held := self.readings.held_by(node)) is None:
            raise UnwordedError
        if held in self.describer.system.fight_traits.values():
            return held, None
        return held, node.owner if isinstance(node, Slot) else node.arguments[0] if isinstance(node, Call) else None

    def fighter(self, node: Node, case: str = "") -> str:
        """`case` picks the form after `of` or `on`. A name is never inflected."""
        if role := self.role(node):
            variable = self.variable(node)
            return self.words(f"the-{role}{case}", name=variable and variable.label)
        if isinstance(node := self.resolved(node), Const):
            return showing.words(self.describer.system, node.value, Primitive.FIGHTER, self.language)
        raise UnwordedError

    def role(self, node: Node) -> str | None:
        return self.roles.get(local) if isinstance(local := self.resolved(node), Local) else None

    def resolved(self, node: Node) -> Node:
        """The node without the checks that its value is present."""
        match node:
            case Local() if node in self.known:
                return self.resolved(self.known[node])
            case Op("need" | "within" | "if_of_kind", (inner, *_)):
                return self.resolved(inner)
            case IfPresent(local, value, then, Const(None)):
                self.known[local] = value
                return self.resolved(then)
        return node


def _written_out(items: Node) -> Sequence[Node]:
    """The items of a list in brackets, or none for any other list."""
    if isinstance(items, Const) and isinstance(items.value, tuple):
        return [Const(one) for one in items.value]
    return items.operands if isinstance(items, Op) and items.name == "list" else ()
