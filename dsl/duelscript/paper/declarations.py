"""What the loaded files say of their own rules, and which of those are house rules."""

from collections.abc import Iterator
from itertools import takewhile

from duelscript.checking.sayings import description
from duelscript.diagnostics import Place, Source
from duelscript.model.code import Clause, walk
from duelscript.preparing import Prepared
from duelscript.syntax import declarations as d
from duelscript.syntax import statements as s
from duelscript.text.phrasebook import Text


class Declarations:
    def __init__(self, prepared: Prepared) -> None:
        loaded = prepared.checker.loaded
        self._files = loaded.files[1:]
        self._items = {_key(item.place): item for item in self.every()}
        self._house = _house_sources(self._files, loaded.in_systems)

    def every(self) -> Iterator[d.Item]:
        return (item for file in self._files for item in file.items)

    def at(self, place: Place) -> d.Item | None:
        return self._items.get(_key(place))

    def is_house(self, place: Place) -> bool:
        return place.source in self._house


def _key(place: Place) -> tuple[str, int, str]:
    """Rules that were checked at an earlier load point into that load's copy of the file."""
    return place.source.name, place.line, place.line_text


def _house_sources(files: list[d.File], in_systems: set[Source]) -> set[Source]:
    """A user's own system is the file that declares it, and those that were loaded before that one."""
    declares = [any(isinstance(item.form, d.System) for item in file.items) for file in files]
    position = declares.index(True) if any(declares) else len(files) - 1
    later = files if files[position].source in in_systems else files[position + 1 :]
    return {file.source for file in later} - in_systems


def text_of(item: d.Item) -> Text | None:
    """The quoted lines that describe it."""
    return description(step.form for step in getattr(item.form, "body", ()) if isinstance(step.form, s.Texts))


def clauses_stated(item: d.Item) -> list[Clause]:
    """Those that are written out in it."""
    stated = sorted((one for one in walk(item.form) if isinstance(one, s.InlineClause)), key=_line_of)
    return [Clause(one.origin, "", one.reference, description([one.texts])) for one in stated]


def _line_of(clause: s.InlineClause) -> int:
    return clause.texts.strings[0].line


def clauses_cited(item: d.Item) -> list[str]:
    names = {name.text for one in walk(item.form) if isinstance(one, s.Citation) for name in one.clauses}
    return sorted(names, key=lambda name: (len(name), name))


def lines_of(item: d.Item) -> tuple[str, ...]:
    """The declaration as it was typed."""
    first, *rest = item.place.source.lines[item.place.line - 1 :]
    under = takewhile(lambda line: not line[:1].strip(), rest)
    return (first, *(line.rstrip() for line in under if line.strip()))
