"""Renames files despite a brief hold on them. On Windows, a virus scanner or an indexer holds each new file."""

import os
import time
from collections.abc import Callable
from pathlib import Path

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)  # In seconds.


def retried(action: Callable[[], object]) -> None:
    """Tries again while access is denied, and lets the last refusal through."""
    for pause in _PAUSES:
        try:
            action()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    action()


def rename(old: Path, new: Path) -> None:
    retried(lambda: old.rename(new))


def replace(old: Path, new: Path) -> None:
    """Like `rename`, but a file that has the new name is overwritten on every system."""
    retried(lambda: os.replace(old, new))
