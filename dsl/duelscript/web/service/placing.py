"""Puts a set of files into the folder: all of them or none, and never over a file that differs."""

import os
import posixpath
from collections.abc import Collection, Mapping
from itertools import count
from pathlib import PurePosixPath
from threading import RLock

from duelscript import limits
from duelscript.web import Refusal
from duelscript.web.service.folder import Folder
from duelscript.web.service.links import following, used_by

Files = Mapping[str, bytes]

# A request that is repeated must see what the first one did.
one_at_a_time = RLock()


def clashes(folder: Folder, files: Files) -> list[str]:
    """The names that are taken by something else."""
    return [name for name, data in files.items() if _is_blocked(folder, name) and not _is_there(folder, name, data)]


def _is_blocked(folder: Folder, name: str) -> bool:
    parents = map(str, PurePosixPath(name).parents[:-1])
    return folder.is_taken(name) or any(
        folder.is_taken(one) and not os.path.isdir(folder.root / one) for one in parents
    )


def _is_there(folder: Folder, name: str, data: bytes) -> bool:
    try:
        return folder.read(name) == data
    except Refusal:
        return False


def beside_the_others(folder: Folder, files: Files) -> dict[str, bytes]:
    """The files under names that clash with nothing, with their `use` lines to match. The order is kept.

    A whole game's folder is numbered as one, so that the game stays together and keeps its bytes.
    """
    if not clashes(folder, files):
        return dict(files)
    is_whole = len(files) > 1 and all(used in files for name, data in files.items() for used in used_by(name, data))
    shared = posixpath.commonpath([posixpath.dirname(name) for name in files])
    within = shared if not is_whole and os.path.isdir(folder.root / shared) else ""
    for number in count(2):
        placed, moves = dict(files), dict[str, str]()
        numbered: set[str] = set()
        # A file whose `use` line has changed may now clash in its turn.
        while more := {_item(name, within) for name in clashes(folder, placed) if name in files} - numbered:
            numbered |= more
            moves = {name: _numbered(name, within, number) for name in files if _item(name, within) in numbered}
            placed = {moves.get(name, name): following(name, data, moves) for name, data in files.items()}
        if len(placed) == len(files) and not clashes(folder, placed):
            break
    return placed


def _item(name: str, within: str) -> str:
    return PurePosixPath(name).relative_to(within).parts[0]


def _numbered(name: str, within: str, number: int) -> str:
    first, *rest = PurePosixPath(name).relative_to(within).parts
    stem, suffix = (first, "") if rest else posixpath.splitext(first)
    return posixpath.join(within, f"{stem} {number}{suffix}", *rest)


def put(folder: Folder, files: Files) -> list[str]:
    """Gives the names that were new. A file that is there already is passed over."""
    new = [name for name, data in files.items() if not _is_there(folder, name, data)]
    if new and len(folder.names()) + len(new) > limits.FILES:
        raise Refusal(413, "folder-full", limit=limits.FILES)
    made: list[str] = []
    try:
        for name in new:
            folder.create(name, files[name])
            made.append(name)
    except (OSError, Refusal):
        for name in made:
            (folder.root / name).unlink()
            folder.prune(name)
        raise
    return new


def first_to_open(names: Collection[str]) -> str | None:
    return next((name for name in names if name.casefold().endswith(".fight")), next(iter(names), None))
