"""Keeps deleted and replaced files in a hidden folder, from which they can be put back. Nothing empties it."""

import os
import re
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from duelscript import renaming
from duelscript.web import Refusal
from duelscript.web.service import placing
from duelscript.web.service.folder import Folder

_NAME = ".duelscript-deleted"
# A batch is what one action removed. Its folder is named after the time, in milliseconds.
_BATCH = re.compile("[0-9]{1,15}")


class Trash:
    def __init__(self, folder: Folder) -> None:
        self._folder, self._root = folder, folder.root / _NAME

    def take(self, names: Sequence[str]) -> str:
        """Moves all of the files or none, and gives the batch."""
        paths = {name: self._folder.existing(name) for name in names}
        if self._root.is_symlink():
            raise Refusal(409, "name-taken", name=_NAME)
        batch = next(str(at) for at in count(time.time_ns() // 10**6) if not os.path.lexists(self._root / str(at)))
        try:
            for name, path in paths.items():
                kept = self._root / batch / name
                kept.parent.mkdir(parents=True, exist_ok=True)
                _move(path, kept)
        except OSError:
            self.restore(batch)
            raise
        for name in names:
            self._folder.prune(name)
        return batch

    def batches(self) -> dict[str, list[str]]:
        """The files of each, with the newest batch first."""
        found = filter(_BATCH.fullmatch, os.listdir(self._root) if self._root.is_dir() else ())
        names = {batch: self._names(batch) for batch in sorted(found, key=int, reverse=True)}
        return {batch: files for batch, files in names.items() if files}

    def restore(self, batch: str) -> list[str]:
        """Gives the names that the files now have, which are numbered if their own have been taken meanwhile."""
        if not (names := self._names(batch)):
            return []
        kept = Folder(self._root / batch)
        files = placing.beside_the_others(self._folder, {name: kept.read(name) for name in names})
        new = placing.put(self._folder, files)
        for name, placed in zip(names, files, strict=True):
            if placed in new:
                (self._folder.root / placed).chmod(kept.existing(name).stat().st_mode)
            kept.existing(name).unlink()
            self._folder.prune(f"{_NAME}/{batch}/{name}")
        return list(files)

    def _names(self, batch: str) -> list[str]:
        is_ours = _BATCH.fullmatch(batch) and Folder(self._root / batch).root == self._root / batch
        return Folder(self._root / batch).names() if is_ours else []


def _move(path: Path, kept: Path) -> None:
    """A link would lead nowhere from its new place, so what it shows is kept in its stead."""
    if path.is_symlink():
        kept.write_bytes(path.read_bytes())
        path.unlink()
    else:
        renaming.rename(path, kept)
