"""Brings a file's entries, fighters and tactics up to date with imported data. What the data is silent on stays."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

from duelscript.api.game import Game
from duelscript.api.loading import compiled_of
from duelscript.diagnostics import Diagnostic, DuelscriptError, Report, Source, Span, phrase
from duelscript.exchange.adding import Addition, Declaration, room_in
from duelscript.exchange.drafts import INDENT, ImportedText, Members, kind_named
from duelscript.exchange.patching import Line, Patch, groups_of, numbers_of, shape_of
from duelscript.exchange.records import Exporter, Json, key_for
from duelscript.i18n.languages import Language
from duelscript.i18n.phrasebook import Sentence
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.decoding import source_from_text
from duelscript.syntax.lexer import key_of
from duelscript.syntax.outline import SourceLine, outline

_TACTIC = ":tactic"  # No name of a kind has a colon.
_FEWEST_ALIKE, _LEAST_LIKENESS, _MOST_COMPARED = 3, 0.75, 40_000


@dataclass(eq=False)
class _Existing:
    """A declaration of the file. `kind` is a kind's first name, `fighter` or `_TACTIC`."""

    kind: str
    data: Json
    heading: SourceLine
    replaces: bool

    @property
    def names(self) -> list[str]:
        return [self.data["name"], *self.data["aliases"]]


class _Pair(NamedTuple):
    """`names` are those that it will have, and `written` its lines as the data gives them."""

    new: Declaration
    old: _Existing
    names: list[str]
    written: SourceLine


class Update(Addition):
    """It is made whole or not at all. Nothing is deleted, since the file does not say what came from the data."""

    def __init__(self, game: Game, language: Language) -> None:
        super().__init__(game, language, "skip")
        self._absent: list[str] = []  # What the file has of the data's kinds, and the data has not.
        self.matched = 0
        self._passed: set[tuple[str, str]] = set()

    def flaw(self, diagnostic: Diagnostic) -> None:
        self.report.add(diagnostic)

    def declare(
        self,
        word: str,
        names: Sequence[str],
        lines: Sequence[tuple[str, Span]],
        place: Span,
        replaces: bool = False,
        covered: Collection[str] = (),
    ) -> None:
        self.declarations.append(Declaration(word, names, lines, place, replaces, covered=covered))

    def pass_over(self, kind: str, name: str) -> None:
        self._passed.add((self._kind(kind), key_of(name)))

    def merged(self, text: str, name: str, load: Callable[[str], Game]) -> str:
        """The text with the data's values. `load` must call it by that `name`. Any mistake is raised."""
        source = source_from_text(name, text)
        existing = _existing(load(text), source)
        pairs = self._pairs(existing)
        self.matched = len(pairs) + sum((one.kind, key_of(one.names[0])) in self._passed for one in existing)
        if self.report.errors:
            raise DuelscriptError(self.report.diagnostics, self.writer.language.code)
        # Values are compared, and not their spellings. So all are written once, to learn which of them differ.
        trial, game = self._loaded(self._patch(source, pairs, None), name, load)
        after = {(one.kind, one.names[0]): one.data for one in _existing(game, source_from_text(name, trial))}
        return self._loaded(self._patch(source, pairs, after), name, load, warn=True)[0]

    def changes(self) -> Iterator[Sentence | str]:
        """What `merged` did, line by line."""
        for one in self.declarations:
            if one.state in ("added", "changed"):
                yield phrase(f"update-{one.state}", kind=one.word, name=one.names[0])
                yield from (INDENT + line for line in one.changes)
        if not any(one.state in ("added", "changed") for one in self.declarations):
            yield phrase("update-nothing")
        yield from self.absences()

    def absences(self) -> list[Sentence]:
        return [phrase("update-absent", names=self._absent)] if self._absent else []

    def _kind(self, word: str) -> str:
        if word in ("tactic", self.writer.language.write("keywords", "TACTIC")):
            return _TACTIC
        kind = kind_named(self.compiled, word, None)
        return kind.label.name if kind else "fighter"

    def _members_of(self, kind: str) -> Members | None:
        return None if kind == _TACTIC else self.members(self.compiled.system.kinds.get(kind))

    def _written_out(self, one: Declaration) -> SourceLine:
        lines = ("x:", *(INDENT + line for line, _ in one.lines))
        return next(iter(outline(Source("", lines), Report())), SourceLine([], []))

    def _pairs(self, existing: list[_Existing]) -> list[_Pair]:
        """By the first name, then by any name, and then by the values."""
        rows = [(self._kind(one.word), one) for one in self.declarations]
        by_name = {(one.kind, key_of(name)): one for one in existing for name in one.names}
        free = dict.fromkeys(one for one in existing if (one.kind, key_of(one.names[0])) not in self._passed)
        found: dict[int, _Existing] = {}
        for only_first in (True, False):
            for at, (kind, new) in enumerate(rows):
                for key in map(key_of, new.names[:1] if only_first else new.names):
                    old = by_name.get((kind, key))
                    if at not in found and old in free and old and (not only_first or key_of(old.names[0]) == key):
                        found[at] = old
                        del free[old]
        kinds = {kind for kind, _ in rows} | {kind for kind, _ in self._passed}
        gone = [one for one in free if one.kind in kinds]
        found |= self._renamed({at: row for at, row in enumerate(rows) if at not in found}, gone)
        taken = set(found.values())
        self._absent = [one.names[0] for one in gone if one not in taken]
        claimed = {(kind, key_of(name)): new for kind, new in rows for name in new.names}
        return [
            _Pair(rows[at][1], old, _names(rows[at][1], old, claimed), self._written_out(rows[at][1]))
            for at, old in found.items()
        ]

    def _renamed(self, rows: dict[int, tuple[str, Declaration]], gone: list[_Existing]) -> dict[int, _Existing]:
        """Only where a new row and an absent declaration fit each other and nothing else."""
        if len(rows) * len(gone) > _MOST_COMPARED:
            return {}
        shapes = {
            at: shape_of(groups_of(self._written_out(new), self._members_of(kind))) for at, (kind, new) in rows.items()
        }
        fits = []
        for old in gone:
            had = shape_of(groups_of(old.heading, self._members_of(old.kind)))
            for at, (kind, new) in rows.items():
                if kind == old.kind and shapes[at] == {
                    key: had[key] for key in had if key in (*new.covered, *shapes[at])
                }:
                    fits += [(at, old)] * _may_be_renamed(old.names[0], new.names[0], len(new.lines))
        news, olds = Counter(at for at, _ in fits), Counter(old for _, old in fits)
        return {at: old for at, old in fits if news[at] == olds[old] == 1}

    def _patch(self, source: Source, pairs: list[_Pair], after: dict[tuple[str, str], Json] | None) -> list[Line]:
        """With the values as they are `after` the update, it leaves alone the lines that already give them."""
        patch = Patch(source)
        for new, old, names, written in pairs:
            members = self._members_of(old.kind)
            had, has = groups_of(old.heading, members), groups_of(written, members)
            keys = list(dict.fromkeys([*has, *(key for key in had if key in new.covered)]))
            if after is not None:
                now = after[old.kind, " ".join(names[0].split())]
                keys = [key for key in keys if repr(old.data.get(key_for(key))) != repr(now.get(key_for(key)))]
            new.changes = []
            if repr(names) != repr(old.names):
                heading = self.heading(new.word, names, old.replaces or new.replaces)
                new.changes += patch.retitle(old.heading, heading, new.place)
            for key in keys:
                lines = [(new.lines[number - 2]) for part in has.get(key, ()) for number in numbers_of(part)]
                new.changes += patch.rewrite(old.heading, had.get(key, []), lines)
            new.state = "changed" if new.changes else "same"
        added = ImportedText(self.compiled, self.writer.language, (), self.report)
        for one in self.declarations:
            if one.state == "added":
                added.declare(one.word, one.names, one.lines, one.place, one.replaces)
        patch.insert(room_in(source), added.lines)
        return patch.lines()

    def _loaded(
        self, lines: list[Line], name: str, load: Callable[[str], Game], warn: bool = False
    ) -> tuple[str, Game]:
        """Diagnostics go to the cells, or to the file's lines as they were."""
        draft, text = (
            ImportedText(self.compiled, self.writer.language, (), Report()),
            "\n".join(one for one, _ in lines),
        )
        draft.lines = lines

        def traced(diagnostics: Sequence[Diagnostic]) -> list[Diagnostic]:
            own = next((one.file for one in diagnostics if one.file and Path(one.file) == Path(name)), name)
            return draft.traced(diagnostics, own)

        try:
            game = load(text)
        except DuelscriptError as error:
            raise DuelscriptError(traced(error.diagnostics), self.writer.language.code) from None
        for found in traced(game.warnings) if warn else ():
            self.report.add(found)
        return text, game


def _existing(game: Game, source: Source) -> list[_Existing]:
    compiled = compiled_of(game)
    exporter, headings = Exporter(compiled), {line.tokens[0].line: line for line in outline(source, Report())}
    own = {one.source for one in compiled.loaded.files if Path(one.source.name) == Path(source.name)}
    items = [item for form in (d.Entry, d.Fighter, d.Tactic) for item in compiled.loaded.items(form)]
    replacing = {item.place.line for item in items if item.replaces and item.place.source in own}
    tactics = {item.form.names[0].text: item.place for item in compiled.loaded.items(d.Tactic)}
    found: list[tuple[str, Json, Span]] = [
        *((one.data["kind"], one.data, one.owner.place) for one in exporter.entries()),
        *(("fighter", one.data, one.owner.place) for one in exporter.fighters()),
        *((_TACTIC, one, tactics[one["name"]]) for one in exporter.tactics()),
    ]
    return [
        _Existing(kind, data, headings[place.line], place.line in replacing)
        for kind, data, place in found
        if place.source in own and place.line in headings
    ]


def _names(new: Declaration, old: _Existing, claimed: Mapping[tuple[str, str], Declaration]) -> list[str]:
    """An old name stays as another name unless a row has taken it, so the fights that use it still play."""
    kept = [name for name in old.names if claimed.get((old.kind, key_of(name)), new) is new]
    if set(new.names) <= set(kept):
        return kept
    keys = set(map(key_of, new.names))
    return [*new.names, *(name for name in kept if key_of(name) not in keys)]


def _may_be_renamed(old: str, new: str, lines: int) -> bool:
    """Whether two with that many lines, all alike, are one. `Guard 2` is no new name of `Guard 1`."""
    if re.findall("[0-9]+", old) != re.findall("[0-9]+", new):
        return False
    return lines >= _FEWEST_ALIKE or SequenceMatcher(None, key_of(old), key_of(new)).ratio() >= _LEAST_LIKENESS
