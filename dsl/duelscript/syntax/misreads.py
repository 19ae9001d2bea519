"""Warns of lines that can be read, but probably not as they were meant."""

import re
from collections.abc import Sequence

from duelscript.diagnostics import Report, Span, phrase
from duelscript.i18n.phrasebook import Sentence
from duelscript.syntax.dice_terms import with_dice
from duelscript.syntax.keywords import keywords_in
from duelscript.syntax.lexer import Token, span

_DIE = r"[0-9]*[dдкk][0-9]+\w*"
_OPERAND = rf"\(*(?:{_DIE}|[0-9]+|\w+\.\w+)"
_DIVISION = re.compile(rf"\s*(//)\s*{_OPERAND}\s*(?:[-+*/)<>=,\"«#].*)?|(//)\w+", re.IGNORECASE)
_REPEAT = re.compile(rf"\s*(#)\s*{_DIE}(?:\s*[-+*/].*)?", re.IGNORECASE)
_ADDED = r"(?:\s*[+-]\s*[0-9]+)?"
_TWO_DICE = re.compile(rf"({_DIE}{_ADDED})\s*/\s*({_DIE}{_ADDED})", re.IGNORECASE)
_POOL = re.compile(r"([0-9]{1,9})[dдкk]([0-9]{1,9})", re.IGNORECASE)
_SIGNS = {"LT": "<", "LE": "<=", "GT": ">", "GE": ">=", "EQ": "="}
_DASHES = ("MINUS", "JOIN")
_LONGEST_NUMBER = 9


def warn_of_lost_end(tokens: Sequence[Token], report: Report) -> None:
    """In `7 // 2` and `6#4d6` a comment begins, and the line would silently mean 7 or 6."""
    last = tokens[-1]
    text = last.source.lines[last.line - 1]
    if len(text) < last.end or last.type in ("_COLON", "STRING"):
        return
    found = _DIVISION.fullmatch(text, last.end - 1)
    if found and (found[1] or last.type in ("NUMBER", "_RPAR") or last.text[-1].isdigit()):
        report.warning("slashes-begin-comment", Span(last.source, last.line, text.index("//", last.end - 1) + 1, 2))
    elif last.type == "NUMBER" and (found := _REPEAT.fullmatch(text, last.end - 1)):
        report.warning("hash-begins-comment", Span(last.source, last.line, found.start(1) + 1))


def warn_of_misread_dice(tokens: Sequence[Token], report: Report) -> None:
    """The tokens are those of sound dice that stand alone, as on a sheet."""
    if len(tokens) < 3:
        return
    place, terms = span(tokens), with_dice(tokens, split_hyphens=True)
    if found := _TWO_DICE.fullmatch(place.text):
        report.warning("dice-divided-by-dice", place, text=place.text, first=found[1], second=found[2])
    for at in range(len(terms) - 2):
        if at == 0 or terms[at - 1].type in ("_LPAR", "PLUS"):
            is_tight = terms[at].end == terms[at + 1].column
            if at == 0 or (is_tight and terms[at - 1].type == "_LPAR") or (is_tight and _is_spaced(terms, at)):
                _warn_of_range(terms[at:], report)
            _warn_of_pool(terms[at:], report, is_tight)


def _is_spaced(tokens: Sequence[Token], position: int) -> bool:
    return tokens[position - 1].end < tokens[position].column


def warn_of_rolled_ranges(tokens: Sequence[Token], report: Report) -> None:
    """In a rule, as in `roll 1-6`."""
    for at in range(1, len(tokens) - 2):
        if tokens[at].type == "NUMBER" and "ROLL" in keywords_in(tokens[at - 1 : at]):
            _warn_of_range(tokens[at:], report)


def _warn_of_range(tokens: Sequence[Token], report: Report) -> None:
    first, dash, last, *rest = tokens[:4]
    goes_on = rest and (rest[0].type in ("STAR", "SLASH") or (rest[0].type == "WORD" and rest[0].column == last.end))
    is_range = first.type == last.type == "NUMBER" and dash.type in _DASHES and not goes_on
    if is_range and (hints := range_as_dice(first, last)):
        place = span(tokens[:3])
        report.warning("range-subtracts", place, *hints, text=place.text)


def range_as_dice(first: Token, last: Token) -> list[Sentence]:
    """The hint for a range between two numbers, unless it runs backwards."""
    lowest, highest = (int(token.text[:_LONGEST_NUMBER]) for token in (first, last))
    added = "" if lowest == 1 else f" + {lowest - 1}" if lowest else " - 1"
    return [phrase("range-as-dice", faces=str(highest - lowest + 1), added=added)] * (lowest < highest)


def _warn_of_pool(tokens: Sequence[Token], report: Report, is_tight: bool) -> None:
    """Several dice against a number that one die can show. With spaces, two dice are taken to be meant as a sum."""
    dice, sign, number = tokens[:3]
    pool = _POOL.fullmatch(dice.text)
    if pool and sign.type in _SIGNS and number.type == "NUMBER":
        count, faces = map(int, pool.groups())
        if count >= (2 if is_tight else 3) and int(number.text[:_LONGEST_NUMBER]) <= faces:
            place, test = span(tokens[:3]), _SIGNS[sign.type] + number.text
            report.warning("sum-is-compared", place, text=place.text, dice=dice.text, test=test)
