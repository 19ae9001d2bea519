"""Turns a list as forums write it (headings, names, descriptions and numbered rows) into declarations."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from duelscript.diagnostics import Mistake, Source, Span, phrase
from duelscript.dice import describe
from duelscript.exchange.drafts import ImportedText, is_table, kind_named
from duelscript.exchange.list_fields import Heading, Remarks, heading_in
from duelscript.exchange.list_layout import DICE, Item, PastedRow, read_items
from duelscript.exchange.prose import effects_in
from duelscript.model.showing import Bare, effects_of
from duelscript.model.system import Entry, Field, Kind, Use
from duelscript.model.types import Primitive, definite
from duelscript.syntax.lexer import key_of

_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_MOST_NAMED, _MOST_TITLES = 5, 2


class _Placed(NamedTuple):
    """An entry with what the lines above it say: its kind, its fields, and the dice of the whole list."""

    item: Item
    kind: Kind | None
    numbers: dict[str, int | None]
    dice: str | None


class _Table(NamedTuple):
    kind: Kind
    dice: str
    rows: list[str]


def write_list(draft: ImportedText, source: Source, kind: str | None, like: str | None) -> list[str]:
    """Gives the report: a line for each heading and entry, and one for each field and row that was read."""
    return _ListWriter(draft, source, kind).write(like)


def _table_of(kind: Kind) -> Field | None:
    return next(filter(is_table, kind.fields.values()), None)


def _dice_field(kind: Kind) -> str:
    table = _table_of(kind)
    return str(getattr(definite(table.type), "dice_field", "")) if table else ""


class _ListWriter:
    def __init__(self, draft: ImportedText, source: Source, kind: str | None) -> None:
        self.draft, self.source, self.system = draft, source, draft.compiled.system
        self.language, self.checker = draft.writer.language, draft.compiled.new_checker()
        self.kinds = [one for one in self.system.kinds.values() if not one.abstract]
        self.given = kind_named(draft.compiled, kind, None) if kind else None
        if kind and self.given not in self.kinds:
            raise Mistake("pasted-kind-not-given", Span(source), kinds=[one.label for one in self.kinds])
        self.usual = self.given or next(filter(_table_of, self.kinds), None)
        self.report: dict[int, list[str]] = {}
        self.tables: dict[int, _Table] = {}  # By the entry's line, as the report is.

    def write(self, like: str | None) -> list[str]:
        fields = [member.label for kind in self.kinds for member in kind.fields.values()]
        items = read_items(
            self.source,
            self.draft.report,
            lambda name: any(key_of(name) in label.keys for label in fields),
            lambda line: bool(heading_in(line, self.kinds)),
        )
        if not any(item.names and (item.rows or item.notes or like) for item in items):
            raise Mistake("no-header", Span(self.source))
        entries = list(self._placed(items, borrowing=bool(like)))
        model = self._model(like, entries) if like else None
        lacking: list[tuple[Item, Kind]] = []
        for entry in entries:
            kind = self._kind(entry, model)
            if _table_of(kind) and not entry.item.rows and not (model and model.kind is kind):
                lacking.append((entry.item, kind))
            else:
                self._declare(entry, kind, model)
        for kind in dict.fromkeys(kind for _, kind in lacking):
            self._ask_for_a_table([item for item, own in lacking if own is kind], kind, entries, like)
        return [line for _, lines in sorted(self.report.items()) for line in lines]

    def _placed(self, items: Sequence[Item], *, borrowing: bool) -> Iterator[_Placed]:
        """A heading lasts until the next one of its sort, so that kinds may stand within years, or the other way."""
        open_: list[Heading] = []
        dice, fresh = None, True
        for at, item in enumerate(items):
            if item.names and not self._is_a_title(items, at):
                kind = next((one.kind for one in reversed(open_) if one.kind), None)
                yield _Placed(item, kind, {name: n for one in open_ for name, n in one.numbers.items()}, dice)
                fresh = False
                continue
            heading, named = heading_in(item.line, self.kinds), re.findall(DICE, item.line)
            if len(named) == 1:
                dice = named[0]
            elif None in heading.numbers.values() if heading else not item.names:
                self.draft.report.warning("pasted-line-unread", item.place)
            if not heading and not item.names:
                continue
            heading = self._trusted(heading or Heading(None, {}, plain=False), item.place, borrowing=borrowing)
            alike = [n for n, one in enumerate(open_) if bool(one.numbers) == bool(heading.numbers)]
            if not fresh:
                del open_[alike[-1] if alike else len(open_) :]
            open_.append(heading)
            fresh = True
            self.report[item.place.line] = [phrase("pasted-heading", name=item.line).word(self.language)]

    def _is_a_title(self, items: Sequence[Item], at: int) -> bool:
        """One or two names with nothing under them, above an entry that has something, are headings."""

        def run(indices: range) -> int:
            others = (items[one] for one in indices)
            return len(list(takewhile(lambda one: len(one.names) == 1 and not one.rows and not one.notes, others)))

        item = items[at]
        before = run(range(at - 1, max(at - _MOST_TITLES - 1, -1), -1))
        onward = run(range(at, min(at + _MOST_TITLES + 1, len(items))))
        if not onward or before + onward > _MOST_TITLES or at + onward == len(items):
            return False
        self.draft.report.warning("pasted-heading-unsure", item.place, name=item.names[0])
        return True

    def _trusted(self, heading: Heading, place: Span, *, borrowing: bool) -> Heading:
        """A kind's name may be meant loosely: among other words, or where it could not take the borrowed table."""
        if not heading.kind or heading.kind is self.usual:
            return heading
        if heading.plain and (_table_of(heading.kind) or not borrowing):
            return heading
        if self.given:
            return heading._replace(kind=self.given)
        self.draft.report.warning("pasted-kind-unsure", place, kind=heading.kind.label)
        return heading

    def _kind(self, entry: _Placed, model: _Table | None) -> Kind:
        item = entry.item
        kind = entry.kind or self.given or (model.kind if model and not item.rows else self.usual)
        if item.rows and not (kind and _table_of(kind)):
            if not self.usual or not _table_of(self.usual):
                raise Mistake("pasted-no-tables", item.rows[0].place, name=item.names[0])
            self.draft.report.warning("pasted-other-kind", item.place, name=item.names[0], kind=self.usual.label)
            return self.usual
        if kind is None:
            raise Mistake("pasted-kind-not-given", item.place, kinds=[one.label for one in self.kinds])
        return kind

    def _model(self, like: str, entries: Sequence[_Placed]) -> _Table:
        for entry in entries:
            if entry.item.rows and key_of(like) in map(key_of, entry.item.names):
                kind = self._kind(entry, None)
                return self._table(entry, kind, Remarks(self.draft, kind, entry.item.notes))
        model = self.draft.compiled.symbols.entries.get(key_of(like))
        if not model or not (rows := self._rows_of(model)):
            raise Mistake("like-has-no-table", Span(self.source), name=like)
        dice = describe(self.system.columns[_dice_field(model.kind)][model.index], self.language)
        return _Table(model.kind, dice, rows)

    def _rows_of(self, entry: Entry) -> list[str]:
        table, written = _table_of(entry.kind), []
        for at in (self.system.columns[table.label.name][entry.index] or ()) if table else ():
            row = self.system.rows[at]
            totals = [
                {"from": lowest, "to": highest} if parity is None else {"parity": "odd" if parity else "even"}
                for lowest, highest, parity in row.totals
            ]
            effects = effects_of(self.system, row, self.language)
            written.append(f"{', '.join(map(self.draft.writer.totals, totals))}: {effects}")
        return written

    def _ask_for_a_table(self, items: list[Item], kind: Kind, entries: Sequence[_Placed], like: str | None) -> None:
        own = [one.item.names[0] for one in entries if one.item.rows and (one.kind or self.usual) is kind]
        known = [
            one.label.word(self.language) for one in self.system.entries if one.kind is kind and self._rows_of(one)
        ]
        hints = [phrase("pasted-import-apart", name=like, kind=kind.label)] if like else []
        hints += [phrase("pasted-try-like", name=f'"{one}"' if " " in one else one) for one in (own + known)[:1]]
        names = ", ".join([item.names[0] for item in items[:_MOST_NAMED]] + ["…"] * (len(items) > _MOST_NAMED))
        self.draft.report.add(Mistake("pasted-without-dice", items[0].place, *hints, names=names).diagnostic)

    def _declare(self, entry: _Placed, kind: Kind, model: _Table | None) -> None:
        item, writer = entry.item, self.draft.writer
        remarks = Remarks(self.draft, kind, item.notes)
        remarks.warn_of_aim([(row.text, row.place) for row in item.rows])
        values = {
            name: (str(n), item.place) for name, n in entry.numbers.items() if name in kind.fields and n is not None
        }
        values |= remarks.values
        table = self._table(entry, kind, remarks) if item.rows else model if _table_of(kind) else None
        if table:
            values[_dice_field(kind)] = remarks.values.get(_dice_field(kind)) or (table.dice, item.place)
        for name, member in kind.fields.items():
            if definite(member.type) is Primitive.EFFECTS:
                if uses := [use for text, place in remarks.left for use in self._uses(text, place, kind)]:
                    values[name] = self._worded(uses), item.place
                break
        lines = [(f"{writer.field_word(kind.fields[name].label)}: {text}", at) for name, (text, at) in values.items()]
        read = [line for line, _ in lines] + (table.rows if table else [])
        if text := self._quoted(". ".join(text for text, _ in remarks.left)):
            lines.append((f"{writer.field_word(kind.fields['text'].label)}: {text}", item.place))
        for at, line in enumerate(table.rows if table else ()):
            row = item.rows[at] if item.rows else None
            lines.append((f"{line} {self._quoted(row.text)}".strip(), row.place) if row else (line, item.place))
        self.draft.declare(self.draft.word_for(kind), item.names, lines, item.place)
        heading = f"{self.draft.word_for(kind)} {', '.join(item.names)}"
        self.report[item.place.line] = [heading, *(f"    {line}" for line in read)]

    def _table(self, entry: _Placed, kind: Kind, remarks: Remarks) -> _Table:
        item = entry.item
        if item.place.line not in self.tables:
            said = remarks.values.get(_dice_field(kind))
            rows = [self._row(row, kind, first=not at) for at, row in enumerate(item.rows)]
            self.tables[item.place.line] = _Table(kind, self._dice(entry, said[0] if said else None), rows)
        return self.tables[item.place.line]

    def _dice(self, entry: _Placed, said: str | None) -> str:
        """Those of the entry, or else of the list, or else the plainest that give exactly its totals."""
        item = entry.item
        typed = [*filter(None, [said, *(row.dice for row in item.rows)])]
        if len(set(map(_dice_key, typed))) == 1:
            return typed[0]
        bounds = [bound for row in item.rows for bound in row.bounds]
        lowest, highest, endless = min(bounds), max(bounds), any("+" in row.totals for row in item.rows)
        sides = highest // lowest if lowest and not endless and not highest % lowest else 0
        implied = f"{lowest}d{sides}" if sides in _SIDES and len(item.rows) > 1 else None
        if not typed and entry.dice and (not implied or _dice_key(implied) == _dice_key(entry.dice)):
            return entry.dice
        if typed or not implied:
            raise Mistake("pasted-dice-unclear", item.place, name=item.names[0])
        implied = self.draft.writer.value(implied, Primitive.DICE)
        self.draft.report.warning("pasted-dice-implied", item.place, name=item.names[0], dice=implied)
        return implied

    def _row(self, row: PastedRow, kind: Kind, *, first: bool) -> str:
        uses = self._uses(row.text, row.place, kind)
        if row.note:
            self.draft.report.warning("pasted-unsure", row.place, text=row.note)
        if not uses:
            self.draft.report.warning("pasted-no-effect", row.place)
            uses = effects_in(self.checker, "failure" if first else "success", kind)[0]
        return f"{row.totals}: {self._worded(uses)}"

    def _uses(self, text: str, place: Span, kind: Kind) -> list[Use]:
        uses, unsure = effects_in(self.checker, text, kind)
        for one in unsure:
            self.draft.report.warning("pasted-unsure", place, text=one)
        return uses

    def _worded(self, uses: Sequence[Use]) -> str:
        return ", ".join(Bare(self.system, use).word(self.language) for use in uses)

    def _quoted(self, text: str) -> str:
        return self.draft.writer.quoted(text) if (text := text.rstrip(" .;,")) else ""


def _dice_key(typed: str) -> str:
    return re.sub(r"^1(?=\D)|\s", "", re.sub("[дк]", "d", typed.lower()))
