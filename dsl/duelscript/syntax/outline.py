"""Arranges a file's lines in a tree by their indentation."""

from typing import NamedTuple

from duelscript import limits
from duelscript.diagnostics import Place, Report, Source
from duelscript.syntax.tokens import Token, span, tokenize

_TAB_WIDTH = 4


class Line(NamedTuple):
    tokens: list[Token]
    children: list["Line"]

    @property
    def place(self) -> Place:
        return span(self.tokens)

    @property
    def opens_block(self) -> bool:
        return self.tokens[-1].type == "_COLON"

    def joined(self) -> "Line":
        """A line that opens no block goes on in the lines indented under it."""
        if self.opens_block or not self.children:
            return self
        tokens = list(self.tokens)
        for position, child in enumerate(self.children):
            rest = child.joined()
            tokens += rest.tokens
            if rest.opens_block:
                return Line(tokens, rest.children + self.children[position + 1 :])
        return Line(tokens, [])


def outline(source: Source, report: Report) -> list[Line]:
    """The lines that are not indented, each with those under it. Empty lines and comments are left out."""
    top: list[Line] = []
    levels: list[tuple[int, list[Line]]] = []
    for number, text in enumerate(source.lines, 1):
        tokens = tokenize(source, number)
        if tokens and tokens[-1].type == "_DOT":
            tokens.pop()
        if not tokens:
            continue
        indent = len(text[: tokens[0].column - 1].expandtabs(_TAB_WIDTH))
        if not levels:
            levels.append((indent, top))
        elif indent > levels[-1][0]:
            if len(levels) > limits.BLOCK_DEPTH:
                report.error("blocks-too-deep", span(tokens), limit=limits.BLOCK_DEPTH)
                return top[:-1]
            levels.append((indent, levels[-1][1][-1].children))
        else:
            while len(levels) > 1 and indent <= levels[-2][0]:
                levels.pop()
            if len(levels) == 1:
                levels[0] = (indent, top)
            elif indent != levels[-1][0]:
                report.error("uneven-indent", span(tokens))
                levels[-1] = (indent, levels[-1][1])
        levels[-1][1].append(Line(tokens, []))
    return top
