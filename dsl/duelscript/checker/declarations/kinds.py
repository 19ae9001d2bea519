"""Declares kinds with their fields and constraints."""

from duelscript.checker.context import Checker, Scope
from duelscript.checker.declarations.types import can_be_stored, read_type
from duelscript.checker.entries.sheets import field_value
from duelscript.checker.expressions.members import find_member
from duelscript.checker.expressions.statements import block
from duelscript.checker.hints.rewording import rewordings
from duelscript.checker.symbols import Declared, label_of, without_duplicates
from duelscript.diagnostics import Mistake, phrase
from duelscript.model.ir import Typed
from duelscript.model.labels import Label, built_in
from duelscript.model.system import Field, Kind
from duelscript.model.types import EntryOf, ListOf, Maybe, Primitive, Type, blank, definite
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast.names import Name
from duelscript.syntax.lexer import key_of


def has_no_default(type_: Type) -> bool:
    return not (isinstance(type_, Maybe | ListOf) or type_ is Primitive.FLAG)


class Kinds:
    """Declares kinds in four passes: names, fields, defaults, and constraints."""

    def __init__(self, checker: Checker, declarations: list[Declared[d.Kind]]) -> None:
        self._checker = checker
        self._members: dict[Kind, list[d.Members]] = {}
        self._defaults: list[tuple[Field, d.Member]] = []
        for declared in declarations:
            kind = checker.system.kinds[declared.label.name] = Kind(
                declared.label, declared.form.abstract, declared.place
            )
            checker.symbols.kinds.add(declared.lookup, kind)
            checker.symbols.types.add(declared.lookup, EntryOf((kind,)))
            self._members[kind] = [declared.form.members]
        for declared, kind in zip(declarations, self._members, strict=True):
            with checker.report:
                self._inherit(kind, declared.form.parent)
            if not declared.form.parent:
                self._warn_of_lost_parent(declared.form.names[-1])
        for kind in self._members:
            for ancestor in () if kind.abstract else _lineage(kind):
                ancestor.concrete.append(kind)
        for item in checker.loaded.items(d.ExtendKinds):
            for name in item.form.kinds:
                with checker.report:
                    self._members[checker.find(checker.symbols.kinds, name, "unknown-kind")].append(item.form.members)

    def _inherit(self, kind: Kind, parent: Name | None) -> None:
        if parent:
            found = self._checker.find(self._checker.symbols.kinds, parent, "unknown-kind")
            if kind in _lineage(found):
                raise Mistake("kind-extends-itself", parent.place, name=kind.label)
            kind.parent = found

    def _warn_of_lost_parent(self, name: Name) -> None:
        """`kind sword inherits weapon` declares a kind with one long name. In quotes it is meant so."""
        place = name.place
        if len(name.text.split()) < 3 or place.text != name.text:
            return
        for typed, _, line in rewordings(place, ["kinds"], anywhere=False)[:1]:
            if place.column < typed.column and typed.column + typed.length < place.column + place.length:
                hint = phrase("line-would-be", line=line.strip())
                self._checker.report.warning("parent-in-the-name", typed, hint, word=typed.text, name=name.text)

    def declare_fields(self) -> None:
        for kind in sorted(self._members, key=lambda kind: len(_lineage(kind))):
            text = Field(built_in("members", "text"), Maybe(Primitive.TEXT), None)
            kind.fields = dict(kind.parent.fields) if kind.parent else {text.label.name: text}
            for members in self._members[kind]:
                declarations = [Declared(member.names, member, member.names[0].place) for member in members.members]
                for declared in without_duplicates(declarations, self._checker.report):
                    with self._checker.declaring(declared.names):
                        self._add_field(kind, declared.form)
            with self._checker.report:
                _check_table_field(kind)

    def _add_field(self, kind: Kind, member: d.Member) -> None:
        label, type_, place = label_of(member.names), read_type(self._checker, member.type), member.names[0].place
        if member.tags:
            raise Mistake("field-has-tags", member.tags[0].place)
        if not can_be_stored(type_):
            raise Mistake("type-not-stored", place, found=type_)
        if old := next((old for old in kind.fields.values() if set(old.label.keys) & set(label.keys)), None):
            label = Label.of(old.label.tagged + label.tagged)
        required = not member.default and has_no_default(type_)
        field = kind.fields[label.name] = Field(label, type_, place, required, None if required else blank(type_))
        if member.default:
            self._defaults.append((field, member))

    def read_defaults(self) -> None:
        for field, member in self._defaults:
            with self._checker.report:
                field.default = field_value(self._checker, d.Field(member.names[0], member.default), field.type, None)

    def check_constraints(self) -> None:
        checker = self._checker
        for kind in sorted(self._members, key=lambda kind: len(_lineage(kind))):
            for members in self._members[kind]:
                if not members.constraints or not kind.concrete:
                    continue
                entry = checker.variable("entry", EntryOf((kind,)))
                routine = checker.routine("constraint", kind.label, kind.place, [entry])
                scope = Scope.of(checker, routine)
                for field in kind.fields.values():
                    with checker.report:
                        name = Name(field.label.name, key_of(field.label.name), field.place or kind.place)
                        if typed := find_member(checker, Typed(entry.local, entry.type), name):
                            scope.bind(field.label, typed)
                routine.body = block(scope, members.constraints)
                checker.must_be_pure += [(step, step.place) for step in routine.body]
                for concrete in kind.concrete:
                    concrete.constraints.append(routine)


def _lineage(kind: Kind) -> list[Kind]:
    lineage = [kind]
    while lineage[-1].parent:
        lineage.append(lineage[-1].parent)
    return lineage


def _check_table_field(kind: Kind) -> None:
    tables = [(field, type_) for field in kind.fields.values() if isinstance(type_ := definite(field.type), ListOf)]
    for position, (field, table) in enumerate(pair for pair in tables if pair[1].dice_field):
        if position:
            raise Mistake("second-table", field.place)
        dice = [other for other in kind.fields.values() if table.dice_field in other.label.keys]
        if not dice or definite(dice[0].type) is not Primitive.DICE:
            raise Mistake("table-needs-dice", field.place, name=table.dice_field)
