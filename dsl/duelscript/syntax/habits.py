"""Recognises what programmers type out of habit, in a line that could not be read, and says how it is done here."""

from collections.abc import Sequence

from duelscript.diagnostics import Mistake, phrase
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.tokens import Token, span
from duelscript.text.folding import fold

_FIRST_WORDS = {"elif": "else-if", "elseif": "else-if", "for": "for-each", "foreach": "for-each", "while": "no-while"}
_COMPARISONS = ("LT", "LE", "GT", "GE")


def foreign_habit(tokens: Sequence[Token], position: int | None = None) -> Mistake | None:
    """`position` is where the reading stopped, if it stopped in the middle."""
    habit = _FIRST_WORDS.get(fold(tokens[0].text))
    if habit and not any(keyword.name == "FOR_EACH" for keyword in keywords_at(tokens, 0)):
        return Mistake("not-written-so", tokens[0].place, phrase(f"habit-{habit}"), text=tokens[0].text)
    if position is None or position >= len(tokens):
        return None
    token, types = tokens[position], [token.type for token in tokens]
    if token.text in ("%", "mod"):
        habit = "remainder"
    elif token.type in _COMPARISONS and any(type_ in _COMPARISONS for type_ in types[:position]):
        habit = "between"
    elif token.type == "DICE_TERM" and position and types[position - 1] == "WORD":
        habit = "counted-dice"
    elif "EQ" in types and not keywords_at(tokens, 0) and "_COLON" not in types:
        habit = "add" if types[types.index("EQ") - 1] in ("PLUS", "MINUS") else "set"
        return Mistake("not-written-so", span(tokens), phrase(f"habit-{habit}"), text=span(tokens).text)
    else:
        return None
    return Mistake("not-written-so", token.place, phrase(f"habit-{habit}"), text=token.text)
