"""Recognises the syntax of other programming languages in a line that failed to parse, and hints at ours."""

from collections.abc import Sequence
from fractions import Fraction

from duelscript.diagnostics import Mistake, phrase
from duelscript.i18n.folding import fold
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.lexer import Token, span

_FIRST_WORDS = {"elif": "else-if", "elseif": "else-if", "for": "for-each", "foreach": "for-each", "while": "no-while"}
_COMPARISONS = ("LT", "LE", "GT", "GE")


def foreign_syntax_error(tokens: Sequence[Token], position: int | None = None) -> Mistake | None:
    """`position` is where the reading stopped, if it stopped in the middle."""
    habit = _FIRST_WORDS.get(fold(tokens[0].text))
    if habit and not _is(tokens, 0, "FOR_EACH"):
        return _foreign(habit, tokens[:1])
    if position is None:
        return None
    if mistake := _percentage(tokens, position) or decimal_fraction(tokens, position):
        return mistake
    types = [token.type for token in tokens]
    if types[1:3] == ["DICE_TERM", "EQ"] and _is(tokens, 0, "LET"):
        return Mistake("not-a-name", tokens[1].place, name=tokens[1].text)
    if "EQ" in types and not keywords_at(tokens, 0) and "_COLON" not in types and position < len(tokens):
        habit = "add" if types[types.index("EQ") - 1] in ("PLUS", "MINUS") else "set"
        return _foreign(habit, tokens) if types[position] == "EQ" or habit == "add" else None
    ifs = [at for at in range(1, len(tokens)) if _is(tokens, at, "IF")]
    if ifs and not any(_is(tokens, at, "ELSE") for at in range(len(tokens))) and "_COLON" not in types:
        return _foreign("leading-if", tokens[ifs[0] :])
    habit = _habit_at(tokens, position) if position < len(tokens) else None
    return _foreign(habit, tokens[position : position + 1]) if habit else None


def _percentage(tokens: Sequence[Token], position: int) -> Mistake | None:
    """A `%` after a number, with nothing to divide by."""
    if not 0 < position < len(tokens) or tokens[position].text != "%" or tokens[position - 1].type != "NUMBER":
        return None
    following = tokens[position + 1 : position + 2]
    is_operand = following and following[0].type in ("NUMBER", "WORD", "DICE_TERM", "_LPAR")
    if is_operand and not keywords_at(following, 0):
        return None
    number = tokens[position - 1].text
    is_factor = position > 1 and tokens[position - 2].type == "STAR"
    return _foreign("share" if is_factor else "chance", tokens[position - 1 : position + 1], number=number)


def decimal_fraction(tokens: Sequence[Token], position: int) -> Mistake | None:
    """The mistake for a number such as `1.5` or `1,5`, if the reading has stopped at its mark or just after."""
    for start in range(max(0, position - 2), min(position, len(tokens) - 2)):
        whole, mark, part = written = tokens[start : start + 3]
        is_tight = whole.end == mark.column and mark.end == part.column
        if whole.type == part.type == "NUMBER" and mark.text in ".," and is_tight:
            value = Fraction(f"{whole.text[:9]}.{part.text[:9]}")
            sign = tokens[start - 1].type if start else None
            value = 1 / value if sign == "SLASH" and value else value
            if sign in ("STAR", "SLASH"):
                factor = f"* {value.numerator}" + f" / {value.denominator}" * (value.denominator > 1)
                return _foreign("fraction", written, typed=span(tokens[start - 1 : start + 3]).text, factor=factor)
            return _foreign("whole-numbers", written, times=str(value.numerator), over=str(value.denominator))
    return None


def _habit_at(tokens: Sequence[Token], position: int) -> str | None:
    token, before = tokens[position], [token.type for token in tokens[:position]]
    if token.text in ("%", "mod"):
        return "remainder"
    if token.type in _COMPARISONS and any(type_ in _COMPARISONS for type_ in before):
        return "between"
    return "counted-dice" if token.type == "DICE_TERM" and before[-1:] == ["WORD"] else None


def _is(tokens: Sequence[Token], position: int, keyword: str) -> bool:
    return any(one.name == keyword for one in keywords_at(tokens, position))


def _foreign(habit: str, tokens: Sequence[Token], **values: str) -> Mistake:
    return Mistake("not-written-so", span(tokens), phrase(f"habit-{habit}", **values), text=span(tokens).text)
