"""Writes a form as the lines of one entry or fighter. Only what has changed is written anew, and comments stay."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from duelscript.diagnostics import Diagnostic, Mistake, Source
from duelscript.exchange.drafts import Members
from duelscript.exchange.forms.declarations import Declaration, Part, last_line, margin_of
from duelscript.exchange.forms.values import FormWriter
from duelscript.exchange.records import Json
from duelscript.model.system import Field, Trait
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.lexer import tokenize

NAMES = "names"


class Line(NamedTuple):
    """`key` names the part of the form that it belongs to. `number` is that of the file's line whose place it takes."""

    text: str
    key: str = ""
    number: int | None = None


class Written(NamedTuple):
    """`mistakes` are of the parts that could not be written, by their keys."""

    lines: list[Line]
    mistakes: list[tuple[str, Diagnostic]]


def field_key(name: str) -> str:
    return f"field {name}"


def row_key(position: int) -> str:
    return f"row {position}"


def _is_kept(value: object) -> bool:
    return isinstance(value, dict) and "kept" in value


class _Sheet:
    """The wording of each part. A part that cannot be worded is noted, and gives no lines."""

    def __init__(self, writer: FormWriter, members: Members) -> None:
        self.writer, self.members = writer, members
        self.mistakes: list[tuple[str, Diagnostic]] = []

    def attempt(self, key: str, write: Callable[[], str]) -> str | None:
        try:
            text = write()
            source_from_text("", text)  # Refuses control characters.
        except Mistake as mistake:
            self.mistakes.append((key, mistake.diagnostic))
            return None
        return text

    def lines(self, key: str, margin: str, value: Any, write: Callable[[], str]) -> list[Line]:
        text = self.attempt(key, (lambda: str(value["kept"])) if _is_kept(value) else write) or ""
        return [Line(margin + one if one.strip() else "", key) for one in text.strip().splitlines()]

    def field(self, name: str, value: Any, margin: str) -> list[Line]:
        member = self.members[name]
        word = self.writer.field_word(member.label)
        return self.lines(field_key(name), margin, value, lambda: f"{word}: {self.writer.value(value, member.type)}")

    def row(self, key: str, row: Json, margin: str) -> list[Line]:
        return self.lines(key, margin, row, lambda: self.writer.row(row))

    def names(self, names: Sequence[str], spelt: dict[str, str]) -> str | None:
        def write() -> str:
            if not names or not names[0].strip():
                raise Mistake("entry-needs-name")
            return ", ".join(spelt.get(name) or self.writer.name(name) for name in names if name.strip())

        return self.attempt(NAMES, write)


def write_new(writer: FormWriter, word: str, members: Members, form: Json, margin: str, indent: str) -> Written:
    """The fields stand in the order of `members`, and the rows last."""
    sheet, inner, values = _Sheet(writer, members), margin + indent, form["values"]
    names = sheet.names(form["names"], {})
    lines = [line for name in members if name in values for line in sheet.field(name, values[name], inner)]
    lines += [line for at, row in enumerate(form["rows"]) for line in sheet.row(row_key(at), row, inner)]
    lines += [line for at, one in enumerate(form["others"]) for line in sheet.row(f"other {at}", one, inner)]
    return Written([Line(f"{margin}{word} {names or 'X'}{':' * bool(lines)}", NAMES), *lines], sheet.mistakes)


def rewrite(
    writer: FormWriter, members: Members, declaration: Declaration, was: Json, form: Json, indent: str
) -> Written:
    """The declaration's lines as they are once its form has changed from `was`."""
    edit = _Edit(_Sheet(writer, members), declaration, indent)
    edit.fields(was["values"], form["values"])
    edit.series("row", declaration.rows, was["rows"], form["rows"])
    edit.series("other", declaration.others, was["others"], form["others"])
    edit.heading(was["names"], form["names"])
    return Written([line for at, own in edit.slots.items() for line in (*own, *edit.added[at])], edit.sheet.mistakes)


class _Edit:
    """`slots` has, for each line of the declaration, what now stands in its place, and `added` what follows."""

    def __init__(self, sheet: _Sheet, declaration: Declaration, indent: str) -> None:
        self.sheet, self._declaration, self._source = sheet, declaration, declaration.source
        self.slots = {number: [Line(self._text(number), "", number)] for number in declaration.numbers}
        self.added: dict[int, list[Line]] = {number: [] for number in self.slots}
        self._top, children = declaration.numbers[0], declaration.heading.children
        self._margin = self._margin_of(Part(children[0])) if children else margin_of(self._text(self._top)) + indent

    def heading(self, was: list[str], names: list[str]) -> None:
        tokens, old = self._declaration.heading.tokens, self._declaration.names
        has_colon = tokens[-1].type == "_COLON"
        text, start, end = self._text(self._top), old[0].place.column - 1, tokens[-1 - has_colon].end - 1
        spelt = {name.text: name.place.text + f"@{name.language}" * bool(name.language) for name in old}
        written = (names != was and self.sheet.names(names, spelt)) or text[start:end]
        colon = ":" * (not has_colon and not self._declaration.heading.children and any(self.added.values()))
        self.slots[self._top][0] = Line(text[:start] + written + colon + text[end:], NAMES, self._top)

    def fields(self, was: Json, values: Json) -> None:
        declaration, added = self._declaration, []
        for name, member in self.sheet.members.items():
            parts = declaration.fields.get(name, [])
            if not parts:
                added += self.sheet.field(name, values[name], self._margin) if name in values else []
            elif name not in values:
                self._remove(parts, comments=True)
            else:
                self._field(member, parts, was[name], values[name])
        first_row = declaration.rows[0].numbers[0] if declaration.rows else declaration.numbers.stop
        ends = (part.numbers[-1] for parts in declaration.fields.values() for part in parts)
        self.added[max((end for end in ends if end < first_row), default=self._top)] += added

    def series(self, sort: str, parts: list[Part], was: list[Json], rows: list[Json]) -> None:
        """A row that has no origin, or has been moved up past another, is a new one."""
        heading, added, used = self._declaration.heading, list[tuple[Part | None, list[Line]]](), list[int]()
        margin = self._margin_of(parts[0]) if parts else self._margin
        for position, row in enumerate(rows):
            key, origin = f"{sort} {position}", row.get("origin")
            if isinstance(origin, int) and origin in range(used[-1] + 1 if used else 0, len(parts)):
                used.append(origin)
                self._row(key, parts[origin], was[origin], row)
            else:
                added.append((parts[used[-1]] if used else None, self.sheet.row(key, row, margin)))
        self._remove([part for origin, part in enumerate(parts) if origin not in used], comments=True)
        for before, lines in added:
            self.added[before.numbers[-1] if before else parts[0].numbers[0] - 1 if parts else last_line(heading)] += (
                lines
            )

    def _field(self, member: Field | Trait, parts: list[Part], was: Any, value: Any) -> None:
        name, part = member.label.name, parts[0]
        key = field_key(name)
        if value == was:
            self._claim(parts, key)
        elif _is_kept(was) or _is_kept(value):
            self._replace(parts, was, value, self.sheet.field(name, value, self._margin_of(part)))
        elif text := self.sheet.attempt(key, lambda: self.sheet.writer.value(value, member.type)):
            self._splice(part, key, None, text)

    def _row(self, key: str, part: Part, was: Json, row: Json) -> None:
        writer = self.sheet.writer
        self._claim([part], key)
        if row == was:
            return
        if _is_kept(was) or _is_kept(row):
            self._replace([part], was, row, self.sheet.row(key, row, self._margin_of(part)))
        elif self.sheet.attempt(key, lambda: writer.row(row)):
            same_effects = (row["effects"], row.get("text")) == (was["effects"], was["text"])
            totals = None if row["totals"] == was["totals"] else ", ".join(map(writer.totals, row["totals"]))
            self._splice(part, key, totals, None if same_effects else writer.effects(row))

    def _splice(self, part: Part, key: str, head: str | None, value: str | None) -> None:
        """Changes what stands before the colon, or after it. Comments on further lines become lines of their own."""
        number, tokens = part.numbers[0], part.line.tokens
        text, colon = self._text(number), next(at for at, token in enumerate(tokens) if token.type == "_COLON")
        if value is not None:
            self._remove([part], comments=True)
            start = text[: tokens[colon + 1].column - 1] if tokens[colon + 1 :] else text[: tokens[colon].end - 1] + " "
            text = start + value + _ending(self._source, number)
        if head is not None:
            assert isinstance(part.syntax, d.Row)
            text = text[: part.syntax.place.column - 1] + head + text[tokens[colon].column - 1 :]
        self.slots[number] = [Line(text, key, number)]

    def _replace(self, parts: list[Part], was: Any, value: Any, lines: list[Line]) -> None:
        """Text that is kept holds its own comments."""
        self._remove(parts, comments=not (_is_kept(was) and _is_kept(value)))
        self.slots[parts[0].numbers[0]] += lines

    def _remove(self, parts: Iterable[Part], *, comments: bool) -> None:
        for number in (number for part in parts for number in part.numbers):
            comment = _ending(self._source, number).strip() if comments else ""
            self.slots[number] = [Line(margin_of(self._text(number)) + comment, "", number)] if comment else []

    def _claim(self, parts: Iterable[Part], key: str) -> None:
        for number in (number for part in parts for number in part.numbers):
            self.slots[number][0] = self.slots[number][0]._replace(key=key)

    def _text(self, number: int) -> str:
        return self._source.lines[number - 1]

    def _margin_of(self, part: Part) -> str:
        return margin_of(self._text(part.numbers[0]))


def _ending(source: Source, number: int) -> str:
    """The line's comment, with the spaces before it."""
    tokens = tokenize(source, number)
    return source.lines[number - 1][tokens[-1].end - 1 if tokens else 0 :]
