"""Hints that need the whole game, and so are added to a diagnostic once all has been read."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from duelscript.checker.context import Checker
from duelscript.diagnostics import Diagnostic, Mistake, Span, phrase
from duelscript.i18n.phrasebook import Sentence
from duelscript.model.sheets import all_lines
from duelscript.syntax.dice_terms import with_dice
from duelscript.syntax.keywords import LINE_KEYWORDS, keywords_at, keywords_in
from duelscript.syntax.lexer import key_of_tokens, span, tokenize
from duelscript.syntax.parser import parse

_UNKNOWN_WORDS = ("unknown-effect", "unknown-function", "unknown-in-dice", "dice-unknown-die", "dice-unknown-modifier")
_SPLIT_NAMES = {"unknown-fighter", "unknown-entry", "unknown-name", "wrong-type", "operands-unfit", "not-an-order"}
_SPLIT_NAMES |= {"line-ends-early", "unexpected-text", "unexpected-instead", "listed-twice"}
_MISREAD_ROLLS = ("unknown-name", "unknown-function")
_MISREAD_CONDITIONS = (*_MISREAD_ROLLS, "unknown-member", "unknown-unit", "unexpected-text", "unexpected-instead")
_BREAK_A_NAME = {"AND", "OR", "NOT", "IN", "VS", "IF"}
_MOST_HINTED = 200
_LONGEST_LINE = 100


def with_hints(checker: Checker, diagnostics: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
    for position, found in enumerate(diagnostics):
        hints: tuple[Sentence, ...] = ()
        if found.place and position < _MOST_HINTED:
            found = (
                _without_colon(checker, found, found.place)
                or _rolling(found, found.place)
                or _beyond_conditions(found, found.place)
                or found
            )
        if found.place and position < _MOST_HINTED:
            if found.code in _UNKNOWN_WORDS:
                hints = tuple(checker.registry.hints_for(found.place.text))
            elif found.code == "starter-overridden" and checker.system.label:
                hints = (phrase("without-the-starter", system=checker.system.label),)
            elif found.code in _SPLIT_NAMES and (name := _name_with_a_keyword(checker, found.place)):
                hints = (phrase("name-needs-quotes", name=name),)
        yield replace(found, hints=hints) if hints else found


def _without_colon(checker: Checker, found: Diagnostic, place: Span) -> Diagnostic | None:
    """For a line such as `level 2`. The parser cannot tell where the field's name ends."""
    if not any(hint.key == "shape-of-field" for hint in found.hints):
        return None
    tokens = tokenize(place.source, place.line)[:_LONGEST_LINE]
    tokens = tokens[next((at for at, token in enumerate(tokens) if token.type == "WORD"), 0) :]
    if len(tokens) < 2 or any(token.type == "_COLON" for token in tokens):
        return None
    lines = (all_lines(checker.system, kind) for kind in (None, *checker.system.kinds.values()))
    keys = {key for known in lines for member in known.values() for key in member.label.keys}
    named = (length for length in range(len(tokens), 0, -1) if key_of_tokens(tokens[:length]) in keys)
    by_shape = (at for at, token in enumerate(with_dice(tokens)) if at and token.type != "WORD")
    length = next(named, None) or next(by_shape, 1)
    name, value = tokens[:length], tokens[length:]
    is_dash = len(value) > 1 and value[0].type == "MINUS" and value[0].end < value[1].column
    value = value[1:] if is_dash or (value and value[0].type == "EQ") else value
    if not value:
        return None
    text = place.line_text[value[0].column - 1 : tokens[-1].end - 1]
    return Diagnostic("error", "field-without-colon", span(name), {"name": span(name).text, "text": text})


def _rolling(found: Diagnostic, place: Span) -> Diagnostic | None:
    """In a condition `roll` is no keyword, so `roll d6` was taken for a name. Nor can `30%` stand there."""
    if place.text == "%" and any(hint.key == "shape-of-tactic_line" for hint in found.hints):
        is_last = not tokenize(place.source, place.line, place.column)
        return Diagnostic("error", "roll-in-a-condition", place) if is_last else None
    tokens = tokenize(place.source, place.line, place.column - 1) if found.code in _MISREAD_ROLLS else []
    for keyword in keywords_at(tokens, 0) if tokens else ():
        if keyword.name == "ROLL" and any(one.type == "DICE_TERM" for one in with_dice(tokens[1:4])):
            return Diagnostic("error", "roll-in-a-condition", place)
    return None


def _beyond_conditions(found: Diagnostic, place: Span) -> Diagnostic | None:
    """For a condition that would be read if `each` and `otherwise` were keywords there, as they are in a rule."""
    tokens = tokenize(place.source, place.line) if found.code in _MISREAD_CONDITIONS and place.line_text else []
    if not 0 < len(tokens) <= _LONGEST_LINE:
        return None
    is_tactic = any(hint.key == "shape-of-tactic_line" for hint in found.hints)
    if not (is_tactic or keywords_in(tokens[:1]) & {"EXPECT", "FORBID"}):
        return None
    for at in range(len(tokens)):
        for keyword in keywords_at(tokens, at):
            selects = keyword.name in ("EACH", "FOR_EACH") and "IN" in keywords_in(tokens[at:])
            if selects or (keyword.name == "OTHERWISE" and found.code.startswith("unexpected")):
                with suppress(Mistake):
                    parse("tactic_line" if is_tactic else "top", tokens)
                    word = span(tokens[at : at + len(keyword.words)])
                    hints = (phrase("logic-in-words"),) * (not selects)
                    return Diagnostic("error", "only-in-rules", word, {"word": word.text}, hints)
    return None


def _name_with_a_keyword(checker: Checker, place: Span) -> str | None:
    """A declared name that stands unquoted at the mistake, and that a keyword in it has split."""
    tokens = tokenize(place.source, place.line)[:_LONGEST_LINE] if place.line_text else []
    for start in range(len(tokens)):
        found = (*checker.symbols.fighters.starting(tokens[start:]), *checker.symbols.entries.starting(tokens[start:]))
        for name in (tokens[start : start + length] for length, _ in found):
            is_actor = start == 0 and keywords_in(name[:1]) & set(LINE_KEYWORDS)
            is_there = name[0].column <= place.column + place.length and place.column <= name[-1].end
            if is_actor or (is_there and keywords_in(name) & _BREAK_A_NAME):
                return span(name).text
    return None
