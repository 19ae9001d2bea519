"""Follows `use` lines for the page: which files use another, and through which of them it is loaded."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path

from duelscript.api.loading import compiled_of
from duelscript.checker.folders import heads
from duelscript.diagnostics import Mistake, Source
from duelscript.fightfile import FightFile
from duelscript.fightfile.reloading import used_files
from duelscript.graphs import reachable
from duelscript.loading.uses import Location, on_disk, read_source
from duelscript.pipeline import CompiledGame
from duelscript.syntax.ast import declarations as d
from duelscript.syntax.decoding import source_from_text
from duelscript.web.service.asking import Ask
from duelscript.web.service.folder import Folder


class Uses:
    """The folder as one file sees it. With a `text`, that stands for what is saved in the file."""

    def __init__(self, folder: Folder, path: Path, text: str | None = None) -> None:
        self._folder, self._path, self._text = folder, path, text
        self._heads = cache(self._read_heads)

    def users(self) -> Iterator[Path]:
        """The files that use this one, directly or through others."""
        paths = (self._folder.root / name for name in self._folder.names())
        return (one for one in paths if one != self._path and self._path in self._reach(one))

    def stand_in(self) -> Path | None:
        """If the file has no system, and so cannot be loaded by itself, the first user that has one."""
        return None if self.has_system(self._path) else next(filter(self.has_system, self.users()), None)

    def has_system(self, path: Path) -> bool:
        return any(not isinstance(head, d.UseFile) for one in self._reach(path) for head in self._heads(one))

    def _reach(self, path: Path) -> Iterable[Path]:
        return reachable([path], self._used_by)

    def _used_by(self, file: Path) -> Iterator[Path]:
        used = (on_disk(head.path) for head in self._heads(file) if isinstance(head, d.UseFile))
        return (Path(os.path.normpath(file.parent / one)) for one in used)

    def _read_heads(self, path: Path) -> list[object]:
        """A file that cannot be read, or lies outside the folder, has none."""
        with suppress(Mistake):
            return list(heads(self._source(path)))
        return []

    def _source(self, path: Path) -> Source:
        name = self._folder.name_of(path)
        if path == self._path and self._text is not None:
            return source_from_text(name, self._text)
        return read_source(Location(path, name)) if self._folder.allows(name) else Source(name)


def whole_table(ask: Ask) -> AbstractContextManager[FightFile]:
    """The table of the file that is asked about, or of its stand-in, with the fight that is asked about in hand."""
    return ask.site.tables.at(Uses(ask.site.folder, ask.path).stand_in() or ask.path, ask.fight)


def weighed_game(ask: Ask, table: FightFile) -> CompiledGame:
    """Its story ends in the fight that is asked about."""
    return compiled_of(table.game_to_weigh if ask.fight and not table.story.failed else table.game)


def whole_version(table: FightFile) -> str:
    """Changes with the file and with any that it uses."""
    texts = (table.version, [source.lines for source in used_files(compiled_of(table.game))])
    return hashlib.sha256(ascii(texts).encode()).hexdigest()
