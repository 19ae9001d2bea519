"""Declares the clauses, and words each for the options that were chosen and the rules that are in force."""

import operator
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from duelscript.checker.context import Checker
from duelscript.checker.declarations.headings import split_block
from duelscript.checker.expressions.messages import text_of
from duelscript.checker.symbols import Declared, Namespace, label_of, without_duplicates
from duelscript.diagnostics import Mistake
from duelscript.i18n.languages import languages
from duelscript.i18n.phrasebook import Text
from duelscript.i18n.templates import pick_form
from duelscript.model.ir import Clause
from duelscript.model.system import Option
from duelscript.model.types import Choice
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.ast import expressions as e
from duelscript.syntax.ast import statements as s
from duelscript.syntax.ast.names import Name
from duelscript.syntax.lexer import key_of

_GAP = re.compile(r"\{([^{}|]+)((?:\|[^{}|]*)*)\}")
_TESTS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def declare_clauses(checker: Checker) -> dict[Clause, Declared[d.Clause]]:
    """They have no words yet, since an option may cite one."""
    named = {}
    for declared in without_duplicates(checker.declared(d.Clause), checker.report):
        form = declared.form
        clause = Clause(form.origin, declared.label.name, form.reference, None, declared.label, declared.place)
        checker.system.clauses.append(clause)
        checker.symbols.clauses.add(declared.lookup, clause)
        named[clause] = declared
    return named


def word_clauses(checker: Checker, clauses: dict[Clause, Declared[d.Clause]]) -> None:
    reader = _Reader(checker)
    for clause, declared in clauses.items():
        parts = split_block(checker, tuple(reader.in_force(clause, declared.form.body)), ("summary",), runs=False)
        clause.text = parts.text and reader.filled(clause, parts.text)
        if setting := parts.settings.get("summary"):
            if setting.value and all(token.type == "STRING" for token in setting.value):
                clause.summary = text_of(setting.value)
            else:
                checker.report.error("summary-needs-heading", setting.name.place)


class _Reader:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._rules: Namespace[tuple[str, ...]] = Namespace()  # All the keys of each rule's first declaration.
        self._replaced: set[str] = set()
        house = checker.loaded.house_sources
        for item in checker.loaded.items(d.Rule):
            label = label_of(item.form.names)
            if not item.replaces:
                self._rules.add(label, label.keys)
            elif item.place.source in house:
                self._replaced.update(label.keys)
        self._disabled = {item.form.name.key for item in checker.loaded.items(d.DisableRule)}

    def in_force(self, clause: Clause, body: s.Block) -> Iterator[s.Statement]:
        """The lines of the branches that hold. The other branches are checked too."""
        for statement in body:
            if not isinstance(form := statement.form, s.If):
                yield statement
                continue
            with self._checker.report:
                holds = self._holds(clause, form.condition)
                for wanted, branch in ((True, form.body), (False, form.otherwise)):
                    if holds is wanted:
                        yield from self.in_force(clause, branch)
                    else:
                        unread = replace(clause)
                        split_block(self._checker, tuple(self.in_force(unread, branch)), ("summary",), runs=False)
                        clause.follows = unread.follows

    def _holds(self, clause: Clause, condition: e.Expression) -> bool | None:
        """None is for a rule that a house rule has replaced: neither branch is true of it."""
        checker = self._checker
        match condition:
            case Name():
                keys = checker.find(self._rules, condition, "unknown-rule")
                is_off, is_replaced = not self._disabled.isdisjoint(keys), not self._replaced.isdisjoint(keys)
                clause.follows += keys
                clause.changed |= is_off or is_replaced
                return None if is_replaced and not is_off else not is_off
            case e.Operation(sign, (Name() as name, value)) if sign in _TESTS:
                option = self._read(clause, checker.find(checker.symbols.options, name, "unknown-option"))
                if not isinstance(option.type, Choice) and isinstance(value, e.Number):
                    return bool(_TESTS[sign](option.value, value.value))
                if isinstance(option.type, Choice) and isinstance(value, Name) and sign in ("=", "!="):
                    readings: Namespace[str] = Namespace()
                    for reading, label in option.type.values.items():
                        readings.add(label, reading)
                    return bool(_TESTS[sign](option.value, checker.find(readings, value, "unknown-name")))
        raise Mistake("clause-condition", condition.place)

    def _read(self, clause: Clause, option: Option) -> Option:
        clause.changed |= option.value != option.default
        return option

    def filled(self, clause: Clause, text: Text) -> Text:
        """Braces around anything but an option's name are plain text."""
        versions = {code: text.word(language) for code, language in languages().items()}
        filled = {code: _GAP.sub(partial(self._gap, clause, code), one) for code, one in versions.items()}
        return text if filled == versions else Text(tuple(filled.values()), tuple(filled))

    def _gap(self, clause: Clause, code: str, gap: re.Match[str]) -> str:
        if (option := self._checker.symbols.options.get(key_of(gap[1]))) is None:
            return gap[0]
        value, language = self._read(clause, option).value, languages()[code]
        if isinstance(option.type, Choice):
            return option.type.values[value].word(language)
        return pick_form(tuple(gap[2].split("|")[1:]), value, language) if gap[2] else str(value)
