"""Says in plain words what the parser found, and what it wanted."""

import re
from collections.abc import Iterator, Sequence

from duelscript.diagnostics import Mistake, Span, phrase
from duelscript.diagnostics.suggesting import closest, in_other_layouts
from duelscript.i18n.folding import fold
from duelscript.i18n.languages import vocabulary
from duelscript.i18n.phrasebook import Sentence, Spelling
from duelscript.syntax.keywords import keywords_at, keywords_by_first_word, spelling_of
from duelscript.syntax.lexer import Token, span

# An error names the first of these terminals that the parser would have accepted.
_WANTED = ("RPAR", "RSQB", "EQ", "COLON", "ELSE", "TO", "FROM", "ON", "ABOUT", "NUMBER", "WORD", "STRING", "REST")
_SIGNS = {"RPAR": ")", "RSQB": "]", "COLON": ":", "EQ": "=", "LSQB": "["}
_SHAPED = ("story", "tactic_line", "field", "row", "member")
_OWN_SHAPES = ("EXPECT", "SET", "DICE", "AUTO")
_FORUM_TAG = re.compile(r"\[/?(?:b|i|u|s|code|quote|color|size|font|spoiler)(?:=[^\]]{0,40})?\]|```", re.IGNORECASE)
_LONGEST_CORRECTED_LINE = 60
_SHORTEST_CORRECTED_WORD = 3


def keyword_corrections(tokens: Sequence[Token], position: int) -> Iterator[tuple[list[Token], Mistake]]:
    """The line with one word turned into a keyword that it is close to, each with the mistake that this would be."""
    if len(tokens) > _LONGEST_CORRECTED_LINE:
        return
    for at, token in enumerate(tokens[: position + 1]):
        end = at + 1
        while end < len(tokens) and tokens[end].column == tokens[end - 1].end and tokens[end].type != "_COLON":
            end += 1
        # In the wrong layout some letters come out as punctuation, so there the word runs to the next space.
        place = span(tokens[at:end])
        word = next((key for key in map(fold, in_other_layouts(place.text)) if key in keywords_by_first_word()), None)
        hint = "wrong-layout"
        if word is None or len(word) < 2:
            word, hint, end, place = near_keyword(token), "did-you-mean", at + 1, token.place
        if word:
            corrected = [*tokens[:at], token._replace(type="WORD", text=word), *tokens[end:]]
            yield corrected, Mistake("mistyped-keyword", place, phrase(hint, name=spelling_of(word)), name=place.text)


def near_keyword(token: Token) -> str | None:
    """The first word of a keyword that this word is not, but is close to."""
    word = fold(token.text)
    if token.type != "WORD" or len(word) < _SHORTEST_CORRECTED_WORD or word in keywords_by_first_word():
        return None
    return closest(word, list(keywords_by_first_word()))


def unexpected(start: str, tokens: Sequence[Token], position: int, acceptable: frozenset[str]) -> Mistake:
    """The mistake for a line that cannot go on at that position."""
    for token in tokens:
        if token.type == "UNCLOSED":
            return Mistake("unclosed-quote", token.place._replace(length=1))
    if tag := _FORUM_TAG.search(span(tokens).text):
        return Mistake("forum-markup", span(tokens), text=tag[0])
    own_shape = start == "story" and any(keyword.name in _OWN_SHAPES for keyword in keywords_at(tokens, 0))
    hints = [phrase(f"shape-of-{start}")] if start in _SHAPED and not own_shape else []
    stop = tokens[min(position, len(tokens) - 1)].line
    # A heading with no colon runs on into its block.
    lacks_colon = "COLON" in acceptable and stop > tokens[0].line and tokens[-1].type != "_COLON"
    if position == len(tokens) or lacks_colon:
        last = [token for token in tokens if token.line == tokens[0].line or not lacks_colon][-1]
        wanted = _wanted(frozenset({"COLON"}) if lacks_colon else acceptable)
        return Mistake("line-ends-early", Span(last.source, last.line, last.end), *hints, wanted=wanted)
    token = tokens[position]
    if start == "top" and position and tokens[position - 1].type == "_COLON":
        if keywords_at(tokens, 0) or any(later.type == "_COLON" for later in tokens[position:]):
            return Mistake("after-heading", span(tokens[position:]), text=span(tokens[position:]).text)
        return Mistake("lost-indent", tokens[0].place)
    if start == "top" and position == 0 and token.type == "NUMBER":
        return Mistake("lost-indent", token.place)
    hints = _hints_about_names(start, tokens, position, acceptable) or hints
    if "$END" in acceptable:
        return Mistake("unexpected-text", token.place, *hints, found=token.text)
    return Mistake("unexpected-instead", token.place, *hints, found=token.text, wanted=_wanted(acceptable))


def _hints_about_names(
    start: str, tokens: Sequence[Token], position: int, acceptable: frozenset[str]
) -> list[Sentence]:
    token = tokens[position]
    if start == "member" and token.type == "_BAR":
        return [phrase("declare-a-choice")]
    if token.text in ("&", "|") or (token.text == "!" and "NOT" in acceptable):
        return [phrase("logic-in-words")]
    if start == "story" and keywords_at(tokens, 0) and any(one.type == "_COLON" for one in tokens[position:]):
        return [phrase("quote-the-actor", keyword=tokens[0].text)]
    touches = position > 0 and tokens[position - 1].end == token.column and tokens[position - 1].type == "WORD"
    begins = token.type == "NUMBER" and position + 1 < len(tokens) and tokens[position + 1].type == "WORD"
    in_a_name = begins or (touches and token.type in ("OTHER", "_AT", "_DOT", "SLASH", "PLUS"))
    in_a_name = in_a_name or (start == "top" and token.type == "_LPAR" and "JOIN" in acceptable)
    return [phrase("quote-names")] if "WORD" in acceptable and in_a_name else []


def _wanted(acceptable: frozenset[str]) -> object:
    if {"WORD", "NUMBER", "LPAR"} <= acceptable and "JOIN" not in acceptable:
        return phrase("wanted-value")
    if "WORD" in acceptable and "JOIN" not in acceptable:
        return phrase("wanted-word")
    if "NUMBER" in acceptable and "JOIN" not in acceptable and not acceptable & {"RPAR", "RSQB"}:
        return phrase("wanted-number")
    if "LT" in acceptable:
        acceptable -= {"EQ"}  # only one more comparison, which the line can do without
    terminal = next((terminal for terminal in (*_WANTED, "LSQB") if terminal in acceptable), None)
    if terminal in _SIGNS:
        return phrase("wanted-sign", sign=_SIGNS[terminal])
    if terminal == "TO":  # Its usual spelling is that of a range, but only `add` and `apply` cannot do without it.
        return phrase("wanted-to")
    if terminal in ("NUMBER", "WORD", "STRING", "REST"):
        return phrase({"WORD": "wanted-word", "STRING": "wanted-text"}.get(terminal, "wanted-value"))
    keyword = terminal or min(acceptable & set(vocabulary("keywords").values()), default=None)
    return phrase("wanted-sign", sign=Spelling("keywords", keyword)) if keyword else phrase("wanted-value")
