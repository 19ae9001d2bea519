"""The user's own cache folder. Everything works without it, only more slowly."""

import os
from pathlib import Path

import platformdirs


def cache_file(name: str) -> Path | None:
    """Where to keep a file between runs, or None if there is nowhere."""
    try:
        folder = platformdirs.user_cache_path("duelscript", appauthor=False)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except (OSError, RuntimeError):
        return None
    path = folder / name
    return path if os.access(path if path.exists() else folder, os.W_OK) else None
