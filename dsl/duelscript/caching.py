"""Files kept between runs in the user's cache folder. Everything works without them, only more slowly."""

import hashlib
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar

import platformdirs

from duelscript.renaming import replace

T = TypeVar("T")


@cache
def _folder() -> Path | None:
    try:
        folder = platformdirs.user_cache_path("duelscript", appauthor=False)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    return folder


def cache_file(name: str) -> Path | None:
    """Where to keep a file between runs, or None if there is nowhere."""
    if (folder := _folder()) is None:
        return None
    path = folder / name
    return path if os.access(path if path.exists() else folder, os.W_OK) else None


def digest(*texts: str) -> str:
    return _checksum("\n".join(texts).encode("utf-8", "surrogatepass")).decode()


def _checksum(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest()[:32].encode()


def recall(name: str, stamp: str, load: Callable[[bytes], T]) -> T | None:
    """The value stored under that name, or None if its stamp differs or its checksum fails."""
    with suppress(OSError):
        if path := cache_file(name):
            checksum, _, data = path.read_bytes().partition(b"\n")
            if checksum == _checksum(stamp.encode() + data):
                return load(data)
    return None


def remember(name: str, stamp: str, dump: Callable[[], bytes]) -> None:
    with suppress(OSError, RecursionError):
        if path := cache_file(name):
            data, draft = dump(), path.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
            draft.write_bytes(_checksum(stamp.encode() + data) + b"\n" + data)
            replace(draft, path)
