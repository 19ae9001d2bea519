"""The served folder. Only `.rules` and `.fight` files that really lie inside it can be named."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path, PurePosixPath

from duelscript import limits
from duelscript.loading.uses import SUFFIXES
from duelscript.web import Refusal

_MOST_FOLDERS = 2_000
_LONGEST_NAME = 200
# What Windows forbids, so that a folder can be passed on. A colon there also names a drive or a hidden stream.
_UNPORTABLE = re.compile(r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|^(?i:con|prn|aux|nul|com\d|lpt\d)(\.|$)')


class Folder:
    """Names are relative, with `/` between folders."""

    def __init__(self, root: Path) -> None:
        self.root = Path(os.path.realpath(root))

    def names(self) -> list[str]:
        """The folder's own files first. Hidden files and folders are passed over."""
        return list(islice(filter(self._holds, self._walk()), limits.FILES))

    def existing(self, name: str) -> Path:
        if not self._holds(name):
            raise Refusal(404, "no-such-file", name=name)
        return self.root / name

    def read(self, name: str) -> bytes:
        with self.existing(name).open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise Refusal(413, "file-over-limit", name=name, limit=limits.FILE_BYTES // 2**20)
        return data

    def create(self, name: str, content: str | bytes) -> None:
        """Overwrites nothing, and leaves no half of a file."""
        path = self.vacant(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        stream = path.open("xb")
        try:
            with stream:
                stream.write(content.encode(errors="replace") if isinstance(content, str) else content)
        except OSError:
            path.unlink()
            raise

    def vacant(self, name: str) -> Path:
        """Where a new file of that name would go."""
        if not self.allows(name):
            raise Refusal(400, "bad-name", name=name)
        return self._vacant(name)

    def is_taken(self, name: str) -> bool:
        return os.path.lexists(self.root / name)

    def prune(self, name: str) -> None:
        """Removes the folders that a file has left empty."""
        with suppress(OSError):
            for parent in PurePosixPath(name).parents[:-1]:
                (self.root / parent).rmdir()

    def new_folder(self, name: str) -> Path:
        """Where a folder of that name would go."""
        if not self.allows(f"{name}/any{SUFFIXES[0]}"):
            raise Refusal(400, "bad-name", name=name)
        return self._vacant(name)

    def allows(self, name: str) -> bool:
        """Whether the name, with its symbolic links followed, leads to a place for one of our files."""
        parts = PurePosixPath(name).parts
        # Tested before the disk is touched: on Windows, even looking at `//host/share` calls that host.
        if not parts or "\\" in name or Path(name).anchor or any(part.startswith(".") for part in parts):
            return False
        try:
            real = Path(os.path.realpath(self.root / name))
        except (OSError, ValueError):
            return False
        return real.is_relative_to(self.root) and _is_ours(real) and _is_ours(Path(name))

    def name_of(self, path: str | Path) -> str:
        """How the page names a file. One of a system's own keeps its name."""
        return Path(path).relative_to(self.root).as_posix() if Path(path).is_relative_to(self.root) else str(path)

    def _vacant(self, name: str) -> Path:
        path = PurePosixPath(name)
        new = [path, *(parent for parent in path.parents if not os.path.isdir(self.root / parent))]
        if not all(is_portable(one.name) for one in new):
            raise Refusal(400, "bad-name", name=name)
        if self.is_taken(name):
            raise Refusal(409, "name-taken", name=name)
        return self.root / name

    def _holds(self, name: str) -> bool:
        return self.allows(name) and os.path.isfile(self.root / name)

    def _walk(self) -> Iterator[str]:
        for parent, folders, files in islice(os.walk(self.root), _MOST_FOLDERS):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            paths = (Path(parent, name) for name in sorted(files, key=str.casefold))
            yield from map(self.name_of, filter(_is_ours, paths))


def is_portable(part: str) -> bool:
    return not _UNPORTABLE.search(part) and len(part.encode()) <= _LONGEST_NAME


def _is_ours(path: Path) -> bool:
    return path.suffix.casefold() in SUFFIXES
