"""Puts new lines in the place of a declaration's old ones, and keeps the comments on them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from duelscript.diagnostics import Report, Source, Span
from duelscript.exchange.drafts import INDENT, Members, is_table, member_named
from duelscript.exchange.forms.declarations import last_line, margin_of
from duelscript.exchange.headings import tokens_of
from duelscript.syntax.blocks import read_sheet
from duelscript.syntax.lexer import span, tokenize
from duelscript.syntax.outline import SourceLine

Line = tuple[str, Span | None]
_BODY = "lines"  # A tactic's one group, named as its key in an export.


def groups_of(heading: SourceLine, members: Members | None) -> dict[str, list[SourceLine]]:
    """The lines under a heading, by the first name of their field. A tactic has no `members`."""
    if members is None:
        return {_BODY: heading.children}
    table, groups = next(filter(is_table, members.values()), None), defaultdict(list)
    for child in heading.children:
        fields = read_sheet([child], Report()).fields
        member = member_named(members, fields[0].name.text) if fields else table
        groups[member.label.name if member else ""].append(child)
    return dict(groups)


def numbers_of(line: SourceLine) -> list[int]:
    """Those of the line and of all under it, without the empty lines and the comments."""
    return [line.tokens[0].line, *(number for child in line.children for number in numbers_of(child))]


def shape_of(groups: Mapping[str, list[SourceLine]]) -> dict[str, list[str]]:
    """What each group says, whatever its layout and its quotes."""

    def words(line: SourceLine) -> list[str]:
        return [*(token.content for token in line.tokens), *(word for child in line.children for word in words(child))]

    return {key: [word for line in lines for word in words(line)] for key, lines in groups.items()}


class Patch:
    """Each change gives its lines as a diff would show them."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._slots: dict[int, list[Line]] = {}
        self._added: defaultdict[int, list[Line]] = defaultdict(list)

    def lines(self) -> list[Line]:
        """A line that stays has its old place."""
        lines = list(self._added[0])
        for number, text in enumerate(self._source.lines, 1):
            lines += [*self._slots.get(number, [(text, Span(self._source, number))]), *self._added[number]]
        return lines

    def insert(self, after: int, lines: Sequence[Line]) -> None:
        """Declarations, each with an empty line above it."""
        while after and not self._source.lines[after - 1].strip():
            after -= 1
        rest = self._source.lines[after:]
        self._added[after] += [*lines, *[("", None)] * bool(lines and (not rest or rest[0].strip()))]

    def retitle(self, heading: SourceLine, text: str, place: Span) -> list[str]:
        tokens, number = heading.tokens, heading.tokens[0].line
        old = span(tokens[: next((at for at, one in enumerate(tokens) if one.type == "_COLON"), None)])
        self._slots[number] = [(old.line_text.replace(old.text, text, 1), place)]
        return [f"- {old.text}", f"+ {text}"]

    def rewrite(self, heading: SourceLine, parts: list[SourceLine], lines: Sequence[Line]) -> list[str]:
        """Puts the lines in the place of those parts of the declaration, or with none, at its end."""
        top = heading.tokens[0].line
        margin = self._margin(heading.children[0].tokens[0].line) if heading.children else self._margin(top) + INDENT
        numbers = [number for part in parts for number in numbers_of(part)]
        if lines:
            self._end_with_colon(heading)
        old = [span(tokenize(self._source, number)).text for number in numbers]
        changes, last = list[str](), last_line(heading)
        matcher = SequenceMatcher(None, list(map(_key, old)), [_key(text) for text, _ in lines], autojunk=False)
        for verdict, start, end, first, stop in matcher.get_opcodes():
            for at, line in zip_longest(range(start, end), lines[first:stop]):
                if verdict != "equal":
                    changes += [f"- {old[at]}"] if at is not None else []
                    changes += [f"+ {line[0]}"] if line else []
                if at is None:
                    before = numbers[end - 1] if end else numbers[0] - 1 if numbers else last
                    self._added[before].append((margin + line[0], line[1]))
                    continue
                comment = self._comment(numbers[at])
                if line:
                    self._slots[numbers[at]] = [(margin + line[0] + comment, line[1])]
                else:
                    self._slots[numbers[at]] = [(margin + comment.strip(), None)] if comment.strip() else []
        return changes

    def _end_with_colon(self, heading: SourceLine) -> None:
        text, place = self._slots.get(heading.place.line, [(heading.place.line_text, heading.place)])[0]
        last = next(one for one in reversed(tokens_of(text)) if one.text not in (".", ";"))
        if last.type != "_COLON":
            self._slots[heading.place.line] = [(f"{text[: last.end - 1]}:{text[last.end - 1 :]}", place)]

    def _margin(self, number: int) -> str:
        return margin_of(self._source.lines[number - 1])

    def _comment(self, number: int) -> str:
        return self._source.lines[number - 1][tokenize(self._source, number)[-1].end - 1 :]


def _key(text: str) -> tuple[str, ...]:
    return tuple(token.content if token.type == "STRING" else token.text for token in tokens_of(text))
