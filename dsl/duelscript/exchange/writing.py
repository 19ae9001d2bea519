"""Writes values as a person would type them in a `.rules` file."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import Any

from duelscript.checker.context import Checker
from duelscript.checker.entries.literals import look_up, read_whole
from duelscript.diagnostics import AlreadyReported, Mistake, Report, Source, Span
from duelscript.dice import describe
from duelscript.exchange.failures import shown
from duelscript.exchange.records import Json, Tagged
from duelscript.i18n.languages import Language, vocabulary
from duelscript.model.labels import Label
from duelscript.model.phrases import written_use
from duelscript.model.showing import terms_of, words
from duelscript.model.system import Terms
from duelscript.model.types import SECONDS, Choice, Condition, Duration, ListOf, Maybe, Number, Primitive, Type
from duelscript.syntax.ast.names import Name
from duelscript.syntax.blocks import read_sheet
from duelscript.syntax.keywords import keywords_by_first_word
from duelscript.syntax.lexer import in_quotes, is_plain_name, key_of, tokenize
from duelscript.syntax.outline import outline

_BRACKETS = {"(": 1, "[": 1, ")": -1, "]": -1}
_MILLIONTHS = 10**6
_NOWHERE = Span(Source(""))


def one_line(text: str) -> str:
    return " ".join(line.strip() for line in text.splitlines()) if text.splitlines() != [text] else text


def as_typed(text: str) -> str:
    """Text that is already in our language. A comment sign in it would silently cut it short."""
    line = one_line(text).strip()
    tokens = tokenize(Source("", (line,)), 1)
    if rest := line[tokens[-1].end - 1 if tokens else 0 :].strip():
        raise Mistake("comment-in-value", text=rest)
    return line


class Writer:
    """Checks only that a value has the right shape. What it means is checked when the text is loaded."""

    def __init__(self, checker: Checker, language: Language) -> None:
        self._checker = checker
        self.language = language

    def quoted(self, text: str) -> str:
        line, opening, closing = one_line(text), self.language.quotes[0], self.language.quotes[1]
        if opening != '"' and opening not in line and closing not in line:
            return f"{opening}{line}{closing}{_tag(text)}"
        return in_quotes(line) + _tag(text)

    def name(self, name: str) -> str:
        text = " ".join(name.split())
        is_bare = is_plain_name(text) and key_of(text) not in vocabulary("words")
        return (text if is_bare else self.quoted(text)) + _tag(name)

    def first_word(self, label: Label) -> str:
        """A kind's name, which begins a line, and so must not look like a keyword."""
        word = label.word(self.language)
        keywords = {keyword.name for keyword in keywords_by_first_word().get(key_of(word).partition(" ")[0], ())}
        return word if is_plain_name(word) and keywords <= {"ROLL", "TACTIC"} else self.quoted(word)

    def field_word(self, label: Label) -> str:
        """A keyword needs no quotes before a field's colon, unless it would make the line a row."""
        word = label.word(self.language)
        return word if _reads_as_a_field(word) else self.quoted(word)

    def text_lines(self, label: Label, versions: Sequence[str]) -> list[str]:
        """A text field takes a line for each language that its versions are marked with."""
        by_tag: dict[str, list[str]] = {}
        for version in versions:
            by_tag.setdefault(_tag(version), []).append(self.quoted(str(version)))
        return [f"{self.field_word(label)}{tag}: {' '.join(texts)}" for tag, texts in by_tag.items()]

    def value(self, value: Any, type_: Type) -> str:
        match type_, value:
            case Maybe(), None:
                return self.language.write("words", "nothing")
            case Maybe(inner), _:
                return self.value(value, inner)
            case ListOf(item), list():
                return ", ".join(self.value(one, item) for one in value) or self.language.write("words", "no")
            case Primitive.FLAG, bool():
                return self.language.write("words", "yes" if value else "no")
            case Number(), int() if not isinstance(value, bool):
                return str(value)
            case Primitive.TEXT, str() | [str(), *_] if all(isinstance(one, str) for one in value):
                return " ".join(map(self.quoted, [value] if isinstance(value, str) else value))
            case Primitive.DURATION, {"turns": _} | {"seconds": _} | {"open": _}:
                return self._time(value).word(self.language)
            case Primitive.ROW | Primitive.EFFECTS, {"effects": _}:
                return self.effects(value)
            case Primitive.DICE, str():
                return self._dice(as_typed(value))
            case Primitive.DICE, int() if not isinstance(value, bool):
                return str(value)
            case Condition(), str():
                return as_typed(value)
            case _, str() if not isinstance(type_, ListOf | Number) and type_ not in (
                Primitive.FLAG,
                Primitive.DURATION,
            ):
                return self._reference(value, type_)
        raise Mistake("wrong-value", text=shown(value), wanted=type_)

    def row(self, row: Any) -> str:
        if not isinstance(row, dict) or "totals" not in row:
            raise Mistake("wrong-value", text=shown(row), wanted=Primitive.ROW)
        return f"{', '.join(map(self.totals, row['totals']))}: {self.effects(row)}"

    def totals(self, totals: Json) -> str:
        lowest, highest = totals.get("from"), totals.get("to")
        if "parity" in totals:
            return self.language.write("keywords", totals["parity"].upper())
        if lowest is None:
            return f"{highest} {self.language.write('keywords', 'OR_LESS')}"
        if highest is None:
            return f"{lowest}+"
        return str(lowest) if lowest == highest else f"{lowest}{'..' if lowest < 0 else '-'}{highest}"

    def effects(self, row: Json) -> str:
        effects = ", ".join(map(self._use, row["effects"]))
        return effects if row.get("text") is None else f"{effects} {self.value(row['text'], Primitive.TEXT)}"

    def _use(self, use: Json) -> str:
        checker, arguments = self._checker, use.get("arguments", [])
        effect = checker.find(checker.symbols.effects, _name(use["effect"]), "unknown-effect")
        optional = all(isinstance(one.type, Maybe) for one in effect.parameters[len(arguments) :])
        if len(arguments) > len(effect.parameters) or not optional:
            raise Mistake("argument-count", name=effect.label, wanted=len(effect.parameters), given=len(arguments))
        values = [
            None if one is None and effect.phrases and isinstance(at.type, Maybe) else self.value(one, at.type)
            for one, at in zip_longest(arguments, effect.parameters)
        ]
        written = written_use(effect, values, self.language, separator=", ")
        return " ".join([written, *terms_of(self._terms(use), self.language)])

    def _terms(self, use: Json) -> Terms:
        """The export's schema has checked the shape of each clause."""
        return Terms(
            to=use.get("to"),
            condition_text=_one_condition(use["if"]) if "if" in use else None,
            chance=int(use["chance"]) if "chance" in use else None,
            after=int(use["after"]["turns"]) if "after" in use else None,
            each_turn=self._time(use["each turn"]) if "each turn" in use else None,
        )

    def _time(self, value: Json) -> Duration:
        if "open" not in value:
            return _duration(value)
        durations, name = self._checker.symbols.durations, _name(value["open"])
        if (found := durations.get(name.key)) is None:
            raise self._checker.unknown(
                "wrong-value", name, durations.spellings, text=name.text, wanted=Primitive.DURATION
            )
        return found

    def _dice(self, text: str) -> str:
        try:
            dice = read_whole(self._checker, tokenize(Source("", (text,)), 1), Primitive.DICE, _NOWHERE)
        except (Mistake, AlreadyReported):
            return text
        return describe(dice, self.language)

    def _reference(self, name: str, type_: Type) -> str:
        """A value of a choice is put in the reader's language. An entry may be another by then, so its name stays."""
        found = look_up(self._checker, _name(name), type_) if isinstance(type_, Choice) else ()
        return self.name(words(self._checker.system, found[0], type_, self.language) if found else name)


@lru_cache(1024)
def _reads_as_a_field(word: str) -> bool:
    sheet = read_sheet(outline(Source("", (f"{word}: 1",)), Report()), Report())
    return [field.name.text for field in sheet.fields] == [word]


def _tag(text: str) -> str:
    return f"@{text.language}" if isinstance(text, Tagged) else ""


def _one_condition(text: str) -> str:
    """A comma outside brackets would end it, and what follows would be read as another effect."""
    line, depth = as_typed(text), 0
    for token in tokenize(Source("", (line,)), 1):
        depth += _BRACKETS.get(token.text, 0)
        if depth < 0 or (depth == 0 and token.type == "_COMMA"):
            break
    else:
        if depth == 0:
            return line
    raise Mistake("wrong-value", text=shown(text), wanted=Condition(()))


def _name(text: str) -> Name:
    return Name(text, key_of(text), _NOWHERE)


def _duration(value: Json) -> Duration:
    """The unit only says how to write it, so it is seconds where that unit would not be exact."""
    if "turns" in value:
        return Duration(value["turns"], "turn")
    seconds, unit = Fraction(str(value["seconds"])), value.get("unit", "second")
    amount = seconds / SECONDS[unit]
    return Duration(amount, unit) if _MILLIONTHS % amount.denominator == 0 else Duration(seconds, "second")
