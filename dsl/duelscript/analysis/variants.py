"""Reads what `--vary` is given, and makes the game that each other value would give."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from duelscript.analysis.asking import flag_tokens
from duelscript.checker.context import Checker, Scope
from duelscript.checker.entries.edits import Edit
from duelscript.checker.entries.literals import read_whole
from duelscript.checker.entries.sheets import field_value
from duelscript.checker.expressions.conversions import ROWS
from duelscript.checker.expressions.members import has_member, member
from duelscript.checker.expressions.resolve import resolve
from duelscript.diagnostics import Mistake, Span, phrase
from duelscript.engine.writing import quoted
from duelscript.i18n.languages import ENGLISH, languages, spellings_of
from duelscript.model.ir import Const
from duelscript.model.labels import Label
from duelscript.model.showing import plain, words
from duelscript.model.system import Entry, Fighter, Option, System, Trait
from duelscript.model.types import NUMBER, Choice, EntryOf, ListOf, Number, Primitive, Type, definite
from duelscript.pipeline import CompiledGame, compile_game
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast.names import Name, name_of
from duelscript.syntax.lexer import Token, key_of, span, text_of_lines

EVERY_OPTION = "all"
MOST_VALUES = 100

_OPENING, _CLOSING = set("([［{"), set(")]］}")
_DASHES = set("-–—")


class Subject(NamedTuple):
    """What is varied, with its `value` as it is. It is an option, or else the line that `edit` changes."""

    label: Label
    type: Type
    value: Any
    edit: Edit | None = None


class Variant(NamedTuple):
    """One value of a subject. It is `listed` if it was asked for by name."""

    subject: Subject
    typed: str
    reading: Label
    instead_of: Label
    listed: bool

    def game(self, compiled: CompiledGame) -> CompiledGame:
        """Raises if the files would have an error with that value."""
        label, _, _, edit = self.subject
        if edit:
            return compiled.edited(edit._replace(value=self.typed))
        kept = {name: value for name, value in compiled.setting.options.items() if key_of(name) not in label.keys}
        return compile_game(compiled.source, compiled.setting._replace(options={**kept, label.name: self.typed}))


def variants_of(compiled: CompiledGame, asked: Sequence[str]) -> list[Variant]:
    """Each is `NAME` or `NAME=VALUES`. A value that is asked for twice comes once."""
    checker = compiled.new_checker()
    found = [variant for typed in asked for variant in _read(compiled, checker, typed)]
    once: dict[tuple[Label, Label], Variant] = {}
    for variant in sorted(found, key=lambda one: not one.listed):
        once.setdefault((variant.subject.label, variant.reading), variant)
    return list(once.values())


def _read(compiled: CompiledGame, checker: Checker, typed: str) -> Iterator[Variant]:
    tokens, whole = flag_tokens("--vary", typed)
    if option := checker.symbols.options.get(key_of(typed)):
        yield from _nearby(checker.system, _option(option), whole)
        return
    if key_of(typed) in map(key_of, spellings_of("functions", EVERY_OPTION)):
        for option in checker.system.options.values():
            yield from _nearby(checker.system, _option(option), whole)
        return
    cut = next((at for at, token in enumerate(tokens) if token.type in ("EQ", "_COLON")), len(tokens))
    if not cut:
        raise Mistake("vary-needs-name", whole)
    subject = _subject(compiled, checker, tokens[:cut])
    if cut == len(tokens):
        yield from _nearby(checker.system, subject, whole)
    else:
        yield from _listed(checker, subject, tokens[cut], tokens[cut + 1 :])


def _option(option: Option) -> Subject:
    return Subject(option.label, option.type, option.value)


def _subject(compiled: CompiledGame, checker: Checker, tokens: Sequence[Token]) -> Subject:
    dot = max((at for at, token in enumerate(tokens[:-1]) if token.type == "_DOT"), default=0)
    if dot:
        return _line_of_sheet(compiled, checker, name_of(tokens[:dot]), name_of(tokens[dot + 1 :]))
    name, symbols = name_of(tokens), checker.symbols
    if option := symbols.options.get(name.key):
        return _option(option)
    if trait := symbols.fight_traits.get(name.key):
        _must_be_given(trait, name, not trait.derived and not trait.internal)
        return Subject(trait.label, trait.type, compiled.start[trait.slot], Edit.of_the_fight(trait.label, ""))
    if owner := next(_owners(checker, name), None):
        hint = phrase("say-whose", owner=owner.label, name=name.text)
        raise Mistake("unknown-option", name.place, hint, name=name.text)
    if symbols.fighters.get(name.key) or symbols.entries.get(name.key):
        raise Mistake("vary-needs-name", name.place)
    raise checker.unknown("unknown-option", name, [*symbols.options.spellings, *symbols.fight_traits.spellings])


def _owners(checker: Checker, line: Name) -> Iterator[Entry | Fighter]:
    """Those whose sheets may have that line, the user's own first."""
    if checker.symbols.traits.get(line.key):
        yield from checker.system.fighters.values()
    for entry in sorted(checker.system.entries, key=lambda one: one.starter):
        if any(line.key in field.label.keys for field in entry.kind.fields.values()):
            yield entry


def _line_of_sheet(compiled: CompiledGame, checker: Checker, owner: Name, line: Name) -> Subject:
    """The names mean what they would in an expression."""
    system = checker.system
    scope = Scope(checker, checker.routine("formula", Label((owner.text,)), owner.place, []))
    meant = checker.leniently(lambda: resolve(scope, owner, lambda type_: has_member(checker, type_, line)))
    if not isinstance(meant.node, Const) or not (meant.type is Primitive.FIGHTER or isinstance(meant.type, EntryOf)):
        raise Mistake("vary-needs-name", owner.place)
    member(checker, meant, line)
    if meant.type is Primitive.FIGHTER:
        fighter, trait = system.fighters[meant.node.value], checker.symbols.traits.get(line.key)
        _must_be_given(trait, line, bool(trait and trait.on_sheet))
        assert trait
        value = compiled.start[fighter.base + trait.slot]
        return Subject(_dotted(fighter.label, trait.label), trait.type, value, Edit.of(fighter, trait.label, ""))
    entry = system.entries[meant.node.value]
    field = next((one for one in entry.kind.fields.values() if line.key in one.label.keys), None)
    if field is None or (isinstance(type_ := definite(field.type), ListOf) and type_.dice_field):
        raise Mistake("cannot-vary", line.place, name=line.text)
    value = system.columns[field.label.name][entry.index]
    return Subject(_dotted(entry.label, field.label), field.type, value, Edit.of(entry, field.label, ""))


def _must_be_given(trait: Trait | None, name: Name, is_given: bool) -> None:
    if not is_given:
        hints = [phrase("vary-derived")] * bool(trait and trait.derived)
        raise Mistake("cannot-vary", name.place, *hints, name=name.text)


def _dotted(owner: Label, line: Label) -> Label:
    worded = ((f"{owner.word(one)}.{line.word(one)}", code) for code, one in languages().items())
    return _in_each_language(f"{owner.name}.{line.name}", list(worded))


def _in_each_language(first: str, worded: Sequence[tuple[str, str]]) -> Label:
    return Label((first, *(name for name, _ in worded)), ("", *(code for _, code in worded)))


def _label(system: System, value: Any, type_: Type) -> Label:
    first = plain(system, value, type_)
    first = first if isinstance(first, str) else words(system, value, type_, languages()[ENGLISH])
    return _in_each_language(first, [(words(system, value, type_, one), code) for code, one in languages().items()])


def _variant(system: System, subject: Subject, typed: str, value: Any, *, listed: bool) -> Variant:
    reading, instead_of = (_label(system, one, subject.type) for one in (value, subject.value))
    return Variant(subject, typed, reading, instead_of, listed)


def _nearby(system: System, subject: Subject, place: Span) -> Iterator[Variant]:
    """Every other reading, or a number one lower and one higher."""
    type_, now = definite(subject.type), subject.value
    values: dict[str, Any]
    if isinstance(type_, Choice):
        values = {quoted(value): value for value in type_.values}
    elif type_ is Primitive.FLAG:
        values = {spellings_of("words", "yes")[0]: True, spellings_of("words", "no")[0]: False}
    elif isinstance(type_, Number) and now is not None:
        values = {str(value): value for value in (now - 1, now + 1) if type_.allows(value)}
    else:
        raise Mistake("vary-needs-values", place, name=place.text, wanted=type_)
    for typed, value in values.items():
        if value != now:
            yield _variant(system, subject, typed, value, listed=False)


def _listed(checker: Checker, subject: Subject, sign: Token, tokens: Sequence[Token]) -> Iterator[Variant]:
    written = [one for part in _between_commas(tokens) for one in _spelt_out(checker, subject.type, part)]
    if not written:
        raise Mistake("value-missing", sign.place, wanted=subject.type)
    if len(written) > MOST_VALUES:
        raise Mistake("too-many-values", span(tokens), limit=MOST_VALUES)
    for typed, part in written:
        field = d.Field(name_of([sign]), tuple(part))
        value = field_value(checker, field, subject.type, None)
        yield _variant(checker.system, subject, typed, value, listed=True)


def _between_commas(tokens: Sequence[Token]) -> list[list[Token]]:
    """A comma in brackets is a part of its value."""
    parts, depth = [list[Token]()], 0
    for token in tokens:
        depth += (token.text in _OPENING) - (token.text in _CLOSING)
        if token.type == "_COMMA" and depth <= 0:
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def _spelt_out(checker: Checker, type_: Type, part: list[Token]) -> Iterator[tuple[str, Sequence[Token]]]:
    """The value, or each number of a range such as `1..5` or `1-5`, with the tokens that it is read from."""
    if definite(type_) in ROWS and len(part) > 2 and (part[0].text, part[-1].text) == ("[", "]"):
        part = part[1:-1]  # Several effects are one value, but a sheet has no brackets round them.
    kinds = ["MINUS" if token.text in _DASHES else token.type for token in part]
    is_dashed = kinds == ["NUMBER", "MINUS", "NUMBER"] and isinstance(definite(type_), Number)
    if not is_dashed and [one for one in kinds if one not in ("PLUS", "MINUS")] != ["NUMBER", "_RANGE", "NUMBER"]:
        yield text_of_lines(part), part
        return
    dots = kinds.index("MINUS" if is_dashed else "_RANGE")
    ends = part[:dots], part[dots + 1 :]
    for end in ends:  # A mistake in an end is shown where it was typed.
        field_value(checker, d.Field(name_of(part), tuple(end)), type_, None)
    first, last = (read_whole(checker, end, NUMBER, span(part)) for end in ends)
    if abs(last - first) >= MOST_VALUES:
        raise Mistake("too-many-values", span(part), limit=MOST_VALUES)
    step = 1 if first <= last else -1
    for number in range(first, last + step, step):
        yield str(number), flag_tokens("--vary", str(number))[0]
