"""Keeps a `Table` for each file in use. A file with no seed then shows the same dice until one is written into it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock

from duelscript import DuelscriptError, Game, loads
from duelscript.table import Table
from duelscript.web import Refusal

_MOST_KEPT = 16


@dataclass(frozen=True)
class Loader:
    """Loads the folder's files with the command line's flags. It can be sent to another process."""

    root: Path
    options: dict[str, str] = field(default_factory=dict)
    plugins: tuple[str, ...] = ()

    def table(self, path: Path) -> Table:
        return Table(path, options=self.options, plugins=self.plugins, within=self.root)

    def game(self, path: Path, text: str) -> Game:
        """The file as it would be with that text."""
        return loads(text, path=path, options=self.options, plugins=self.plugins, within=self.root)


class Tables:
    def __init__(self, loader: Loader) -> None:
        self._seat = lru_cache(_MOST_KEPT)(lambda path, _real: (loader.table(path), Lock()))

    @contextmanager
    def at(self, path: Path, *, afresh: bool = True) -> Iterator[Table]:
        """The file's table, for one thread at a time. A change reads the file itself, and need not start `afresh`."""
        table, lock = self._seat(path, path.resolve())
        with lock:
            if afresh:
                table.refresh()
            try:
                yield table
            except DuelscriptError as error:
                if any(found.code == "file-changed" for found in error.diagnostics):
                    raise Refusal(409, "stale") from None
                raise
