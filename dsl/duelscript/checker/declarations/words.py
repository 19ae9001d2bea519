"""Declares what depends on no other declaration: messages, choices and options."""

from collections.abc import Iterator, Mapping
from typing import Any

from duelscript.checker.context import Checker
from duelscript.checker.declarations.headings import split_block
from duelscript.checker.entries.literals import read_whole
from duelscript.checker.symbols import Declared, Message, label_of, without_duplicates
from duelscript.diagnostics import Mistake, Source, Span
from duelscript.i18n.languages import languages
from duelscript.model.ir import Const, Typed
from duelscript.model.labels import Label
from duelscript.model.system import Option
from duelscript.model.types import NUMBER, RESULT, Choice
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import statements as s
from duelscript.syntax.ast.names import Name, Names
from duelscript.syntax.lexer import Token, key_of, tokenize


def declare_messages(checker: Checker) -> None:
    every = checker.declared(d.Message)
    versions: dict[str, list[tuple[str, Token]]] = {}
    kept = without_duplicates([declared for declared in every if not declared.form.extends], checker.report)
    for declared in kept:
        versions.update(dict.fromkeys(declared.lookup.keys, _versions(checker, declared)))
    for declared in every:
        if declared.form.extends:
            with checker.report:
                name, added = declared.names[0], _versions(checker, declared)
                if name.key not in versions:
                    raise checker.unknown("unknown-message", name, [one.label.name for one in kept])
                stay = [version for version in versions[name.key] if version[0] not in dict(added)]
                versions[name.key][:] = added + stay
    spoken = {code for found in versions.values() for code, _ in found if code in languages()}
    for declared in kept:
        with checker.declaring(declared.names):
            found = versions[declared.names[0].key]
            if not found:
                raise Mistake("empty-block", declared.place)
            if "" not in dict(found) and (lacking := sorted(spoken - set(dict(found)))):
                checker.report.warning("message-lacks-language", declared.place, languages=lacking)
            checker.symbols.messages.add(declared.lookup, Message(declared.label.name, tuple(found)))


def _versions(checker: Checker, declared: Declared[d.Message]) -> list[tuple[str, Token]]:
    versions: list[tuple[str, Token]] = []
    for statement in declared.form.body:
        form, place = statement.form, statement.place
        with checker.report:
            match form:
                case s.Texts(strings):
                    versions += [(string.language, string) for string in strings]
                case s.Setting(name, (string,)) if string.type == "STRING":
                    if name.key not in languages():
                        raise Mistake("unknown-language", name.place, name=name.text, languages=list(languages()))
                    if name.key in dict(versions):
                        raise Mistake("given-twice", name.place, name=name.text, line=dict(versions)[name.key].line)
                    versions.append((name.key, string))
                case s.Broken():
                    pass
                case _:
                    raise Mistake("message-line", place)
    return versions


def new_choice(checker: Checker, label: Label, readings: tuple[Names, ...]) -> Choice:
    if len(readings) == 1:
        checker.report.error("one-reading", readings[0][0].place)
    declared = [Declared(names, None, names[0].place) for names in readings]
    labels = [label_of(reading.names) for reading in without_duplicates(declared, checker.report)]
    return _with_values_declared(checker, Choice(label, {one.name: one for one in labels}))


def _with_values_declared(checker: Checker, choice: Choice) -> Choice:
    for value, label in choice.values.items():
        checker.symbols.choice_values.add(label, Typed(Const(value), choice))
    return choice


def declare_options(checker: Checker, chosen: Mapping[str, str]) -> None:
    """`chosen` has the options of the command line, which beat those of the files."""
    _with_values_declared(checker, RESULT)
    for declared in without_duplicates(_option_declarations(checker), checker.report):
        readings, parts = declared.form.readings, split_block(checker, declared.form.body, runs=False)
        choice = None if isinstance(readings, int) else new_choice(checker, declared.label, readings)
        default: Any = next(iter(choice.values)) if choice else readings
        option = Option(declared.label, choice or NUMBER, default, default, parts.text, parts.clauses, declared.place)
        checker.system.options[option.label.name] = option
        checker.symbols.options.add(declared.lookup, option)
    seen: dict[tuple[Source, Option], Span] = {}
    for item in checker.loaded.items(d.ChooseOption):
        form, place = item.form, item.place
        with checker.report:
            option = _choose(checker, form, place)
            if seen.setdefault((place.source, option), place) != place:
                raise Mistake("given-twice", place, name=form.name.text, line=seen[place.source, option].line)
    for name, value in chosen.items():
        source = Source("--option", (f"{name}={value}",))
        with checker.report:
            typed = Name(name, key_of(name), Span(source, length=len(name)))
            _choose(checker, d.ChooseOption(typed, tuple(tokenize(source, 1, len(name) + 1))), typed.place)


def _option_declarations(checker: Checker) -> Iterator[Declared[d.Option]]:
    """The options declared. `option NAME: VALUE` is reported where it must have meant `option NAME = VALUE`."""
    taken: set[str] = set()
    for declared in checker.declared(d.Option):
        readings, name = declared.form.readings, declared.names[0]
        again = isinstance(readings, int) and name.key in taken and not declared.replaces and not declared.form.body
        if again or (not isinstance(readings, int) and len(readings) == len(readings[0]) == 1):
            value = readings if isinstance(readings, int) else readings[0][0].text
            checker.report.error("option-needs-equals", declared.place, name=name.text, value=value)
        else:
            taken.update(one.key for one in declared.names)
            yield declared


def _choose(checker: Checker, form: d.ChooseOption, place: Span) -> Option:
    option = checker.find(checker.symbols.options, form.name, "unknown-option")
    option.value = read_whole(checker, form.value, option.type, place)
    return option
