"""Says in plain words what the parser found, and what it wanted."""

from collections.abc import Sequence

from duelscript.diagnostics import Mistake, Place, phrase
from duelscript.syntax.keywords import keywords_at
from duelscript.syntax.tokens import Token
from duelscript.text.languages import vocabulary
from duelscript.text.phrasebook import Spelling

# What to ask for, most telling first. The first that the parser would accept is named.
_WANTED = ("RPAR", "RSQB", "COLON", "EQ", "ELSE", "TO", "FROM", "ON", "ABOUT", "NUMBER", "WORD", "STRING", "REST")
_SIGNS = {"RPAR": ")", "RSQB": "]", "COLON": ":", "EQ": "="}


def unexpected(start: str, tokens: Sequence[Token], position: int, acceptable: frozenset[str]) -> Mistake:
    """The mistake for a line that cannot go on at that position."""
    for token in tokens:
        if token.type == "UNCLOSED":
            return Mistake("unclosed-quote", token.place._replace(length=1))
    hints = [phrase(f"shape-of-{start}")] if start in ("story", "tactic_line", "field", "row", "member") else []
    if position == len(tokens):
        last = tokens[-1]
        return Mistake("line-ends-early", Place(last.source, last.line, last.end), *hints, wanted=_wanted(acceptable))
    token = tokens[position]
    if start == "top" and position and tokens[position - 1].type == "_COLON" and not keywords_at(tokens, 0):
        return Mistake("lost-indent", tokens[0].place)
    if start == "top" and position == 0 and token.type == "NUMBER":
        return Mistake("lost-indent", token.place)
    if "WORD" in acceptable and token.type in ("OTHER", "NUMBER", "_DOT", "SLASH", "_LPAR", "PLUS", "MINUS"):
        hints = [phrase("quote-names")]
    if "$END" in acceptable:
        return Mistake("unexpected-text", token.place, *hints, found=token.text)
    return Mistake("unexpected-instead", token.place, *hints, found=token.text, wanted=_wanted(acceptable))


def _wanted(acceptable: frozenset[str]) -> object:
    if {"WORD", "NUMBER", "LPAR"} <= acceptable and "JOIN" not in acceptable:
        return phrase("wanted-value")
    if "WORD" in acceptable and "JOIN" not in acceptable:
        return phrase("wanted-word")
    if "NUMBER" in acceptable and "JOIN" not in acceptable and not acceptable & {"RPAR", "RSQB"}:
        return phrase("wanted-number")
    terminal = next((terminal for terminal in _WANTED if terminal in acceptable), None)
    if terminal in _SIGNS:
        return phrase("wanted-sign", sign=_SIGNS[terminal])
    if terminal in ("NUMBER", "WORD", "STRING", "REST"):
        return phrase({"WORD": "wanted-word", "STRING": "wanted-text"}.get(terminal, "wanted-value"))
    keyword = terminal or min(acceptable & set(vocabulary("keywords").values()), default=None)
    return phrase("wanted-sign", sign=Spelling("keywords", keyword)) if keyword else phrase("wanted-value")
