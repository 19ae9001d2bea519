"""Keeps a `RefereedFile` for each file in use, so one with no seed shows the same dice until a seed is written."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from threading import Lock

from duelscript import DuelscriptError, Game, loads
from duelscript.fightfile.refereed import RefereedFile
from duelscript.web import Refusal
from duelscript.web.service import views

_MOST_KEPT = 16


@dataclass(frozen=True)
class Loader:
    """Loads the folder's files with the command line's flags. It can be sent to another process."""

    root: Path
    options: dict[str, str] = field(default_factory=dict)
    plugins: tuple[str, ...] = ()

    def table(self, path: Path) -> RefereedFile:
        return RefereedFile(path, options=self.options, plugins=self.plugins, within=self.root)

    def game_with(self, user: Path, path: Path, text: str) -> Game:
        """One file as it would be if another, which it uses, had that text."""
        return views.load_with_unsaved(user, {path: text}, self.options, self.plugins, self.root)

    def game(self, path: Path, text: str) -> Game:
        """The file as it would be with that text."""
        return loads(text, path=path, options=self.options, plugins=self.plugins, within=self.root)


class Tables:
    def __init__(self, loader: Loader) -> None:
        self._seat = lru_cache(_MOST_KEPT)(lambda path, _real: (loader.table(path), Lock()))

    @contextmanager
    def at(self, path: Path, fight: int | None = None) -> Iterator[RefereedFile]:
        """The table of the file as it now is, with that fight in hand or else the last, for one thread at a time."""
        table, lock = self._seat(path, path.resolve())
        with lock:
            table.refresh()
            table.turn_to(fight)
            with stale_refused():
                yield table


@contextmanager
def stale_refused() -> Iterator[None]:
    try:
        yield
    except DuelscriptError as error:
        if any(found.code == "file-changed" for found in error.diagnostics):
            raise Refusal(409, "stale") from None
        raise
